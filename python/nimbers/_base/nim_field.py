"""Nim multiplication of whole numbers, with its inverses and square roots.

The numbers below F = 2**half form a field whenever `half` is a power of 2. A number of twice that
width is high·F + low, and F·F = F + F/2. So each operation comes down to a few of half the width,
and at 16 bits to tables of logarithms. Every `width` here is a power of 2, and 16 or more.
"""

import functools
from array import array
from collections.abc import Sequence

import numpy as np

_ORDER = 2**16 - 1
# The least number whose powers are all the 16-bit numbers but 0.
_GENERATOR = 258
# The logarithm of 0 is so large that any sum with it points to the zeros after the powers.
_LOG_OF_ZERO = 3 * _ORDER


def product(a: int, b: int) -> int:
    return _product(a, b, _width(a | b))


def inverse(a: int) -> int:
    """`a` must not be 0."""
    width = _width(a)
    if width == 16:
        log, power, _ = _tables()
        return power[_ORDER - log[a]]
    half = width // 2
    high, low = divmod(a, 1 << half)
    # Its product with its conjugate, a + high, has half the width.
    norm = product(low, high ^ low) ^ _times_top_bit(product(high, high), half)
    return product(a ^ high, inverse(norm))


def square_root(a: int) -> int:
    width = _width(a)
    if width == 16:
        log, power, _ = _tables()
        return a and power[log[a] * 2**15 % _ORDER]
    half = width // 2
    high, low = divmod(a, 1 << half)
    return square_root(high) << half | square_root(low ^ _times_top_bit(high, half))


def raised(a: int, exponent: int) -> int:
    """`a` must not be 0 if the exponent is negative."""
    if not a:
        return 0 if exponent else 1
    if exponent < 0:
        a, exponent = inverse(a), -exponent
    result = 1
    for bit in f"{exponent % (2 ** _width(a) - 1):b}":
        result = product(result, result)
        if bit == "1":
            result = product(result, a)
    return result


def _width(a: int) -> int:
    return 1 << (a.bit_length() - 1).bit_length() if a > _ORDER else 16


def _product(a: int, b: int, width: int) -> int:
    if width <= 32:
        log, power, top = _tables()
        a1, a0, b1, b0 = a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF
        lows = power[log[a0] + log[b0]]
        sums = power[log[a0 ^ a1] + log[b0 ^ b1]]
        return (sums ^ lows) << 16 | lows ^ power[log[a1] + log[b1] + top]
    if not (a and b):
        return 0
    half = width >> 1
    mask = (1 << half) - 1
    a1, a0, b1, b0 = a >> half, a & mask, b >> half, b & mask
    lows = _product(a0, b0, half)
    sums = _product(a0 ^ a1, b0 ^ b1, half)
    return (sums ^ lows) << half | lows ^ _times_top_bit(_product(a1, b1, half), half)


def _times_top_bit(a: int, width: int) -> int:
    """The product of `a` and 2**(width - 1)."""
    if width <= 32:
        log, power, top = _tables()
        if width == 16:
            return power[log[a] + top]
        high = a >> 16
        return power[log[high ^ a & 0xFFFF] + top] << 16 | power[log[high] + 2 * top]
    if not a:
        return 0
    half = width >> 1
    high, low = a >> half, a & (1 << half) - 1
    twice = _times_top_bit(_times_top_bit(high, half), half)
    return _times_top_bit(high ^ low, half) << half | twice


@functools.cache
def _tables() -> tuple[Sequence[int], Sequence[int], int]:
    """The logarithms, the powers, and the logarithm of 2**15."""
    # Multiplying by the generator is linear, so its products with single bits give all the others.
    step = np.zeros(1, np.int64)
    for bit in range(16):
        step = np.concatenate([step, step ^ _slow_product(1 << bit, _GENERATOR, 16)])
    powers = np.ones(1, np.int64)
    for _ in range(16):
        powers, step = np.concatenate([powers, step[powers]]), step[step]
    logs = np.full(_ORDER + 1, _LOG_OF_ZERO)
    logs[powers[:_ORDER]] = np.arange(_ORDER)
    # Arrays stay in the processor's cache, where lists of integers would not.
    padded = array("H", powers[:_ORDER].tolist()) * 3 + array("H", [0]) * (4 * _ORDER)
    return array("i", logs.tolist()), padded, int(logs[2**15])


def _slow_product(a: int, b: int, width: int) -> int:
    """The same recursion, down to single bits."""
    if a < 2 or b < 2:
        return a * b
    half = width // 2
    (a1, a0), (b1, b0) = divmod(a, 1 << half), divmod(b, 1 << half)
    lows, sums = _slow_product(a0, b0, half), _slow_product(a0 ^ a1, b0 ^ b1, half)
    highs = _slow_product(_slow_product(a1, b1, half), 1 << half - 1, half)
    return (sums ^ lows) << half | lows ^ highs
