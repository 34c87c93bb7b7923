"""What there is to see in a part, for the picture and for the widget alike."""

from typing import Literal, NamedTuple

from nimbers._base.text import counted, quote
from nimbers._games.rows import Row
from nimbers._games.stones import Stones
from nimbers._games.user_rules import UserRuleset
from nimbers._games.word import Word
from nimbers._model.heaps import Heaps
from nimbers._model.part import Part

# A heap up to this size is drawn counter by counter.
MAX_COUNTERS = 30


class Item(NamedTuple):
    """`number` is a cell's number, or a heap's index. A skip's label says what is left out."""

    kind: Literal["stone", "pin", "gap", "tile", "heap", "state", "skip"]
    label: str
    number: int = 0
    counters: int = 0


def items(part: Part, most: int) -> list[Item]:
    """Up to `most` items. Where there are more, both ends, with a skip between."""
    count, noun = _extent(part)
    if count <= most:
        return [_item(part, index) for index in range(count)]
    last = 2 if count < 10**4 else 1
    first = 10 if count < 10**6 else 7
    return [
        *(_item(part, index) for index in range(first)),
        Item("skip", counted(count - first - last, f"more {noun}")),
        *(_item(part, index) for index in range(count - last, count)),
    ]


def caption(parts: tuple[Part, ...], number: int) -> str:
    return f"part {number}: " * (len(parts) > 1) + _game_name(parts[number])


def _game_name(part: Part) -> str:
    if isinstance(part, Stones | Word):
        return type(part).__name__
    assert isinstance(part, Row | Heaps)
    return quote(part._rules)


def _extent(part: Part) -> tuple[int, str]:
    if isinstance(part, Row):
        return part._length, "place"
    if isinstance(part, Word):
        return len(part._items), "letter"
    assert isinstance(part, Heaps)
    return len(part.heaps), "state" if isinstance(part._rules, UserRuleset) else "heap"


def _item(part: Part, index: int) -> Item:
    if isinstance(part, Row):
        if not part._holds(index + 1):
            return Item("gap", quote(index + 1), index + 1)
        return Item("stone" if isinstance(part, Stones) else "pin", quote(index + 1), index + 1)
    if isinstance(part, Word):
        letter = part._items[index]
        return Item("tile", letter if isinstance(part._items, str) else quote(letter), index + 1)
    assert isinstance(part, Heaps)
    heap = part.heaps[index]
    if isinstance(part._rules, UserRuleset):
        return Item("state", quote(heap), index)
    return Item("heap", quote(heap), index, heap if heap <= MAX_COUNTERS else 0)
