"""`tree()`, as a question and as its answer."""

import pickle
import random
from xml.etree import ElementTree

import games
import nimbers as nb
import pytest


def texts(tree):
    root = ElementTree.fromstring(tree._repr_svg_())
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


def test_explanations_and_trees_agree_with_the_solver():
    rng = random.Random(0)
    for _ in range(60):
        normal = games.build(games.random_model(rng))
        for position in (normal, normal.misere()):
            verdict = str(position.explain()).rpartition("player to move ")[2]
            assert verdict.startswith(("wins", "has won")) == position.is_winning
            assert ElementTree.fromstring(position.explain()._repr_html_().replace("<br>", "")).tag
            tree = position.tree()
            picture, in_legend = tree._repr_svg_(), 1
            lost = sum(not node.won for node in tree._nodes)
            assert tree._nodes[0].won == position.is_winning
            assert picture.count('<rect class="nb-fill-blue"') == lost + in_legend
            for node in tree._nodes:
                if node.options and not node.cut:
                    assert node.won == any(not tree._nodes[at].won for at in node.options)


def test_a_tree_merges_equal_positions():
    assert str(nb.Stones(4).tree()).splitlines() == [
        "Stones(4)",
        "  lost  4 -> 2; 1",
        "  won   2 -> none",
        "  won   1 -> none",
        "  lost  none",
    ]


def test_values():
    tree = nb.Subtraction({1, 2})(3).tree(show="values")
    assert str(tree).splitlines()[1:] == [
        "  value 0  3 -> 2; 1",
        "  value 2  2 -> 1; none",
        "  value 1  1 -> none",
        "  value 0  none",
    ]
    assert texts(tree)[:8] == ["3", "0", "2", "2", "1", "1", "none", "0"]


def test_a_question_gives_nothing_away():
    tree = nb.NIM(1, 2).tree(show=None)
    for clue in ("won", "lost", "win", "value", "amber", "blue"):
        assert clue not in str(tree) + tree._repr_svg_()
    # Neither an endless game nor a cycle can be solved.
    assert "shortened" in str(nb.ruleset(lambda n: [n + 1])(0).tree(show=None))
    cycle = nb.ruleset(lambda n: [n, (n + 1) % 3])(0).tree(show=None)
    assert texts(cycle) == ["0", "1", "2"]
    assert cycle._repr_svg_().count("<path") == 6


def test_moves_end_in_arrowheads():
    assert nb.NIM(2).tree(show=None)._repr_svg_().count("l5 7l5 -7") == 3


def test_a_bad_show():
    with pytest.raises(ValueError, match="\"values\" or None, not 'value'"):
        nb.NIM(2).tree(show="value")
    with pytest.raises(TypeError, match="or None, not False"):
        nb.NIM(2).tree(show=False)
    with pytest.raises(TypeError, match=r'misère.*show="outcomes"'):
        nb.NIM(2).misere().tree(show="values")


def test_pictures_stand_in_for_labels_unless_they_look_alike():
    assert texts(nb.ruleset(lambda n: range(n), picture=lambda n: "<&x"[n])(2).tree(None)) == [
        "x",
        "<",
        "&",
    ]
    assert texts(nb.ruleset(lambda n: range(n), picture=lambda n: "x")(1).tree(None)) == [
        "x",
        "1",
        "x",
        "0",
    ]


@pytest.mark.parametrize("show", ["outcomes", "values", None])
def test_a_tree_pickles_as_plain_data(show):
    tree = nb.ruleset(lambda n: range(n), picture=lambda n: "#" * n)(3).tree(show)
    stored = pickle.dumps(tree)
    assert b"nimbers." not in stored
    assert str(pickle.loads(stored)) == str(tree)
    assert pickle.loads(stored)._repr_svg_() == tree._repr_svg_()
