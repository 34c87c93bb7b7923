"""`@ruleset`, which checks what it is given and makes a game of it."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, overload

from nimbers._api.ruleset import Ruleset
from nimbers._base.functions.bytecode import takes_one_argument
from nimbers._base.graphs import is_graph, read_successors
from nimbers._base.text import quote, quote_with_type
from nimbers._games.user.rules import PictureFunction
from nimbers._games.user.ruleset import UserRuleset, build_ruleset
from nimbers._games.user.store import LegalFunction, MovesFunction

_DEFAULT_NAME = "game"


class _Directed(Protocol):
    """As much of a NetworkX graph as tells it from other things."""

    def is_directed(self) -> bool: ...


@overload
def ruleset(
    moves: MovesFunction | Mapping[Any, Iterable[Any]] | Iterable[Any] | _Directed,
    *,
    name: str | None = None,
    legal: LegalFunction | None = None,
    picture: PictureFunction | None = None,
    draws: bool = False,
    compile: bool | None = None,
) -> UserRuleset: ...
@overload
def ruleset(
    *,
    name: str | None = None,
    legal: LegalFunction | None = None,
    picture: PictureFunction | None = None,
    draws: bool = False,
    compile: bool | None = None,
) -> Callable[[MovesFunction], UserRuleset]: ...
def ruleset(
    moves: Any = ...,
    *,
    name: str | None = None,
    legal: LegalFunction | None = None,
    picture: PictureFunction | None = None,
    draws: bool = False,
    compile: bool | None = None,
) -> Any:
    """Make a game from a function that gives the moves, or from a graph.

    Use it as `@ruleset`, as `@ruleset(name=...)`, or as a plain call. A *state* is anything
    hashable, and a move that leaves independent parts is a `Split`.

    For one state, `is_winning` and `best_move` stop at the first move that wins, so give good moves
    first. The ruleset remembers what it has solved, and starts afresh once something that the
    function reads has changed. `pickle` stores a function's ruleset by name, so define it at the
    top level of a module or a notebook.

    Args:
        moves: A function that takes a state, and yields or returns the states one move away. Or a
            graph, along whose arrows a token moves: a mapping from each vertex to its successors,
            a NetworkX `DiGraph`, or pairs (from, to) in a list, an array, or a pandas or polars
            frame of two columns. A graph is copied, and a repeated pair is one move.
        legal: A function that says which states exist. A move to any other state is no move, and
            a position of one is a `ValueError`. `table` has -1 there, and `lost` and `plot` leave
            such states out.
        name: What pictures and messages call the game. The default is the function's name, or
            `game` for a lambda, or `graph` for a graph.
        picture: A function that draws a state as a string. Its lines are rows of cells, of one
            character each: `.` and a space are empty, and `#` fills its cell. A picture is cut to
            24 rows and 32 columns. With none, a state's `str` is its label.
        draws: Whether play may repeat, and endless play is a draw. Every state that can be reached
            is then listed, so there must be only finitely many. Without it, a search that meets a
            cycle raises `CycleError`.
        compile: Rules on integers, or on tuples of them, run in Rust where the function can be
            read, with the same results. With `True`, a function that cannot be read is a
            `ValueError` at the first question, which quotes the line and says why. With `False`,
            only the function is called.

    Returns:
        A `Ruleset`. Call it with a state to get a position, or with several to get their sum.

    >>> import nimbers as nb
    >>> @nb.ruleset
    ... def halving(n):
    ...     return range(n // 2, n)
    >>> halving.table(6).tolist(), halving(4, 5).is_winning
    ([0, 1, 0, 2, 1, 3, 0], True)
    >>> ring = nb.ruleset({"a": ["b"], "b": ["a", "c"], "c": ["d"]}, draws=True)
    >>> [ring(vertex).outcome for vertex in "abcd"]
    ['D', 'D', 'N', 'P']
    """
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name must be a string, not {quote_with_type(name)}")
    if picture is not None and not callable(picture):
        raise TypeError(f"picture must be a function from a state to text, not {quote(picture)}")
    if legal is not None and not (callable(legal) and takes_one_argument(legal)):
        raise TypeError(
            "legal must be a function of one argument, the state, as in legal=lambda n: n >= 0; "
            f"not {quote(legal)}"
        )
    if draws not in (True, False):
        raise TypeError(f"draws must be True or False, not {quote(draws)}")
    if compile is not None and not isinstance(compile, bool):
        raise TypeError(f"compile must be True, False or None, not {quote(compile)}")
    if moves is ...:
        return functools.partial(
            ruleset, name=name, legal=legal, picture=picture, draws=draws, compile=compile
        )
    pos = None
    if is_graph(moves):
        if compile:
            raise ValueError("a graph has no function to compile: leave out compile=True")
        moves, pos = read_successors(moves)
        name = name or "graph"
    else:
        _check_function(moves)
    arguments = {"moves": moves, "name": name or _name_of(moves), "picture": picture, "pos": pos}
    return build_ruleset(arguments | {"legal": legal, "compile": compile}, bool(draws))


def _name_of(moves: MovesFunction) -> str:
    name = getattr(moves, "__name__", "")
    return name if name.isidentifier() else _DEFAULT_NAME


def _check_function(moves: Any) -> None:
    if isinstance(moves, Ruleset) or not callable(moves):
        raise TypeError(
            "@ruleset needs a function from a state to its moves, a mapping from each vertex to "
            f"its successors, or a list of edges, not {quote(moves)}"
        )
    if not takes_one_argument(moves):
        raise TypeError(
            "@ruleset needs a function of one argument, the state; if a state has several numbers, "
            "pass them as one tuple, as in game((2, 1))"
        )
