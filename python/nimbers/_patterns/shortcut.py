"""Answers for a state of any size by a proven pattern. A guess is never used."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from nimbers._base.runtime.task import Task
from nimbers._base.states import ALL_STEPS, VALUE, WINS
from nimbers._core import LimitError, OutOfSteps
from nimbers._families.family import Game

if TYPE_CHECKING:
    from nimbers._patterns.finder import Finder

# A game's finders, by the length of its states and the question. Its store holds them.
Finders = dict[tuple[int, int], "Finder"]


def finder_for(finders: Finders, game: Game | str, length: int, question: int) -> "Finder":
    # A program that needs no pattern never imports these.
    from nimbers._patterns.finder import Finder
    from nimbers._patterns.subject import Subject

    if question == WINS and isinstance(game, Game) and game.has_splits:
        question = VALUE
    if (length, question) not in finders:
        others = (finder.subject for (own, _), finder in finders.items() if own == length)
        finders[length, question] = Finder(next(others, None) or Subject(game, length), question)
    return finders[length, question]


def proven_finder(finders: Finders, length: int, question: int) -> "Finder | None":
    for own in (question, VALUE) if question == WINS else (question,):
        if (finder := finders.get((length, own))) and serves(finder):
            return finder
    return None


def serves(finder: "Finder") -> bool:
    """Whether it has a proven pattern, and the families by which to find moves."""
    return bool(finder.proven and finder.subject.prover)


def answer(finder: "Finder", question: int, state: Any) -> int | None:
    """The value, or 1 if the player to move wins. None if the pattern does not cover the state."""
    entries, length = state if type(state) is tuple else (state,), finder.subject.length
    is_like = (len(state) if type(state) is tuple else 0) == length
    if not (finder.proven and is_like and all(type(n) is int and n >= 0 for n in entries)):
        return None
    if finder.question != VALUE:
        return int(not finder.proven.has(entries))
    value = finder.proven.last_number(entries)
    return value if question == VALUE or value is None else min(value, 1)


def answers(finder: "Finder", question: int, states: Sequence[Any]) -> list[Any] | None:
    """None unless the pattern covers all the states."""
    found = [answer(finder, question, state) for state in states] if finder.proven else [None]
    return None if None in found else found


def options_to(finder: "Finder", state: Any, value: int) -> Iterator[tuple[Any, ...]]:
    """The options that are lost, or that have the value, without listing the others."""
    from nimbers._patterns.logic import Logic

    prover, proven = finder.subject.prover, finder.proven
    assert prover is not None
    assert proven is not None
    logic = Logic(proven.numerals, ALL_STEPS, Task("the search for a move"))
    entries = state if type(state) is tuple else (state,)
    return prover.options(logic, finder.automaton(logic, proven), finder.question, entries, value)


def in_turns(
    finder: "Finder",
    question: int,
    states: Sequence[Any],
    search: Callable[[int], list[Any]],
    steps: int,
    task: Task,
) -> list[Any]:
    """Lets the finder and a search, which has just run out of steps, work for ever longer turns."""
    refusal = None
    while True:
        may_help = look(finder, steps // 2, task)
        if (found := answers(finder, question, states)) is not None:
            return found
        if refusal and not may_help:
            raise refusal
        steps *= 3
        try:
            if not refusal:
                return search(steps if may_help else ALL_STEPS)
        except OutOfSteps:
            pass
        except LimitError as error:
            refusal = error


def look(finder: "Finder", steps: int, task: Task) -> bool:
    """Looks for a proof, up to so many steps in all. Tells whether more could help."""
    try:
        may_help = finder.advance(steps, task, only_proofs=True)
    except LimitError:
        may_help = False
    if not may_help:
        finder.subject.forget_boxes()
    return may_help
