"""`mex`, and nimbers as a field."""

import pickle

import nimbers as nb
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nimbers import Nimber

nimbers = st.sampled_from([2, 8, 16, 17, 32, 33, 64, 65, 128, 300]).flatmap(
    lambda bits: st.binary(min_size=38, max_size=38).map(
        lambda data: Nimber(int.from_bytes(data, "big") % 2**bits)
    )
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(nimbers, nimbers, nimbers)
def test_the_field_laws(a, b, c):
    assert a * b == b * a
    assert (a * b) * c == a * (b * c)
    assert a * (b + c) == a * b + a * c
    assert (a * 1, a * 0, a - a, -a) == (a, 0, 0, a)
    assert a.sqrt() ** 2 == a
    assert a**3 == a * a * a
    if b:
        assert a / b * b == a
        assert b**-2 * b * b == 1


def test_the_product_is_its_mex_definition():
    table = np.zeros((40, 40), int)
    for a, b in np.ndindex(table.shape):
        table[a, b] = nb.mex((table[:a, b, None] ^ table[a, :b] ^ table[:a, :b]).flat)
        assert Nimber(a) * b == table[a, b]


@pytest.mark.parametrize("bits", [2**k for k in range(13)])
def test_fermat_powers(bits):
    """Conway's two rules, which with the field laws fix every product."""
    power = 2**bits
    assert Nimber(power) * power == 3 * power // 2
    assert Nimber(power) * (power - 1) == power * (power - 1)


def test_known_values():
    """Ferguson, Game Theory I, chapter 5."""
    found = [Nimber(8) * 8, 16 * Nimber(16), Nimber(24) * 17, 1 / Nimber(7), Nimber(6) / 5]
    assert list(map(int, found)) == [13, 24, 128, 11, 9]


def test_a_nimber_among_other_things():
    five = Nimber(5)
    assert (str(five), repr(five), f"{five:>3}") == ("*5", "Nimber(5)", " *5")
    assert {five, 5, pickle.loads(pickle.dumps(five))} == {Nimber(np.int8(5))}
    for result in (np.int64(3) + five, five - np.uint8(3), np.int32(6) * Nimber(1), sum([five, 3])):
        assert repr(result) == "Nimber(6)"
    assert (Nimber(0) ** 0, Nimber(0) ** 3, Nimber(2) ** (3 * 10**50)) == (1, 0, 1)
    assert nb.mex([Nimber(0), np.int32(1), 3]) == 2


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("Nimber(1) / 0", ZeroDivisionError),
        ("0 / Nimber(0)", ZeroDivisionError),
        ("Nimber(0) ** -1", ZeroDivisionError),
        ("Nimber(-1)", ValueError),
        ("Nimber(1) * -1", ValueError),
        ("Nimber(1) * 2.0", TypeError),
        ("Nimber(2) ** Nimber(2)", TypeError),
        ("mex([0.5])", TypeError),
        ("mex([-1])", ValueError),
        ("mex(3)", TypeError),
    ],
)
def test_bad_input(source, error):
    with pytest.raises(error):
        eval(source, vars(nb).copy())
