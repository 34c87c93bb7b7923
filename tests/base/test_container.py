"""A container's limits lower the defaults, and bound the advice of errors."""

import re
import subprocess
import sys

import nimbers as nb
import pytest
from helpers import run_python
from nimbers._base.runtime import container

MIB, GIB = 2**20, 2**30
V1_UNLIMITED = 9223372036854771712
V2 = "0::/hub/ann"
V1 = "5:cpuset:/other\n4:memory:/hub/ann\n2:cpu,cpuacct:/hub/ann\n0::/"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lays out /proc/self and /sys/fs/cgroup, with both versions mounted."""

    def lay_out(groups, files, root="/"):
        mounted = tmp_path / "control groups"
        at = mounted.as_posix().replace(" ", r"\040")
        (tmp_path / "cgroup").write_text(groups + "\n")
        (tmp_path / "mountinfo").write_text(
            "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
            f"21 20 0:1 {root} {at}/v2 rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n"
            f"22 20 0:2 {root} {at}/memory rw - cgroup cgroup rw,memory\n"
            f"23 20 0:3 {root} {at}/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
            f"24 20 0:4 {root} {at}/cpuset rw - cgroup cgroup rw,cpuset\n"
        )
        for name, content in files.items():
            (mounted / name).parent.mkdir(parents=True, exist_ok=True)
            (mounted / name).write_text(f"{content}\n")

    monkeypatch.setattr(container, "_PROCESS", tmp_path)
    monkeypatch.setattr(container, "_address_space", lambda: None)
    container.memory_limit.cache_clear()
    yield lay_out
    container.memory_limit.cache_clear()


@pytest.mark.parametrize(
    ("groups", "files", "limit"),
    [
        (V2, {"v2/hub/ann/memory.max": GIB}, GIB),
        (V2, {"v2/hub/ann/memory.max": "max"}, None),
        (V2, {"v2/hub/ann/memory.max": "max", "v2/hub/memory.max": GIB}, GIB),
        (V2, {"v2/hub/ann/memory.max": 2 * GIB, "v2/memory.max": GIB}, GIB),
        (V2, {"v2/hub/ann/memory.max": GIB, "v2/hub/memory.max": 2 * GIB}, GIB),
        (V2, {"v2/hub/bob/memory.max": GIB, "memory.max": GIB}, None),
        (V2, {"v2/hub/ann/memory.max": "", "v2/hub/memory.max": "1 GiB"}, None),
        (V2, {"v2/hub/ann/memory.max": 2 * GIB, "v2/hub/memory.high": GIB}, GIB),
        (V2, {"v2/hub/ann/memory.max": GIB, "v2/hub/ann/memory.high": "max"}, GIB),
        ("0::/", {"v2/memory.max": GIB}, GIB),
        ("0::/../elsewhere", {"v2/memory.max": GIB}, None),
        (V1, {"memory/hub/ann/memory.limit_in_bytes": GIB}, GIB),
        (V1, {"memory/hub/ann/memory.limit_in_bytes": V1_UNLIMITED}, None),
        (V1, {"memory/hub/memory.limit_in_bytes": GIB}, GIB),
        (V1, {"memory/hub/ann/memory.stat": f"rss 5\nhierarchical_memory_limit {GIB}"}, GIB),
        ("nonsense", {"v2/memory.max": GIB}, None),
    ],
)
def test_the_memory_limit(machine, groups, files, limit):
    machine(groups, files)
    assert container.memory_limit() == limit


@pytest.mark.skipif(sys.platform != "linux", reason="needs sched_setaffinity")
def test_the_threads_start_at_the_cores_that_the_process_may_use():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); "
        "from nimbers._base.runtime import options; print(options.current().threads)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


@pytest.mark.parametrize(("root", "limit"), [("/hub/ann", GIB), ("/hub/bob", None)])
def test_a_mount_that_starts_at_a_group(machine, root, limit):
    machine(V1, {"memory/memory.limit_in_bytes": GIB}, root)
    assert container.memory_limit() == limit


def test_a_system_without_control_groups(machine):
    assert container.safe_budget() is None


@pytest.mark.parametrize(
    ("limit", "budget"), [(GIB, 512 * MIB), (5 * GIB // 2, 3 * GIB // 2), (64 * GIB, 4 * GIB)]
)
def test_the_defaults_are_lowered_and_can_be_raised(machine, tmp_path, limit, budget):
    machine(V2, {"v2/hub/memory.max": limit})
    output = run_python(f"""
        import importlib, pathlib
        from nimbers._base.runtime import container
        from nimbers._base.runtime import options
        container._PROCESS = pathlib.Path({str(tmp_path)!r})
        container.memory_limit.cache_clear()
        importlib.reload(options)
        print(options.current().max_memory)
        options.set_options(max_memory=2**40)
        print(options.current().max_memory)
    """)
    assert output == f"{budget}\n{2**40}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce this limit")
def test_a_limit_on_the_address_space():
    table = f'ulimit -v {2**20} && exec "$0" -m nimbers table 0.137 {10**9}'
    done = subprocess.run(["sh", "-c", table, sys.executable], capture_output=True, text=True)
    assert "the budget is 512 MiB. This process may use only 1 GiB in all" in done.stderr


@pytest.mark.parametrize(
    ("heaps", "advice"),
    [
        (10**6, "set_options(max_memory=2**23)"),
        (2 * 10**6 - 10**5, f"set_options(max_memory={15 * MIB})"),
        (3 * 10**6, "may use only 30 MiB in all"),
    ],
)
def test_advice_stays_within_the_limit_and_works(machine, heaps, advice):
    machine(V2, {"v2/hub/memory.max": 30 * MIB})
    with nb.options(max_memory=MIB), pytest.raises(nb.LimitError, match=re.escape(advice)) as error:
        nb.sg_table(heaps)
    for budget in re.findall(r"max_memory=(.*)\)", str(error.value)):
        with nb.options(max_memory=eval(budget)):
            assert len(nb.sg_table(heaps)) == heaps + 1


@pytest.mark.parametrize(("limit", "advice"), [(2 * MIB, "no room"), (4 * MIB, f"most {2 * MIB}")])
def test_advice_for_a_graph_with_draws(machine, limit, advice):
    machine(V2, {"v2/hub/memory.max": limit})
    endless = nb.ruleset(lambda state: [state + 1], draws=True)
    with nb.options(max_memory=MIB), pytest.raises(nb.LimitError, match=advice):
        endless(0).outcome  # noqa: B018


def test_advice_for_a_longer_search(machine):
    machine(V2, {"v2/hub/memory.max": 2 * MIB})
    with (
        nb.options(max_memory=MIB),
        pytest.raises(nb.LimitError, match="too little memory to look"),
    ):
        nb.Octal("0.6")(10**12).value  # noqa: B018


def test_with_32_bits_the_highest_budget_is_named(machine, monkeypatch):
    monkeypatch.setattr(container, "HAS_32_BITS", True)
    with nb.options(max_memory=MIB):
        with pytest.raises(nb.LimitError, match="32 bits") as error:
            nb.sg_table(3 * 10**8)
        assert "set_options" not in str(error.value)
        with pytest.raises(nb.LimitError, match=f"max_memory={2 * GIB - 1}"):
            nb.sg_table(2 * 10**8)
        with pytest.warns(UserWarning, match="2 GiB at most"):
            nb.set_options(max_memory=4 * GIB)
