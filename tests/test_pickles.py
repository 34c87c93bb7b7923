"""What was pickled with a release opens in every later one. Add stored data; never change it."""

import base64
import html
import itertools
import json
import pickle
import re
from pathlib import Path
from urllib.parse import unquote

import games
import nimbers as nb
import pytest
import stored_things
from nimbers._api.ruleset import rules_of
from nimbers._pictures.canvas import as_image

STORED_BY_0_1 = """
gASVqgIAAAAAAABdlCiMB25pbWJlcnOUjAVPY3RhbJSTlIwENC4wN5SFlFKUaAGMC1N1YnRyYWN0aW9ulJOUSwFLA4aUhZRS
lGgBjAZLQVlMRVOUk5RoAYwDTklNlJOUaAGMDEdSVU5EWVNfR0FNRZSTlIwFZ2FtZXOUjAZsYXNrZXKUk5RoAYwGUGVyaW9k
lJOUKYGUKEsMS0dLAIhDVXgBjY5bCgAxCAPta3fvf+I6YECKC/0QYjJKzMyaT/cZoWdoPDJ29BNa/Ou7cm4zD0vOrfjP9QqP
TDx+xec+J89t9V99Mq/+t/xfH/zqPz59NrqwAS+US6h0lGJoFimBlChLAUsASwGIQwx4AWNgYGAAAAAEAAGUSwB0lGJoAYwI
Tm9QZXJpb2SUk5RLZIwIbm8gcHJvb2aUhpRSlGgWKYGUKEsCSwBLAIldlCiMAVeUjAFMlGVLBHSUYowJZnVuY3Rvb2xzlIwH
cGFydGlhbJSTlGgBjAZTdG9uZXOUk5SFlFKUKGgrKX2UjARnb25llF2UKEsDSwRLBWVzTnSUYksJhZRSlGgpjAhidWlsdGlu
c5SMB2dldGF0dHKUk5RoDYwDcm93lIaUUpSFlFKUKGg5KX2UaC9dlEsCYXNOdJRiSwWFlFKUaAGMBFdvcmSUk5RLAksBhpSF
lFKUaBKMB3d5dGhvZmaUk5RLAksBhpSFlFKUaDZoNIwDc3VtlJOUaEKMA2JhZJSFlFKUaA9LA0sFhpRSlIaUhZRSlIwGbWlz
ZXJllIaUUpQpUpRoAYwETW92ZZSTlGgPSwNLBYaUUpRLAEsBSwOFlIaUh5RSlGhaaCloK4WUUpQoaCspfZRoL12Uc050lGJL
BYWUUpRLAEsDhZSHlFKUjAduaW1iZXJzlIwFU3BsaXSUk5RLAUsChpRSlGUu
"""


def test_pickles_of_version_0_1():
    expected = [
        nb.Octal("4.07"),
        nb.Subtraction({1, 3}),
        nb.KAYLES,
        nb.NIM,
        nb.GRUNDYS_GAME,
        games.lasker,
        nb.KAYLES.period(),
        nb.NIM.period(),
        nb.OFFICERS.period(100),
        nb.guess_period("WLWL"),
        nb.Stones(9).play(4),
        nb.KAYLES.row(5).play(2),
        nb.Word([2, 1]),
        games.wythoff((2, 1)),
        (nb.Word("bad") + nb.NIM(3, 5)).misere(),
        nb.NIM(3, 5).best_move(),
        nb.Stones(5).best_move(),
        nb.Split(1, 2),
    ]
    loaded = pickle.loads(base64.b64decode(STORED_BY_0_1))
    assert loaded == expected
    # A stored guess prints as it did, with no word of how it has fared.
    texts = [str(thing).partition("\nIt has held")[0] for thing in expected]
    assert list(map(str, loaded)) == texts


def test_a_ruleset_pickles_without_its_table():
    rules = nb.Octal("0.6")
    before = pickle.dumps(rules)
    rules.table(5000)
    assert pickle.dumps(rules) == before


# A stored explanation keeps the words of its release. These have changed since.
REWORDED = {
    "a sum is the XOR of": "a sum is the nim-sum, or XOR, of",
    r"ruleset\(<function .*?>\)": "game",
}


def in_todays_words(text):
    for old, new in REWORDED.items():
        text = re.sub(old, new, text)
    return text


def content(markup):
    """The names of the tags and the words between them, with those of each embedded picture."""
    picture = r'<img [^>]*?src="data:image/svg\+xml[^,]*,([^"]*)"[^>]*>'
    markup = re.sub(picture, lambda found: unquote(found[1]), markup)
    assert "<img" not in markup
    return in_todays_words(html.unescape(re.sub(r"<(/?\w+)[^>]*>", r"[\1]", markup)))


def around_drawings(thing):
    """Its HTML. A position's picture is stored as it was drawn then, and must be shown as that."""
    markup = thing._repr_html_()
    for image in (getattr(block, "image", None) for block in getattr(thing, "_blocks", ())):
        if isinstance(image, str):
            assert "<text" in image
            assert as_image(image) in markup
            markup = markup.replace(as_image(image), "<picture>", 1)
    return markup


def findings(result):
    """What a pattern or a verdict answers. Its words and its automaton are those of its release."""
    found = [bool(result), result.proven]
    if isinstance(result, nb.Verdict):
        return [*found, result.counterexample]
    if result:
        assert "<svg" in result._repr_svg_()
        states = sizes = [*range(8), 2**70, 2**70 + 1]
        if result._length:
            states = itertools.product(sizes, repeat=result._length)
        found += [(s in result, result._has_values and result.value(s)) for s in states]
    return [*found, result.formula]


def assert_same(loaded, fresh):
    assert type(loaded).__name__ == type(fresh).__name__
    if isinstance(fresh, Exception):
        assert (type(loaded), loaded.args) == (type(fresh), fresh.args)
    elif hasattr(fresh, "__self__"):
        assert (loaded.__self__, loaded.__name__) == (fresh.__self__, fresh.__name__)
    elif type(fresh).__name__ == "Moves":
        assert list(loaded) == list(fresh)
    elif type(fresh).__name__ in ("Explanation", "Tree"):
        assert in_todays_words(str(loaded)) == str(fresh)
        assert content(around_drawings(loaded)) == content(around_drawings(fresh))
        if hasattr(fresh, "_repr_svg_"):
            assert content(loaded._repr_svg_()) == content(fresh._repr_svg_())
    elif isinstance(fresh, nb.Pattern | nb.NoPattern | nb.Verdict):
        assert findings(loaded) == findings(fresh)
    elif repr(fresh).partition("(")[0] == "ring":
        # Each call of `ruleset` makes a new game, so a stored graph equals no fresh one.
        stored, new = (game("b") if callable(game) else game for game in (loaded, fresh))
        assert str(stored.tree(show="values")) == str(new.tree(show="values"))
    else:
        assert loaded == fresh


def test_the_content_of_markup_tells_games_apart():
    for show in nb.Position.tree, nb.Position.explain:
        assert content(show(nb.NIM(1, 2))._repr_html_()) != content(
            show(nb.NIM(1, 3))._repr_html_()
        )


def records_of(number):
    file = Path(__file__).with_name("stored") / f"pickles-{number}.json"
    return json.loads(file.read_text(encoding="utf-8"))


@pytest.mark.parametrize("number", stored_things.FORMATS)
def test_everything_that_a_release_stored_opens_whole(number):
    fresh = stored_things.FORMATS[number]()
    records = records_of(number)
    assert records.keys() == fresh.keys()
    for name, record in records.items():
        for stored in record["pickles"]:
            loaded = pickle.loads(base64.b64decode(stored))
            assert_same(loaded, fresh[name])
            assert record["text"] in (None, str(loaded)), name
            assert number > 1 or not isinstance(loaded, nb.Period) or loaded.start == 0


def test_a_ruleset_keeps_legal_and_compile():
    """Rulesets are equal whatever their `compile`, so equality cannot show this."""
    fresh, records = stored_things.of_version_0_4(), records_of(4)

    def copies(name):
        stored = map(base64.b64decode, records[name]["pickles"])
        return map(pickle.loads, [*stored, pickle.dumps(fresh[name])])

    for rules in copies("ruleset with legal"):
        assert rules.table(4).tolist() == [0, 1, -1, 2, 3]
    for rules in copies("ruleset that must be compiled"):
        with pytest.raises(ValueError, match="cannot be compiled"):
            rules.table(4)
    for rules in copies("ruleset that is never compiled"):
        assert rules_of(rules).compile is False


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_new_pickle_names_no_module_inside_the_package(protocol):
    things = stored_things.NEWEST() | {name: getattr(nb, name) for name in nb.__all__}
    del things["reference"]
    for name, thing in things.items():
        stored = pickle.dumps(thing, protocol)
        # The advice in a result's text may name `set_options`, which is no module.
        assert not re.search(rb"nimbers\.(?!reference|set_options)", stored), name
        assert_same(pickle.loads(stored), thing)
