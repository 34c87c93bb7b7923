"""Hexadecimal games."""

from nimbers._base.pickling import Recipe
from nimbers._games.by_classes import TakingPart
from nimbers._games.codes import notation
from nimbers._games.octal import rules_for
from nimbers._model.ruleset import Ruleset


class Hexadecimal(Ruleset):
    """A hexadecimal game, such as `Hexadecimal("0.3F")`.

    Its digits are those of `Octal`, and add 8 where a move may leave three heaps.
    """

    def __init__(self, code: str) -> None:
        self._code = notation.hexadecimal(code)
        super().__init__(rules_for(self._code, f"Hexadecimal({self.code!r})"), TakingPart)

    @property
    def code(self) -> str:
        """The code in its standard form."""
        return str(self._code)

    def __reduce__(self) -> Recipe:
        return Hexadecimal, (self.code,)
