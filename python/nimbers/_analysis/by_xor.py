"""The explanation of a sum: the XOR of its values, and each piece that has a winning move."""

import itertools

from nimbers._model.account import MAX_ROWS, Block, xor_table, xor_verdict
from nimbers._model.part import Piece, Turn
from nimbers._model.sum import Sum

# How many winning moves of one part are read. One huge heap can have more than can be listed.
_MAX_READ = 5000
# The index of a part, and of a piece in it.
_Place = tuple[int, int]


def by_xor(game: Sum) -> list[Block]:
    total = game.value
    pieces = {
        (number, index): Piece(game.caption(number, piece.name), piece.value)
        for number, part in enumerate(game.parts)
        for index, piece in enumerate(part.pieces())
    }
    winners, complete = _winners(game, pieces) if total else ({}, True)
    marked = [row for row, place in enumerate(pieces) if place in winners]
    moves = [
        (pieces[place].value, game.describe(turn) if turn else "the mex rule promises such a move")
        for place, turn in sorted(winners.items())
    ]
    return [
        "The value of a sum is the XOR of its values: 1 in each binary column with an odd count.",
        xor_table(list(pieces.values()), marked),
        xor_verdict(total, moves, complete),
    ]


def _winners(game: Sum, pieces: dict[_Place, Piece]) -> tuple[dict[_Place, Turn | None], bool]:
    """A winning turn in each piece that has one, and whether no such piece is left out.

    The turn is None where it is sure to exist, but comes after too many others.
    """
    winners: dict[_Place, Turn | None] = {}
    complete = True
    for number, part in enumerate(game.parts):
        choices = part.choices_to(part.value ^ game.value)
        for read, choice in enumerate(itertools.islice(choices, _MAX_READ), 1):
            winners.setdefault((number, part.piece_of(choice)), (number, choice))
            if len(winners) > MAX_ROWS:
                return dict(itertools.islice(winners.items(), MAX_ROWS)), False
            is_one_piece = (number, 1) not in pieces
            if is_one_piece:
                break
            complete = complete and read < _MAX_READ
    if not complete:
        # A value that must fall can, by the mex rule.
        for place, (_, value) in pieces.items():
            if value ^ game.value < value and len(winners) < MAX_ROWS:
                winners.setdefault(place, None)
    return winners, complete
