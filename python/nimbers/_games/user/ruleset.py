"""`@ruleset`, and the ruleset that it makes."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, overload

from nimbers._base.pickling import Recipe
from nimbers._base.text import quote, quote_with_type
from nimbers._games.user.rules import MovesFunction, UserRules
from nimbers._games.user.states import StatesPart
from nimbers._games.user.travel import travels_by_name
from nimbers._model.ruleset import Ruleset, rules_of

_DEFAULT_NAME = "game"


class UserRuleset(Ruleset):
    """A game made by `@ruleset`. Call it with a state to get a position."""

    def __init__(self, rules: UserRules) -> None:
        functools.update_wrapper(self, rules.moves, updated=())
        self.__name__ = repr(rules)
        super().__init__(rules, StatesPart)

    def __reduce__(self) -> Recipe | str:
        if travels_by_name(self):
            return self.__qualname__  # type: ignore[attr-defined, no-any-return]
        return restored_ruleset, (rules_of(self).arguments(),)


@overload
def ruleset(moves: MovesFunction, *, name: str | None = None) -> UserRuleset: ...
@overload
def ruleset(*, name: str | None = None) -> Callable[[MovesFunction], UserRuleset]: ...
def ruleset(moves: Any = ..., *, name: str | None = None) -> Any:
    """Turn a function into a game. It yields, or returns, the states that are one move away.

    A state is anything hashable, and `Split(a, b, …)` is a move that leaves independent parts.
    `name` is what the game is called in pictures and messages; by default, the function's name.

    >>> @ruleset
    ... def halving(n):
    ...     return range(n // 2, n)
    >>> halving.table(6).tolist(), halving(4, 5).is_winning
    ([0, 1, 0, 2, 1, 3, 0], True)
    """
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name must be a string, not {quote_with_type(name)}")
    if moves is ...:
        return functools.partial(ruleset, name=name)
    _check_function(moves)
    return _wrapped(UserRules(moves, name or _name_of(moves)))


def restored_ruleset(arguments: dict[str, Any]) -> UserRuleset:
    """Pickles call this. The function may be half built as yet, so it is not checked."""
    return _wrapped(UserRules(**arguments))


def _wrapped(rules: UserRules) -> UserRuleset:
    # `help()` lists an object's methods only if its docstring is that of its class.
    doc = rules.moves.__doc__
    kind = type("UserRuleset", (UserRuleset,), {"__doc__": doc}) if doc else UserRuleset
    made: UserRuleset = kind(rules)
    return made


def _name_of(moves: MovesFunction) -> str:
    name = getattr(moves, "__name__", "")
    return name if name.isidentifier() else _DEFAULT_NAME


def _check_function(moves: Any) -> None:
    if isinstance(moves, Ruleset) or not callable(moves):
        raise TypeError(f"@ruleset needs a function from a state to its moves, not {quote(moves)}")
    try:
        inspect.signature(moves).bind(None)
    except TypeError:
        raise TypeError(
            "@ruleset needs a function of one argument, the state; if a state has several numbers, "
            "pass them as one tuple, as in game((2, 1))"
        ) from None
    except ValueError:
        pass  # A built-in function may not tell its signature.
