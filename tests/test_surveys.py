"""Many games at once, in other processes."""

import sys

import pytest
from helpers import run_python

SURVEY = """
    from operator import methodcaller
    games = [nb.Octal(f"0.{number:03o}") for number in range(512)]
    search = methodcaller("period", 2000)
    expected = [search(nb.Octal(game.code)) for game in games]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_pool_after_the_parent_has_used_threads():
    output = run_python(f"""{SURVEY}
    import multiprocessing, threading
    from concurrent.futures import ProcessPoolExecutor
    nb.set_options(threads=3)
    nb.OFFICERS.table(100_000)

    # One thread is still at work on a ruleset that the children use.
    held, finish = threading.Event(), threading.Event()
    def hold():
        with nb.OFFICERS._rules.store.use():
            held.set()
            finish.wait()
    threading.Thread(target=hold).start()
    held.wait()

    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        print(list(pool.map(search, games)) == expected)
        print(pool.submit(nb.OFFICERS.table, 65535).result()[-1])
    finish.set()
    """)
    assert output == "True\n129\n"


def test_a_dask_cluster():
    output = run_python(f"""{SURVEY}
    from dask.distributed import Client, LocalCluster
    with LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        with Client(cluster) as client:
            print(client.gather(client.map(search, games)) == expected)
            print(client.submit(search, nb.KAYLES).result().length)
    """)
    assert output == "True\n12\n"
