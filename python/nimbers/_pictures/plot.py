"""A plot of a table: a mark for each heap, or for long tables a density."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nimbers._base.extras import require
from nimbers._base.text import quote
from nimbers._pictures import plot_pairs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_MARKS = 20_000
_BINS = 400
_SHORT_TITLE = 20
_BLUE, _AMBER = "#2b6cc4", "#d95f02"


def plot(table: Callable[[], NDArray[np.int32]], title: str, ax: "Axes | None") -> "Axes":
    """The table is made only once it is clear that it can be shown. Its -1 stands for no state."""
    ticker = require("matplotlib.ticker", "plot()")
    if ax is not None and not isinstance(ax, require("matplotlib.axes", "plot()").Axes):
        raise TypeError(f"ax must be a Matplotlib Axes, not {quote(ax)}")
    values = table()
    ax = _new_axes((5.4, 4.8) if values.ndim == 2 else (8, 3.4)) if ax is None else ax
    if values.ndim == 2:
        plot_pairs.draw(ax, values, _AMBER)
    else:
        _draw_heaps(ax, values)
    # A long title goes above the legend, and not beside it.
    is_long = len(title) > (_SHORT_TITLE if values.ndim == 2 else 2 * _SHORT_TITLE)
    style: dict[str, Any] = {"pad": 22, "fontsize": "medium"} if is_long else {}
    ax.set_title(title.replace("$", r"\$"), loc="left", **style)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(
            ticker.MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
        axis.set_major_formatter("{x:,.0f}")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _draw_heaps(ax: "Axes", values: NDArray[np.int32]) -> None:
    lost = np.flatnonzero(values == 0)
    size = float(np.clip(2400 / len(values), 1.5, 22))
    if len(values) <= _MAX_MARKS:
        won = np.flatnonzero(values > 0)
        ax.scatter(won, values[won], s=size, color=_BLUE, linewidths=0, label="won heap")
    else:
        _density(ax, values)
        lost = thinned(lost, len(values))
    ax.scatter(
        lost,
        0 * lost,
        s=max(1.4 * size, 14),
        color=_AMBER,
        marker="x",
        linewidths=1.3,
        label="lost heap",
    )
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderaxespad=0)
    ax.set(xlabel="heap", ylabel="Sprague–Grundy value")


def thinned(heaps: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """One of the heaps from each short stretch, since more marks would only lie on each other."""
    stretches = heaps // (count // (4 * _BINS))
    return heaps[np.unique(stretches, return_index=True)[1]]


def _new_axes(size: tuple[float, float]) -> "Axes":
    pyplot = require("matplotlib.pyplot", "plot()")
    ax: Axes = pyplot.subplots(figsize=size, layout="constrained")[1]
    return ax


def _density(ax: "Axes", values: NDArray[np.int32]) -> None:
    band = int(values.max(initial=0)) // _BINS + 1
    rows = int(values.max(initial=0)) // band + 1
    chunks = (chunk[chunk >= 0] for chunk in np.array_split(values, _BINS))
    counts = [np.bincount(chunk // band, minlength=rows) for chunk in chunks]
    shares = np.transpose([count / max(count.sum(), 1) for count in counts])
    if rows <= 40:
        # A gap between rows keeps neighbouring values apart.
        shares = np.kron(shares, [[0], [1], [1], [1], [0]])
    colours = require("matplotlib.colors", "plot()")
    percents = np.ma.masked_equal(100 * shares, 0)
    image = ax.imshow(
        percents,
        cmap=colours.LinearSegmentedColormap.from_list("", ["#b9d3f5", _BLUE, "#0a1f44"]),
        norm="log",
        # On a narrow scale, shares that differ only by rounding would show as stripes.
        vmin=min(percents.min(), percents.max() / 10),
        origin="lower",
        aspect="auto",
        interpolation="antialiased" if rows > 150 else "nearest",
        extent=(0, len(values), -0.5, rows * band - 0.5),
    )
    ax.use_sticky_edges = False
    ax.margins(0.02, 0.04)
    ticker = require("matplotlib.ticker", "plot()")
    # Given as a plain string, this is taken for a %-format by Matplotlib 3.7.
    percent = ticker.StrMethodFormatter("{x:g}%")
    ticks = ticker.LogLocator(subs=(1, 2, 5), numticks=20)
    label = "share of nearby heaps"
    bar = ax.figure.colorbar(image, ax=ax, label=label, ticks=ticks, format=percent, pad=0.01)
    # On a short scale, Matplotlib would label the minor ticks with powers of ten.
    bar.minorticks_off()
