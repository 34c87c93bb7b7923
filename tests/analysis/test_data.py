"""Guesses from data as people have it."""

import csv
import html
import io
import pickle
import random
import re

import nimbers as nb
import numpy as np
import pandas as pd
import polars as pl
import pytest

VALUES = [7, 1, 2, 0, 1, 2, 0, 1, 2, 0]
PAIRS = list(enumerate(VALUES, 5))
FRAME = pd.DataFrame(PAIRS, columns=["n", "value"])


def lines(form, pairs=PAIRS):
    return "".join(form.format(*pair) + "\n" for pair in pairs)


def without_reading(found):
    return str(found).partition("\nRead ")[0]


def assert_read(found, start):
    assert (found.start, found.preperiod, found.length) == (start, start + 1, 3)
    assert found.exceptions == (start,)
    assert [found.value(start + step) for step in range(10)] == VALUES
    assert type(found.value(start)) is int
    assert without_reading(found) == str(nb.guess_period(VALUES, start=start))


@pytest.mark.parametrize(
    "data",
    [
        np.array(VALUES, float),
        np.array(VALUES, np.uint64),
        np.array(VALUES)[:, None],
        np.ma.masked_equal(np.array([*VALUES, 9], np.int32), 9),
        list(map(str, VALUES)),
        [*VALUES, None, None],
        [*VALUES, *[None] * 20],
        [*map(str, VALUES), ""],
        [*VALUES, np.nan, pd.NA],
        "7, 1, 2, 0, 1, 2, 0, 1, 2, 0, ...",
        str(VALUES),
        str(np.array(VALUES, float)),
        bytes(VALUES),
        b"7 1 2 0 1 2 0 1 2 0",
        pd.Series([*VALUES, None], dtype="Int64"),
        pd.Series([*VALUES, None], dtype="category"),
        pd.Series([*map(str, VALUES), None], dtype="string"),
        pd.Series(VALUES, index=list("abcdefghij")),
        pd.DataFrame({"g": VALUES}),
        pl.DataFrame({"g": VALUES}),
        pl.Series([*VALUES, None]),
    ],
)
def test_values_alone(data):
    assert_read(nb.guess_period(data), 0)
    assert_read(nb.guess_period(data, start=-1), -1)


@pytest.mark.parametrize(
    "data",
    [
        PAIRS,
        [[str(n), str(value)] for n, value in PAIRS],
        np.array(PAIRS, float),
        [("n", "value"), *PAIRS],
        FRAME.to_csv().splitlines(keepends=True),
        dict(reversed(PAIRS)),
        FRAME,
        list(csv.reader(io.StringIO(FRAME.to_csv(index=False)))),
        pl.DataFrame(PAIRS, ["n", "value"], orient="row"),
        pl.DataFrame({"value": VALUES, "note": ["x"] * 10, "n": range(5, 15)}),
        FRAME[["value", "n"]],
        FRAME.assign(note="x"),
        FRAME.reindex(range(12)),
        FRAME.set_index("n"),
        FRAME.set_index("n")["value"].sort_values(),
        pd.read_csv(io.StringIO(FRAME.to_csv())),
    ],
)
def test_values_with_their_n(data):
    assert_read(nb.guess_period(data), 5)
    assert_read(nb.guess_period(data, start=0), 0)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("# A b-file, by hand\n\n" + lines("{} {}") + "\n# end", 5),
        (lines("  {}\t {}  # checked"), 5),
        ("Table 1, again\n\nheap size;g(n)\n" + lines('"{}";"{}";') + ";;\n15;;", 5),
        (lines(",{},{}.0"), 5),
        (lines("{} {}") + "#NOTE! The rest is unchecked.\n#TODO?", 5),
        (lines("{:.18e} {:.18e}"), 5),
        (FRAME.to_csv(), 5),
        (FRAME.to_csv(index=False, sep="\t"), 5),
        (FRAME.to_string(index=False), 5),
        (pd.Series(VALUES).to_csv(), 0),
        ("value\n" + lines("{1}") + "NA\n", 0),
        (lines("{1},"), 0),
        ("7, 1, 2, 0,\n1, 2, 0, 1,\n2, 0", 0),
        ("7 1 2 0 1\n\n2 0 1 2 0", 0),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files(text, start, encoding, tmp_path, command):
    (path := tmp_path / "data").write_text(text, encoding, newline="\r\n")
    with path.open("rb") as binary, path.open(encoding=encoding) as opened:
        for source in path, binary, opened, text:
            assert_read(nb.guess_period(source), start)
    printed = (0, f"{nb.guess_period(path)}\n", "")
    assert command("guess", path) == command("guess", stdin=path.read_bytes()) == printed


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_our_own_tables(command, flags):
    table = command("table", "0.77", 200, *flags)[1]
    printed = command("guess", stdin=table.encode())[1]
    expected = str(nb.guess_period(nb.KAYLES.table(200))).replace("…", "...")
    assert printed.startswith(f"{expected}\nRead 201 values from")


@pytest.mark.parametrize("head", ["", "outcome\n"])
def test_a_file_of_words(head):
    assert nb.guess_period(io.StringIO(head + "P\nN\nN\n" * 3)) == nb.guess_period("PNN" * 3)
    assert nb.guess_period(io.StringIO(head + "True\nFalse\n" * 3)) == nb.guess_period([1, 0] * 3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([0, 1, None, 1, 0, 1, 0, 1], "position 2 is missing"),
        (pd.Series([0, None, 0], index=[4, 5, 6], dtype="Int64"), "n = 5 is missing"),
        (pd.Series(["W", None] * 3), "n = 1 is missing"),
        (PAIRS[:3] + PAIRS[4:], "gap in n, which goes from 7 to 9"),
        (FRAME["value"].drop(3), "gap in n, which goes from 2 to 4"),
        (PAIRS[:3] + PAIRS[2:], "n = 7 comes twice"),
        (FRAME.set_axis(["a", "b"], axis=1).assign(c=1), "3 columns, 'a', 'b' and 'c'"),
        ("b002186.txt", "pass pathlib.Path('b002186.txt')"),
        ("1 0\n2 1\n4 0", "line 3: there is a gap"),
        ("n,value\n1,0\n2,\n3,0", "line 3 is missing"),
        ("value\n1\n0\n\n0", "line 4 is missing"),
        ("0, 1,, 1", "line 1, item 3 is missing"),
        ("0 1 O 1", "line 1, item 3: 'O'"),
        ("a(n) = 0, 1, 0, 1,\n0, 1, 0", "line 1, item 1"),
        ("998\n999\n1,000", "line 3: '1,000'"),
        ("998\n999\n1.000", "line 3: '1.000'"),
        ("1 2 1.23457E+15", "'1.23457E+15'"),
        ("1 0\n2 1 1\n3 0", "line 2 has 3 items"),
        ("1 0 0\n2 1 1\n3 0 0", "first column looks like n"),
        ("0 1 2 3\n0 1 0 1", "first line looks like n"),
        ("1,0\n2,1\nTotal,1", "line 3: n must be a whole number"),
        ("n,value\n,7\n2,1\n3,0", "line 2: n must be a whole number"),
        ("n,value\nabout 1,7\n2,1\n3,0", "line 2: n must be a whole number"),
        ("value\ninf\n1\n0", "line 2: 'inf'"),
        ("value\n\n1\n0", "line 2 is missing"),
        ("1\n#DIV/0!\n1\n0", "line 2: '#DIV/0!'"),
        ("n,value\n1,\n2,", "none of values"),
        ("a(1)=0\na(2)=1", "line 1: 'a(1)=0'"),
        ("n,value", "no values"),
        ("lost\n" + "won\n" * 8, "line 1: 'lost' may be a header or a value"),
        ("0 0 1 2 0 1 2\n6 0 1 2 0 1 2\n12 0 1 2 0 1 2", "the labels 0, 6, 12;"),
        ("0 0 1 2 0 1 2\n6 0 1 2 0 1 2\n12 …", "the labels 0, 6, 12;"),
        ("1 0 1 2 0 1 2\n7 0 1 2 0 1 2", "the labels 1, 7;"),
        ("  0 1 2\n0 0 1 2\n3 0 1 2\n6 0 1 2", "the labels 0, 3, 6;"),
        ("NA\nNA\n1\n0", "line 1 is missing"),
        ("value\nabout 7\n1\n0", "line 2 has 2 items"),
        ("n,outcome\n,P\n1,N\n2,N", "line 2: n must be a whole number"),
        (io.StringIO("value"), "no values"),
        ("n,outcome", "no values"),
        ("~7\n1\n0", "line 1: '~7'"),
        (pl.Series(["W", None] * 3), "position 1 is missing"),
        ("# only\n# comments", "no values"),
    ],
)
def test_an_error_names_the_cause(data, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        nb.guess_period(data)


@pytest.mark.parametrize(
    "data",
    [
        "WLWL",
        "#  #  #  ",
        "x.x.x.",
        "# . # . ",
        [None, 1, 2] * 3,
        [1, None] * 3,
        [None, 0, 1, 0, 1, 0, 1],
        ["", "a"] * 3,
        ["01", "1"] * 3,
        [0.5, 1.0] * 3,
        [(0, "a"), (1, "b"), (2, "c")] * 3,
    ],
)
def test_other_things_stay_as_they_are(data):
    found = nb.guess_period(data)
    assert [found.value(n) for n in range(len(data))] == list(data)


@pytest.mark.parametrize("start", [-3, 1, 47, 10**30])
@pytest.mark.parametrize("values", [VALUES, [0, 9, *range(-4, 20)], list(range(50)) * 3 + [0]])
def test_a_period_counts_as_its_data_does(values, start):
    found = nb.guess_period(values, start)
    assert [found.value(start + step) for step in range(len(values))] == values
    assert found != nb.guess_period(values)
    loaded = pickle.loads(pickle.dumps(found))
    assert (loaded, loaded.start, str(loaded)) == (found, start, str(found))
    assert "It has held" in found.svg()
    with pytest.raises(ValueError, match="or more"):
        found.value(start - 1)


def test_who_wins_counts_as_the_data_does():
    text = str(nb.guess_period(PAIRS))
    assert "from n = 5 on, the second player wins when n mod 3 is 2, except at n = 5." in text
    assert "only at n = 10, 16." in str(nb.guess_period([0, 9, *range(-4, 20)], start=10))


def test_the_fate_of_the_first_half():
    """Against the plain way: guess from the half, and try each later value."""
    generator, broken = random.Random(1), 0
    for _ in range(300):
        saltus, cycle = generator.randrange(2), generator.choices(range(3), k=3)
        values = [value + saltus * turn for turn in range(10) for value in cycle]
        values[generator.randrange(30)] += 1
        early, text = nb.guess_period(values[:15], 4), str(nb.guess_period(values, 4))
        wrong = [n for n, value in enumerate(values, 4) if early and early.value(n) != value]
        expected = [(str(early.length), str(wrong[0]))] if wrong else []
        assert re.findall(r"suggested period (\d+), which fails at heap (\d+)", text) == expected
        broken += bool(wrong)
    assert broken > 100


def test_a_broken_guess_is_told_where_no_pattern_is_left():
    found = nb.guess_period([0, 1] * 5 + [5])
    assert not found
    assert "period 2, which fails at heap 10" in str(pickle.loads(pickle.dumps(found)))


def test_the_picture_starts_where_the_data_does():
    cells = re.findall(r">([^<>]+)</text>", nb.guess_period(PAIRS).svg())
    first = cells.index("n +") + 4
    assert cells[first : first + 10] == ["3", "7", "6", "1", "2", "0", "9", "1", "2", "0"]


def test_digits_with_nothing_between_them_stay_characters():
    assert nb.guess_period("010101").value(7) == "1"


LOST = nb.Subtraction({1, 2}).table(30) == 0


@pytest.mark.parametrize(
    "data",
    [
        LOST,
        LOST.tolist(),
        [*LOST, None],
        dict(enumerate(LOST)),
        pd.Series([*LOST, None], dtype="boolean"),
        pl.DataFrame({"n": range(31), "lost": LOST}),
        lines("{1}", enumerate(LOST)),
        "n,lost\n" + lines("{},{}", enumerate(LOST)).upper(),
    ],
)
def test_truth_values_name_no_winner(data):
    guess = nb.guess_period(data)
    for found in guess, pickle.loads(pickle.dumps(guess)):
        assert "If it holds, the value is True when n mod 3 is 0." in str(found)
        assert not re.search("player|wins|losing", found.svg())
        assert found.value(300) is True


def test_truth_values_that_settle():
    assert "True only at n = 0." in str(nb.guess_period([True] + [False] * 8))
    assert "True for every n, except at n = 0." in str(nb.guess_period([False] + [True] * 8))
    assert "always False." in str(nb.guess_period([False] * 8))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("value\nlost\n" + "won\n" * 8, ["lost"] + ["won"] * 8),
        ("P\n" + "N\n" * 8, "P" + "N" * 8),
        ("Who wins\ng(n)\n" + "P\nN\n" * 4, "PN" * 4),
        ("N\nP\n" * 4, "NP" * 4),
        ("P N N\n" * 4, "PNN" * 4),
        ("PNN" * 4, "PNN" * 4),
        ("status\n" + "won\nlost\n" * 4, ["won", "lost"] * 4),
        ("g\n" + "True\nFalse\n" * 4, [True, False] * 4),
        ("g\n0\n1\n  # checked\n0\n1", [0, 1] * 2),
        ("+\n-\n" * 4, "+-" * 4),
        ("lost won won\n" * 3, ["lost", "won", "won"] * 3),
        ("0 1 2\n3 4 5\n6 7 8", range(9)),
        ("0 1 2 0\n1 2 0 1\n2 0 1 2\n0 1 2 0", [0, 1, 2] * 5 + [0]),
    ],
)
def test_no_value_is_taken_for_a_header_or_a_label(text, values):
    assert nb.guess_period(io.StringIO(text)) == nb.guess_period(values)


@pytest.mark.parametrize(
    ("data", "reading"),
    [
        (lines("{} {}"), "10 values from column 2 of lines 1 to 10, with n from column 1."),
        ("g\n0\n1\n0\n1", "4 values from lines 2 to 5. The header was taken to be line 1: 'g'."),
        (
            "Kayles\n\nvalue;n\n5;0\n1;1",
            "2 values from column 1 of lines 4 to 5, with n from column 2. "
            "The header was taken to be lines 1 to 3, ending in 'value, n'.",
        ),
        ("# none\n1, 5", "2 values from line 2."),
        (FRAME, "10 values from the column 'value', with n from the column 'n'."),
        (FRAME["value"], "10 values from the column 'value', with n from the index."),
        (pl.Series(VALUES), "10 values from the only column."),
    ],
)
def test_a_guess_says_how_it_was_read(data, reading):
    found = pickle.loads(pickle.dumps(nb.guess_period(data)))
    assert str(found).endswith(f"\nRead {reading}")
    drawn = " ".join(re.findall(r">([^<>]+)</text>", found.svg()))
    assert f"Read {reading}" in html.unescape(drawn)


@pytest.mark.parametrize(("title", "sep"), [("", ","), ("Kayles\n\n", ";")])
def test_the_line_that_selects_a_column_works(title, sep):
    frame = FRAME.set_axis(["n", "grundy"], axis=1).assign(outcome="N")
    text = title + frame.to_csv(index=False, sep=sep)
    for data in text, frame, pl.DataFrame(frame.to_dict("list")):
        with pytest.raises(ValueError, match="3 columns") as error:
            nb.guess_period(data)
        line = str(error.value).partition("select two: ")[2]
        selected = eval(line, {"pandas": pd, "file": io.StringIO(text), "frame": data})
        assert_read(nb.guess_period(selected), 5)


@pytest.mark.parametrize("heaps", [nb.Subtraction({1, 3, 4}).lost(100), range(0, 50, 3), range(9)])
def test_data_that_only_rises_names_no_winner(heaps):
    found = nb.guess_period(heaps)
    assert "The values only rise" in str(found)
    assert not re.search("player|wins|losing", found.svg())
    assert "second player wins only at n = 0." in str(nb.NIM.period())


def test_a_pattern_that_held_and_broke_before_is_told():
    table = nb.ruleset(lambda n: [n - 2] * (n >= 2) + [n // 3] * (n > 0 and n % 3 == 0)).table(
        10_000
    )
    found = nb.guess_period(table)
    told = re.search(r"long stretches before, and broke.* heap (\d+), .* heap (\d+)", str(found))
    first, failed = map(int, told.groups())
    assert found.length == 4
    assert failed - first > 100
    wrong = [n for n in range(first + 3, failed + 1) if table[n] != table[n - 4]]
    assert wrong == [first + 3, failed]
    assert "Take care" not in str(nb.guess_period(nb.KAYLES.table(1000)))


def test_the_answers_of_a_judge(command):
    stones = " ".join(map(str, [300, *range(1, 301)]))
    answers = command("udin-ucok", stdin=stones.encode())[1]
    printed = command("guess", stdin=answers.encode())[1]
    assert printed.startswith("Period 34 ")
    assert "the number of each case as n" in printed
    assert nb.guess_period(answers).value(14) == "UCOK"


@pytest.mark.parametrize(
    "text", [lines("2,{},{}"), lines("2 {1} {0}"), lines("2,{},{}") + lines("3,{},{}")]
)
def test_n_in_any_column_is_not_read_as_values(text):
    with pytest.raises(ValueError, match=r"column \d looks like n"):
        nb.guess_period(text)


@pytest.mark.parametrize(
    "text",
    [
        "k,n,g\n" + lines("2,{},{}"),
        "k,size,g\n" + lines("2,{},{}"),
        "g,k,size\n" + lines("{1},2,{0}"),
        "value,k,size\n" + lines("{1},2,{0}"),
        "k, n, g\n" + lines("2, {}, {} # checked"),
        "# Kayles\nk  n  g\n" + lines("2  {:2}  {}"),
        "k,n,g\n" + lines("2,{},{}") + lines("3,{},0"),
    ],
)
def test_the_advice_passes_over_a_parameter(text):
    with pytest.raises(ValueError, match="3 columns") as error:
        nb.guess_period(text)
    line = str(error.value).partition("select two: ")[2]
    assert_read(nb.guess_period(eval(line, {"pandas": pd, "file": io.StringIO(text)})), 5)
