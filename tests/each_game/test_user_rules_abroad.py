"""A ruleset from a notebook or a script, sent to other processes."""

import pickle
import subprocess
import sys
import textwrap

import nbclient
import nbformat
import pytest
from helpers import run_python

DEFINITIONS = """
import functools
import nimbers as nb
most = 3

@nb.ruleset
def take(n):
    "Take up to `most`."
    return range(max(0, n - most), n)

@nb.ruleset(name="twice")
@functools.cache
def both(n, base=take):
    return [move.result.heaps[0] for move in base(n).moves()] if both.__doc__ is None else []

def value(rules, n):
    return rules(n).value
"""


def test_joblib_and_dask_from_a_real_kernel():
    joblib = """
        from joblib import Parallel, delayed
        jobs = [delayed(value)(rules, n) for rules in (take, both) for n in range(6)]
        assert Parallel(2)(jobs) == [0, 1, 2, 3, 0, 1] * 2
        (move,) = Parallel(2)([delayed(lambda: both(6).best_move())()])
        assert both(6).play(move) == both(4)
        import math
        def root(n): return math.isqrt(n)
        roots = nb.ruleset(lambda n: range(n - root(n), n), compile=True)
        assert Parallel(2)([delayed(value)(roots, 900)]) == [roots(900).value]
    """
    dask = """
        from dask.distributed import Client, LocalCluster
        where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(n_workers=1, **where) as cluster, Client(cluster) as client:
            assert client.submit(take.table, 5).result().tolist() == [0, 1, 2, 3, 0, 1]
            assert client.gather(client.map(take, [4, 5])) == [take(4), take(5)]
            move = client.submit(both(6).best_move).result()
            assert (repr(move.result), both(6).play(move)) == ("twice(4)", both(4))
        print("done")
    """
    cells = [nbformat.v4.new_code_cell(textwrap.dedent(c)) for c in (DEFINITIONS, joblib, dask)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    assert "done\n" in [output.get("text") for output in notebook.cells[-1].outputs]


def test_plain_pickle_still_goes_by_name_and_a_copy_sees_the_globals_of_its_time():
    checks = """
import cloudpickle, pickle
print(pickle.loads(pickle.dumps(take)) is take, pickle.loads(pickle.dumps(both)) is both)
most = 1
copy = cloudpickle.loads(cloudpickle.dumps(take))
most = 2
print(copy == take, copy.__doc__, copy.table(3), take.table(3))
"""
    expected = "True True\nTrue Take up to `most`. [0 1 0 1] [0 1 2 0]\n"
    assert run_python(DEFINITIONS + checks) == expected


RULES = """
import functools
import nimbers as nb
MOST = 3

def lowest(n):
    return max(0, n - MOST)

@nb.ruleset
def take(n):
    return [m for m in range(lowest(n), n) if take.__name__ not in {"a", "b", "c"}]

@nb.Coins
@functools.cache
def turn(n):
    return [[m] for m in range(lowest(n) + 1, n)]

def up_to(most):
    return lambda n: range(max(0, n - most), n)

def by(n, step):
    return [n - step] if n >= step else []

GAMES = [
    take,
    turn,
    turn * turn,
    take(5) + turn(2),
    nb.ruleset(up_to(MOST)),
    nb.ruleset(functools.partial(by, step=MOST)),
    nb.ruleset({"a": ["b"], "b": [MOST]}),
    nb.Coins(lambda n: [[]] if n > MOST else []),
]
"""


def test_a_module_that_is_registered_with_cloudpickle_is_sent_whole(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "rules.py").write_text(RULES)
    (tmp_path / "course" / "__init__.py").touch()
    by_name, whole = run_python(f"""
        import cloudpickle, sys
        sys.path.append({str(tmp_path)!r})
        import course.rules
        print(cloudpickle.dumps(course.rules.GAMES[:2]).hex())
        cloudpickle.register_pickle_by_value(course)
        print(cloudpickle.dumps(course.rules.GAMES[:2]).hex())
    """).split()
    with pytest.raises(ModuleNotFoundError, match="course"):
        pickle.loads(bytes.fromhex(by_name))
    take, turn = pickle.loads(bytes.fromhex(whole))
    assert take.table(5).tolist() == [0, 1, 2, 3, 0, 1]
    assert turn.table(5).tolist() == [0, 0, 1, 2, 0, 1]


def test_the_guides_advice_brings_a_module_to_the_workers_of_dask(tmp_path):
    (module := tmp_path / "rules.py").write_text(RULES)
    printed = run_python(f"""
        import sys
        from dask.distributed import Client
        with Client(n_workers=1, dashboard_address=None, host="127.0.0.1") as client:
            sys.path.append({str(tmp_path)!r})
            import rules
            client.upload_file({str(module)!r})
            print(client.submit(lambda game: game.table(5).tolist(), rules.take).result())
    """)
    assert printed.strip() == "[0, 1, 2, 3, 0, 1]"


def joblib_hashes(source):
    return run_python(f"{source}\nimport joblib\nprint(*map(joblib.hash, GAMES))").split()


def test_joblib_hashes_a_ruleset_by_its_code_and_what_that_reads():
    first = joblib_hashes(RULES)
    assert len(set(first)) == len(first) == 8
    assert joblib_hashes(f"# Moved down a line.\n{RULES}\ntake.table(9), turn.table(9)") == first
    assert not set(joblib_hashes(RULES.replace("MOST = 3", "MOST = 4"))) & set(first)
    for old, new, changed in [
        ("n - MOST", "n - 1 - MOST", [0, 1, 2, 3]),
        ("lowest(n), n", "lowest(n), n, 2", [0, 3]),
        ("[[m] for", "[[] for", [1, 2, 3]),
        ("[MOST]}", "[MOST]}, draws=True", [6]),
    ]:
        hashes = joblib_hashes(RULES.replace(old, new))
        assert [i for i in range(8) if hashes[i] != first[i]] == changed


def test_joblib_memory_hits_in_a_later_process(tmp_path):
    (script := tmp_path / "script.py").write_text(f"""{RULES}
import joblib

@joblib.Memory({str(tmp_path)!r}, verbose=0).cache
def value(rules):
    print("computed")
    return rules(7).value

print(value(take), value(GAMES[4]))
""")
    outputs = [subprocess.check_output([sys.executable, script], text=True) for _ in range(2)]
    assert outputs == ["computed\ncomputed\n3 3\n", "3 3\n"]
