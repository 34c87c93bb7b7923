"""Games whose patterns are known, written as their users would write them."""

import itertools

import nimbers as nb


def nim(heaps):
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def staircase(coins):
    for i, count in enumerate(coins):
        for moved in range(1, count + 1):
            after = [0, *coins]
            after[i] += moved
            after[i + 1] -= moved
            yield tuple(after[1:])


def half(n):
    return range((n + 1) // 2, n)


def delete_nim(heaps):
    a, b = heaps
    return [(left, heap - 1 - left) for heap in (a, b) for left in range(heap)]


def yama(heaps):
    a, b = heaps
    yield from ((a - k, b + 1) for k in range(2, a + 1))
    yield from ((a + 1, b - k) for k in range(2, b + 1))


def circular(k):
    def moves(heaps):
        for start in range(len(heaps)):
            window = [(start + step) % len(heaps) for step in range(k)]
            for takes in itertools.product(*(range(heaps[i] + 1) for i in window)):
                if any(takes):
                    after = list(heaps)
                    for i, take in zip(window, takes, strict=True):
                        after[i] -= take
                    yield tuple(after)

    return moves


def turns_and_mirrors(heaps):
    return [way[i:] + way[:i] for way in (heaps, heaps[::-1]) for i in range(len(heaps))]


# Dufour and Heubach, "Circular Nim games", and with Vo, "Circular Nim games CN(7, 4)".
def lost_5_2(heaps):
    ways = turns_and_mirrors(heaps)
    return any(b == e and a + b == c + d and a == max(heaps) for a, b, c, d, e in ways)


def lost_5_3(heaps):
    return any(a == 0 and b == e == c + d for a, b, c, d, e in turns_and_mirrors(heaps))


def lost_6_3(heaps):
    a, b, c, d, e, f = heaps
    return a + b == d + e and b + c == e + f


def lost_7_4(heaps):
    return any(
        a == min(heaps)
        and (
            (a == b == 0 and c == g > 0 and d + e + f == c)
            or a == b == c == d == e == f == g
            or (a == b > 0 and c == g and d == f and a + c == d + e and a < e)
            or (a == f and b + c == d + e == g + a and a < min(b, e) and a < max(c, d))
        )
        for a, b, c, d, e, f, g in turns_and_mirrors(heaps)
    )


def wythoff(heaps):
    a, b = heaps
    yield from ((less, b) for less in range(a))
    yield from ((a, less) for less in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


def two_wythoff(heaps):
    a, b = heaps
    yield from wythoff(heaps)
    yield from ((a - k, b - k - 1) for k in range(1, min(a, b - 1) + 1))
    yield from ((a - k - 1, b - k) for k in range(1, min(a - 1, b) + 1))


def fibonacci_nim(state):
    n, most = state
    return [(n - take, 2 * take) for take in range(1, min(n, most) + 1)]


def two_or_third(n):
    return ([n - 2] if n >= 2 else []) + ([n // 3] if n > 0 and n % 3 == 0 else [])


def slow_nim(heaps):
    for i, j in itertools.combinations(range(len(heaps)), 2):
        if heaps[i] and heaps[j]:
            yield tuple(heap - (at in (i, j)) for at, heap in enumerate(heaps))


def lasker(n):
    yield from range(n)
    yield from (nb.Split(a, n - a) for a in range(1, n))


def lasker_value(n):
    return n + 1 if n % 4 == 3 else n - 1 if n % 4 == 0 and n > 0 else n


def euclid(heaps):
    a, b = sorted(heaps)
    return ((a, b - k * a) for k in range(b // a, 0, -1)) if a else []
