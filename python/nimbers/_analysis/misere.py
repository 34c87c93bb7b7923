"""A sum in which the last move loses."""

from collections.abc import Iterator
from typing import NoReturn

from nimbers._analysis import misere_solver
from nimbers._base.cached import cached
from nimbers._model.part import Part, Turn
from nimbers._model.sum import Sum


class MisereSum(Sum):
    """The first part that has a move is asked for a quicker way. Else the solver searches."""

    is_misere = True

    @property
    def value(self) -> NoReturn:
        raise TypeError(
            "a misère position has no value: when the last move loses, no number for each part "
            "tells by XOR who wins a sum. Ask for is_winning or winning_moves()"
        )

    @cached
    def _live(self) -> dict[int, Part]:
        return {index: part for index, part in enumerate(self.parts) if part.has_move()}

    def _leader(self) -> Part:
        return next(iter(self._live.values()))

    @cached
    def _quick_outcome(self) -> bool | None:
        return self._leader().misere_wins(self._live) if self._live else True

    @cached
    def _searched_outcome(self) -> bool:
        return misere_solver.wins(list(self._live.values()))

    def wins(self) -> bool:
        return self._searched_outcome if self._quick_outcome is None else self._quick_outcome

    def winning_turns(self) -> Iterator[Turn]:
        if not self._live or not self.wins():
            return iter(())
        quick = self._leader().misere_turns(self._live)
        return quick or (turn for turn in self.turns() if not self.after(turn).wins())

    def winning_turn(self) -> Turn | None:
        # The search has found one winning move. Settling those before it could take far longer.
        if self._quick_outcome is None:
            for turn in self.turns():
                if misere_solver.known_to_lose(self.after(turn).parts):
                    return turn
        return next(self.winning_turns(), None)

    def __repr__(self) -> str:
        normal = super().__repr__()
        return f"({normal}).misere()" if len(self.parts) > 1 else f"{normal}.misere()"
