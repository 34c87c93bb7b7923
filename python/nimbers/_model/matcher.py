"""Finds the move that a player means, or says why there is none.

`play`, `move_to`, `mark` and the board all come here. Where the position after the move is given,
both are taken apart into pieces, whose order does not matter. A move replaces one piece by others,
so the difference says which piece to ask, and nothing is searched.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from nimbers._base.text import counted, joined, labels, quote
from nimbers._model.cells import HasCells, cells_of, numbers
from nimbers._model.clues import Ends, Leaves, NoMove, Picks
from nimbers._model.heaps import HeapsPart
from nimbers._model.part import Choice, Part, Turn
from nimbers._model.sum import Sum


class Place(NamedTuple):
    """A piece, the index of its part, and its own index there."""

    piece: Part
    part: int
    number: int


def places_in(game: Sum) -> list[Place]:
    return [
        Place(piece, index, number)
        for index, part in enumerate(game.parts)
        for number, piece in enumerate(part.pieces())
    ]


def choice_picking(part: Part, cells: Sequence[Any]) -> Choice:
    """The choice that picks these cells, in any order. An error says why none does."""
    if not isinstance(part, HasCells):
        numbers(cells)
        raise ValueError(f"{quote(part)} has no cells to pick; pass play() one of its moves()")
    found = part.read(Picks(cells))
    if found is None:
        found = (c for c in part.choices() if Counter(cells_of(part, c)) == Counter(cells))
    for choice in found:
        return choice
    raise ValueError(f"no move of {quote(part)} picks just {labels(cells) or 'nothing'}")


def turns_leaving(
    game: Sum,
    places: Iterable[Place],
    written: Sequence[Any],
    key: Callable[[Part], Hashable],
    find: Callable[[Place, list[Any]], Iterable[Choice]],
    may_be_left_out: Sequence[Part],
) -> list[Turn]:
    """The turns after which the pieces are written so, in any order. With none, `NoMove`.

    `key` gives what is written for a piece. `find` gives a piece's choices that leave what is new.
    """
    keyed = [(place, key(place.piece)) for place in places]
    optional, after = Counter(map(key, may_be_left_out)), Counter(written)
    needed = Counter(own for _, own in keyed) - optional
    changed = needed - after
    if changed.total() > 1:
        pieces = list({own: place.piece for place, own in keyed if own in changed}.values())
        nouns = {piece.piece_noun for piece in pieces}
        many = counted(changed.total(), nouns.pop() if len(nouns) == 1 else "part")
        raise NoMove(f"{many} changed ({_names(pieces)}), but a move changes only one")
    turns: list[Turn] = []
    tried, refusals = set(), []
    for place, own in keyed:
        piece = place.piece
        if (changed and own not in changed) or piece.shape() in tried or not piece.has_move():
            continue
        tried.add(piece.shape())
        new = after - (needed - Counter([own]))
        # What looks like a piece that may be left out is either that piece, or a new one.
        doubtful = list((new & optional).elements())
        for extra in dict.fromkeys([(), *((one,) for one in doubtful), tuple(doubtful)]):
            try:
                choices = list(find(place, [*(new - optional).elements(), *extra]))
            except NoMove as refusal:
                refusals.append(refusal)
                continue
            turns += [(place.part, game.parts[place.part].lift(place.number, c)) for c in choices]
            if choices:
                break
    if turns:
        return turns
    if game.is_over():
        raise NoMove("the game is over")
    if changed:
        raise refusals[0] if refusals else NoMove("the rules allow no such move")
    if after - needed - optional:
        raise NoMove("something was added, and nothing was played")
    raise NoMove("it is the same position, and a player may not pass")


def turn_to(game: Sum, goal: Sum) -> Turn:
    """The turn that leads to the goal. If none does, it raises `NoMove`."""
    _check_same_games(game, goal)
    goal_places = places_in(goal)
    games = set(map(_game_of, game.parts))
    written = [at.piece for at in goal_places if _game_of(at.piece) in games]
    # Among equal pieces, the first is one whose part has changed, and which has left its place.
    changed_parts, kept = Counter(game.parts) - Counter(goal.parts), set(goal_places)
    places = places_in(game)
    places.sort(key=lambda at: (game.parts[at.part] not in changed_parts, at in kept))

    def find(place: Place, new: list[Part]) -> list[Choice]:
        piece, part = place.piece, game.parts[place.part]
        if others := [p for p in new if _game_of(p) != _game_of(piece) and p.has_move()]:
            raise NoMove(f"{_names([piece])} changed, but {_names(others)} is of another game")
        new = [other for other in new if _game_of(other) == _game_of(piece)]
        # The move may have finished its part, which the goal then leaves out.
        is_left_out = not new and _count_like(part, goal) < _count_like(part, game)
        if is_left_out and not any(p.has_move() for p in part.pieces() if p != piece):
            with contextlib.suppress(NoMove):
                return [_choice_leaving(piece, new)]
            for choice in _last_choices(piece):
                return [choice]
        return [_choice_leaving(piece, new)]

    # A finished piece that is written again is taken to be the old one, unless its part is over.
    over = [piece for part in game.parts if not part.has_move() for piece in part.pieces()]
    left_out = Counter(at.piece for at in places if not at.piece.has_move()) - Counter(written)
    finished = list((Counter(over) | left_out).elements())
    return turns_leaving(game, places, written, lambda piece: piece, find, finished)[0]


def _choice_leaving(piece: Part, left: Sequence[Part]) -> Choice:
    found = piece.read(Leaves(left))
    if found is None:
        wanted = _without_empty_heaps(left)
        found = (
            c for c in piece.choices() if _without_empty_heaps(piece.play(c).pieces()) == wanted
        )
    for choice in found:
        return choice
    result = joined(map(quote, left), " + ") or "nothing"
    raise NoMove(f"the rules do not allow a move from {quote(piece)} to {result}")


def _without_empty_heaps(pieces: Iterable[Part]) -> Counter[Part]:
    """The state 0 of a user's game may be left out or added, as an empty heap may."""
    return Counter(
        piece
        for piece in pieces
        if not (isinstance(piece, HeapsPart) and piece.heaps == (0,)) or piece.has_move()
    )


def _last_choices(piece: Part) -> Iterable[Choice]:
    found = piece.read(Ends())
    return (c for c in piece.choices() if not piece.play(c).has_move()) if found is None else found


def _game_of(part: Part) -> Hashable:
    return type(part), part.rules


def _check_same_games(game: Sum, goal: Sum) -> None:
    if game.is_misere != goal.is_misere:
        which = "second" if game.is_misere else "first"
        raise NoMove(f"only one of them is misère. Call .misere() on the {which} too")
    games = set(map(_game_of, game.parts))
    foreign = [part for part in goal.parts if _game_of(part) not in games]
    for part in foreign:
        if part.has_move() or len(foreign) == len(goal.parts):
            raise NoMove(f"{quote(part)} belongs to another game")


def _count_like(part: Part, game: Sum) -> int:
    return sum(_game_of(other) == _game_of(part) for other in game.parts)


def _names(pieces: Iterable[Part]) -> str:
    return joined((piece.piece_names()[0] for piece in pieces), ", ")
