"""The only imports that point upwards. Each waits until a user asks for the thing.

A position offers misère play, explanations and pictures as methods, though the layers that make
them are built on the model.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes

    from nimbers._analysis.explain import Explanation as Explanation
    from nimbers._analysis.genus import Genus as Genus
    from nimbers._analysis.tree import Tree as Tree
    from nimbers._model.part import Part as Part
    from nimbers._model.period import NoPeriod, Period
    from nimbers._model.quotient import Quotient
    from nimbers._model.ruleset import Limit, Ruleset
    from nimbers._model.sum import Sum


def misere(game: "Sum") -> "Sum":
    from nimbers._analysis.misere import MisereSum

    return MisereSum(game.chunks)


def genus(game: "Sum") -> "Genus":
    from nimbers._analysis.genus import genus_of

    return genus_of(game)


def explanation(game: "Sum") -> "Explanation":
    from nimbers._analysis.explain import Explanation

    return Explanation(game)


def tree(game: "Sum", show: object) -> "Tree":
    from nimbers._analysis.tree import Tree

    return Tree(game, show)


def position_svg(game: "Sum") -> str:
    from nimbers.display import _position

    return _position.svg(game)


def part_svg(part: "Part") -> str:
    from nimbers._model.sum import Sum

    return position_svg(Sum(((part,),)))


def period_svg(period: "Period | NoPeriod") -> str:
    from nimbers.display import _period

    return _period.svg(period)


def quotient_svg(quotient: "Quotient") -> str:
    from nimbers.display import _quotient

    return _quotient.svg(quotient)


def tree_svg(tree: "Tree") -> str:
    from nimbers.display import _graph

    return _graph.svg(tree)


def explanation_html(explanation: "Explanation") -> str:
    from nimbers.display import _explanation

    return _explanation.html(explanation)


def stand_alone_svg(svg: str) -> str:
    from nimbers.display import _canvas

    return _canvas.stand_alone(svg)


def image_html(svg: str) -> str:
    from nimbers.display import _canvas

    return _canvas.as_image(svg)


def plot(ruleset: "Ruleset", limit: "Limit", ax: "Axes | None") -> "Axes":
    from nimbers.display import _plot

    return _plot.plot(ruleset, limit, ax)
