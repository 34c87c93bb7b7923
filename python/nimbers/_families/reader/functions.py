"""A user's function as a run on symbols holds it, and what its syntax says of its names."""

import ast
import dataclasses
import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from nimbers._families.reader.flow import Scope
from nimbers._families.reader.source import Definition
from nimbers._families.reader.values import described


@dataclasses.dataclass
class File:
    name: str
    lines: list[str]
    globals: dict[str, Any]


@dataclasses.dataclass(eq=False)
class Function:
    definition: Definition
    file: File
    outer: Scope
    defaults: Sequence[Any]
    named_defaults: dict[str, Any]

    def __call__(self) -> None:
        """Only the run can call it. This makes it count as a function."""


def unknown_call(function: Any) -> str:
    name = getattr(function, "__name__", None) or described(function)
    return f"it calls {name}, which may have a side effect or is not in the subset"


def own_nodes(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """All nodes, but for those inside other functions."""
    for node in nodes:
        yield node
        if not isinstance(node, Definition):
            yield from own_nodes(list(ast.iter_child_nodes(node)))


def assigned_in(nodes: Sequence[ast.AST]) -> set[str]:
    """The names that these nodes assign in their own scope."""
    found = list(own_nodes(nodes))
    clauses = [node.target for node in found if isinstance(node, ast.comprehension)]
    inner = set(own_nodes(clauses))
    stored = (n for n in found if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return (
        {node.id for node in stored if node not in inner}
        | {node.name for node in found if isinstance(node, ast.FunctionDef)}
        | {node.asname or node.name for node in found if isinstance(node, ast.alias)}
    )


def signature_of(function: Function) -> inspect.Signature:
    given, kinds = function.definition.args, inspect.Parameter
    positional = [name.arg for name in (*given.posonlyargs, *given.args)]
    defaults = dict(zip(positional[::-1], function.defaults[::-1], strict=False))
    groups = {
        kinds.POSITIONAL_ONLY: given.posonlyargs,
        kinds.POSITIONAL_OR_KEYWORD: given.args,
        kinds.VAR_POSITIONAL: [given.vararg] if given.vararg else [],
        kinds.KEYWORD_ONLY: given.kwonlyargs,
        kinds.VAR_KEYWORD: [given.kwarg] if given.kwarg else [],
    }
    defaults |= function.named_defaults
    return inspect.Signature(
        [
            kinds(name.arg, kind, default=defaults.get(name.arg, kinds.empty))
            for kind, names in groups.items()
            for name in names
        ]
    )
