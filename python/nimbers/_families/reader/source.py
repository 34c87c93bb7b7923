"""The syntax tree of a function, if some source compiles to its very code.

A file may have been edited since it ran, and a line may hold two lambdas.
"""

import __future__

import ast
import contextlib
import copy
import functools
import hashlib
import inspect
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from nimbers._base.functions.bytecode import nested
from nimbers._base.runtime.fork_safe import ForkSafe

Definition = ast.FunctionDef | ast.Lambda
_FIELDS = ("code", "consts", "names", "varnames", "freevars", "argcount", "kwonlyargcount")
_MARKED_LINE = 10**8
# The texts that came with a pickle, by the fingerprints of their code. A worker has no others.
_received: dict[str, str] = {}
_parsing = ForkSafe(object)


class Source(NamedTuple):
    definition: Definition
    lines: list[str]


def source_of(function: FunctionType) -> Source | None:
    code = function.__code__
    if text := _received.get(_fingerprint(code)):
        (statement,) = parsed(text).body
        return Source(getattr(statement, "value", statement), text.splitlines())  # type: ignore[arg-type]
    try:
        lines = inspect.findsource(code)[0]
        definition = _definition_in("".join(lines), code)
    except (OSError, SyntaxError, ValueError):
        return None
    return Source(definition, lines) if definition else None


def texts_to_send(functions: Iterable[Any]) -> dict[str, str]:
    """The source of just these functions, and nothing else from their files."""
    own = (function for function in functions if isinstance(function, FunctionType))
    sources = {_fingerprint(function.__code__): source_of(function) for function in own}
    return {key: ast.unparse(source.definition) for key, source in sources.items() if source}


def receive(texts: dict[str, str]) -> None:
    _received.update(texts)


def parsed(text: str) -> ast.Module:
    with _quietly():
        return ast.parse(text)


_parsed_file = functools.lru_cache(4)(parsed)


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """Threads take turns. They share the filters of warnings, and in 3.11 the parser's state."""
    with _parsing.use(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@functools.lru_cache(256)
def _definition_in(text: str, code: CodeType) -> Definition | None:
    body = _parsed_file(text).body
    for index, statement in enumerate(body):
        if not _first_line(statement) <= code.co_firstlineno <= (statement.end_lineno or 0):
            continue
        for number, node in enumerate(ast.walk(statement)):
            if not isinstance(node, Definition) or _first_line(node) != code.co_firstlineno:
                continue
            marked = statement
            if isinstance(node, ast.Lambda):
                # A line of its own tells this lambda's code from that of its neighbours.
                marked = copy.deepcopy(statement)
                own: Any = list(ast.walk(marked))[number]
                own.lineno = own.end_lineno = _MARKED_LINE
                own.col_offset = own.end_col_offset = 0
            line = _MARKED_LINE if isinstance(node, ast.Lambda) else code.co_firstlineno
            # A notebook compiles each statement alone. In a file, the imports change the code.
            for unit in [marked], [*body[:index], marked, *body[index + 1 :]]:
                if _gives(unit, line, code):
                    return node
    return None


def _gives(unit: list[ast.stmt], line: int, code: CodeType) -> bool:
    flags = code.co_flags & __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with _quietly():
        compiled = compile(ast.Module(unit, []), code.co_filename, "exec", flags, True)
    there = (inner for inner in nested(compiled) if inner.co_firstlineno == line)
    return _fingerprint(code) in map(_fingerprint, there)


def _first_line(node: ast.stmt | ast.expr) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _fingerprint(code: CodeType) -> str:
    def text(thing: Any) -> str:
        if isinstance(thing, CodeType):
            return text(tuple(getattr(thing, f"co_{field}") for field in _FIELDS))
        if isinstance(thing, tuple | frozenset):
            items = list(map(text, thing))
            return f"({items})" if isinstance(thing, tuple) else f"{{{sorted(items)}}}"
        return hex(thing) if type(thing) is int else repr(thing)

    return hashlib.sha256(text(code).encode(errors="backslashreplace")).hexdigest()
