"""Runs the calls and statements of a function on symbols. `evaluation` has the expressions."""

import ast
import functools
import inspect
import sys
import types
from collections.abc import Sequence
from typing import Any

from nimbers._base.functions import packages
from nimbers._families.expressions import all_of, negation
from nimbers._families.reader import library, methods
from nimbers._families.reader.evaluation import SIGNS, Evaluation, Frame
from nimbers._families.reader.flow import MAX_STEPS, UNSET, Scope
from nimbers._families.reader.functions import (
    File,
    Function,
    assigned_in,
    own_nodes,
    signature_of,
    unknown_call,
)
from nimbers._families.reader.operators import binary, truth
from nimbers._families.reader.sequences import items_of, without_loops
from nimbers._families.reader.source import source_of
from nimbers._families.reader.values import (
    Either,
    Items,
    Unreadable,
    clock,
    is_integer,
    kind_of,
    merged,
)

_CACHE = type(functools.cache(abs))
_MAX_CALL_DEPTH = 25


class Run(Evaluation):
    def __init__(self, home: str, steps: int = MAX_STEPS) -> None:
        super().__init__(steps)
        # A game may itself be part of an installed package.
        self._home = packages.package_of(home)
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
