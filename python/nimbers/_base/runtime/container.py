"""The memory that a container, `ulimit -v` or 32 bits leave to this process."""

import functools
import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_PROCESS = Path("/proc/self")
# Left for Python, a notebook's server and remembered results, which no budget counts.
_RESERVE = 2**30
# Version 1 of cgroups writes "no limit" as a number just below 2**63.
_UNLIMITED = 2**62
HAS_32_BITS = sys.maxsize < 2**32
# The largest size that a Python of 32 bits can name.
MOST_WITH_32_BITS = 2**31 - 1


@functools.cache
def memory_limit() -> int | None:
    """The bytes that the process may use, or None if it has no limit. It is read only once."""
    limits = [_address_space()]
    for group in _groups():
        limits += [
            _number(_read(group / "memory.max")),
            # Past this one the process is not killed, but it is slowed almost to a halt.
            _number(_read(group / "memory.high")),
            _number(_read(group / "memory.limit_in_bytes")),
        ]
        # This figure includes the parent groups that a container cannot see.
        inherited = re.findall(r"hierarchical_memory_limit (\d+)", _read(group / "memory.stat"))
        limits += map(_number, inherited)
    return min(filter(None, limits), default=None)


def safe_budget() -> int | None:
    """The highest budget that the process has room for, if anything limits it."""
    budgets = [MOST_WITH_32_BITS] if HAS_32_BITS else []
    if limit := memory_limit():
        budgets.append(max(limit // 2, limit - _RESERVE, 1))
    return min(budgets, default=None)


def allows(size: float) -> bool:
    """Whether an error may advise a budget of this many bytes."""
    safe = safe_budget()
    return safe is None or size <= safe


def budget_for(size: float) -> str:
    """The budget to advise for a size that is allowed: a power of two, if that is allowed too."""
    power = math.ceil(math.log2(size))
    return f"2**{power}" if allows(2**power) else str(safe_budget())


def _address_space() -> int | None:
    if sys.platform == "win32" or sys.platform == "emscripten":
        return None
    import resource

    return _number(str(resource.getrlimit(resource.RLIMIT_AS)[0]))


def _groups() -> Iterator[Path]:
    """The folders of this process's memory cgroups and of their parents, in both versions."""
    # Each line is "number:controllers:path", and version 2 names no controller.
    for controllers, path in re.findall(r"^\d+:(.*?):(.*)", _read(_PROCESS / "cgroup"), re.M):
        if controllers and "memory" not in controllers.split(","):
            continue
        for root, folder in _mounts(version=1 if controllers else 2):
            group = PurePosixPath(path)
            # A mount shows only the groups below its root.
            if group.is_relative_to(root) and ".." not in group.relative_to(root).parts:
                below = group.relative_to(root)
                yield from (Path(folder, step) for step in (below, *below.parents))


def _mounts(version: int) -> Iterator[tuple[str, str]]:
    """The root group and the folder of each mount that has memory limits of this version."""
    line = r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$"
    for root, folder, kind, flags in re.findall(line, _read(_PROCESS / "mountinfo"), re.M):
        is_wanted = "memory" in flags.split(",") if version == 1 else kind == "cgroup2"
        if is_wanted:
            yield _unescaped(root), _unescaped(folder)


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="surrogateescape").strip()
    except OSError:
        return ""


def _number(text: str) -> int | None:
    """The limit that the text gives, or None for "max", -1 and anything else that is no limit."""
    return int(text) if text.isdecimal() and int(text) < _UNLIMITED else None
