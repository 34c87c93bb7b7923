"""The ruleset that `@ruleset` makes."""

import functools
from typing import Any

from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.functions.hashing import joblib_is_hashing, recipe_to_hash
from nimbers._base.functions.pickling import cloudpickle_at_work, pickles_by_name
from nimbers._base.pickling import Recipe
from nimbers._games.user.draws import LoopyPart, LoopyRules
from nimbers._games.user.pictured import PicturedStates
from nimbers._games.user.rules import UserRules


class UserRuleset(Ruleset):
    """A game made by `@ruleset`. Call it with a state to get a position.

    >>> import nimbers as nb
    >>> halving = nb.ruleset(lambda n: range(n // 2, n))
    >>> halving(4).best_move()
    <Move: move from 4 to 2>
    """

    def __init__(self, rules: UserRules) -> None:
        functools.update_wrapper(self, rules.moves, updated=())
        self.__name__ = repr(rules)
        if rules.legal is not None:
            # Rules that ask about this game depend on `legal` too.
            self.__also_wrapped__ = rules.legal
        super().__init__(rules, LoopyPart if isinstance(rules, LoopyRules) else PicturedStates)

    def __reduce__(self) -> Recipe | str:
        rules = rules_of(self)
        draws = isinstance(rules, LoopyRules)
        if joblib_is_hashing():
            arguments = rules.arguments() | {"token": None, "pos": None, "compile": None}
            return recipe_to_hash(list(arguments.values()), draws)
        if pickles_by_name(self):
            return self.__qualname__  # type: ignore[attr-defined, no-any-return]
        # Only cloudpickle sends a function's code, which a worker then has no source for.
        sources = {"sources": rules.sources()} if cloudpickle_at_work() else {}
        return build_ruleset, (rules.arguments() | sources, draws)


def build_ruleset(arguments: dict[str, Any], draws: bool) -> UserRuleset:
    """Pickles call this too. The function may then be half built as yet, so it is not checked."""
    rules = LoopyRules(**arguments) if draws else UserRules(**arguments)
    # `help()` lists an object's methods only if its docstring is that of its class.
    doc = rules.moves.__doc__
    kind = type("UserRuleset", (UserRuleset,), {"__doc__": doc}) if doc else UserRuleset
    made: UserRuleset = kind(rules)
    return made
