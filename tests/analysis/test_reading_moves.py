"""Each way to write a move is read as that move, and nothing that is no move is right."""

import itertools
import random
import re

import games
import nimbers as nb
import pytest
import toy
from nimbers._games.heaps.stones import StonesPart


def spellings(move, rng):
    """Ways that tell the whole move, made from its cells and its result alone."""
    cells = rng.sample(move.cells, len(move.cells))
    if cells:
        yield tuple(cells)
        yield str(tuple(cells))
    verb = str(move).split()[0]
    if cells and verb != "delete":
        yield f"{verb} {' and '.join(map(repr, cells))}"
        yield f"{verb.title()} {', '.join(map(str, cells))}."


@pytest.mark.parametrize("kind", games.KINDS)
def test_the_cells_of_each_move_in_any_order(kind):
    rng = random.Random(kind)
    for _ in range(5):
        position = games.build([games.random_part(rng, 7, kind)])
        for move in position.moves():
            for answer in str(move).replace("the ", ""), *spellings(move, rng):
                assert position.mark(answer).move == move, (position, answer)


@pytest.mark.parametrize("kind", games.KINDS)
def test_words_with_another_number_are_that_move_or_none(kind):
    def numbers(text):
        return sorted(filter(None, map(int, re.findall(r"\d+\b", text))))

    rng = random.Random(kind)
    for _ in range(5):
        position = games.build([games.random_part(rng, 7, kind)])
        for move in itertools.islice(position.moves(), 12):
            words = str(move)
            for number in re.finditer(r"\d+\b", words):
                answer = f"{words[: number.start()]}{rng.randrange(1, 9)}{words[number.end() :]}"
                found = position.mark(answer).move
                has_runs = position.moves()[0].cells and " to " in f"{answer} {found}"
                if found is not None and not has_runs:
                    assert numbers(str(found)) == numbers(answer), (position, answer)


@pytest.mark.parametrize("rules", [nb.NIM, nb.KAYLES, nb.Subtraction({1, 3, 4}), games.lasker])
def test_short_words_count_just_where_they_fit_one_move(rules):
    for heaps in (5,), (3, 6), (4, 4):
        position = rules(*heaps)
        for taken, heap in itertools.product(range(1, 8), [None, *range(1, 8)]):
            fitting = {
                tuple(sorted(filter(None, heaps[:index] + left + heaps[index + 1 :])))
                for index, size in enumerate(heaps)
                for left in games.heap_options(rules, size)
                if size - sum(left) == taken and heap in (None, size)
            }
            mark = position.mark(f"take {taken}" + (f" from {heap}" if heap else ""))
            assert (mark.legal, mark.readable) == (len(fitting) == 1, len(fitting) < 2), mark
            if mark.legal:
                assert {tuple(sorted(filter(None, mark.move.result.heaps)))} == fitting


@pytest.mark.parametrize("letters", ["+-", "| ", ". ", "aA", "01", ",;", "'x"])
def test_a_state_is_never_altered_to_fit(letters):
    a, b = letters

    @nb.ruleset
    def flip(row):
        return [row[:i] + b + b + row[i + 2 :] for i in range(len(row)) if row[i : i + 2] == a + a]

    texts = ["".join(text) for n in range(1, 6) for text in itertools.product(letters, repeat=n)]
    for row in (text for text in texts if len(text) == 4):
        for answer in texts:
            move = flip(row).mark(answer).move
            if answer in flip.__wrapped__(row) and answer.strip():
                assert move.result == flip(answer)
            elif "'" not in answer:
                assert move is None, (row, answer)
        for answer in flip.__wrapped__(row):
            assert flip(row).mark(f"move to {answer!r}").move.result == flip(answer)


@pytest.mark.parametrize(
    ("position", "answer", "words"),
    [
        (nb.NIM(5), "take 5 from the heap of 5, leaving 0", "take the whole heap of 5"),
        (nb.NIM(5), "take 5 counters, leaving nothing", "take the whole heap of 5"),
        (nb.NIM(3, 4), "from 3 take 2", "take 2 from the heap of 3, leaving 1"),
        (nb.Word("bad"), "delete letter b", "delete 'b' at place 1"),
        (games.twins.row("THH"), "turn coin 2 & coin 3", "turn coins 2 and 3"),
        (nb.NIM(5), "take 5", "take the whole heap of 5"),
        (nb.NIM(3, 27), "remove 3 from 27", "take 3 from the heap of 27, leaving 24"),
        (nb.NIM(10**30), "take 7", f"take 7 from the heap of {10**30}, leaving {10**30 - 7}"),
        (nb.GRUNDYS_GAME(9), "split 9 into 5 and 4", "split the heap of 9 into 4 and 5"),
        (nb.Word("bad"), "delete a", "delete 'a' at place 2"),
        (nb.Word("bad"), "delete place 3", "delete 'd' at place 3"),
        (nb.Word("tea"), "Delete 'T'", "delete 't' at place 1"),
        (nb.Word("ia"), "delete i", "delete 'i' at place 1"),
        (nb.Word([2, 3, 1]), "delete 1", "delete 1 at place 3"),
        (nb.Hackenbush([(n, n + 1) for n in range(8)]), "edge 6", "cut edge 6"),
        (nb.Cram(2, 3), "cover (1, 3) and (1, 2)", "cover (1, 2) and (1, 3)"),
        (nb.Cram(2, 3), "(1,3) (1,2)", "cover (1, 2) and (1, 3)"),
        (nb.ArcKayles([("a", "b"), ("b", "c")]), "edge (c, b)", "pick edge ('b', 'c')"),
        (nb.NodeKayles([("a", "A"), ("A", "c")]), "vertex A", "pick vertex 'A'"),
        (nb.KAYLES.row(7), "remove 3-4", "remove counters 3 and 4"),
        (nb.Stones(7), "remove stone 4", "pick stone 4"),
        (nb.Stones(7), "4", "pick stone 2"),
        (nb.Stones(5) + nb.Stones(3), "stone 2 in the row of 3", "in part 1, pick stone 2"),
        (nb.Stones(5) + nb.NIM(3), "take 3", "in part 1, take the whole heap of 3"),
        *(
            (games.twins.row("THH"), answer, "turn coins 2 and 3")
            for answer in ("turn coins 3 and 2", "flip 2 and 3", "2, 3", [3, 2], "t t t", "ttt")
        ),
        (games.ruler.row("HHHH"), "turn 2 to 4", "turn coins 2 to 4"),
        (games.wythoff((2, 4)), "move to (2, 1)", "move from (2, 4) to (2, 1)"),
        (games.lasker(5), "move to 3 and 2", "move from 5 to 2 and 3"),
        (toy.Divisors(12), "Subtract 4", "subtract 4"),
    ],
    ids=str,
)
def test_words(position, answer, words):
    assert str(position.mark(answer).move) == words


@pytest.mark.parametrize(
    ("position", "answer", "reason"),
    [
        (nb.NIM(3, 4, 5), "3-2,4,5", "cannot be read"),
        (nb.NIM(3, 4, 5), "do not take 2 from the heap of 3", "cannot be read"),
        (nb.NIM(3, 4, 5), "take 9 from the heap of 5", "no move here fits"),
        (nb.NIM(3, 4, 5), "take 2 from the heap of 3, leaving 2", "no move here fits"),
        (nb.NIM(3, 5, 7), "take 1", "more than one move"),
        (nb.NIM(3, 5), "from the heap of 3", "no move here fits"),
        (nb.Stones(7), "pick stone 9", "has no stone 9"),
        (nb.KAYLES.row(3), "remove 2 counters", "no move here fits"),
        (nb.KAYLES.row(7), "remove counters 2 and 5", "not adjacent"),
        (nb.Cram(20, 21), "cover (1, 1) and (5, 5)", "do not share a side"),
        (nb.Cram(20, 21), "help", "cannot be read"),
        (nb.Word("bad"), "da", "not a legal move"),
        (games.twins() + nb.NIM(4), "none", "there is a winning move"),
        (nb.ruleset(lambda n: range((n + 1) // 2, n))(2), "0", "not a legal move"),
        *((nb.NIM(1, 1), blank, "no answer yet") for blank in (None, ..., " ", float("nan"))),
    ],
    ids=str,
)
def test_a_reason_is_true(position, answer, reason):
    mark = position.mark(answer)
    assert (bool(mark), reason in str(mark)) == (False, True), mark
    assert mark.readable == (reason not in ("cannot be read", "more than one move"))


def test_words_are_read_and_not_compared(monkeypatch):
    described, describe = [], StonesPart.describe
    monkeypatch.setattr(StonesPart, "describe", lambda *a: described.append(1) or describe(*a))
    row = nb.Stones(10**6 + 1)
    assert row.mark("pick stone 1000000").move.cells == (10**6,)
    assert not row.mark("pick stone 2000000").legal
    assert len(described) < 30


def test_a_mark_names_a_part_by_what_it_is():
    position = nb.Stones(5) + nb.Word("bad") + nb.Stones(5)
    names = [re.search('"in (.*?),', str(position.mark(move)))[1] for move in position.moves()]
    assert set(names) == {"the 1st row of 5", "the word bad", "the 2nd row of 5"}
    for move in position.moves():
        assert position.mark(str(position.mark(move)).split('"')[1]).move == move
