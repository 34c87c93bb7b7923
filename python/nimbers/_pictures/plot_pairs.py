"""A plot of a table of pairs: a grid of values, with the lost pairs marked."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from nimbers._base.extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Up to this side, each value is written in its cell.
_MAX_WRITTEN = 20
# Up to this side, each lost pair has a disc inside its cell.
_MAX_DISCS = 60
# A larger table is cut into at most this many blocks each way. A block is about as wide as a dot.
_BLOCKS = 150
# Lost pairs that fill a square of this many blocks each way are a region, and not a line.
_REGION = 9


def draw(ax: "Axes", values: NDArray[np.int32], lost_colour: str) -> None:
    """The first number of a pair runs to the right, and the second upwards."""
    colours = require("matplotlib.colors", "plot()")
    scale = require("matplotlib.cm", "plot()").ScalarMappable(
        colours.Normalize(0, max(1, int(values.max()))),
        colours.LinearSegmentedColormap.from_list("", ["#f3f7fd", "#7fa9e6"]),
    )
    side, lost, exists = max(values.shape), values == 0, values >= 0
    cells = scale.to_rgba(values.T, bytes=True)
    cells[~exists.T, 3] = 0
    if side <= _MAX_DISCS:
        ax.imshow(cells, origin="lower", interpolation="nearest")
        _draw_discs(ax, lost, lost_colour)
    else:
        cells[lost.T] = np.round(255 * np.array(colours.to_rgba(lost_colour)))
        _draw_large(ax, cells, lost, lost_colour)
    if side <= _MAX_WRITTEN:
        for a, b in np.argwhere(exists).tolist():
            value = values[a, b]
            colour = "black" if value else "white"
            ax.text(
                a, b, str(value), ha="center", va="center", color=colour, size=min(11, 150 / side)
            )
    else:
        ticks = require("matplotlib.ticker", "plot()").MaxNLocator(integer=True)
        ax.figure.colorbar(scale, ax=ax, label="Sprague–Grundy value", ticks=ticks)
    ax.set(xlabel="first number", ylabel="second number")
    percent = 100 * int(lost.sum()) / max(int(exists.sum()), 1)
    share = np.format_float_positional(percent, 2, fractional=False, trim="-")
    label = "lost pair" if side <= _MAX_DISCS else f"lost: {share}%"
    key = require("matplotlib.lines", "plot()").Line2D(
        [], [], color=lost_colour, marker="o", linestyle="", label=label
    )
    ax.legend(
        handles=[key],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        frameon=False,
        borderaxespad=0,
        handletextpad=0,
    )


def _draw_discs(ax: "Axes", lost: NDArray[np.bool_], colour: str) -> None:
    """The discs are measured in cells, so they stay apart on Axes of any size."""
    discs = require("matplotlib.collections", "plot()").EllipseCollection(
        0.86, 0.86, 0, units="xy", offsets=np.argwhere(lost), offset_transform=ax.transData
    )
    discs.set(facecolor=colour, linewidth=0)
    ax.add_collection(discs, autolim=False)


def _draw_large(ax: "Axes", cells: Any, lost: NDArray[np.bool_], colour: str) -> None:
    """Each pixel is the average of its cells, so a region has its true share of the lost colour.

    A line of lost pairs would fade away in that average, so it gets dots as well.
    """
    side = max(lost.shape)
    ax.imshow(
        cells,
        origin="lower",
        aspect="equal" if side <= 4 * min(lost.shape) else "auto",
        # The Gaussian filter leaves the least moiré, but would blur cells that can be seen.
        interpolation="gaussian" if min(lost.shape) > 2 * _BLOCKS else "antialiased",
    )
    if side > _BLOCKS:
        ax.autoscale(False)
        first, second = _thin_pairs(lost).T
        ax.scatter(first, second, s=3, color=colour, linewidths=0, clip_on=False, zorder=3)


def _thin_pairs(lost: NDArray[np.bool_]) -> NDArray[np.intp]:
    """A lost pair from each block that has one, except in regions, where dots would merge."""
    block = -(-np.array(lost.shape) // _BLOCKS)
    occupied = lost
    for axis in (0, 1):
        starts = np.arange(0, lost.shape[axis], block[axis])
        occupied = np.logical_or.reduceat(occupied, starts, axis)
    nearby = sliding_window_view(np.pad(occupied, 1), (3, 3)).any(axis=(2, 3))
    square = tuple(min(_REGION, length) for length in nearby.shape)
    filled = sliding_window_view(nearby, square).all(axis=(2, 3))
    padded = np.pad(filled, [(length - 1, length - 1) for length in square])
    in_region = sliding_window_view(padded, square).any(axis=(2, 3))
    pairs = []
    for corner in np.argwhere(occupied & ~in_region) * block:
        (a, b), (end_a, end_b) = corner, corner + block
        inside = np.argwhere(lost[a:end_a, b:end_b])
        pairs.append(corner + inside[len(inside) // 2])
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)
