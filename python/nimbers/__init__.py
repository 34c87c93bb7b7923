"""Solve impartial games: who wins, with which move, and why.

>>> import nimbers as nb
>>> nb.udin_ucok(14), nb.sg_table(5), nb.word_game("bad")
('UCOK', [0, 1, 1, 2, 0, 3], 1)
"""

from nimbers import _old_names, reference  # noqa: F401
from nimbers._analysis.guess import guess_period
from nimbers._base.options import options, set_options
from nimbers._core import CycleError, LimitError, Split
from nimbers._core import __version__ as __version__
from nimbers._games.octal import Octal
from nimbers._games.problems import sg_table, udin_ucok, word_game
from nimbers._games.stones import Stones
from nimbers._games.subtraction import (
    DAWSONS_CHESS,
    DAWSONS_KAYLES,
    GRUNDYS_GAME,
    KAYLES,
    NIM,
    OFFICERS,
    Subtraction,
)
from nimbers._games.user_rules import ruleset
from nimbers._games.word import Word
from nimbers._model.move import Move
from nimbers._model.period import NoPeriod, Period
from nimbers.display._board.play import play

__all__ = [
    "DAWSONS_CHESS",
    "DAWSONS_KAYLES",
    "GRUNDYS_GAME",
    "KAYLES",
    "NIM",
    "OFFICERS",
    "CycleError",
    "LimitError",
    "Move",
    "NoPeriod",
    "Octal",
    "Period",
    "Split",
    "Stones",
    "Subtraction",
    "Word",
    "guess_period",
    "options",
    "play",
    "reference",
    "ruleset",
    "set_options",
    "sg_table",
    "udin_ucok",
    "word_game",
]
