"""Grundy's game."""

from collections.abc import Iterator

from nimbers import _core
from nimbers._api.ruleset import Ruleset
from nimbers._games.heaps.finite import FiniteRules
from nimbers._games.heaps.take_and_break import TWO, TakeAndBreakPart
from nimbers._model.period import NoPeriod, Period


class GrundysGame(Ruleset):
    """Grundy's game, in which a move splits one heap into two heaps of different sizes.

    No counter is taken, so heaps of 1 and 2 have no move. Whoever cannot move loses. No period of
    its values is known, so a heap needs the table of all the smaller ones.

    >>> import nimbers as nb
    >>> nb.GRUNDYS_GAME.table(10).tolist()
    [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]
    >>> nb.GRUNDYS_GAME(3).best_move().result.heaps
    (1, 2)
    """


class GrundysRules(FiniteRules):
    reach = 0
    # The theorem on the periods of quotients fails where two heaps must be unequal.
    has_periodicity_theorem = False

    def digit(self, taken: int) -> int:
        return 0 if taken else TWO

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        yield 0, TWO

    def half(self, total: int) -> int:
        return (total - 1) // 2

    def period(self, limit: int) -> Period | NoPeriod:
        # It has a table, but no theorem to prove a period from it.
        return NoPeriod(0, "no theorem")

    def __repr__(self) -> str:
        return "GRUNDYS_GAME"


GRUNDYS_GAME = GrundysGame(GrundysRules(_core.Rules.grundy()), TakeAndBreakPart)
