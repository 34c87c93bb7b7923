"""`StateGraph`: outcomes, the memory budget, and a clean exit."""

import collections
import concurrent.futures
import functools
import gc
import itertools
import random
import subprocess
import sys
import textwrap
import tracemalloc
import weakref

import nimbers as nb
import pytest
from helpers import ctrl_c
from nimbers import Split, _core
from nimbers._base.runtime import iterator_size
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph


def forms(graph, state):
    with Task("a test") as task:
        return graph.forms([state], _core.MisereSolver(), _core.Known(), task)


every_question = pytest.mark.parametrize(
    "ask",
    [lambda graph, state: graph.values([state]), StateGraph.wins, StateGraph.misere_wins, forms],
    ids=["values", "wins", "misere_wins", "forms"],
)


@pytest.mark.parametrize("name_of", [int, str, lambda n: n << 70, lambda n: frozenset([(n, 0)])])
@pytest.mark.parametrize("seed", range(10))
def test_answers_match_a_plain_recursion(seed, name_of):
    rng = random.Random(seed)
    states = [name_of(n) for n in range(60)]
    game = {
        state: rng.sample(states[:n], min(n, rng.randrange(4))) for n, state in enumerate(states)
    }

    @functools.cache
    def won(state, misere):
        return any(not won(option, misere) for option in game[state]) if game[state] else misere

    graph = StateGraph(game.get, "game")
    for state in reversed(states):
        assert graph.wins(state) is won(state, False)
        assert graph.misere_wins(state) is won(state, True)
    assert [value != 0 for value in graph.values(states)] == [won(s, False) for s in states]


def test_the_search_stops_at_the_first_win_and_uses_what_is_known():
    calls = []

    def nim(n):
        calls.append(n)
        return range(n)

    graph = StateGraph(nim, "nim")
    assert [graph.wins(10**9), graph.wins(10**9), graph.wins(7)] == [True, True, True]
    assert calls == [10**9, 0, 7]
    graph = StateGraph(lambda n: reversed(nim(n)), "nim")
    graph.values([5])
    calls.clear()
    assert [graph.wins(4), graph.wins(6)] == [True, True]
    assert calls == [6]


def test_only_a_split_into_several_parts_needs_values():
    game = {"one": [Split(1)], "none": [Split()], "sum": [Split(2, 2)], 2: [0], 1: [0, 1], 0: []}
    graph = StateGraph(game.get, "game")
    assert [graph.wins(state) for state in ("one", "none", "sum")] == [False, True, True]
    assert [graph.misere_wins(state) for state in ("none", "sum", 0)] == [False, None, True]
    with pytest.raises(nb.CycleError):
        graph.values(["one"])


def test_options_are_distinct_and_lazy():
    graph = StateGraph(lambda n: itertools.chain([1, Split(1), Split(1, 2), [n]]), "game")
    options = graph.options(5)
    assert [next(options), next(options)] == [(1,), (1, 2)]
    with pytest.raises(TypeError, match=r"\[5\], a move from 5, is not"):
        next(options)


@every_question
def test_faults_of_the_function(ask):
    with pytest.raises(nb.CycleError, match="loop can repeat after 3 moves: 0 -> 1 -> 2 -> 0"):
        ask(StateGraph(lambda n: [(n + 1) % 3], "loop"), 0)
    with pytest.raises(TypeError, match=r"\[1\], a move from 1, is not"):
        ask(StateGraph(lambda n: [[n]], "game"), 1)
    with pytest.raises(TypeError, match="returned None"):
        ask(StateGraph(lambda n: None, "game"), 1)
    failure = MemoryError("the function's own")

    def failing(n):
        raise failure

    with pytest.raises(MemoryError) as caught:
        ask(StateGraph(failing, "game"), 1)
    assert caught.value is failure


@every_question
def test_ctrl_c(ask):
    with ctrl_c():
        ask(StateGraph(lambda n: [n + 1], "game"), 0)


def test_threads_share_a_graph_whose_function_asks_it_too():
    def moves(n):
        if n % 100 == 99:
            graph.wins(n - 50)
        return range(max(n - 3, 0), n)

    graph = StateGraph(moves, "game")
    heaps = range(20_000, 0, -999)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(graph.wins, heaps)) == [n % 4 != 0 for n in heaps]


def test_a_graph_is_collected_with_its_function_and_states():
    class Owner:
        def moves(self, state):
            return []

    owner = Owner()
    owner.graph = StateGraph(owner.moves, "game")
    assert not owner.graph.wins(owner)
    assert owner.graph.values([owner]) == [0]
    graph = weakref.ref(owner.graph)
    del owner
    gc.collect()
    assert graph() is None


def upward(n):
    return range(n + 1000, n + 6000)


def from_a_list(n):
    yield from list(upward(n))


def local_list(n):
    moves = list(upward(n))
    for index in range(len(moves)):
        yield moves[index]


def nested_generator(n):
    yield from (move for move in from_a_list(n))


def lists_in_a_list(n):
    rows = [list(upward(n)), list(upward(n))]
    for row in rows:
        yield from row


def list_of_pairs(n):
    pairs = [(move, str(move)) for move in upward(n)]
    for move, _ in pairs:
        yield move


def list_and_set(n):
    moves = list(upward(n))
    seen = set(moves)
    yield from (move for move in moves if move in seen)


HOLDERS = {
    "from a list": from_a_list,
    "local list": local_list,
    "nested generator": nested_generator,
    "lists in a list": lists_in_a_list,
    "list of pairs": list_of_pairs,
    "list and set": list_and_set,
    "list": lambda n: list(upward(n)),
    "iterator": lambda n: iter(list(upward(n))),
    "map": lambda n: map(abs, list(upward(n))),
    "chain": lambda n: itertools.chain(list(upward(n)), list(upward(n))),
    "dict": lambda n: dict.fromkeys(upward(n)),
    "dict values": lambda n: {str(move): move for move in upward(n)}.values(),
    "set": lambda n: set(upward(n)),
    "deque": lambda n: collections.deque(upward(n)),
}


@pytest.mark.parametrize("moves", HOLDERS.values(), ids=HOLDERS)
def test_what_a_waiting_state_holds_counts_against_the_budget(moves):
    budget = 2**24
    tracemalloc.start()
    try:
        with nb.options(max_memory=budget), pytest.raises(nb.LimitError, match="budget"):
            StateGraph(moves, "game").values([0])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert budget / 2 < peak < budget * 2


def test_a_table_that_all_calls_share_is_not_counted_for_each():
    table = list(range(10**5))

    def moves(n):
        mine = table
        yield from mine

    options = moves(0)
    next(options)
    assert iterator_size.held_bytes(options) < 2000


@every_question
def test_a_line_that_fills_the_budget_is_shown(ask):
    with nb.options(max_memory=2**20), pytest.raises(nb.LimitError) as caught:
        ask(StateGraph(lambda n: [n - 1, n - 2], "game"), 5)
    caught.match(r"budget.* after [\d,]+ moves: 5 -> 4 -> 3 -> … -> -\d+ .* If the line ends")
    assert "max_memory" not in str(caught.value)


def test_a_wide_game_is_told_to_raise_the_budget():
    graph = StateGraph(lambda n: range(1, 10**6) if n == 0 else [], "game")
    with nb.options(max_memory=2**20), pytest.raises(nb.LimitError, match="max_memory="):
        graph.values([0])


EXIT_SCRIPT = """
    import dataclasses, os, threading, time
    import nimbers as nb
    from nimbers._base.states import StateGraph

    @dataclasses.dataclass(frozen=True)
    class Box:
        n: int

    woken_at_shutdown = threading.Lock()
    woken_at_shutdown.acquire()

    class SlowShutdown:
        # On Windows, time.sleep no longer works by then.
        def __del__(self, lock=threading.Lock(), wake=woken_at_shutdown.release):
            wake()
            lock.acquire()
            lock.acquire(timeout=0.3)

    def graph(moves):
        return StateGraph(moves, "game")

    def downward(n):
        yield from range(n - 1, -1, -1)

    # A daemon thread keeps this module's globals alive, so they would never be deleted.
    os.slow_shutdown = SlowShutdown()
    del SlowShutdown
    threading.Thread(target=lambda: {work}, daemon=True).start()
    time.sleep(0.2)
"""


@pytest.mark.parametrize(
    "work",
    [
        "graph(downward).values([10**5])",
        "graph(downward).wins(10**5)",
        "graph(downward).misere_wins(10**5)",
        "graph(lambda box: map(Box, range(box.n))).values([Box(10**5)])",
        "graph(lambda n: time.sleep(0.01) or [n + 1]).wins(0)",
        "graph(lambda n: time.sleep(1000)).wins(0)",
        "graph(lambda n: woken_at_shutdown.acquire()).wins(0)",
        "graph(lambda n: graph(downward).values([10**5])).wins(0)",
        "nb.ruleset(lambda n: (nb.Split(a, 0) for a in downward(n)))(10**5).misere().is_winning",
        "nb.Octal('0.007').table(10**7)",
        "nb.Word('supercalifragilisticexpialidocious').value",
    ],
)
def test_a_daemon_thread_does_not_spoil_the_exit(work):
    script = textwrap.dedent(EXIT_SCRIPT).format(work=work)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_cycle_error_has_the_cycle_without_the_advice():
    with pytest.raises(nb.CycleError, match="draws=True") as raised:
        nb.ruleset(lambda n: [1 - n], name="f")(0).value  # noqa: B018
    assert raised.value.cycle == "f can repeat after 2 moves: 0 -> 1 -> 0"


def test_only_the_error_doubts_that_the_game_ends(capsys, monkeypatch):
    monkeypatch.setattr("nimbers._base.runtime.task.QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    wide = nb.ruleset(lambda n: range(1, 10**9) if n == 0 else [], name="wide")
    with (
        nb.options(max_memory=2**24, progress=True),
        pytest.raises(nb.LimitError, match="the game wide, if it ends at all, needs"),
    ):
        wide(0).value  # noqa: B018
    assert "the game wide: " in capsys.readouterr().err


def test_the_size_of_a_state_counts_what_it_holds_and_not_the_program():
    class Box:
        def __init__(self, content):
            self.content = content

    text = "x" * 10**5
    for state in text, (1, (text,)), frozenset([text]), Box(text), Box([Box(text)]), 1 << 800_000:
        assert 10**5 < nb._core.state_bytes(state) < 1.1 * 10**5
    assert nb._core.state_bytes(Box([nb, Box, lambda: text])) < 1000
