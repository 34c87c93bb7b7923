"""A ruleset from a notebook or a script, sent to other processes."""

import textwrap

import nbclient
import nbformat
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
