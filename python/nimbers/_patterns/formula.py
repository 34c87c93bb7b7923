"""Looks for a short Python expression that fits a box. Whoever uses it must prove it first."""

import itertools
import operator
import string
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimbers._patterns.learner import Box, repeat_of

# A larger formula may be true, but explains nothing.
_MAX_LENGTH, _MAX_SIZE = 72, 14
_SAMPLE, _MAX_TESTS, _MAX_CELLS = 96, 150, 1 << 16
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "^": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "min": np.minimum,
    "max": np.maximum,
}


class _Term(NamedTuple):
    text: str
    # What binds it together: "" for a name, a number or a call.
    sign: str
    size: float
    # Its values on a sample of states.
    values: NDArray[np.int64]

    def inside(self, sign: str) -> str:
        """Brackets stand wherever two operations meet, since few know the order of ^ and +."""
        return self.text if self.sign in ("", sign) else f"({self.text})"


def names_for(length: int) -> list[str]:
    return list(string.ascii_lowercase[:length]) or ["n"]


def fitting(box: Box, length: int, has_values: bool) -> Iterator[str]:
    """Formulas for the values or the lost states of the box, the likeliest first."""
    side = min(len(box), round(_MAX_CELLS ** (1 / box.ndim)))
    box, rng = box[(slice(side),) * box.ndim], np.random.default_rng(0)
    columns = dict(zip(names_for(length), np.nonzero(box >= 0), strict=True))
    labels = box[box >= 0].astype(np.int64)
    groups = [labels >= 0] if has_values else [labels == 1, labels == 0]
    samples = [rng.permutation(np.flatnonzero(group))[:_SAMPLE] for group in groups]
    sample = np.concatenate(samples)
    terms = _terms({name: column[sample] for name, column in columns.items()})

    def everywhere(text: str) -> Any:
        # The text is one of ours.
        found = eval(text, {"min": np.minimum, "max": np.maximum}, dict(columns))
        return np.broadcast_to(found, labels.shape)

    if has_values:
        found = [term.text for term in terms if np.array_equal(term.values, labels[sample])][:20]
        found = [text for text in found if np.array_equal(everywhere(text), labels)]
    elif len(samples[0]) and len(samples[1]):
        found = _conjunctions(_tests(terms, len(samples[0])), everywhere, labels == 1)
    else:
        found = [str(bool(len(samples[0])))]
    if length == 0 and not has_values:
        found += _by_remainders(box == 1)
    return (
        text for text in sorted(found[:3] + found[3:][-1:], key=len) if len(text) <= _MAX_LENGTH
    )


def _terms(columns: dict[str, NDArray[Any]]) -> list[_Term]:
    """Terms by size, with one for each way to behave on the sample."""
    terms: dict[bytes, _Term] = {}

    def add(text: str, sign: str, size: float, values: NDArray[Any]) -> None:
        key = values.tobytes()
        if key not in terms or size < terms[key].size:
            terms[key] = _Term(text, sign, size, values)

    def combine(a: _Term, b: _Term) -> None:
        for sign, operation in _OPERATIONS.items():
            text = f"{a.inside(sign)} {sign} {b.inside('' if sign == '-' else sign)}"
            text, own = (f"{sign}({a.text}, {b.text})", "") if sign.isalpha() else (text, sign)
            add(
                text,
                own,
                a.size + b.size + (1 if sign in "+-^" else 1.25),
                operation(a.values, b.values),
            )

    def by_constants(a: _Term, moduli: Sequence[int]) -> None:
        add(f"abs({a.text})", "", a.size + 1, abs(a.values))
        for number in 2, 3, 4:
            add(f"{a.inside('')} // {number}", "//", a.size + 2.5, a.values // number)
            add(f"{number} * {a.inside('')}", "*", a.size + 1.5, number * a.values)
        for number in moduli:
            add(f"{a.inside('')} % {number}", "%", a.size + 1.2 + number / 100, a.values % number)

    zeros = 0 * next(iter(columns.values()))
    for name, column in columns.items():
        add(name, "", 1, column)
    for number in 1, 2, 3:
        add(str(number), "", 1.1, zeros + number)
    atoms = list(terms.values())
    for count in range(2, min(len(columns), 6) + 1):
        for some, sign in itertools.product(itertools.combinations(columns, count), "^+"):
            values = getattr(np, "bitwise_xor" if sign == "^" else "add").reduce(
                [columns[n] for n in some]
            )
            add(f" {sign} ".join(some), sign, 1.5 + 0.7 * count, values)
    for a in atoms:
        by_constants(a, range(2, 13))
        for b in atoms:
            combine(a, b)
    for a in [term for term in terms.values() if term.size > 1.1]:
        by_constants(a, range(2, 13))
        for b in atoms if a.size <= 3.4 and a.sign != "%" else ():
            combine(b, a)
            combine(a, b)
    return sorted(terms.values(), key=operator.attrgetter("size"))


def _tests(terms: list[_Term], lost: int) -> list[tuple[float, str]]:
    """The smallest tests that the first `lost` states of the sample pass, and some others fail."""
    values = np.array([term.values for term in terms])
    least, most = values[:, :lost].min(axis=1), values[:, :lost].max(axis=1)
    tests: dict[bytes, tuple[float, str]] = {}

    def add(size: float, text: str, passes: NDArray[np.bool_]) -> None:
        if not passes.all():
            tests[passes.tobytes()] = min(tests.get(passes.tobytes(), (99, "")), (size, text))

    alike: dict[bytes, _Term] = {}
    for term, low, high in zip(terms, least.tolist(), most.tolist(), strict=True):
        first = alike.setdefault(term.values[:lost].tobytes(), term)
        if low == high:
            add(term.size + 1, f"{term.text} == {low}", term.values == low)
            continue
        if first is not term:
            # a ^ b ^ c == 0 says more plainly what c == a ^ b does.
            size = first.size + term.size + (2 if "^" in term.text else 0)
            add(size, f"{first.text} == {term.text}", first.values == term.values)
        for sign, bound, passes in (
            ("<=", high, term.values <= high),
            (">=", low, term.values >= low),
        ):
            if abs(bound) <= 4:
                add(term.size + 1.5, f"{term.text} {sign} {bound}", passes)
    # A test that shuts out few states is of use only if it is very short.
    ranked = sorted(tests, key=lambda passes: tests[passes][0] + 6 * sum(passes[lost:]) / lost)
    return [tests[passes] for passes in ranked[:_MAX_TESTS]]


def _conjunctions(
    tests: list[tuple[float, str]], everywhere: Callable[[str], Any], is_lost: NDArray[np.bool_]
) -> list[str]:
    """Up to three tests that every lost state passes, and that shut out all the others."""
    kept = []
    for size, text in tests:
        if (passes := everywhere(text))[is_lost].all():
            kept.append(
                (size, text, int.from_bytes(np.packbits(passes[~is_lost]).tobytes(), "big"))
            )
    found: list[tuple[float, str]] = []
    for count in 1, 2, 3:
        least = min(found, default=(99,))[0]
        useful = [test for test in kept if test[0] + 2 * (count - 1) < least]
        for some in itertools.combinations(useful[: 40 if count == 3 else None], count):
            if some[0][2] & some[-1][2] & some[count // 2][2] == 0:
                text = " and ".join(sorted(text for _, text, _ in some))
                found.append((sum(size for size, _, _ in some), text))
    return [text for size, text in sorted(found)[:3] if size <= _MAX_SIZE]


def _by_remainders(is_lost: NDArray[np.bool_]) -> list[str]:
    if (repeat := repeat_of(is_lost)) is None:
        return []
    start, length = repeat
    remainders = sorted(n % length for n in range(start, start + length) if is_lost[n])
    odd = [n for n in range(start) if is_lost[n] != (n % length in remainders)]

    def among(term: str, numbers: list[int], is_denied: bool = False) -> str:
        signs = ("!=", "not in") if is_denied else ("==", "in")
        return (
            f"{term} {signs[0]} {numbers[0]}"
            if len(numbers) == 1
            else f"{term} {signs[1]} {tuple(numbers)}"
        )

    extra, missing = [n for n in odd if is_lost[n]], [n for n in odd if not is_lost[n]]
    usual = [among(f"n % {length}", remainders)] if remainders and length > 1 else []
    usual += [among("n", missing, True)] if missing else []
    ways = [among("n", extra)] if extra else []
    return [" or ".join(filter(None, [*ways, " and ".join(usual)])) or str(bool(remainders))]
