"""Solve impartial games: who wins, with which move, and why.

>>> import nimbers as nb
>>> nb.udin_ucok(14), nb.sg_table(5), nb.word_game("bad")
('UCOK', [0, 1, 1, 2, 0, 3], 1)
"""

from nimbers import reference
from nimbers._core import CycleError, LimitError, Split
from nimbers._core import __version__ as __version__
from nimbers._guess import guess_period
from nimbers._heap_rules import (
    DAWSONS_CHESS,
    DAWSONS_KAYLES,
    GRUNDYS_GAME,
    KAYLES,
    NIM,
    OFFICERS,
    Subtraction,
)
from nimbers._move import Move
from nimbers._octal import Octal
from nimbers._options import options, set_options
from nimbers._period import NoPeriod, Period
from nimbers._problems import sg_table, udin_ucok, word_game
from nimbers._stones import Stones
from nimbers._user_rules import ruleset
from nimbers._word import Word
from nimbers.display._play import play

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
