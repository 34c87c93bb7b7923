"""Pictures as files."""

import re
from xml.etree import ElementTree

import nimbers as nb
import pytest

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    "thing",
    [
        nb.NIM(3, 50) + nb.Stones(4) + nb.Word("bad"),
        nb.ruleset(range, picture=lambda n: "#" * n + "<style>")(3).misere(),
        nb.KAYLES.period(),
        nb.GRUNDYS_GAME.period(),
        nb.NIM(1, 2).tree(),
    ],
    ids=["sum", "grid", "period", "no period", "tree"],
)
def test_an_svg_has_its_colours_without_a_style_sheet(thing):
    light = dict(re.findall(r"\.(nb-[\w-]+)\{\w+:(#\w+)\}", thing._repr_svg_().split("@media")[0]))
    root = ElementTree.fromstring(thing.svg())
    assert root.tag == f"{SVG}svg"
    assert root.find(f"{SVG}style") is None
    painted = [(shape, name) for shape in root.iter() for name in shape.get("class", "").split()]
    assert len(painted) > 1
    for shape, name in painted:
        assert shape.get(name.split("-")[1]) == light[name]


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_without_captions_only_the_picture_is_left():
    game = (nb.NIM(3) + nb.Word("ba")).misere()
    assert {"part 0: NIM", "Misère: the last move loses"} <= set(words(game.svg()))
    assert words(game.svg(captions=False)) == ["3", "+", "b", "1", "a", "2"]


def test_without_captions_no_room_is_kept_for_them():
    game = nb.Subtraction({1, 3, 4})(2)
    full, bare = (ElementTree.fromstring(game.svg(captions=on)) for on in (True, False))
    assert all(int(bare.get(side)) < int(full.get(side)) for side in ("width", "height"))
    assert bare.find(f"{SVG}style") is None


def test_without_captions_a_shortened_picture_still_says_so():
    game = sum(nb.Stones(2) for _ in range(10))
    assert words(game.svg(captions=False))[-1] == "… and 2 more parts"
