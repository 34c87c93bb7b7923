"""All that the widget shows, as plain data. Cell numbers are strings, to outgrow JavaScript's."""

import itertools
from typing import Any

from nimbers._base.text import told_apart
from nimbers._model.move import Move, turn_of
from nimbers._model.position import Position
from nimbers._model.scene import Scene
from nimbers._model.sum import sum_of
from nimbers.display._board.match import Match

MAX_ITEMS = 200
_MAX_HINTS = 300
# The part and the index of a heap, and how many of its moves are listed.
OpenHeap = tuple[int, int, int]


def room_for(scene: Scene) -> int:
    """A long row can be shortened, but each heap or state needs its place."""
    return scene.length if scene.length and scene.item(0).kind in ("heap", "state") else 1


def heap_moves(position: Position, opened: OpenHeap) -> list[Move]:
    """The listed moves, and one more if there is one."""
    number, index, count = opened
    choices = sum_of(position).parts[number].choices_in(index)
    return [Move(position, number, choice) for choice in itertools.islice(choices, count + 1)]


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
        "rule": f"Whoever makes the last move {'loses' if sum_of(position).is_misere else 'wins'}.",
        "last": [
            f"{match.player(turn)}: {match.history[turn]}."
            for turn in range(max(0, len(match.history) - 2), len(match.history))
        ],
        "hint": _hint(winning) if hints and winner is None else "",
        "parts": [_part(match, number, winning) for number in range(len(position.parts))],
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
    game = sum_of(match.position)
    part = game.parts[number]
    own = [move for move in winning if move.part == number]
    starred = {cell for move in own for cell in move.cells or [part.piece_of(turn_of(move)[1])]}
    items = part.scene().items(max(MAX_ITEMS, room_for(part.scene())))
    last = match.history[-1] if match.history else None
    return {
        "caption": game.caption(number, part.scene().title),
        "live": part.has_move(),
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
    part, moves = sum_of(position).parts[number], heap_moves(position, opened)
    texts = told_apart(part.describe(turn_of(move)[1]) for move in moves[:count])
    return {
        "part": number,
        "heap": hex(index),
        "moves": [
            {"label": text, "star": move in winning}
            for text, move in zip(texts, moves, strict=False)
        ],
        "more": len(moves) > count,
        "typed": len(moves) > count and part.scene().item(index).kind == "heap",
    }
