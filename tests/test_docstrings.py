"""Each public docstring stands alone, and has an example that runs.

pytest's own search for doctests misses instances, and the classes that are written in Rust.
"""

import ast
import dataclasses
import doctest
import inspect
import pydoc
import re
from pathlib import Path

import matplotlib.pyplot as plt
import nimbers as nb
import pytest
from IPython.core.oinspect import getdoc
from nimbers._api.mark import Mark
from nimbers._api.position import Heaps, Misere
from nimbers._board.widget import Board
from nimbers._games.coins.ruleset import CoinProduct
from nimbers._games.user.ruleset import UserRuleset
from nimbers._misere.quotient.monoid import QuotientClass

# Users are handed objects of these classes, though the package does not name them.
UNNAMED = [Board, CoinProduct, Heaps, Mark, Misere, QuotientClass, UserRuleset]
PUBLIC = {name: getattr(nb, name) for name in nb.__all__}
NAMED_GAMES = [name for name, thing in PUBLIC.items() if isinstance(thing, nb.Ruleset)]


def members_of(kind):
    """The public methods and properties that a class has from this package."""
    for base in kind.__mro__:
        if base.__module__.partition(".")[0] == "nimbers":
            for name, member in vars(base).items():
                is_public = name[0] != "_" or name == "__call__"
                if is_public and hasattr(member, "__get__"):
                    yield f"{base.__name__}.{name}", member


def everything():
    things = PUBLIC | {kind.__name__: kind for kind in UNNAMED}
    for kind in list(filter(inspect.isclass, things.values())):
        things.update(members_of(kind))
    things |= {f"reference.{name}": getattr(nb.reference, name) for name in nb.reference.__all__}
    # It means what `Position.misere` does, and inherits that text.
    del things["Misere.misere"]
    return things | {"Coins.__mul__": nb.Coins.__mul__, "Quotient.__iter__": nb.Quotient.__iter__}


THINGS = everything()


@pytest.mark.parametrize("name", THINGS)
def test_the_docstring_has_a_summary_and_an_example_that_runs(name):
    text = inspect.cleandoc(THINGS[name].__doc__ or "")
    assert re.match(r".+\.\n\n", text), "the first line must be a whole sentence"
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, None)
    assert len(example.examples) > 1
    assert example.examples[0].source == "import nimbers as nb\n"
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    results = runner.run(example, out=report.append)
    plt.close("all")
    assert not results.failed, "".join(report)


def test_no_two_names_share_a_docstring():
    texts = [thing.__doc__ for thing in THINGS.values()]
    assert [name for name, thing in THINGS.items() if texts.count(thing.__doc__) > 1] == []


def described(thing):
    return set(re.findall(r"^ {4}\*?(\w+): ", inspect.getdoc(thing), re.MULTILINE))


def test_every_argument_is_described():
    made_by_users = "ArcKayles Coins Cram Hackenbush Hexadecimal Nimber NodeKayles Octal Split"
    names = [name for name, thing in THINGS.items() if inspect.isfunction(thing)]
    names += f"{made_by_users} Stones Subtraction Word".split()
    for name in names:
        arguments = set(inspect.signature(THINGS[name]).parameters) - {"self"}
        assert arguments <= described(THINGS[name]), name


@pytest.mark.parametrize("kind", [nb.Period, nb.NoPeriod])
def test_every_field_is_described_and_shown_by_its_class(kind):
    fields = {field.name for field in dataclasses.fields(kind)}
    assert described(kind) == fields
    assert fields <= set(re.findall(r"period\.(\w+)", kind.__doc__))


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_named_game_shows_its_own_rules_in_help_and_in_ipython(name):
    game = PUBLIC[name]
    in_help = pydoc.plain(pydoc.render_doc(game))
    in_ipython = getdoc(game)
    for text in in_help, in_ipython:
        assert f">>> nb.{name}" in text
        assert "given by an octal code" not in text
    assert "table(self, limit" in in_help


def test_editors_read_the_same_text_in_the_stub_as_help_reads_in_the_core():
    stub = ast.parse(Path(nb.__file__).with_name("_core.pyi").read_text(encoding="utf-8"))
    classes = {node.name: node for node in stub.body if isinstance(node, ast.ClassDef)}
    for name in "CycleError", "LimitError", "Split":
        assert ast.get_docstring(classes[name]) == inspect.getdoc(PUBLIC[name])
