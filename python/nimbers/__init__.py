"""Solve impartial games: who wins, with which move, and why.

>>> import nimbers as nb
>>> nb.udin_ucok(14), nb.sg_table(5), nb.word_game("bad")
('UCOK', [0, 1, 1, 2, 0, 3], 1)
"""

from nimbers import _old_names, reference  # noqa: F401
from nimbers._analysis.explain import Explanation
from nimbers._analysis.tree import Tree
from nimbers._api.mark import Mark as _Mark  # noqa: F401
from nimbers._api.move import Move, Moves
from nimbers._api.position import Position
from nimbers._api.ruleset import Ruleset
from nimbers._base import pickling as _pickling
from nimbers._base.runtime.options import options, set_options
from nimbers._core import CycleError, LimitError, Split
from nimbers._core import __version__ as __version__
from nimbers._games.coins.ruleset import Coins
from nimbers._games.coins.ruleset import restored_coins as _restored_coins  # noqa: F401
from nimbers._games.graphs.cram import Cram
from nimbers._games.graphs.cram import restored_cram as _restored_cram  # noqa: F401
from nimbers._games.graphs.kayles import ArcKayles, NodeKayles
from nimbers._games.graphs.kayles import restored_kayles as _restored_kayles  # noqa: F401
from nimbers._games.hackenbush.game import Hackenbush
from nimbers._games.heaps.grundy import GRUNDYS_GAME
from nimbers._games.heaps.hexadecimal import Hexadecimal
from nimbers._games.heaps.nim import NIM
from nimbers._games.heaps.octal import DAWSONS_CHESS, DAWSONS_KAYLES, KAYLES, OFFICERS, Octal
from nimbers._games.heaps.stones import Stones
from nimbers._games.heaps.subtraction import Subtraction
from nimbers._games.user.ruleset import build_ruleset as _build_ruleset  # noqa: F401
from nimbers._games.word import Word
from nimbers._guess_period import guess_period
from nimbers._mark import mark
from nimbers._misere.genus import Genus
from nimbers._misere.quotient.monoid import Monoid as _Monoid  # noqa: F401
from nimbers._misere.quotient.monoid import QuotientClass as _QuotientClass  # noqa: F401
from nimbers._misere.quotient.quotient import Quotient
from nimbers._model.period import NoPeriod, Period
from nimbers._nimber import Nimber, mex
from nimbers._patterns.results import NoPattern, Pattern, Verdict
from nimbers._patterns.results import restored_pattern as _restored_pattern  # noqa: F401
from nimbers._play import play
from nimbers._problems import sg_table, udin_ucok, word_game
from nimbers._ruleset import ruleset

__all__ = [
    "DAWSONS_CHESS",
    "DAWSONS_KAYLES",
    "GRUNDYS_GAME",
    "KAYLES",
    "NIM",
    "OFFICERS",
    "ArcKayles",
    "Coins",
    "Cram",
    "CycleError",
    "Explanation",
    "Genus",
    "Hackenbush",
    "Hexadecimal",
    "LimitError",
    "Move",
    "Moves",
    "Nimber",
    "NoPattern",
    "NoPeriod",
    "NodeKayles",
    "Octal",
    "Pattern",
    "Period",
    "Position",
    "Quotient",
    "Ruleset",
    "Split",
    "Stones",
    "Subtraction",
    "Tree",
    "Verdict",
    "Word",
    "guess_period",
    "mark",
    "mex",
    "options",
    "play",
    "reference",
    "ruleset",
    "set_options",
    "sg_table",
    "udin_ucok",
    "word_game",
]

# Pickles hold the names of this module, the private ones too, so those stay for good.
_Explanation, _Genus, _Moves, _Quotient, _Tree = Explanation, Genus, Moves, Quotient, Tree
_pickling.export_functions(globals())
