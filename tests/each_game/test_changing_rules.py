"""Every answer is that of a user's function as it is now."""

import itertools
import random
import textwrap
import time
import types

import joblib
import nbclient
import nbformat
import nimbers as nb
import numpy as np
import pytest
from helpers import run_python
from nimbers._base.functions.pace import Pace

# Each case defines `most()`, which gives 2, and then makes it give 3.
CASES = {
    "global": ("K = 2\ndef most(): return K", "K = 3"),
    "helper": ("def most(): return 2", "def most(): return 3"),
    "code of a helper": ("def most(): return 2", "most.__code__ = (lambda: 3).__code__"),
    "default": ("def most(k=[2]): return k[0]", "most.__defaults__[0][0] = 3"),
    "closure": (
        "def make(k=2):\n def set(new):\n  nonlocal k; k = new\n return lambda: k, set\n"
        "most, change = make()",
        "change(3)",
    ),
    "shadowed built-in": ("def most(): return len('ab')", "def len(text): return 3"),
    "list": ("L = [2]\ndef most(): return L[0]", "L[0] = 3"),
    "equal list": ("L = [2]\ndef most(): return L[0]", "L = [2]; rules.table(2); L[0] = 3"),
    "set": ("S = {1, 2}\ndef most(): return max(S)", "S.remove(1); S.add(3)"),
    "key": ("D = {'ab': 0}\ndef most(): return len(*D)", "D['abc'] = D.pop('ab')"),
    "nest": ("D = {'a': ([2],)}\ndef most(): return D['a'][0][0]", "D['a'][0][0] = 3"),
    "long list": ("L = [2] * 10**5\ndef most(): return L[777]", "L[777] = 3"),
    "long nest": ("L = [[2] for _ in range(999)]\ndef most(): return L[77][0]", "L[77][0] = 3"),
    "array": ("import numpy\nA = numpy.full(9, 2)\ndef most(): return int(A[4])", "A[4] = 3"),
    "frame": (
        "import pandas\nF = pandas.DataFrame({'k': [2]})\ndef most(): return int(F.k[0])",
        "F.loc[0, 'k'] = 3",
    ),
    "graph": (
        "import networkx\nG = networkx.path_graph(3)\ndef most(): return G.number_of_edges()",
        "G.add_edge(0, 2)",
    ),
    "module": (
        "import types\nsettings = types.ModuleType('settings'); settings.K = 2\n"
        "def most(): return settings.K",
        "settings.K = 3",
    ),
    "module imported inside": (
        "import sys, types\nsys.modules['tuning'] = types.ModuleType('tuning')\n"
        "sys.modules['tuning'].K = 2\ndef most():\n import tuning\n return tuning.K",
        "sys.modules['tuning'].K = 3",
    ),
    "class": ("class A: K = 2\nclass B(A): pass\ndef most(): return B.K", "A.K = 3"),
    "hidden by an object": ("class A: K = 2\na = A()\ndef most(): return a.K", "a.K = 3"),
    "slot": ("class A: __slots__ = 'k',\na = A(); a.k = 2\ndef most(): return a.k", "a.k = 3"),
    "property": (
        "class A:\n k = property(lambda self: K)\nK = 2; a = A()\ndef most(): return a.k",
        "K = 3",
    ),
    "method": (
        "import dataclasses\n@dataclasses.dataclass\nclass A:\n k: int\n"
        " def get(self): return self.k\na = A(2); most = a.get",
        "a.k = 3",
    ),
    "helper in an object": (
        "import types\nbox = types.SimpleNamespace(f=lambda: 2)\ndef most(): return box.f()",
        "box.f = lambda: 3",
    ),
    "computed name": (
        "class A: pass\na = A(); a.k1 = 2\ndef most(i=1): return getattr(a, f'k{i}')",
        "a.k1 = 3",
    ),
    "attribute of a function": ("def most(): return most.k\nmost.k = 2", "most.k = 3"),
    "partial": ("import functools\nL = [2]\nmost = functools.partial(max, L)", "L[0] = 3"),
    "another ruleset": (
        "K = 2\nother = nb.ruleset(range, legal=lambda n: n < K or n == 9)\n"
        "def most(): return other(9).value",
        "K = 3",
    ),
    "environment": (
        "import os\nos.environ['MOST'] = '2'\ndef most(): return int(os.getenv('MOST'))",
        "os.environ['MOST'] = '3'",
    ),
    "file": (
        "path.write_text('2')\ndef most():\n with open(path) as file: return int(file.read())",
        "path.write_text('3')",
    ),
}
TAKE = "rules = nb.ruleset(lambda n: range(max(0, n - most()), n), draws=draws)"
TURN = "rules = nb.Coins(lambda n: [[m] if m else [] for m in range(max(0, n - most()), n)])"


def session(*cells, **names):
    names |= {"__name__": "__main__", "nb": nb, "draws": names.get("draws", False)}
    for cell in cells:
        exec(cell, names)
    return names


@pytest.fixture(autouse=True)
def _keep_the_environment(monkeypatch):
    monkeypatch.setenv("MOST", "")


@pytest.mark.parametrize("game", [TAKE, TURN])
@pytest.mark.parametrize("case", CASES)
def test_a_change_is_seen_wherever_it_is(case, game, tmp_path):
    before, change = CASES[case]
    names = session(before, game, path=tmp_path / "most")
    rules = names["rules"]
    assert rules.table(6).tolist() == [n % 3 for n in range(7)]
    first_hash = joblib.hash(rules)
    exec(change, names)
    assert rules.table(12).tolist() == [n % 4 for n in range(13)]
    assert joblib.hash(rules) != first_hash
    assert (joblib.hash(rules) == joblib.hash(rules)) == (case not in ("file", "environment"))


QUESTIONS = [
    lambda position: position.value,
    lambda position: position.outcome,
    lambda position: position.remoteness,
    lambda position: position.genus,
    lambda position: str(position.best_move()),
    lambda position: list(map(str, position.winning_moves())),
    lambda position: str(position.explain()),
    lambda position: str(position.tree()),
]


@pytest.mark.parametrize(
    ("game", "draws"), [(TAKE, False), (TAKE, True), (TURN, False), (TURN + "; rules *= rules", 0)]
)
def test_earlier_positions_follow_the_change(game, draws):
    def positions(rules):
        heaps = [(2, 4), (4, 1)] if "*" in game else [6, 4]
        normal = [rules(heaps[0]), rules(*heaps), rules(heaps[1]) + nb.NIM(1)]
        return normal, [position.misere() for position in normal]

    def answers(normal, misere):
        return [ask(p) for p in normal for ask in QUESTIONS] + [
            ask(p) for p in misere for ask in QUESTIONS[1:]
        ]

    names = session("K = 2\ndef most(): return K", game, draws=draws)
    earlier = positions(names["rules"])
    old = answers(*earlier)
    names["K"] = 3
    fresh = session("def most(): return 3", game, draws=draws)["rules"]
    assert answers(*earlier) == answers(*positions(fresh)) != old


@pytest.mark.parametrize("seed", range(12))
def test_a_counter_a_memo_and_a_list_of_results_are_no_change(seed, monkeypatch):
    # The clock decides when a memo is compared, so it must not matter how fast the machine is.
    rng = random.Random(seed)
    ticks = itertools.accumulate(rng.random() ** (1 + seed) for _ in itertools.count())
    monkeypatch.setattr(time, "perf_counter", ticks.__next__)
    names = session("""if True:
        calls, memo = 0, {}
        class Experiment:
            def __init__(self):
                self.results = []
            def moves(self, n):
                global calls
                calls += 1
                return memo.setdefault(n, range(max(0, n - 2), n))
        experiment = Experiment()
        first, second = nb.ruleset(experiment.moves), nb.ruleset(experiment.moves)
        first(0).value, second(0).value
        for n in range(300):
            experiment.results.append(first(n).value + second(n).value)
        list(first(9).moves()), first.table(299)
    """)
    assert names["experiment"].results == [2 * (n % 3) for n in range(300)]
    assert 601 <= names["calls"] <= 602


@pytest.fixture
def clock(monkeypatch):
    """It calls for no comparison, as after one that the machine held up, until it `is_due`."""
    clock = types.SimpleNamespace(is_due=False)
    monkeypatch.setattr(Pace, "is_due", lambda pace: pace._is_likely or clock.is_due)
    return clock


@pytest.mark.parametrize("draws", [False, True])
def test_a_counter_is_no_change_whatever_the_clock_says(clock, draws):
    calls = np.zeros(50, int)

    @nb.ruleset(draws=draws)
    def rules(n):
        calls[n] += 1
        return range(n)

    assert rules(20).value == 20
    assert rules(49).value == 49
    assert calls.tolist() == [1] * 50


@pytest.mark.parametrize("writer", ["rules", "other"])
def test_a_first_write_to_a_memo_hides_no_change(clock, writer):
    most, memo = np.array([2]), {}

    def moves(n):
        if n == 30:
            memo[n] = True
        return range(max(0, n - most[0]), n)

    games = {"rules": nb.ruleset(moves), "other": nb.ruleset(moves)}
    six, late = games["rules"](6), games[writer](30)
    assert [rules(n).value for rules in games.values() for n in range(9)] == [0, 1, 2] * 6
    if writer == "rules":
        most[0] = 3
    _ = late.value
    most[0], clock.is_due = 3, True
    assert six.value == 2


def test_a_long_list_is_compared_when_a_loop_starts_again():
    steps = [1] * 10**6
    rules = nb.ruleset(lambda n: range(max(0, n - steps[-1]), n))
    earlier = rules(1999)
    for most in (2, 3, 4):
        steps[-1] = most
        assert [rules(n).value for n in range(2000)] == [n % (most + 1) for n in range(2000)]
    steps.append(6)
    assert earlier.value == 1999 % 7


def test_a_change_between_two_moves_of_a_list_is_not_taken_for_scratch():
    most = [2]
    rules = nb.ruleset(lambda n: range(max(0, n - most[0]), n))
    assert rules(6).value == 0
    for _ in rules(6).moves():
        most[0] = 3
    assert rules(6).value == 2


def test_rerunning_the_cell_of_a_helper():
    sources = [
        "import nimbers as nb\ndef most(): return 2",
        "@nb.ruleset\ndef take(n): return range(max(0, n - most()), n)\nsix = take(6)",
        "six.value",
        "def most(): return 3",
        "six.value",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(notebook, timeout=120).execute()
    assert [notebook.cells[i].outputs[0].data["text/plain"] for i in (2, 4)] == ["0", "2"]


def test_each_hash_is_the_same_in_another_process():
    cases = [case for name, (case, _) in CASES.items() if name not in ("file", "environment")]
    script = textwrap.dedent(f"""
        import joblib, nimbers as nb
        for case in {cases!r}:
            names = {{"__name__": "__main__", "nb": nb, "draws": False}}
            exec(case + "\\n" + {TAKE!r}, names)
            print(joblib.hash(names["rules"]))
    """)
    assert run_python(script) == run_python(script)
