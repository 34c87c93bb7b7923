"""A table of the core that takes up known values goes on as if it had computed them."""

import numpy as np
import pytest
from nimbers import _core
from nimbers._base.runtime.task import Task

FINITE = [
    _core.Rules.code(bytes([0, 6]), b""),
    _core.Rules.code(bytes([0, 0, 0, 7]), b""),
    _core.Rules.code(bytes([0, 1, 0, 4]), b""),
    _core.Rules.grundy(),
    _core.Rules.subtraction([*range(3, 90), 40_000]),
    _core.Rules.subtraction([n * n for n in range(1, 200)]),
]
CODES = [([0, 15, 6], []), ([8, 0, 0, 9], []), ([0, 1], [7]), ([4, 2], [0, 12, 1]), ([0], [3, 0])]


def check(new_table, extend, count):
    task = Task("a table")
    extend(whole := new_table(), count, task)
    expected = whole.values(count, task)
    for known in 2, 70, count // 3, count - 1:
        table = new_table()
        # Computing and taking up take turns.
        for end in known // 2, known, (known + count) // 2:
            extend(table, end // 2, task)
            table.take_up(expected[len(table) : end].view(np.uint32), task)
            extend(table, end - 1, task)
        extend(table, count, task)
        assert np.array_equal(table.between(0, count), expected)


@pytest.mark.parametrize("rules", FINITE)
def test_finite_rules(rules):
    check(lambda: _core.Table(rules), lambda table, end, task: table.extend(end, end, task), 30_000)


@pytest.mark.parametrize(("prefix", "cycle"), CODES)
def test_codes(prefix, cycle):
    rules = _core.Rules.code(bytes(prefix), bytes(cycle))
    check(lambda: _core.CodeTable(rules), _core.CodeTable.extend, 400)
