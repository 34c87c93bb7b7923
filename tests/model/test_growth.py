"""Large positions take memory and stack in proportion."""

import tracemalloc

import nimbers as nb
import pytest
from helpers import run_python


def test_the_tree_of_many_heaps_holds_few_copies_of_them():
    position = nb.NIM(*range(10**4))
    tracemalloc.start()
    try:
        tree = position.tree()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    one_copy = 8 * 10**4
    assert len(tree._nodes) == 13
    assert peak < 100 * one_copy


def test_a_long_sum_is_freed_on_a_small_stack():
    output = run_python("""
        import functools, threading
        def work():
            for add in (lambda a, b: a + b), (lambda a, b: b + a):
                game = functools.reduce(add, map(nb.NIM, range(1, 50_001)))
                del game
                game = functools.reduce(add, (nb.NIM(n).misere() for n in range(1, 5001)))
                print(game.parts[0].heaps, len(game.parts))
        threading.stack_size(2**16)
        threading.Thread(target=work).start()
    """)
    assert output == "(1,) 5000\n(5000,) 5000\n"


def test_a_sum_that_doubles_meets_the_budget():
    def double():
        game = nb.NIM(1)
        for _ in range(60):
            game += game

    with nb.options(max_memory=2**20), pytest.raises(nb.LimitError, match="a sum of"):
        double()


def test_all_winning_moves_of_a_long_word_come_from_one_pass():
    assert nb.Word([i ^ 1 for i in range(300_001)]).winning_moves()[0].cells == (1,)
    assert nb.Word([*range(1, 300_000), 0]).winning_moves()[0].cells == (300_000,)


def test_a_refusal_does_not_depend_on_what_was_asked_before():
    rules = nb.Subtraction({1, 10**9})
    with nb.options(max_memory=2**20):
        assert [rules(heap).value for heap in (128_000, 128_001, 131_071)] == [0, 1, 1]
