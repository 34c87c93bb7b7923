"""The moves that some words name, such as "take 3 from 27" or "cover (1, 3) and (1, 2)".

The values in the words are clues, from which a game finds a few moves. Each of those is then held
against the words, *phrase* by phrase: "take 3" and "from the heap of 27" are two phrases.
"""

import contextlib
import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nimbers._analysis.answers.on_paper import MAX_COMPARED
from nimbers._analysis.answers.tokens import (
    MAX_CELLS,
    Value,
    are_integers,
    as_one,
    values_of,
    with_runs_written_out,
)
from nimbers._base.text import label, labels, ordinal, quote
from nimbers._core import LimitError
from nimbers._model.cells import HasCells
from nimbers._model.clues import NoMove, Numbers, Sizes
from nimbers._model.heaps import HeapsPart
from nimbers._model.matcher import choice_picking
from nimbers._model.part import Choice, Part, Turn
from nimbers._model.sum import Sum

# Any of these may stand for a move's own verb.
_VERBS = {"choose", "cut", "delete", "flip", "pick", "play", "remove", "select", "take", "turn"}
_FILLERS = {"&", "and", "the", "i", "letter", "over", "number"}
_PARTICULARS = re.compile(r"'[^']*'|\w*\d\w*")
_WORD = re.compile(r"[a-z]+|[0-9]+(st|nd|rd|th)")
# More moves than this that fit one clue need not be told apart.
_MAX_PROPOSED = 50
# How well words fit a move.
_NOT, _WITH_ANOTHER_VERB, _IN_SHORT, _IN_FULL, _EXACTLY = range(5)


class _Phrase(NamedTuple):
    words: list[str]
    values: list[Value]
    fillers: list[str]


def part_names(game: Sum) -> list[str]:
    """What a student calls each part, such as "the row of 5" and "the 2nd row of 5"."""
    names = [part.name_in_a_sum() for part in game.parts]
    totals, seen = Counter(names), Counter[str]()
    for index, name in enumerate(names):
        if totals[name] > 1:
            seen[name] += 1
            names[index] = f"the {ordinal(seen[name])} {name.removeprefix('the ')}"
    return names


def in_words(game: Sum, turn: Turn) -> str:
    action = game.parts[turn[0]].describe(turn[1])
    return f"in {part_names(game)[turn[0]]}, {action}" if len(game.parts) > 1 else action


def pattern_of_words(game: Sum) -> str:
    """The words of some move, with blanks for all that would tell which. There must be a move."""
    index, choice = next(game.turns())
    action = _PARTICULARS.sub("…", game.parts[index].describe(choice))
    return f"in {part_names(game)[index]}, {action}" if len(game.parts) > 1 else action


class Words:
    """What an answer says, if it is read as words. `turns` are those that fit it best."""

    def __init__(self, game: Sum, text: str) -> None:
        text = re.sub(r"^<Move: (.*)>$", r"\1", text.strip(), flags=re.DOTALL)
        self._game = game
        self._indices, self._text = _named_parts(game, text)
        self._refusals: list[str] = []
        self._is_like_a_move = False
        fits: dict[Turn, int] = {}
        for index in self._indices:
            fits |= {(index, choice): fit for choice, fit in self._fits_in(index).items()}
        # "take 3" is all of one move's words, and yet it may fit another move in short.
        best = max(fits.values(), default=_NOT)
        least = _IN_SHORT if best == _IN_FULL else max(best, _WITH_ANOTHER_VERB)
        self.turns = [turn for turn, fit in fits.items() if fit >= least]
        self.is_whole = min((fits[turn] for turn in self.turns), default=_NOT) >= _IN_FULL

    def refusal(self) -> NoMove | None:
        """Why no move fits, if the words were plainly meant as a move."""
        if not self._is_like_a_move:
            return None
        is_sure = len(self._refusals) == 1 and len(self._indices) == 1
        return NoMove(self._refusals[0] if is_sure else f"no move here fits {quote(self._text)}")

    def _fits_in(self, index: int) -> dict[Choice, int]:
        part = self._game.parts[index]
        samples = list(itertools.islice(part.choices(), 3))
        if not samples:
            return {}
        known = {word for c in samples for own in _wordings(part, c) for word in _words_in(own)}
        known |= {"whole", "split", "into"} if part.is_known_by_size else set()
        said = self._said(part, known)
        self._is_like_a_move |= bool(_words_in(said)) and _are_plain(part, said)
        proposed = self._proposed(part, said)
        fits = {choice: self._fit(part, choice) for choice in proposed or ()}
        # A game reads only the numbers of a move. Other words have to be compared.
        has_names = isinstance(part, HasCells) and not _is_named_by_cells(part, samples[0])
        must_compare = proposed is None or has_names or "…" in self._text
        if must_compare and max(fits.values(), default=_NOT) < _IN_FULL and _words_in(said):
            fits |= {choice: self._fit(part, choice) for choice in self._some_choices(index)}
        return fits

    def _said(self, part: Part, words: set[str], values: Iterable[Value] = ()) -> list[_Phrase]:
        """The answer's phrases, given a move's words, and its values, which may look like words."""
        known = (words | _VERBS | _FILLERS) - {str(value).lower() for value in values}
        text = re.sub(r"(?<=[\w)\]'])\.$", "", self._text)
        if not isinstance(part, HasCells) and part.is_known_by_size:
            text = re.sub(r"(?<=\d) counters?\b", "", text).replace("leaving nothing", "leaving 0")
        return _phrases(part, text, lambda word: _stem(word) in known)

    def _some_choices(self, index: int) -> list[Choice]:
        """The first choices of a part. If there are more, a right answer must not be missed."""
        choices = list(itertools.islice(self._game.parts[index].choices(), MAX_COMPARED))
        if len(choices) == MAX_COMPARED:
            winning = itertools.islice(self._game.winning_turns(), MAX_COMPARED)
            choices += [choice for part, choice in winning if part == index]
        return choices

    def _proposed(self, part: Part, said: list[_Phrase]) -> list[Choice] | None:
        """The moves that the values may mean, or None if the game does not read them."""
        groups = [phrase.values for phrase in said if phrase.values]
        if isinstance(part, HasCells):
            found = []
            for number, cells in enumerate([*selections(groups), *selections(groups[::-1])]):
                try:
                    found.append(choice_picking(part, cells))
                except LimitError:
                    raise
                except (TypeError, ValueError) as error:
                    if number == 0 and len(groups) == 1 and isinstance(error, ValueError):
                        self._refusals.append(str(error))
            # Some of the values may be enough, and may be in the wrong case or beside other words.
            plain = [[value for value in group if type(value) is not str] for group in groups]
            lower = [[str(value).lower() for value in group] for group in groups]
            for group in (*groups, *plain, *lower):
                with contextlib.suppress(TypeError, ValueError):
                    found.append(choice_picking(part, group))
            return found
        if type(part).read is Part.read:
            return None
        found = []
        for number, piece in enumerate(part.pieces()):
            for clue in _clues(piece, groups):
                with contextlib.suppress(NoMove):
                    some = itertools.islice(piece.read(clue) or (), _MAX_PROPOSED)
                    found += [part.lift(number, choice) for choice in some]
        return found

    def _fit(self, part: Part, choice: Choice) -> int:
        if self._text == part.describe(choice):
            return _EXACTLY
        best = _NOT
        for own in _wordings(part, choice):
            said = self._said(part, _words_in(own), (v for phrase in own for v in phrase.values))
            best = max(best, _fit_of_phrases(part, said, own))
            if isinstance(part, HasCells) and len(said) == 1:
                best = max(best, _fit_of_cells(part, choice, said[0], own))
        return best


def _named_parts(game: Sum, text: str) -> tuple[Sequence[int], str]:
    """The parts that the text names, or else all. And the text without that name."""
    if found := re.match(r"in part ([0-9]{1,9}),? ", text, re.IGNORECASE):
        return range(len(game.parts))[int(found[1]) :][:1], text[found.end() :]
    plain = [part.name_in_a_sum() for part in game.parts]
    for names in part_names(game), plain:
        for name in sorted(set(names), key=len, reverse=True):
            place = rf"(in|from) {re.escape(name)}"
            rest = re.sub(rf"^{place},? | {place}\.?$", "", text, flags=re.IGNORECASE)
            if rest != text:
                return [index for index, own in enumerate(names) if own == name], rest
    return range(len(game.parts)), text


def _wordings(part: Part, choice: Choice) -> list[list[_Phrase]]:
    """The move's own words. A move from one number to others is also a move that takes some."""
    texts, states = [part.describe(choice)], set()
    if isinstance(part, HeapsPart):
        heap, left = part.heaps[choice[0]], choice[1]
        if are_integers([heap, *left]) and heap >= sum(left):
            source = f"the {part.rank_of(choice[0])}heap of {label(heap)}"
            rest = labels(filter(None, left)) or 0
            texts.append(f"take {label(heap - sum(left))} from {source}, leaving {rest}")
        elif not part.is_built_in():
            # A state may print as words.
            states = {value for state in (heap, *left) for value in str(state).split()}

    def is_word(text: str) -> bool:
        return _WORD.fullmatch(text) is not None and text not in states

    return [_phrases(part, text, is_word) for text in texts]


def _phrases(part: Part, text: str, is_word: Callable[[str], bool]) -> list[_Phrase]:
    """Each phrase is some words, and the values after them."""
    phrases = [_Phrase([], [], [])]
    for value in values_of(with_runs_written_out(text) if isinstance(part, HasCells) else text):
        if type(value) is not str or not is_word(value):
            phrases[-1].values.append(value)
        elif _stem(value) in _FILLERS:
            phrases[-1].fillers.append(_stem(value))
        elif phrases[-1].values and _stem(value) not in phrases[-1].words:
            phrases.append(_Phrase([_stem(value)], [], []))
        else:
            phrases[-1].words.append(_stem(value))
    return phrases


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")


def _words_in(phrases: list[_Phrase]) -> set[str]:
    return {word for phrase in phrases for word in phrase.words}


def _are_plain(part: Part, said: list[_Phrase]) -> bool:
    """Whether the words have values, and no word that was not understood."""
    values = [value for phrase in said for value in phrase.values]
    own = part.label().lower()
    words = (value for value in values if type(value) is str)
    return bool(values) and all(set(word.lower()) <= set(own) or len(word) == 1 for word in words)


def _is_named_by_cells(part: HasCells, choice: Choice) -> bool:
    values = [value for phrase in _wordings(part, choice)[0] for value in phrase.values]
    cells = part.cells(choice)
    return any(Counter(cells) == Counter(way) for way in selections([values])) or (
        are_integers(values) and isinstance(cells[0], tuple)
    )


def selections(groups: Sequence[Sequence[Value]]) -> Iterator[list[Any]]:
    """The cells that some groups of values may mean, the likeliest first."""
    values = [value for group in groups for value in group]
    if values:
        yield values
    if len(values) == 1 and isinstance(values[0], tuple | frozenset):
        yield list(values[0])
    # "rows 1 2, columns 3 4" are the cells where they cross, and "2 5" may be one cell.
    if len(groups) == 2 and are_integers(values) and math.prod(map(len, groups)) <= MAX_CELLS:
        yield list(itertools.product(*groups))
    if len(values) > len(groups):
        yield list(map(as_one, groups))
    if any(not isinstance(value, str) for value in values) and len(values) <= 20:
        yield [value if isinstance(value, str) else str(value) for value in values]


def _clues(piece: Part, groups: list[list[Value]]) -> Iterator[Numbers | Sizes]:
    """A move on a heap or a state starts with what it takes, and ends with what it leaves."""
    if piece.is_known_by_size:
        yield Sizes(())
    for group in (groups[0], groups[-1]) if groups else ():
        state = as_one(group)
        numbers: Any = state if isinstance(state, tuple) else (state,)
        if are_integers(numbers) and min(numbers, default=-1) >= 0:
            yield Numbers([numbers])
            if piece.is_known_by_size:
                yield Sizes(tuple(sorted(filter(None, numbers))))


def _fit_of_phrases(part: Part, said: list[_Phrase], own: list[_Phrase]) -> int:
    """Each phrase that is said must be one of the move's, though it may lack some words."""
    words = _words_in(own)
    unsaid, fit = dict(enumerate(own)), _IN_FULL
    for number, phrase in enumerate(said):
        spoken = phrase.words
        if number == 0 and spoken[:1] and spoken[0] in _VERBS - words:
            spoken, fit = [*own[0].words[:1], *spoken[1:]], _WITH_ANOTHER_VERB
        if not spoken or not words.issuperset(spoken):
            return _NOT
        alike = (at for at, its in unsaid.items() if spoken[-1] in its.words)
        found = next((at for at in alike if _are_same(part, phrase.values, own[at])), None)
        if found is None:
            return _NOT
        del unsaid[found]
    has_verb = bool(_words_in(said) & _VERBS.union(own[0].words[:1]))
    if not ((has_verb and 0 not in unsaid) or len(own) - 1 not in unsaid):
        return _NOT
    if fit == _WITH_ANOTHER_VERB and len(said[0].words) == len(said) == 1:
        return fit if takes_bare_cells(part) else _NOT
    return min(fit, _IN_SHORT) if unsaid else fit


def _fit_of_cells(part: HasCells, choice: Choice, said: _Phrase, own: list[_Phrase]) -> int:
    """The words end with just the cells of the move."""
    words = _words_in(own)
    cells = Counter(part.cells(choice))
    if not any(Counter(way) == cells for way in selections([said.values])):
        return _NOT
    if said.words and words.issuperset(said.words):
        return _IN_FULL if _is_named_by_cells(part, choice) else _WITH_ANOTHER_VERB
    is_named = words.intersection(said.words) or takes_bare_cells(part)
    return _WITH_ANOTHER_VERB if is_named and (words | _VERBS).issuperset(said.words) else _NOT


def takes_bare_cells(part: Part) -> bool:
    """Whether "2 5" or "take 2" can mean only cells, as the position is written with no numbers."""
    return isinstance(part, HasCells) and not re.search(r"\d", part.label().partition(" #")[0])


def _are_same(part: Part, said: list[Value], phrase: _Phrase) -> bool:
    own = phrase.values
    if part.is_known_by_size and not isinstance(part, HasCells) and said and own:
        said, own = ([value for value in values if value != 0] for values in (said, own))
    elif isinstance(part, HasCells) and said != own and _has_one_case(part):
        said, own = ([*(str(value).lower() for value in values)] for values in (said, own))
    is_list = "and" in phrase.fillers
    return Counter(said) == Counter(own) if is_list else own in (said, [tuple(said)])


def _has_one_case(part: Part) -> bool:
    return (text := part.label()) in (text.lower(), text.upper())
