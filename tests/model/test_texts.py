"""Within one output, different moves and different positions read differently."""

import nimbers as nb
import pytest


@nb.ruleset
def switch_off(lamps):
    return [(*lamps[:at], 0, *lamps[at + 1 :]) for at, lamp in enumerate(lamps) if lamp]


@nb.ruleset
def drop_one(items):
    return [items[:at] + items[at + 1 :] for at in range(len(items))] if len(items) > 298 else []


@nb.ruleset
def drop_half(items):
    halves = (items - {at} - set(range(40, 200)) for at in (20, 21, 22))
    return list(halves) if 99 in items else []


class Mute(int):
    def __repr__(self):
        return "Mute"


mute = nb.ruleset(lambda n: map(Mute, range(n)))
POSITIONS = [
    switch_off((0,) * 12 + (1,) * 4),
    switch_off((0,) * 200 + (1,) * 3 + (0,) * 200),
    switch_off((1, 1), (1, 1)),
    drop_one(tuple(range(300))),
    drop_half(frozenset(range(300)), frozenset(range(301))),
    nb.NIM(*[1] * 8),
    nb.NIM(2, 2),
    nb.NIM(1) + nb.NIM(1),
    nb.KAYLES(10**60),
    nb.Subtraction({1, 2})(10**5000),
    nb.Stones(10**5000),
    nb.Word("z" * 150 + "y" + "x" * 150),
    sum(nb.NIM(1) for _ in range(9)),
]


def assert_distinct(texts):
    assert len(set(texts)) == len(texts), texts


@pytest.mark.parametrize("position", POSITIONS, ids=range(len(POSITIONS)))
def test_moves_and_nodes(position):
    assert_distinct([str(move) for move, _ in zip(position.moves(), range(50), strict=False)])
    assert_distinct([node.label for node in position.tree()._nodes])


@pytest.mark.parametrize("position", [*POSITIONS, mute(Mute(4))], ids=range(len(POSITIONS) + 1))
def test_lists_and_tables(position):
    assert_distinct(repr(position.moves())[8:-1].split("; "))
    assert_distinct([node.label for node in position.tree()._nodes])
    for block in position.explain()._blocks:
        if not isinstance(block, str):
            assert_distinct([row[0] for row in block.rows])


def test_the_wording():
    assert str(nb.NIM(3, 5, 3).moves()[8]) == "take 1 from the 2nd heap of 3, leaving 2"
    assert str(switch_off((1,) * 16).moves()[13]) == "set item 13 to 0"
    assert str(switch_off((1, 1), (1, 1)).moves()[2]) == "move from the 2nd (1, 1) to (0, 1)"
