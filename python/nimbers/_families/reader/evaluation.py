"""Evaluates and assigns expressions on symbols. What does not depend on the state is computed."""

import ast
import builtins
import dataclasses
import functools
import inspect
import types
from collections.abc import Callable, Sequence
from typing import Any

from nimbers._families.expressions import Integer, all_of, apply, negation
from nimbers._families.reader import methods
from nimbers._families.reader.flow import UNSET, End, Flow, Scope
from nimbers._families.reader.functions import File, Function, assigned_in
from nimbers._families.reader.operators import binary, compare, of_kind, subscript, truth
from nimbers._families.reader.sequences import checked_index, fixed, items_of, without_loops
from nimbers._families.reader.source import Definition
from nimbers._families.reader.values import (
    Either,
    Guard,
    Item,
    Items,
    OnlyCompared,
    Unknown,
    Unreadable,
    described,
    integer,
    is_from_numpy,
)

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|"},
    **{ast.BitXor: "^", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"},
    **{ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
_COMPREHENSIONS = {ast.ListComp: list, ast.SetComp: set, ast.GeneratorExp: None}
_PLAIN_DESCRIPTORS = (
    "function",
    "staticmethod",
    "classmethod",
    "member_descriptor",
    "_tuplegetter",
)


@dataclasses.dataclass
class Frame:
    """One call of a function."""

    file: File
    may_return: bool = True
    yields: Items | None = None
    returns: list[tuple[Guard, Any]] = dataclasses.field(default_factory=list)
    # The ways that have left the present turn of the innermost loop.
    continues: list[End] = dataclasses.field(default_factory=list)
    breaks: list[End] | None = None


class Evaluation(Flow):
    def __init__(self, steps: int) -> None:
        super().__init__(steps)
        self.frames: list[Frame] = []

    def at(self, node: Any, work: Callable[[Any], Any]) -> Any:
        self.spend()
        try:
            return work(node)
        except Unreadable as refusal:
            refusal.place = refusal.place or self.place_of(node)
            raise
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            raising = Unreadable(f"it may raise {type(error).__name__} ({error})")
            raising.place = self.place_of(node)
            raise raising from error

    def place_of(self, node: ast.stmt | ast.expr) -> str:
        file = self.frames[-1].file
        return f"Line {node.lineno} of {file.name}:\n    {file.lines[node.lineno - 1].strip()}"

    # Assignments

    def assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self.scope.names[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                values = fixed(self, value)
                for at, one in enumerate(targets):
                    if isinstance(one, ast.Starred) and len(values) >= len(targets) - 1:
                        end = len(values) - (len(targets) - 1 - at)
                        values[at:end] = [self.new(list, values[at:end])]
                if len(values) != len(targets):
                    raise Unreadable(f"it unpacks {len(values)} values into {len(targets)} names")
                for one, item in zip(targets, values, strict=True):
                    self.assign(one.value if isinstance(one, ast.Starred) else one, item)
            case ast.Subscript(owner, key):
                index = self.value_of(key)

                def store(made: Any) -> None:
                    length = len(fixed(self, self.about_to_change(made)))
                    methods.set_item(self, made, checked_index(self, index, length), value)

                self.in_each_case(self.value_of(owner), store)
            case _:
                raise Unreadable("setting an attribute is a side effect")

    def forget(self, names: set[str]) -> None:
        for name in names:
            reason = f"`{name}` carries a value out of a turn of a loop that depends on the state"
            self.scope.names[name] = Unknown(reason)

    # Expressions

    def value_of(self, node: ast.expr) -> Any:
        return self.at(node, self._evaluate)

    def truth_of(self, node: ast.expr) -> Integer:
        match node:
            case ast.BoolOp(sign, [first, *rest]):
                later = functools.partial(
                    self.truth_of, ast.BoolOp(sign, rest) if rest[1:] else rest[0]
                )
                arms = (later, lambda: 0) if isinstance(sign, ast.And) else (lambda: 1, later)
                return integer(self.branch(self.truth_of(first), *arms))
        return truth(self, self.value_of(node))

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self._named(name)
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return self._display({ast.Tuple: tuple, ast.List: list}.get(type(node), set), items)
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                return dict(zip(map(self.value_of, keys), map(self.value_of, values), strict=True))  # type: ignore[arg-type]
            case ast.BinOp(a, sign, b):
                return binary(self, SIGNS[type(sign)], self.value_of(a), self.value_of(b))
            case ast.UnaryOp(ast.Not(), a):
                return negation(self.truth_of(a))
            case ast.UnaryOp(ast.Invert(), a):
                return apply("-", -1, integer(self.value_of(a)))
            case ast.UnaryOp(sign, a):
                return binary(self, "-" if isinstance(sign, ast.USub) else "+", 0, self.value_of(a))
            case ast.BoolOp(sign, operands):
                return self._and_or(isinstance(sign, ast.And), operands)
            case ast.Compare(first, signs, rest):
                return self._chained(self.value_of(first), signs, rest)
            case ast.IfExp(test, yes, no):
                return self.branch(
                    self.truth_of(test), lambda: self.value_of(yes), lambda: self.value_of(no)
                )
            case ast.NamedExpr(ast.Name(name), value):
                self.scope.names[name] = result = self.value_of(value)
                return result
            case ast.Subscript(owner, key):
                return subscript(self, self.value_of(owner), self.value_of(key))
            case ast.Slice(start, stop, step):
                return slice(*(end and self.value_of(end) for end in (start, stop, step)))
            case ast.Attribute(owner, name):
                return self._attribute(self.value_of(owner), name)
            case ast.Call():
                return self._called(node)
            case ast.Lambda():
                return self.closure(node)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return self._comprehension(node)
        raise Unreadable("this kind of expression is not in the subset")

    def _named(self, name: str) -> Any:
        scope: Scope | None = self.scope
        while scope and name not in scope.names:
            scope = scope.outer
        if scope is None:
            namespace = self.frames[-1].file.globals
            if name not in namespace and not hasattr(builtins, name):
                raise Unreadable(f"the name `{name}` is not defined")
            return namespace[name] if name in namespace else getattr(builtins, name)
        if isinstance(value := scope.names[name], Unknown):
            raise Unreadable(value.reason)
        self.trail.append((scope, name, value))
        return value

    def _display(self, kind: type, nodes: Sequence[ast.expr]) -> Any:
        made = self.new(kind)
        for node in nodes:
            if isinstance(node, ast.Starred):
                made.items += items_of(self, self.value_of(node.value))
            else:
                made.items.append(Item((), (), self.value_of(node)))
        is_fixed = not any(item.loops or item.guard for item in made.items)
        return of_kind(self, kind, [item.value for item in made.items]) if is_fixed else made

    def _and_or(self, is_and: bool, operands: Sequence[ast.expr]) -> Any:
        first = self.value_of(operands[0])
        if not operands[1:]:
            return first
        arms = (lambda: self._and_or(is_and, operands[1:])), (lambda: first)
        return self.branch(truth(self, first), *arms[:: 1 if is_and else -1])

    def _chained(self, a: Any, signs: Sequence[ast.cmpop], rest: Sequence[ast.expr]) -> Any:
        b = self.value_of(rest[0])
        holds = compare(self, SIGNS[type(signs[0])], a, b)
        is_plain = isinstance(signs[0], ast.In | ast.NotIn) or not any(map(_may_be_numpy, (a, b)))
        result = holds if is_plain else OnlyCompared(holds)
        if not rest[1:]:
            return result
        return self.branch(holds, lambda: self._chained(b, signs[1:], rest[1:]), lambda: result)

    def _attribute(self, owner: Any, name: str) -> Any:
        is_symbol = type(owner).__module__.startswith("nimbers._families")
        is_computed = isinstance(type(owner).__getattribute__, types.FunctionType)
        found = inspect.getattr_static(owner, name, UNSET)
        if isinstance(found, property) and not isinstance(owner, type) and not is_symbol:
            return self.call(found.fget, [owner], {})
        is_plain = not hasattr(found, "__get__") or type(found).__name__ in _PLAIN_DESCRIPTORS
        is_known = isinstance(owner, type) and owner.__module__ in ("builtins", "itertools")
        if is_symbol or is_computed or found is UNSET or not (is_plain or is_known):
            raise Unreadable(f"it reads the attribute {name} of {described(owner)}")
        return getattr(owner, name)

    def _called(self, node: ast.Call) -> Any:
        owner = self.value_of(node.func.value) if isinstance(node.func, ast.Attribute) else UNSET
        function = self.value_of(node.func) if owner is UNSET else None
        given = self._display(tuple, node.args)
        named = {word.arg or "**": self.value_of(word.value) for word in node.keywords}

        def call(arguments: list[Any], owner: Any) -> Any:
            if owner is UNSET:
                return self.call(function, arguments, named)
            name = node.func.attr  # type: ignore[attr-defined]
            if methods.has_known_methods(owner):
                return methods.call_method(self, name, arguments, named, owner)
            return self.call(self._attribute(owner, name), arguments, named)

        def with_each_length(items: list[Item], start: list[Any]) -> Any:
            """In `Split(*(size for size in sizes if size))`, each argument may be missing."""
            if not items:
                return self.in_each_case(owner, functools.partial(call, start))
            (_, guard, value), *rest = items
            return self.branch(
                all_of(guard),
                lambda: with_each_length(rest, [*start, value]),
                lambda: with_each_length(rest, start),
            )

        if type(given) is tuple:
            return with_each_length([], list(given))
        return with_each_length(list(without_loops(self, given.items)), [])

    def closure(self, node: Definition) -> Function:
        arguments = node.args
        pairs = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        named = {name.arg: self.value_of(default) for name, default in pairs if default}
        defaults = list(map(self.value_of, arguments.defaults))
        return Function(node, self.frames[-1].file, self.scope, defaults, named)

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> Items:
        first, outer = self.value_of(node.generators[0].iter), self.scope
        # `:=` assigns outside the comprehension. Here its name lasts for just one item.
        escaping = assigned_in([node])
        if escaping and (node.generators[1:] or not escaping <= outer.names.keys()):
            raise Unreadable("it has := in nested loops")
        self.forget(escaping)

        def fill(made: Items, clauses: list[ast.comprehension], source: Any) -> None:
            clause, *inner = clauses
            for item in items_of(self, source):
                with self.inside(item) as value:
                    self.forget(escaping)
                    self.assign(clause.target, value)
                    for test in clause.ifs:
                        if 0 not in self.guard and (condition := self.truth_of(test)) != 1:
                            self.guard = (*self.guard, condition)
                    if 0 in self.guard:
                        continue
                    if inner:
                        fill(made, inner, self.value_of(inner[0].iter))
                    else:
                        self.append(made, self.value_of(node.elt))

        # A list is filled as an iterator is, which keeps its items from changing other lists.
        with self.iterator() as made:
            self.scope = Scope(assigned_in([clause.target for clause in node.generators]), outer)
            fill(made, node.generators, first)
        # A function or an iterator that was made inside would see only the last item.
        self.forget(set(self.scope.names))
        self.scope = outer
        if kind := _COMPREHENSIONS[type(node)]:
            made.kind, made.reads, made.is_ordered = kind, [], kind is list
        return made


def _may_be_numpy(value: Any) -> bool:
    if isinstance(value, Either):
        return _may_be_numpy(value.yes) or _may_be_numpy(value.no)
    return is_from_numpy(value)
