"""All that the widget shows, as plain data. Cell numbers are strings, to outgrow JavaScript's."""

import itertools
from typing import Any

from nimbers._games.user_rules import UserRuleset
from nimbers._model import scene as _scene
from nimbers._model.heaps import Heaps
from nimbers._model.move import Move
from nimbers._model.position import Position
from nimbers.display._board.match import Match

MAX_ITEMS = 200
_MAX_HINTS = 300
# The part and the index of a heap, and how many of its moves are listed.
OpenHeap = tuple[int, int, int]


def heap_moves(position: Position, opened: OpenHeap) -> list[Move]:
    """The listed moves, and one more if there is one."""
    number, index, count = opened
    part = position._parts[number]
    assert isinstance(part, Heaps)
    options = itertools.islice(part._rules._options(part.heaps[index]), count + 1)
    return [Move(position, number, (index, left)) for left in options]


def view(match: Match, hints: bool, opened: OpenHeap | None) -> dict[str, Any]:
    position, winner = match.position, match.winner()
    winning = list(itertools.islice(position.winning_moves(), _MAX_HINTS)) if hints else []
    player = match.player(len(match.history))
    if winner is None:
        status = "Your move." if player == "You" else f"{player} to move."
    else:
        status = (
            "You win!" if winner == "You" else f"{winner} wins{'!' if match.two_players else '.'}"
        )
    return {
        "status": status,
        "over": winner is not None,
        "rule": f"Whoever makes the last move {'loses' if position._is_misere else 'wins'}.",
        "last": [
            f"{match.player(turn)}: {match.history[turn]}."
            for turn in range(max(0, len(match.history) - 2), len(match.history))
        ],
        "hint": _hint(winning) if hints and winner is None else "",
        "parts": [_part(match, number, winning) for number in range(len(position._parts))],
        "menu": None if opened is None else _menu(position, opened, winning),
        "canUndo": match.can_undo(),
        "hints": hints,
        "players": "two" if match.two_players else "computer" if match.computer_starts else "you",
        "mistakes": match.mistakes,
    }


def _hint(winning: list[Move]) -> str:
    if not winning:
        return "No move wins against best play."
    return f"★ Winning: {'; '.join(map(str, winning[:3]))}{'; …' if len(winning) > 3 else '.'}"


def _part(match: Match, number: int, winning: list[Move]) -> dict[str, Any]:
    parts = match.position._parts
    part = parts[number]
    own = [move for move in winning if move.part == number]
    starred = {cell for move in own for cell in move.cells or [part._piece_of(move._choice)]}
    items = _scene.items(part, len(part.heaps) if isinstance(part, Heaps) else MAX_ITEMS)
    last = match.history[-1] if match.history else None
    return {
        "caption": _scene.caption(parts, number),
        "live": part._has_move(),
        "items": [
            item._asdict()
            | {
                "number": hex(item.number),
                "star": item.kind != "skip" and item.number in starred,
                "last": item.kind == "gap"
                and last is not None
                and last.part == number
                and item.number in last.cells,
            }
            for item in items
        ],
    }


def _menu(position: Position, opened: OpenHeap, winning: list[Move]) -> dict[str, Any]:
    number, index, count = opened
    part, moves = position._parts[number], heap_moves(position, opened)
    assert isinstance(part, Heaps)
    starred = {move._choice for move in winning if move.part == number}
    return {
        "part": number,
        "heap": hex(index),
        "moves": [
            {"label": part._describe(move._choice), "star": move._choice in starred}
            for move in moves[:count]
        ],
        "more": len(moves) > count,
        "typed": len(moves) > count and not isinstance(part._rules, UserRuleset),
    }
