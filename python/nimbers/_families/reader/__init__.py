"""Reads a function on integers into move families. docs/guide/own-rules.md states the subset.

It is sound by what it refuses: anything that it cannot be sure of is `Unreadable`.
"""

from collections.abc import Callable
from typing import Any

from nimbers._families.expressions import Expression, Integer, all_of, any_of, select
from nimbers._families.family import Family, Game, State, entries
from nimbers._families.reader import functions
from nimbers._families.reader.flow import MAX_STEPS, Scope, TooLong
from nimbers._families.reader.interpreter import Run
from nimbers._families.reader.operators import truth
from nimbers._families.reader.sequences import fixed, items_of
from nimbers._families.reader.source import parsed
from nimbers._families.reader.values import (
    Parts,
    Unreadable,
    described,
    integer,
    is_integer,
    kind_of,
)

__all__ = ["MAX_STEPS", "TooLong", "Unreadable", "read_claim", "read_formula", "read_game"]
Function = Callable[[Any], Any]


def read_game(moves: Function, legal: Function | None, length: int, steps: int = MAX_STEPS) -> Game:
    """The game, for states that are tuples of this length, or numbers if that is 0."""
    exists: Integer = 1
    if legal is not None:
        holds, fails = read_claim(legal, length, as_truth=True)
        exists = select(fails, 2, holds)
    run, families = _run_for(moves, steps), []

    def add(option: Any) -> None:
        given = option.states if isinstance(option, Parts) else (option,)
        parts = tuple(_entries_of(run, state, length) for state in given)
        tests = [truth(run, run.call(legal, [state], {})) for state in given] if legal else []
        families.append(Family(run.loops, (*run.guard, *tests), parts))

    try:
        options = _call(run, moves, length)
        place = run.last_place
        try:
            for item in items_of(run, options):
                with run.inside(item) as option:
                    run.in_each_case(option, add)
        except Unreadable as refusal:
            refusal.place = refusal.place or place
            raise
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    listed = (item for made in run.made if made.kind not in (None, range) for item in made.items)
    builds_lists = any(isinstance(loop.count, Expression) for item in listed for loop in item.loops)
    return Game(length, (*run.failures, *families), exists, builds_lists)


def read_claim(function: Function, length: int, as_truth: bool) -> tuple[Integer, Integer]:
    """The result of a function of a state, and the condition under which it raises an error."""
    run = _run_for(function)
    try:
        result = _call(run, function, length)
        result = truth(run, result) if as_truth else integer(result)
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    except Unreadable as refusal:
        refusal.place = refusal.place or run.last_place
        raise
    if any(failure.loops for failure in run.failures):
        raise Unreadable("it may raise an error inside a loop that depends on the state")
    return result, any_of(all_of(failure.guard) for failure in run.failures)


def read_formula(text: str, names: list[str], as_truth: bool) -> Integer:
    """An expression of the package's own, in which the names stand for the entries of a state."""
    source = f"lambda {', '.join(names)}: {text}"
    statement: Any = parsed(source).body[0]
    function = functions.Function(
        statement.value, functions.File("", [source], {}), Scope((), None), (), {}
    )
    result = (run := Run("")).call(function, list(entries(len(names))), {})
    return truth(run, result) if as_truth else integer(result)


def _run_for(function: Function, steps: int = MAX_STEPS) -> Run:
    return Run(getattr(function, "__module__", None) or "", steps)


def _call(run: Run, function: Function, length: int) -> Any:
    state = entries(length)
    try:
        return run.call(function, [state if length else state[0]], {})
    except (TypeError, ValueError, LookupError) as error:
        raise Unreadable(f"it may raise {type(error).__name__} ({error})") from error


def _entries_of(run: Run, state: Any, length: int) -> State:
    if length == 0 and is_integer(state):
        return (integer(state),)
    if length == 0 or kind_of(state) is not tuple:
        wanted = f"a tuple of {length}" if length else "an integer"
        raise Unreadable(f"a move from {wanted} leads to {described(state)}")
    found = fixed(run, state)
    if len(found) != length:
        raise Unreadable(f"a move from a tuple of {length} leads to a tuple of {len(found)}")
    return tuple(map(integer, found))
