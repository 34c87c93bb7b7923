"""What a function's compiled code says about it. This needs no source."""

import dis
import functools
import inspect
import itertools
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple


class Mentions(NamedTuple):
    """What a code object mentions, together with the lambdas and comprehensions inside it."""

    globals: list[str]
    imports: list[str]
    # Every name, and every string that could be one, as in `getattr(settings, "most")`.
    names: frozenset[str]
    # Whether it has a generator with a `return` of something other than None.
    yields_and_returns: bool


@functools.lru_cache(256)
def mentions(code: CodeType) -> Mentions:
    codes = list(nested(code))
    steps = [step for each in codes for step in dis.get_instructions(each)]
    strings = (text for each in codes for text in each.co_consts if type(text) is str)
    return Mentions(
        sorted({step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}),
        sorted({step.argval for step in steps if step.opname == "IMPORT_NAME"}),
        frozenset(strings).union(*(each.co_names for each in codes)),
        any(_returns_something(each) for each in codes if each.co_flags & inspect.CO_GENERATOR),
    )


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of all the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _returns_something(code: CodeType) -> bool:
    for before, step in itertools.pairwise(dis.get_instructions(code)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return True
        is_none = before.opname == "LOAD_CONST" and before.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not is_none):
            return True
    return False


def signature(function: Callable[..., Any]) -> inspect.Signature:
    """The signature, even if an annotation names a class that does not exist yet."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def takes_one_argument(function: Callable[..., Any]) -> bool:
    try:
        signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:
        pass  # A built-in function may not tell its signature.
    return True
