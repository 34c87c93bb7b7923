"""Read numbers, outcomes, words and lists of them, in whatever form a student gives them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, SupportsIndex

from nimbers._base.iterables import collect
from nimbers._base.text import quote

# A word or an integer, None for a blank, or a list of such trees.
Tree = str | int | None | list["Tree"]

_DEEPEST = 8
_TOKEN = re.compile(r"[()\[\]{}]|[^\s()\[\]{},;'\"‘’“”`]+")  # noqa: RUF001
_NAME_BEFORE = re.compile(r"^[^\W\d]\w*(\(\w+\))?\s*=")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,\s]\d{3})+\.?")
# A nimber prints with a star.
_NUMBER = re.compile(r"\*?(-?\d*\.?\d+)")
_OUTCOME_NAMES = {
    "p": r"(an? )?p[- ]positions?|(the )?second player( wins)?",
    "n": r"(an? )?n[- ]positions?|(the )?first player( wins)?",
    "d": r"(an? )?d[- ]positions?|(a )?drawn?",
}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Unreadable(Exception):
    """The answer does not have the form that was asked for."""


def plain(thing: Any) -> Any:
    """Python's own lists and numbers, for those of NumPy, pandas and polars."""
    for method in ("to_numpy", "tolist"):
        if hasattr(thing, method) and not isinstance(thing, type):
            thing = getattr(thing, method)()
    return thing


def is_blank(thing: object) -> bool:
    """Also for an empty cell, which pandas gives as NaN or NA."""
    if isinstance(thing, str):
        return thing.strip() in ("", "...", "…")
    if isinstance(thing, float):
        return thing != thing
    return thing is None or thing is ... or type(thing).__name__ == "NAType"


def items_of(thing: Iterable[Any]) -> list[Any]:
    """The items in order. For a set that is from small to large, as one would write it."""
    items = collect(thing.values() if isinstance(thing, Mapping) else thing, "an answer")
    try:
        return sorted(items) if isinstance(thing, (set, frozenset)) else items
    except TypeError:
        return items


def tree_of(thing: object, depth: int = 0) -> Tree:
    thing = plain(thing)
    if is_blank(thing):
        return None
    if isinstance(thing, str):
        return _parsed(thing)
    if isinstance(thing, bool):
        return str(thing)
    if isinstance(thing, SupportsIndex) or (isinstance(thing, float) and thing.is_integer()):
        return int(thing)
    if not isinstance(thing, Iterable):
        return _parsed(str(thing))
    if depth > _DEEPEST:
        raise Unreadable
    return [tree_of(item, depth + 1) for item in items_of(thing)]


def _parsed(text: str) -> Tree:
    """Brackets make lists, and so do lines and semicolons outside them."""
    text = _NAME_BEFORE.sub("", text.strip().removesuffix(".").replace("\N{MINUS SIGN}", "-"))
    for letter, names in _OUTCOME_NAMES.items():
        text = re.sub(rf"\b({names})\b", letter, text, flags=re.IGNORECASE)
    has_rows = not re.search(r"[(\[{]", text)
    rows = [_nested(row) for row in (re.split(r"[;\n]", text) if has_rows else [text])]
    tree: Tree = [row for row in rows if row]
    for _ in range(2):
        tree = tree[0] if isinstance(tree, list) and len(tree) == 1 else tree
    if tree == [] and has_rows:
        raise Unreadable
    return tree


def _nested(text: str) -> Tree:
    lists: list[list[Tree]] = [[]]
    tokens = _TOKEN.findall(text)
    for token in tokens:
        if token in "([{":
            lists.append([])
            lists[-2].append(lists[-1])
        elif token in ")]}":
            lists.pop()
        elif token.casefold() != "and" or len(tokens) == 1:
            lists[-1].append(None if is_blank(token) else token)
        if not 0 < len(lists) <= _DEEPEST:
            raise Unreadable
    if len(lists) > 1:
        raise Unreadable
    return lists[0]


def leaves(tree: Tree) -> list[str | int | None]:
    return [leaf for item in tree for leaf in leaves(item)] if isinstance(tree, list) else [tree]


def depth_of(tree: Tree) -> int:
    return 1 + max(map(depth_of, tree), default=0) if isinstance(tree, list) else 0


def _number(leaf: str | int) -> object:
    if isinstance(leaf, int):
        return leaf
    found = _NUMBER.fullmatch(leaf)
    return found and Decimal(found[1])


def _outcome(leaf: str | int) -> object:
    return leaf.upper() if isinstance(leaf, str) and leaf.lower() in _OUTCOME_NAMES else None


def _word(leaf: str | int) -> str:
    return leaf.casefold() if isinstance(leaf, str) else quote(leaf)


@dataclass(frozen=True)
class Kind:
    """What an answer is made of. `read` gives None for a leaf of another kind."""

    one: str
    several: str
    read: Callable[[str | int], object]


NUMBER = Kind("one number", "numbers", _number)
OUTCOME = Kind("P, N or D", "the letters P, N or D", _outcome)
TRUTH = Kind("True or False", "True or False for each", lambda leaf: _TRUTHS.get(_word(leaf)))
WORD = Kind("one word", "words", _word)


@dataclass(frozen=True)
class Form:
    """What is asked for: things of one kind, in lists that are nested to some depth."""

    kind: Kind
    depth: int
    longest_group: int = 0

    @classmethod
    def of(cls, right: Tree) -> "Form":
        found = [leaf for leaf in leaves(right) if leaf is not None]
        depth = depth_of(right)
        if isinstance(right, str) and re.fullmatch("[PND]{2,}", right):
            return cls(OUTCOME, 1)
        groups = right if isinstance(right, list) and depth > 1 else []
        longest = max((len(leaves(group)) for group in groups), default=0)
        for kind in (NUMBER, OUTCOME):
            if all(kind.read(leaf) is not None for leaf in found):
                return cls(kind, depth, longest)
        return cls(TRUTH if set(found) <= {"True", "False"} else WORD, depth, longest)

    def __str__(self) -> str:
        if self.depth > 1:
            return f"{self.kind.several}, with brackets round each group"
        return f"{self.kind.several}, with commas between" if self.depth else self.kind.one

    def read(self, answer: object) -> Any:
        """The answer as values, or tuples of them, with None for each blank."""
        is_one_number = self == Form(NUMBER, 0) and isinstance(answer, str)
        if is_one_number and _THOUSANDS.fullmatch(str(answer).strip()):
            answer = re.sub(r"[,\s]", "", str(answer))
        return self._fitted(tree_of(answer), self.depth)

    def _fitted(self, tree: Tree, depth: int) -> Any:
        if tree is None:
            return None
        if depth > 1:
            while isinstance(tree, list) and len(tree) == 1 and depth_of(tree) > depth:
                tree = tree[0]
            if not isinstance(tree, list) or (tree and depth_of(tree) < depth):
                if len(leaves(tree)) > self.longest_group:
                    raise Unreadable
                tree = [tree]
            return tuple(self._fitted(item, depth - 1) for item in tree)
        found = leaves(tree)
        if self.kind is OUTCOME:
            found = [x for leaf in found for x in (leaf if isinstance(leaf, str) else [leaf])]
        if self.kind is WORD and not depth and found:
            # A space does not change a word such as "2 ^ 0520".
            found = ["".join(_word(leaf) for leaf in found if leaf is not None)]
        values = tuple(leaf if leaf is None else self.kind.read(leaf) for leaf in found)
        if values.count(None) > found.count(None) or (not depth and len(values) != 1):
            raise Unreadable
        return values if depth else values[0]
