"""A game in progress: whose turn it is, the computer's replies, and taking moves back."""

import dataclasses
import itertools
import random

from nimbers._model.move import Move
from nimbers._model.position import Position

# A mistake is drawn from this many moves.
_SAMPLE = 200


@dataclasses.dataclass
class Match:
    start: Position
    computer_starts: bool
    two_players: bool
    mistakes: float
    seed: int
    history: list[Move] = dataclasses.field(default_factory=list)

    @property
    def position(self) -> Position:
        return self.history[-1].result if self.history else self.start

    def player(self, turn: int) -> str:
        """Who makes the move with this index."""
        if self.two_players:
            return f"Player {turn % 2 + 1}"
        return "The computer" if self._is_computers(turn) else "You"

    def winner(self) -> str | None:
        if not self.position.is_over:
            return None
        return self.player(len(self.history) + (not self.position.is_winning))

    def can_undo(self) -> bool:
        return len(self.history) > self._is_computers(0)

    def restart(self) -> None:
        self.history = []
        self._reply()

    def play(self, move: Move) -> None:
        self.history = [*self.history, move]
        self._reply()

    def undo(self) -> None:
        """Go back to a person's last turn."""
        if self.can_undo():
            self.history = self.history[: -2 if self._is_computers(len(self.history) - 1) else -1]

    def _is_computers(self, turn: int) -> bool:
        return not self.two_players and (turn % 2 == 0) == self.computer_starts

    def _reply(self) -> None:
        if self._is_computers(len(self.history)):
            move = self._mistake() or self.position.best_move()
            if move is not None:
                self.history = [*self.history, move]

    def _mistake(self) -> Move | None:
        # Seeded by the turn, so that a move taken back and played again gets the same reply.
        rng = random.Random(f"{self.seed} {len(self.history)}")
        if rng.random() >= self.mistakes:
            return None
        moves = list(itertools.islice(self.position.moves(), _SAMPLE))
        rng.shuffle(moves)
        return next((move for move in moves if move.result.is_winning), None)
