"""`udin_ucok` and `sg_table`."""

import nimbers as nb
import numpy as np
import pytest

# OEIS A002187
KNOWN = "01120311033224052233011302110452740112031103322445523"


def test_every_table_agrees_with_the_reference():
    expected = nb.reference.sg_table(400)
    for limit in range(401):
        assert nb.sg_table(limit) == expected[: limit + 1]
    for n in range(150):
        assert nb.udin_ucok(n) == nb.reference.udin_ucok(n)


@pytest.mark.parametrize("solver", [nb, nb.reference])
def test_known_values(solver):
    assert solver.sg_table(52) == list(map(int, KNOWN))


@pytest.mark.parametrize("start", [0, 10**18, 10**100, 10**5000], ids=range(4))
def test_ucok_wins_on_the_known_residues(start):
    for n in range(start, start + 200):
        lost = n % 34 in (4, 8, 20, 24, 28) or n in (0, 14, 34)
        assert nb.udin_ucok(n) == ("UCOK" if lost else "UDIN")


@pytest.mark.parametrize("limit", [65_535, 65_536, 65_604, 200_000])
def test_a_long_table_is_a_fresh_list_of_ints(limit):
    table = nb.sg_table(limit)
    assert len(table) == limit + 1
    assert table[52:-34] == table[86:]
    assert {type(value) for value in table} == {int}
    table[:] = [-1] * 100
    assert nb.sg_table(99) == nb.reference.sg_table(99)


def test_anything_with_an_index_is_an_integer():
    assert nb.udin_ucok(np.uint8(14)) == "UCOK"
    assert len(nb.sg_table(np.uint8(255))) == 256


@pytest.mark.parametrize("function", [nb.udin_ucok, nb.sg_table])
@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        (-1, ValueError, "0 or more, not -1"),
        pytest.param(-(10**5000), ValueError, r"about -10\*\*5000", id="huge"),
        (1e6, TypeError, r"write 10\*\*6"),
        (3.0, TypeError, "write 3"),
        (2.5, TypeError, "not 2.5"),
        (float("nan"), TypeError, "not nan"),
        ("14", TypeError, r"'14'.*int\(\)"),
        (None, TypeError, "not None"),
    ],
)
def test_bad_numbers(function, bad, error, message):
    with pytest.raises(error, match=message):
        function(bad)
