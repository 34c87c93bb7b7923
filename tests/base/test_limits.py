"""Options, the memory budget, Ctrl-C, the progress bar and fork."""

import sys
import threading

import nimbers as nb
import pytest
from helpers import LONG_WORD, LONGEST_WORD, ctrl_c, run_python
from nimbers._base.runtime import container
from nimbers._base.runtime import options as _options
from nimbers._base.runtime import task as _task

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and address limits")


def test_options_last_for_their_block_and_thread():
    before = _options.current().max_memory
    elsewhere = []
    with nb.options(max_memory=1000):
        nb.set_options(threads=7)
        assert (_options.current().max_memory, _options.current().threads) == (1000, 7)
        thread = threading.Thread(target=lambda: elsewhere.append(len(nb.sg_table(1000))))
        thread.start()
        thread.join()
    assert elsewhere == [1001]
    assert (
        _options.current().max_memory == before == min(4 * 2**30, container.safe_budget() or 2**40)
    )


def test_set_options_lasts():
    assert "1 KiB" in run_python("""
        nb.set_options(max_memory=1024)
        try: nb.sg_table(1000)
        except nb.LimitError as error: print(error)
    """)


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ({"max_memory": 4e9}, TypeError),
        ({"max_memory": 0}, ValueError),
        ({"threads": 0}, ValueError),
        ({"progress": "no"}, TypeError),
        ({"colour": 1}, TypeError),
    ],
)
def test_a_bad_option_changes_nothing(bad, error):
    with nb.options(threads=5):
        with pytest.raises(error, match=next(iter(bad))):
            nb.set_options(**{"threads": 2} | bad)
        assert _options.current().threads == 5


def test_work_past_the_budget_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr(container, "memory_limit", lambda: None)
    assert issubclass(nb.LimitError, ValueError)
    with pytest.raises(nb.LimitError, match=r"74.51 GiB.*set_options\(max_memory=2\*\*37\)"):
        nb.sg_table(10**10)
    with pytest.raises(nb.LimitError, match=r"59 letters needs at least .* GiB"):
        nb.word_game(LONGEST_WORD + "isalungdisease")
    for hopeless in (
        lambda: nb.sg_table(10**400),
        lambda: nb.sg_table(10**11),
        lambda: nb.word_game(LONG_WORD * 100),
    ):
        with pytest.raises(nb.LimitError, match="will not help"):
            hopeless()


@linux_only
def test_a_failed_allocation_is_an_error():
    output = run_python(f"""
        import resource
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**28, used + 2**28))
        nb.set_options(max_memory=2**50)
        word = "{LONGEST_WORD}isalungdisease"
        for work in lambda: nb.sg_table(10**9), lambda: nb.word_game(word):
            try: work()
            except nb.LimitError as error: print(error)
        print(nb.word_game("bad"))
    """)
    assert output.count("than the system would give") == 2
    assert output.endswith("1\n")


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_sweep(threads):
    with nb.options(threads=threads, max_memory=2**35), ctrl_c():
        nb.word_game(LONGEST_WORD + "es")


def test_a_sweep_releases_the_gil():
    # With so long an interval, this thread runs only when the other lets go of the GIL.
    output = run_python(f"""
        import sys, threading
        sys.setswitchinterval(100)
        answers = []
        thread = threading.Thread(target=lambda: answers.append(nb.word_game("{LONGEST_WORD}")))
        thread.start()
        print(answers)
    """)
    assert output == "[]\n"


@pytest.mark.parametrize(
    ("terminal", "progress", "quiet", "shown"),
    [
        (True, True, 0, True),
        (False, True, 0, False),
        (True, False, 0, False),
        (True, True, 99, False),
    ],
)
def test_the_bar_shows_on_long_work_in_a_terminal(
    capsys, monkeypatch, terminal, progress, quiet, shown
):
    monkeypatch.setattr(_task, "QUIET_SECONDS", quiet)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with nb.options(progress=progress):
        nb.sg_table(10**6)
    assert ("sg_table(1000000)" in capsys.readouterr().err) == shown


@linux_only
def test_threads_survive_fork():
    output = run_python("""
        import multiprocessing
        word = "antidisestablishmentarianism"
        nb.set_options(threads=3)
        nb.word_game(word)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(nb.word_game, [word, word]))
    """)
    assert output == "[0, 0]\n"


@linux_only
def test_a_failed_allocation_in_a_table_loses_nothing():
    output = run_python("""
        import resource
        rules = nb.Octal("0.106")
        before = rules.table(10**5).tolist()
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**26, used + 2**26))
        nb.set_options(threads=1)
        for work in rules.table, nb.KAYLES.table, nb.NIM.table:
            try: work(10**8)
            except nb.LimitError as error: print(error)
        print(rules.table(10**5).tolist() == before)
    """)
    assert output.count("than the system would give") == 3
    assert output.endswith("True\n")


def test_the_bar_leaves_the_start_method_of_multiprocessing_open():
    output = run_python("""
        import io, multiprocessing, sys
        from nimbers._base.runtime import task
        task.QUIET_SECONDS = 0
        sys.stderr = io.StringIO()
        sys.stderr.isatty = lambda: True
        nb.sg_table(10**6)
        print("sg_table" in sys.stderr.getvalue(), multiprocessing.get_start_method(True))
    """)
    assert output == "True None\n"


@pytest.mark.parametrize(
    ("ask", "limit"),
    [
        (lambda: nb.ArcKayles([(0, leaf) for leaf in range(1, 70_000)]).value, "pairs of moves"),
        (lambda: nb.GRUNDYS_GAME(2**31).value, "fewer than 2..31 heaps"),
        (lambda: nb.Subtraction({(1, 0), (0, 1)}).lost((2**70, 1)), "heaps below"),
    ],
)
def test_a_limit_that_no_budget_raises_is_named(ask, limit):
    with pytest.raises(nb.LimitError, match=f"{limit}.*will not help") as refusal:
        ask()
    assert "TiB" not in str(refusal.value)
