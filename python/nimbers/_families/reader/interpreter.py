"""Runs the syntax tree of a function on symbols. What does not depend on the state is computed."""

import ast
import builtins
import dataclasses
import functools
import inspect
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any

from nimbers._base.functions import packages
from nimbers._families.expressions import Integer, all_of, apply, negation
from nimbers._families.reader import library, methods
from nimbers._families.reader.flow import MAX_STEPS, UNSET, End, Flow, Scope
from nimbers._families.reader.functions import (
    File,
    Function,
    assigned_in,
    own_nodes,
    signature_of,
    unknown_call,
)
from nimbers._families.reader.operators import binary, compare, of_kind, subscript, truth
from nimbers._families.reader.sequences import (
    checked_index,
    fixed,
    items_of,
    without_loops,
)
from nimbers._families.reader.source import Definition, source_of
from nimbers._families.reader.values import (
    Either,
    Guard,
    Item,
    Items,
    OnlyCompared,
    Unknown,
    Unreadable,
    clock,
    described,
    integer,
    is_from_numpy,
    is_integer,
    kind_of,
    merged,
)

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|"},
    **{ast.BitXor: "^", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"},
    **{ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
_COMPREHENSIONS = {ast.ListComp: list, ast.SetComp: set, ast.GeneratorExp: None}
_CACHE = type(functools.cache(abs))
_PLAIN_DESCRIPTORS = (
    "function",
    "staticmethod",
    "classmethod",
    "member_descriptor",
    "_tuplegetter",
)
_MAX_CALL_DEPTH = 25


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


class Run(Flow):
    def __init__(self, home: str, steps: int = MAX_STEPS) -> None:
        super().__init__(steps)
        # A game may itself be part of an installed package.
        self._home = packages.package_of(home)
        self.frames: list[Frame] = []
        # Where the last value was returned or yielded, in case that turns out to be no move.
        self.last_place = ""

    # Calls

    def call(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        self.spend()
        if isinstance(function, Function):
            return self._call_own(function, arguments, named)
        if isinstance(function, Either):
            return self.in_each_case(function, lambda case: self.call(case, arguments, named))
        if isinstance(function, types.FunctionType):
            return self._call_own(self._opened(function), arguments, named)
        if isinstance(function, types.MethodType):
            return self.call(function.__func__, [function.__self__, *arguments], named)
        if type(function) is functools.partial:
            return self.call(function.func, [*function.args, *arguments], function.keywords | named)
        if isinstance(function, _CACHE):
            return self.call(function.__wrapped__, arguments, named)
        if isinstance(
            method := inspect.getattr_static(type(function), "__call__", 0), types.FunctionType
        ):
            return self.call(method, [function, *arguments], named)
        if known := next((own for key, own in library.FUNCTIONS.items() if key == function), None):
            try:
                return known(self, *arguments, **named)
            except TypeError:
                raise Unreadable(f"this use of {function.__name__} is not in the subset") from None
        raise Unreadable(unknown_call(function))

    def _opened(self, function: types.FunctionType) -> Function:
        is_home = packages.package_of(function.__module__) == self._home
        if packages.is_installed(function.__globals__) and not is_home:
            raise Unreadable(unknown_call(function))
        if (id(function), "source") not in self.tables:
            self.tables[id(function), "source"] = function, source_of(function)
        if not (source := self.tables[id(function), "source"][1]):
            raise Unreadable(
                f"the source of {function.__name__} cannot be found, or has changed since it ran. "
                "Define it in a file or in a cell of a notebook"
            )
        code, outer = function.__code__, Scope((), None)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            outer.names[name] = cell.cell_contents if cell != types.CellType() else UNSET
        file = File(code.co_filename, source.lines, function.__globals__)
        defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
        return Function(source.definition, file, outer, *defaults)

    def _call_own(self, function: Function, arguments: list[Any], named: dict[str, Any]) -> Any:
        if len(self.frames) > _MAX_CALL_DEPTH:
            raise Unreadable("it calls itself, to a depth that is great or depends on the state")
        body: Any = function.definition.body
        body = body if isinstance(body, list) else [ast.copy_location(ast.Return(body), body)]
        bound = signature_of(function).bind(*arguments, **named)
        bound.apply_defaults()
        frame, before = Frame(function.file), (self.scope, self.guard)
        self.frames.append(frame)
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(body)):
            with self.iterator() as frame.yields:
                self._run_body(body, function.outer, bound.arguments)
        else:
            self._run_body(body, function.outer, bound.arguments)
        frame.returns += [(guard, None) for guard, _ in self.leave()]
        self.frames.pop()
        (self.scope, self.guard), self.has_ended = before, False
        result = frame.returns.pop()[1] if frame.returns else 0
        for guard, value in reversed(frame.returns):
            result = merged(all_of(self.since(before[1], guard)), value, result)
        return frame.yields or result

    def _run_body(self, body: list[ast.stmt], outer: Scope, arguments: dict[str, Any]) -> None:
        self.scope = Scope(assigned_in(body), outer)
        self.scope.names.update(arguments)
        self._block(body)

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

    # Statements

    def _block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if not self.has_ended:
                self.at(statement, self._execute)

    def _execute(self, node: ast.stmt) -> None:
        frame = self.frames[-1]
        match node:
            case ast.Expr(ast.Yield(value)) if value:
                self._yield(self.value_of(value), node)
            case ast.Expr(ast.YieldFrom(value)):
                for item in items_of(self, self.value_of(value)):
                    with self.inside(item) as one:
                        self._yield(one, node)
            case ast.Expr(value):
                self.value_of(value)
            case ast.Assign(targets, value):
                result = self.value_of(value)
                for target in targets:
                    self.assign(target, result)
            case ast.AnnAssign(target, _, value) if value:
                self.assign(target, self.value_of(value))
            case ast.AugAssign(target, sign, value):
                old, operand = self.value_of(target), self.value_of(value)
                update = functools.partial(self._updated, SIGNS[type(sign)], operand)
                self.assign(target, self.in_each_case(old, update))
            case ast.If(test, yes, no):
                self.branch(self.truth_of(test), lambda: self._block(yes), lambda: self._block(no))
            case ast.For(orelse=[]):
                self._for(node)
            case ast.Continue():
                frame.continues += self.leave()
            case ast.Break() if frame.breaks is not None:
                frame.breaks += self.leave()
            case ast.Return(value) if frame.may_return:
                result = value and self.value_of(value)
                if frame.yields and result is not None and truth(self, result) != 0:
                    raise Unreadable("it returns moves beside a `yield`")
                self.last_place = self.place_of(node) if len(self.frames) == 1 else self.last_place
                frame.returns += [(guard, result) for guard, _ in self.leave()]
            case ast.Break() | ast.Return():
                raise Unreadable(
                    "it leaves a loop early, whose length depends on the state. Give the loop a "
                    "shorter range, or skip turns with `continue`"
                )
            case ast.Raise():
                self.fail_if(1)
                self.leave()
            case ast.Assert(test):
                self.fail_if(negation(self.truth_of(test)))
            case ast.FunctionDef(name, decorator_list=[]):
                self.scope.names[name] = self.closure(node)
            case ast.Import(names) if all(alias.name in ("math", "itertools") for alias in names):
                for alias in names:
                    self.scope.names[alias.asname or alias.name] = sys.modules[alias.name]
            case ast.ImportFrom("math" | "itertools" as module, names, 0):
                for alias in names:
                    found = getattr(sys.modules[module], alias.name)
                    self.scope.names[alias.asname or alias.name] = found
            case ast.While():
                raise Unreadable("a `while` loop carries state from turn to turn. Use `for`")
            case ast.Global() | ast.Nonlocal():
                raise Unreadable("assigning to a name outside the function is a side effect")
            case ast.Pass():
                pass
            case _:
                raise Unreadable("this kind of statement is not in the subset")

    def _yield(self, value: Any, node: ast.stmt) -> None:
        yields = self.frames[-1].yields
        assert yields is not None
        if isinstance(value, Items) and value.kind is not None:
            value.is_frozen = True
        self.last_place = self.place_of(node)
        self.append(yields, value)

    def _updated(self, sign: str, operand: Any, old: Any) -> Any:
        """`+=` changes a list in place, and `|=` a set."""
        if kind_of(old) not in (list, set):
            return binary(self, sign, old, operand)
        method = {(list, "+"): "extend", (set, "|"): "update"}.get((kind_of(old), sign), f"{sign}=")  # type: ignore[arg-type]
        methods.call_method(self, method, [operand], {}, old)
        return old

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

    def _for(self, node: ast.For) -> None:
        source, first, began = self.value_of(node.iter), len(self.trail), next(clock)
        items = items_of(self, source)
        reads, assigned = self.reads_since(first, began), assigned_in([node.target, *node.body])
        loops = [loop for item in items for loop in item.loops]
        carries = any(
            isinstance(n, ast.Break | ast.Return | ast.AugAssign) for n in own_nodes(node.body)
        )
        # A name that is set before the loop, and again inside it, may carry a value too.
        again = (self.scope.names[name] for name in assigned - assigned_in([node.target]))
        is_short = all(isinstance(loop.count, int) and loop.count <= 1000 for loop in loops)
        carries = carries or (is_short and any(map(is_integer, again)))
        if carries and all(isinstance(loop.count, int) and loop.count != 1 for loop in loops):
            items, loops = list(without_loops(self, items)), []
        frame, before, returns = self.frames[-1], self.guard, len(self.frames[-1].returns)
        outer = frame.continues, frame.breaks, frame.may_return
        frame.breaks, frame.may_return = (None, False) if loops else ([], frame.may_return)

        def one_turn(value: Any) -> None:
            start, frame.continues = self.guard, []
            exits = len(frame.returns) + len(frame.breaks or ())
            self.assign(node.target, value)
            self._block(node.body)
            self.join(start, frame.continues + self.leave())
            if exits == len(frame.returns) + len(frame.breaks or ()):
                self.guard, self.has_ended = start, False
            self.check_unchanged(reads)

        for item in items:
            if loops:
                self.forget(assigned)
                with self.inside(item) as value:
                    one_turn(value)
                self.forget(assigned)
            elif not self.has_ended:
                self.branch(
                    all_of(item.guard), functools.partial(one_turn, item.value), lambda: None
                )
                self.join(before, self.leave())
        self.join(before, (frame.breaks or []) + self.leave())
        if returns == len(frame.returns):
            self.guard, self.has_ended = before, False
        frame.continues, frame.breaks, frame.may_return = outer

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
