"""The moves that leave what is written: the sizes of heaps or rows, a word, or a state.

What is written for one piece is its *term*. A text may be cut into terms in a few ways, and the
most exact way comes first.
"""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from nimbers._analysis.answers.tokens import Value, are_integers, as_one, values_of
from nimbers._base.text import joined, label, shorten
from nimbers._model.cells import HasCells
from nimbers._model.clues import NoMove, Numbers, Sizes
from nimbers._model.heaps import HeapsPart
from nimbers._model.matcher import Place, places_in, turns_leaving
from nimbers._model.part import Choice, Part, Turn
from nimbers._model.sum import Sum

# The most moves that are compared with an answer, where a game does not read it by itself.
MAX_COMPARED = 10_000
_PLUS = re.compile(r" \+ |(?<=[\w)\]}'\"])\s*[+|]\s*(?=[\w(\[{'\"])")
_NOTHING = ("nothing", "()", "[]", "{}")


def on_paper(game: Sum) -> str:
    """The position as a student would write it. A long one is cut."""
    return joined((piece.label() for part in game.parts for piece in part.pieces()), " + ", 12)


class Paper:
    """Reads what is written about one position."""

    def __init__(self, game: Sum) -> None:
        self._game, self._places = game, places_in(game)
        # In a state such as '+ -', each character may count. So no text is cut but at " + ".
        self._is_literal = any(_own_text(place.piece) is not None for place in self._places)

    def term(self, piece: Part) -> Value:
        if piece.is_known_by_size:
            return str(piece.size()) if self._is_literal else piece.size()
        text = piece.label()
        if text == "none" and not isinstance(piece, HeapsPart) and not piece.has_move():
            text = "0"
        if self._is_literal:
            state = piece.heaps[0] if isinstance(piece, HeapsPart) else None
            return state if isinstance(state, str) else text
        return as_one([value for value in values_of(text) if value != "and" or text == "and"])

    def terms(self, game: Sum) -> list[Value]:
        return [self.term(place.piece) for place in places_in(game)]

    def turns(self, text: str) -> list[Turn]:
        """The turns that the text may mean. If it is sure to be no move, `NoMove` says why."""
        refusal = None
        for terms in self._readings(text):
            try:
                return self.turns_leaving(terms)
            except NoMove as reason:
                refusal = refusal or (reason if self._are_like_the_pieces(terms) else None)
        if refusal:
            raise refusal
        return []

    def turns_leaving(self, terms: list[Value]) -> list[Turn]:
        finished = [place.piece for place in self._places if not place.piece.has_move()]
        turns = turns_leaving(self._game, self._places, terms, self.term, self._find, finished)
        if len(turns) == 1:
            return turns
        # Where two games have heaps of one size, the order of the terms may tell them apart.
        return [turn for turn in turns if self.terms(self._game.after(turn)) == terms] or turns

    def _readings(self, text: str) -> list[list[Value]]:
        ways: list[list[Value]] = []
        if self._is_literal:
            cuts = [text], text.split(" + "), _items(text), [_trimmed(text, self._game)]
            ways += [*cuts, *(list(map(_unquoted, cut)) for cut in cuts)]
        else:
            text = re.sub(r"(?<=[\w)\]])\.$", "", text.strip())
            for variant in dict.fromkeys([text, *self._in_the_games_case(text)]):
                ways += [[variant], *_cuts(variant)]
        ways = [way for index, way in enumerate(ways) if way and way not in ways[:index]]
        return [*ways, []] if text.strip().lower() in _NOTHING else ways

    def _in_the_games_case(self, text: str) -> Iterator[str]:
        """ "t h t" as "THT". Only a built-in game is known to give these no other meaning."""
        for piece in {p.label(): p for p, _, _ in self._places if isinstance(p, HasCells)}.values():
            for change in str.lower, str.upper:
                if piece.label().isalpha() and change(piece.label()) == piece.label():
                    yield from (change(text), change(text).replace(" ", ""))

    def _are_like_the_pieces(self, terms: list[Value]) -> bool:
        """Whether the terms were surely meant as what is left, so that a reason is a true one."""
        if self._is_literal:
            known = set().union(*map(set, map(str, self.terms(self._game))))
            return all(known.issuperset(str(term)) for term in terms)
        kinds = set(map(_kind, self.terms(self._game))) | {0}
        letters = set(on_paper(self._game))
        words = (term for term in terms if isinstance(term, str))
        return set(map(_kind, terms)) <= kinds and all(map(letters.issuperset, words))

    def _find(self, place: Place, new: list[Value]) -> list[Choice]:
        piece = place.piece
        if piece.is_known_by_size:
            sizes: list[Any] = [as_one(values_of(t)) if self._is_literal else t for t in new]
            if not are_integers(sizes):
                return []
            if min(sizes, default=0) < 0:
                raise NoMove("a size cannot be negative")
            return list(piece.read(Sizes(tuple(sorted(filter(None, sizes))))) or ())
        state = as_one(new)
        is_vector = len(new) == 1 and isinstance(state, tuple) and are_integers(state)
        if is_vector and (found := piece.read(Numbers(new))) is not None:
            return list(found)
        if isinstance(piece, HasCells) and "…" in piece.label():
            return []  # It is too long to write down.
        wanted, exact, but_for_zeros = Counter(new), [], []
        for choice in self._choices(place):
            left = piece.play(choice).pieces()
            needed = Counter(self.term(p) for p in left if not self._is_empty(p))
            if Counter(map(self.term, left)) == wanted:
                exact.append(choice)
            elif needed <= wanted and set(wanted - needed) <= {0, "0"}:
                but_for_zeros.append(choice)
        return exact or but_for_zeros

    def _is_empty(self, piece: Part) -> bool:
        return self.term(piece) in (0, "0") and not piece.has_move()

    def _choices(self, place: Place) -> list[Choice]:
        """The first choices of a piece. If there are more, a right answer must not be missed."""
        choices = list(itertools.islice(place.piece.choices(), MAX_COMPARED))
        if len(choices) == MAX_COMPARED and len(self._places) == 1:
            winning = itertools.islice(self._game.winning_turns(), MAX_COMPARED)
            choices += [choice for _, choice in winning]
        return list(dict.fromkeys(choices))


def _own_text(piece: Part) -> str | None:
    """The text of a state in which a space or a sign may have a meaning."""
    if isinstance(piece, HeapsPart) and not piece.is_known_by_size:
        (state,) = piece.heaps
        if isinstance(state, str):
            return None if state.isalnum() and not state.isdigit() else state
        if piece.label() != shorten(label(state)):
            return piece.label()
    return None


def _trimmed(text: str, game: Sum) -> str:
    has_spaces = any(" " in (_own_text(place.piece) or "") for place in places_in(game))
    return text if has_spaces or " " in text.strip() else text.strip()


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    return text[1:-1] if is_quoted and text[0] not in text[1:-1] else text


def _items(text: str) -> list[str]:
    """The items of a list of states."""
    with contextlib.suppress(ValueError):
        (items,) = values_of(text)
        if isinstance(items, tuple) and text.startswith("["):
            return list(map(str, items))
    return []


def _cuts(text: str) -> list[list[Value]]:
    """ "2 1" is two heaps, or one pair. "2 1 + 3" is three heaps, or a pair and a heap."""
    stretches = [values_of(stretch) for stretch in _PLUS.split(text)]
    if not all(stretches):
        return []
    stretches = [[v for v in some if v != "and" or len(some) == 1] for some in stretches]
    values = [value for some in stretches for value in some]
    ways: list[list[Value]] = [values, list(map(as_one, stretches)), [tuple(values)]]
    groups = [value for value in values if isinstance(value, tuple | frozenset)]
    if len(groups) == len(values):
        # A list of the terms, or "(1) + (4, 5)", which is a sum without the name of its game.
        ways.insert(0, [item for group in groups for item in group])
    return ways


def _kind(term: Value) -> object:
    if isinstance(term, Sequence) and not isinstance(term, str):
        return len(term), are_integers(term)
    return 0 if type(term) is int else isinstance(term, str) or type(term)
