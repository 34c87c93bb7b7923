"""Decides statements about all the states of a game, from its move families.

Entry i of a state is on track i. docs/methods/patterns.md proves that these tests suffice.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from nimbers._base.states import MISERE_WINS, VALUE
from nimbers._base.text import quote
from nimbers._core import Automaton
from nimbers._families.expressions import Integer, any_of, apply, entry, folded, less
from nimbers._families.family import Family, Game
from nimbers._patterns.logic import Logic
from nimbers._patterns.numerals import Numerals

# The tracks after those of a state: its value, a spare one, the values of the parts of a split,
# and the entries that a move computes.
VALUE_TRACK, _SPARE, _FIRST_PART, _FIRST_NEW = 64, 65, 66, 256
# A number from 0 up for each state, which is given by its entries.
Measure = Callable[[Sequence[Integer]], Integer]


class Moves(NamedTuple):
    """The moves of one family: which states go with which new entries."""

    relation: Automaton
    # The tracks of the entries of each part that is left.
    parts: list[list[int]]
    new: list[int]


class Prover:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.tracks = list(range(len(game.entries)))
        self._moves: dict[Numerals, list[Moves]] = {}
        self._measures: list[Measure] = []
        self._obstacle: str | None = None

    def state(self, numbers: dict[int, int], tracks: Sequence[int] = ()) -> Any:
        entries = tuple(numbers.get(track, 0) for track in tracks or self.tracks)
        return entries if self.game.length else entries[0]

    def existing(self, logic: Logic) -> Automaton:
        return logic.on_tracks(logic.truth(apply("==", self.game.exists, 1)), self.tracks)

    def _where(self, logic: Logic, family: Family, *more: Integer) -> Automaton:
        """Where the family has a turn in which its guard and some more conditions hold."""
        bounds = (less(loop.turn, loop.count) for loop in family.loops)
        conditions = [*map(logic.truth, [*more, *bounds, *family.guard]), self.existing(logic)]
        return logic.exists([loop.turn.about for loop in reversed(family.loops)], conditions)

    def moves(self, logic: Logic) -> list[Moves]:
        if logic.numerals not in self._moves:
            found = []
            for family in (family for family in self.game.families if family.parts is not None):
                tracks: dict[Integer, int] = {one: one.about for one in self.game.entries}
                new: dict[int, Integer] = {}
                for one in itertools.chain(*family.parts or ()):
                    if one not in tracks:
                        tracks[one] = _FIRST_NEW + len(new)
                        new[tracks[one]] = one
                equations = (apply("==", entry(track), one) for track, one in new.items())
                parts = [[tracks[one] for one in part] for part in family.parts or ()]
                found.append(Moves(self._where(logic, family, *equations), parts, list(new)))
            self._moves[logic.numerals] = [one for one in found if not one.relation.is_empty()]
        return self._moves[logic.numerals]

    # That the game is one: no errors, no numbers below zero, and an end to all play

    def obstacle(self, logic: Logic) -> str:
        """Why no induction over the states is valid, or "" if it is."""
        if self._obstacle is None:
            self._obstacle = self._fault(logic) or self._endless_play(logic)
        return self._obstacle

    def _fault(self, logic: Logic) -> str:
        if (found := logic.least(logic.truth(apply("==", self.game.exists, 2)))) is not None:
            return f"`legal` raises an error at {quote(self.state(found))}"
        for family in self.game.families:
            if family.parts is None:
                where, fault = self._where(logic, family), "the rules raise an error at"
            else:
                below = any_of(less(one, 0) for part in family.parts for one in part)
                where, fault = self._where(logic, family, below), "a move leads below zero from"
            if (found := logic.least(where)) is not None:
                return f"{fault} {quote(self.state(found))}"
        return ""

    def _endless_play(self, logic: Logic) -> str:
        """Looks for measures that each move lowers in lexicographic order."""
        left = [(moves.relation, part) for moves in self.moves(logic) for part in moves.parts]
        measures = []
        while left:
            for measure in self._candidates(logic, left):
                if (level := self._moves_that_keep(logic, left, measure)) is not None:
                    left = level
                    measures.append(measure)
                    break
            else:
                state = quote(self.state(logic.least(left[0][0]) or {}))
                return f"nothing shows that play always ends, as it may not from {state}"
        self._measures = measures
        return ""

    def _moves_that_keep(
        self, logic: Logic, moves: list[tuple[Automaton, list[int]]], measure: Measure
    ) -> list[tuple[Automaton, list[int]]] | None:
        """Those that keep the measure level. None if one raises it, or if none lowers it."""
        before, level, has_fallen = measure(self.game.entries), [], False
        for relation, part in moves:
            after = measure(list(map(entry, part)))
            if not logic.both(relation, logic.truth(less(before, after))).is_empty():
                return None
            keeps = logic.both(relation, logic.truth(apply("==", before, after)))
            has_fallen = has_fallen or not logic.but_not(relation, keeps).is_empty()
            level += [] if keeps.is_empty() else [(keeps, part)]
        return level if has_fallen else None

    def _candidates(
        self, logic: Logic, moves: list[tuple[Automaton, list[int]]]
    ) -> Iterator[Measure]:
        simple: list[Measure] = [_total, *map(_one_entry, self.tracks)]
        yield from simple
        yield lambda entries: folded("max", entries, 0)
        yield lambda entries: _total(
            [_distance(*pair) for pair in itertools.combinations(entries, 2)]
        )
        # In a race, a number rises, but only as far as some goal.
        for measure in simple:
            passed = []
            for relation, part in moves:
                after = measure(list(map(entry, part)))
                tests = less(measure(self.game.entries), after), less(entry(_SPARE), after)
                passed.append(logic.exists(relation.tracks, [relation, *map(logic.truth, tests)]))
            if goal := logic.least(logic.but_not(logic.true, logic.any_of(passed))):
                yield _short_of(goal[_SPARE], measure)

    # The induction

    def winning(
        self, logic: Logic, moves: Moves, claim: Automaton, question: int
    ) -> list[Automaton]:
        """What must hold for a move to leave a lost state, or the value on the value track."""
        is_one = len(moves.parts) == 1
        values = [VALUE_TRACK] if is_one else [_FIRST_PART + n for n in range(len(moves.parts))]
        claims = [
            logic.renamed(claim, {**dict(enumerate(part)), VALUE_TRACK: value})
            for part, value in zip(moves.parts, values, strict=True)
        ]
        if not is_one:
            assert question == VALUE
            total = apply("==", entry(VALUE_TRACK), folded("^", map(entry, values), 0))
            claims = [logic.exists(values, [*claims, logic.truth(total)])]
        return [moves.relation, *claims]

    def failures(self, logic: Logic, claim: Automaton, question: int) -> Automaton:
        """The states at which the claim is not what it says of their options would make it."""
        existing, all_moves = self.existing(logic), self.moves(logic)
        claim = logic.both(claim, existing)
        won = logic.any_of(
            logic.exists(moves.new, self.winning(logic, moves, claim, question))
            for moves in all_moves
        )
        if question == VALUE:
            # A state has the value v just when it is lost beside a Nim heap of v.
            smaller = logic.renamed(claim, {VALUE_TRACK: _SPARE})
            is_less = logic.truth(less(entry(_SPARE), entry(VALUE_TRACK)))
            won = logic.any_of([won, logic.exists([_SPARE], [smaller, is_less])])
        if question == MISERE_WINS:
            existing = logic.any_of(
                logic.exists(moves.new, [moves.relation]) for moves in all_moves
            )
        return logic.exists([VALUE_TRACK], [logic.differing(claim, logic.but_not(existing, won))])

    def first_in_play(self, logic: Logic, states: Automaton) -> Any:
        """One of these states from which play reaches no other. `obstacle` must have given ""."""
        for measure in [*self._measures, _total]:
            size = measure(self.game.entries)
            sizes = logic.exists(
                self.tracks, [states, logic.truth(apply("==", entry(_SPARE), size))]
            )
            least = (logic.least(sizes) or {})[_SPARE]
            states = logic.both(states, logic.truth(apply("==", size, least)))
        return self.state(logic.least(states) or {})

    def options(
        self, logic: Logic, claim: Automaton, question: int, state: Sequence[int], value: int
    ) -> Iterator[tuple[Any, ...]]:
        """The options of one state that the claim calls lost, or gives this value."""
        given = dict(enumerate(state)) | ({VALUE_TRACK: value} if question == VALUE else {})
        for moves in self.moves(logic):
            found = logic.just(given)
            for condition in self.winning(logic, moves, claim, question):
                found = logic.both(found, condition)
            while (numbers := logic.least(found)) is not None:
                yield tuple(self.state(numbers, part) for part in moves.parts)
                found = logic.but_not(found, logic.just(numbers))


def _total(entries: Sequence[Integer]) -> Integer:
    return folded("+", entries, 0)


def _one_entry(index: int) -> Measure:
    return lambda entries: entries[index]


def _distance(a: Integer, b: Integer) -> Integer:
    return apply("max", apply("-", a, b), apply("-", b, a))


def _short_of(goal: int, measure: Measure) -> Measure:
    return lambda entries: apply("max", apply("-", goal, measure(entries)), 0)
