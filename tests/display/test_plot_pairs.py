"""Plots of tables of pairs, judged by their pixels."""

import nimbers as nb
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from nimbers._pictures.plot import plot

PHI = (1 + 5**0.5) / 2
# The blue in the colour of a lost pair, and in that of the largest value.
LOST_BLUE, WON_BLUE = 0x02, 0xE6


@nb.ruleset
def vectors(pair):
    a, b = pair
    return [(a - x, b - y) for x, y in [(2, 6), (3, 3), (6, 1)] if a >= x and b >= y]


class Rendered:
    """The plot of a table whose values are 0 and 1, with how much of each pixel looks lost."""

    def __init__(self, lost, dpi=100):
        figure = Figure((5.4, 4.8), dpi, layout="constrained")
        canvas = FigureCanvasAgg(figure)
        self.ax = plot(lambda: (~lost).astype(np.int32), "game", figure.subplots())
        canvas.draw()
        blue = np.asarray(canvas.buffer_rgba())[::-1, :, 2].T.astype(float)
        self.shares = (WON_BLUE - blue) / (WON_BLUE - LOST_BLUE)

    def between(self, low, high):
        (left, bottom), (right, top) = self.ax.transData.transform([low, high]).astype(int)
        return self.shares[left:right, bottom:top]

    def at(self, pair):
        """The strongest mark within the width of a dot."""
        x, y = self.ax.transData.transform(pair).astype(int)
        return self.shares[x - 2 : x + 3, y - 2 : y + 3].max()


def wythoff_pairs(side):
    pairs = [(int(n * PHI), int(n * PHI) + n) for n in range(side) if int(n * PHI) + n < side]
    return pairs + [(b, a) for a, b in pairs]


def test_a_game_that_subtracts_vectors_shows_its_true_share():
    lost = vectors.table((399, 399)) == 0
    picture = Rendered(lost)
    shown = picture.between((10, 10), (390, 390)).mean()
    assert shown == pytest.approx(lost[10:390, 10:390].mean(), abs=0.02)
    assert picture.ax.get_legend().texts[0].get_text() == f"lost: {lost.mean():.0%}"


@pytest.mark.parametrize(
    ("side", "period", "dpi"),
    [(1000, 3, 100), (1000, 2, 72), (2000, 5, 100), (2000, 3, 200), (3000, 8, 100)],
)
def test_a_pattern_finer_than_the_pixels_is_an_even_tint(side, period, dpi):
    lost = np.add.outer(np.arange(side), np.arange(side)) % period == 0
    shown = Rendered(lost, dpi).between((side / 20,) * 2, (side * 0.95,) * 2)
    assert shown.mean() == pytest.approx(1 / period, abs=0.02)
    assert shown.std() < 0.03


@pytest.mark.parametrize("shape", [(100, 100), (200, 200), (3000, 12), (12, 3000)], ids=str)
def test_other_shapes_show_their_true_share(shape):
    lost = np.add.outer(*map(np.arange, shape)) % 3 == 0
    shown = Rendered(lost).between(np.multiply(shape, 0.1), np.multiply(shape, 0.9))
    assert shown.size > 50_000
    assert shown.mean() == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("side", [40, 100, 150, 151, 400, 2000])
def test_thin_lines_and_lone_pairs_show_beside_a_dense_region(side):
    lost = np.zeros((side, side), bool)
    thin = [*wythoff_pairs(side), (side * 4 // 5, side * 4 // 5)]
    lost[tuple(np.transpose(thin))] = True
    lost[side * 3 // 4 :, : side // 4 : 2] = True
    picture = Rendered(lost)
    assert min(picture.at(pair) for pair in thin if min(pair) > 1) > 0.6
    assert picture.between((side * 0.1, side * 0.5), (side * 0.2, side * 0.9)).max() < 0.02
    dense = picture.between((side * 0.8, side * 0.03), (side * 0.97, side * 0.22))
    assert 0.2 < dense.mean() < 0.56


@pytest.mark.parametrize("rules", [nb.KAYLES, nb.Subtraction({1}), nb.GRUNDYS_GAME], ids=repr)
def test_the_bar_of_a_long_table_has_only_percentages(rules):
    figure = Figure()
    rules.plot(30000, figure.subplots())
    FigureCanvasAgg(figure).draw()
    bar = figure.axes[1]
    low, high = bar.get_ylim()
    labels = bar.get_yticklabels(which="both")
    shown = [label.get_text() for label in labels if low <= label.get_position()[1] <= high]
    assert len(shown) >= 2
    assert all(text.endswith("%") for text in shown)
