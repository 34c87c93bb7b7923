"""`mark`, for answers that are not one move."""

from collections.abc import Hashable, Iterator, Mapping, Set
from typing import Any, SupportsIndex

from nimbers._analysis.typed_answer import Form, Unreadable, is_blank, items_of, plain, tree_of
from nimbers._api.listed_moves import read_moves, what_it_leaves
from nimbers._api.mark import Mark
from nimbers._api.move import Moves, origin_of
from nimbers._base.text import ordinal, quote, quote_with_type

_NONE = ("none", "there is none", "there are none", "[]", "()", "{}", "set()", "∅")


def mark(answer: object, right: object) -> Mark:
    """Marks an answer, as a student types it, against the right one.

    The mark is truthy if the answer is right, and prints a reason that gives nothing away. Its
    `readable` is false if the answer could not be understood. For one move, use `Position.mark`.

    Args:
        answer: Text such as "0, 14 and 34", or a number, list, set, array or Series. `None`, `...`
            and empty text are blanks. "none" or an empty list says that there is no such thing.
        right: A number, an outcome, a word, or True or False. Or several of them: a list, an array
            or a string of outcomes if their order counts, a set if it does not, or a dict if each
            has a name. Or `position.winning_moves()`, of which those that leave the same pieces
            count as one.

    Raises:
        TypeError: If `right` is none of those.

    >>> import nimbers as nb
    >>> nb.mark("25", 11 ^ 18)
    Right: that is the answer.
    >>> nb.mark("0 1 2 2", nb.sg_table(3))
    Wrong: the 3rd is wrong.
    >>> nb.mark("14 and 0", {0, 14, 34})
    Wrong: one is missing.
    >>> nb.mark("1 6 7; 5 2 7; take 4 from the heap of 7", nb.NIM(5, 6, 7).winning_moves())
    Right: that is all of them.
    """
    answer, right = plain(answer), plain(right)
    if isinstance(answer, (Iterator, range)):
        answer = items_of(answer)
    if isinstance(right, Moves):
        return _of_moves(answer, right)
    _check(right)
    if isinstance(right, Mapping) and isinstance(answer, Mapping):
        return _by_name(answer, right)
    form = Form.of(tree_of(right))
    wanted = form.read(right)
    if _is_untouched(answer):
        return _blank()
    if _says_none(answer) and wanted != "none":
        return _as_set({}, set(wanted) if form.depth else {wanted})
    try:
        given = form.read(answer)
    except Unreadable:
        return _unreadable(answer, f"Write {form}")
    if given is None:
        return _blank()
    if isinstance(right, Set):
        return _as_set({item: _shown(item) for item in given if item is not None}, set(wanted))
    return _in_order(given, wanted) if form.depth else _judged(given == wanted)


def _check(right: object) -> None:
    if isinstance(right, (Mapping, Set, list, tuple, range)):
        for item in right.values() if isinstance(right, Mapping) else right:
            _check(plain(item))
        return
    try:
        is_fit = isinstance(right, (str, float, SupportsIndex)) and tree_of(right) is not None
    except Unreadable:
        is_fit = False
    if not is_fit:
        raise TypeError(
            "the right answer must be a number, an outcome, a word, a list, set or dict of them, "
            f"or position.winning_moves(), not {quote_with_type(right)}"
        )


def _is_untouched(answer: object) -> bool:
    if isinstance(answer, (list, tuple, Set)) and answer:
        return all(map(is_blank, answer))
    return is_blank(answer)


def _says_none(answer: object) -> bool:
    if isinstance(answer, (list, tuple, Set, Mapping)):
        return not answer or (len(answer) == 1 and str(*answer).casefold() == "none")
    return isinstance(answer, str) and answer.strip(" \t\r\n.\"'").casefold() in _NONE


def _shown(item: object) -> str:
    if isinstance(item, tuple):
        return f"({', '.join(map(_shown, item))})"
    text = quote(item) if isinstance(item, (str, int)) else str(item)
    return text if len(text) < 100 else quote(text)


def _judged(is_right: bool) -> Mark:
    return Mark(is_right, True, None, f"that is {'' if is_right else 'not '}the answer")


def _wrong(reason: str) -> Mark:
    return Mark(False, True, None, reason)


def _blank() -> Mark:
    return Mark(False, False, None, "there is no answer yet")


def _unreadable(answer: object, advice: str) -> Mark:
    return Mark(False, False, None, f"{quote(answer)} cannot be read. {advice}", readable=False)


def _missing(count: int) -> Mark:
    return _wrong("one is missing" if count == 1 else "more than one is missing")


def _in_order(given: tuple[Any, ...], wanted: tuple[Any, ...]) -> Mark:
    for place, (item, right) in enumerate(zip(given, wanted, strict=False), 1):
        if item != right:
            return _wrong(f"the {ordinal(place)} is {'blank' if item is None else 'wrong'}")
    if len(given) > len(wanted):
        return _wrong("there are too many")
    return _missing(len(wanted) - len(given)) if len(given) < len(wanted) else _judged(True)


def _as_set(given: Mapping[Hashable, str], wanted: Set[Hashable]) -> Mark:
    """`given` has each item, and how a reason shows it."""
    for item, shown in given.items():
        if item not in wanted:
            return _wrong(f"{shown} is not one of them")
    if len(given) == len(wanted):
        return Mark(True, True, None, "that is all of them" if wanted else "there is none")
    return _missing(len(wanted) - len(given)) if given else _wrong("there is at least one")


def _by_name(answer: Mapping[Any, object], right: Mapping[Any, object]) -> Mark:
    if right and all(map(is_blank, answer.values())):
        return _blank()
    for name, wanted in right.items():
        given, subject = answer.get(name), f"the answer for {quote(name)}"
        if not (found := mark(given, wanted)).readable:
            return _unreadable(given, f"For {quote(name)}, write {Form.of(tree_of(wanted))}")
        if not found:
            return _wrong(f"{subject} is {'wrong' if found.legal else 'blank'}")
    return _wrong("there are too many") if len(answer) > len(right) else _judged(True)


def _of_moves(answer: object, right: Moves[Any]) -> Mark:
    if _is_untouched(answer):
        return _blank()
    position = origin_of(right)
    reading = read_moves(position, answer)
    # "none" may also be the word that a move leaves.
    if _says_none(answer) and not any(found.move for _, found in reading):
        reading = []
    given = {}
    for entry, found in reading:
        if not found.readable:
            advice = "Write each move in words or as what it leaves, with semicolons between"
            return _unreadable(entry, advice)
        if not found.legal:
            return Mark(False, False, None, f"{quote(entry)} is not a legal move")
        if found.move is not None:
            given[what_it_leaves(found.move)] = f'"{found.move}"'
        elif len(reading) > 1:
            return _unreadable(answer, 'Write either moves or "none"')
    return _as_set(given, set(map(what_it_leaves, right)))
