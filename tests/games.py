"""Random positions, each with a plain model of its moves that shares nothing with the package.

A model is a tuple of parts. A part is `(kind, rule, state)`.
"""

import itertools

import nimbers as nb
import toy
from nimbers._games.heaps.counters import CounterRules, CountersPart


@nb.ruleset
def lasker(n):
    """Take any amount, or split a heap in two."""
    yield from range(n)
    for a in range(1, n // 2 + 1):
        yield nb.Split(a, n - a)


@nb.ruleset
def wythoff(heaps):
    a, b = heaps
    yield from ((less, b) for less in range(a))
    yield from ((a, less) for less in range(b))
    yield from ((a - taken, b - taken) for taken in range(1, min(a, b) + 1))


@nb.ruleset(draws=True)
def lasker_with_draws(n):
    return lasker.__wrapped__(n)


@nb.Coins
def twins(n):
    return ([other] for other in range(1, n))


@nb.Coins
def ruler(n):
    return (range(first, n) for first in range(1, n + 1))


@nb.Coins
def mock_turtles(n):
    for count in range(3):
        yield from itertools.combinations(range(1, n), count)


@nb.Coins
def turnips(n):
    return ([n - gap, n - 2 * gap] for gap in range(1, (n + 1) // 2))


COIN_RULES = [twins, ruler, mock_turtles, turnips]


class HalvingRules(CounterRules):
    """Rules that supply only what they must: take one, or split an even heap in half."""

    def options(self, heap):
        if heap:
            yield (heap - 1,) if heap > 1 else ()
        if heap and heap % 2 == 0:
            yield heap // 2, heap // 2

    def __repr__(self):
        return "HALVING"


class Halving(nb.Ruleset):
    def __reduce__(self):
        return "HALVING"


HALVING = Halving(HalvingRules(), CountersPart)


def digit(code, taken):
    once, _, cycle = code.replace(".", "").rstrip("]").partition("[")
    return int((once + (cycle or "0") * (taken + 1))[taken], 16)


ALL_BUT = {nb.Subtraction(all_but=barred): barred for barred in [(1,), (2, 3, 7), (1, 2, 4), ()]}


def heap_options(rules, heap):
    if rules in (lasker, lasker_with_draws, wythoff):
        return {getattr(option, "parts", (option,)) for option in rules.__wrapped__(heap)}
    options = set()
    most = 3 if isinstance(rules, nb.Hexadecimal) else 2
    for sizes in itertools.combinations_with_replacement(range(heap + 1), most):
        taken, left = heap - sum(sizes), tuple(filter(None, sizes))
        a, b = sizes[-2:]
        if rules is nb.NIM:
            legal = taken > 0 and not a
        elif rules is nb.GRUNDYS_GAME:
            legal = taken == 0 and 0 < a < b
        elif rules is HALVING:
            legal = (taken == 1 and not a) or (taken == 0 and 0 < a == b)
        elif rules in ALL_BUT:
            legal = taken > 0 and taken not in ALL_BUT[rules] and not a
        elif isinstance(rules, nb.Subtraction):
            legal = taken in rules.amounts and not a
        else:
            legal = taken >= 0 and digit(rules.code, taken) >> len(left) & 1
        if legal:
            options.add(left)
    return options


class StonesKind:
    """How one kind of part is drawn at random, moves, and is built in the package."""

    def random(self, rng, size):
        return None, frozenset(cell for cell in range(1, size + 1) if rng.random() < 0.85)

    def moves(self, rule, state):
        """Pairs of the cells picked and the state left."""
        for stone in state:
            yield (stone,), state - {stone - 1, stone, stone + 1}

    def build(self, rule, state):
        return nb.Stones(12, gone=set(range(1, 13)) - state)


class RowKind:
    def random(self, rng, size):
        digits = "".join(rng.choices("01234567", k=4))
        repeating = nb.Octal(f"0.{digits[:2]}[{digits[2 : rng.randint(3, 4)]}]")
        rules = rng.choice([random_octal(rng, "0"), repeating, nb.Octal("0.3[1]")])
        return rules, StonesKind().random(rng, size)[1]

    def moves(self, rule, state):
        for first, last in itertools.combinations_with_replacement(sorted(state), 2):
            cells = tuple(range(first, last + 1))
            pieces = (first - 1 in state) + (last + 1 in state)
            if state.issuperset(cells) and digit(rule.code, len(cells)) >> pieces & 1:
                yield cells, state - set(cells)

    def build(self, rule, state):
        return rule.row(12, gone=set(range(1, 13)) - state)


class WordKind:
    def random(self, rng, size):
        return None, "".join(rng.choices("abcde", k=rng.randint(1, size)))

    def moves(self, rule, state):
        if list(state) != sorted(set(state)):
            for index in range(len(state)):
                yield (index + 1,), state[:index] + state[index + 1 :]

    def build(self, rule, state):
        return nb.Word(state)


class HeapsKind:
    def __init__(self, random_rules):
        self.random_rules = random_rules

    def random(self, rng, size):
        rules = self.random_rules(rng)
        if rules is wythoff:
            return rules, ((rng.randrange(size // 2 + 1), rng.randrange(size // 2 + 1)),)
        largest = size // 2 + 1 if rules in (lasker, lasker_with_draws) else size
        return rules, (rng.randint(1, largest), *[rng.randint(1, 3)] * rng.randrange(2))

    def moves(self, rule, state):
        for index, heap in enumerate(state):
            for left in heap_options(rule, heap):
                yield (), state[:index] + left + state[index + 1 :]

    def build(self, rule, state):
        return rule(*state)


class VectorsKind:
    """The rule is the vectors and the directions, and the state has one or two tuples of heaps."""

    def random(self, rng, size):
        length = rng.choice([1, 2, 2, 2, 3])
        vectors = [v for v in itertools.product(range(3), repeat=length) if any(v)]
        drawn, cut = tuple(rng.choices(vectors, k=3)), rng.randint(0, 3)
        first = tuple(rng.randint(0, size // length + 1) for _ in range(length))
        return (drawn[:cut], drawn[cut:]), (first, *[(1,) * length] * rng.randrange(2))

    def moves(self, rule, state):
        for index, heaps in enumerate(state):
            multiples = (tuple(k * x for x in v) for v in rule[1] for k in range(1, max(heaps) + 1))
            for taken in {*rule[0], *multiples}:
                left = tuple(heap - x for heap, x in zip(heaps, taken, strict=True))
                if min(left) >= 0:
                    yield (), (*state[:index], left, *state[index + 1 :])

    def build(self, rule, state):
        return nb.Subtraction(rule[0], multiples_of=rule[1])(*state)


def turned_with(coins, head):
    return [sorted([*lower, head]) for lower in coins.__wrapped__(head)]


class CoinsKind:
    def random(self, rng, size):
        heads = frozenset(place for place in range(1, size + 1) if rng.random() < 0.4)
        return rng.choice(COIN_RULES), heads

    def moves(self, rule, state):
        for head in state:
            for cells in turned_with(rule, head):
                yield tuple(cells), state ^ set(cells)

    def build(self, rule, state):
        return rule(*state)


class CoinGridKind:
    def random(self, rng, size):
        cells = list(itertools.product(range(1, 4), range(1, size // 3 + 2)))
        return tuple(rng.choices(COIN_RULES, k=2)), frozenset(rng.sample(cells, 2))

    def moves(self, rule, state):
        for head in state:
            for sides in itertools.product(*map(turned_with, rule, head)):
                cells = tuple(itertools.product(*sides))
                yield cells, state ^ set(cells)

    def build(self, rule, state):
        return (rule[0] * rule[1])(*state)


class HackenbushKind:
    """The rule is the list of edges, and the state has the numbers of those that stand."""

    def random(self, rng, size):
        edges, vertices = [], 1
        for _ in range(rng.randint(1, size)):
            edges.append((rng.randrange(vertices), min(rng.randrange(2 * vertices), vertices)))
            vertices += edges[-1][1] == vertices
        rng.shuffle(edges)
        return tuple(edges), frozenset(range(1, len(edges) + 1))

    def moves(self, rule, state):
        for cut in state:
            reached, left = {0}, set()
            while more := {n for n in state - left - {cut} if reached & set(rule[n - 1])}:
                left |= more
                reached.update(*(rule[n - 1] for n in more))
            yield (cut,), frozenset(left)

    def build(self, rule, state):
        return nb.Hackenbush(rule, gone=set(range(1, len(rule) + 1)) - state)


class NodeKaylesKind:
    """The rule is the list of edges, and the state has the vertices that are left."""

    def random(self, rng, size):
        edges = tuple(tuple(rng.sample(range(size), 2)) for _ in range(size))
        return edges, frozenset(vertex for edge in edges for vertex in edge)

    def moves(self, rule, state):
        for vertex in state:
            yield (vertex,), state.difference(*(edge for edge in rule if vertex in edge))

    def build(self, rule, state):
        return nb.NodeKayles(rule, gone=set().union(*rule) - state)


class ArcKaylesKind:
    def random(self, rng, size):
        edges = {tuple(sorted(rng.sample(range(size), rng.randint(1, 3)))) for _ in range(size)}
        return tuple(sorted(edges)), frozenset().union(*edges)

    def moves(self, rule, state):
        return [(edge, state - set(edge)) for edge in rule if state.issuperset(edge)]

    def build(self, rule, state):
        return nb.ArcKayles(rule, gone=set().union(*rule) - state)


class CramKind:
    """The rule is the size of the board, and the state has the free cells."""

    def cells(self, rule):
        return list(itertools.product(range(1, rule[0] + 1), range(1, rule[1] + 1)))

    def random(self, rng, size):
        rows = rng.randint(1, 3)
        rule = rows, size // rows + (size > 6)
        return rule, frozenset(cell for cell in self.cells(rule) if rng.random() < 0.9)

    def moves(self, rule, state):
        for a, b in itertools.combinations(sorted(state), 2):
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1:
                yield (a, b), state - {a, b}

    def build(self, rule, state):
        return nb.Cram(*rule, gone=set(self.cells(rule)) - state)


class ToyKind:
    def random(self, rng, size):
        return None, rng.randint(1, size + 3)

    def moves(self, rule, state):
        return [((state - less,), less) for less in range(1, state) if less % (state - less) == 0]

    def build(self, rule, state):
        return toy.Divisors(state)


class TwoArgumentsKind:
    def random(self, rng, size):
        return rng.randint(1, 3), (rng.randint(1, size),)

    def moves(self, rule, state):
        for index, length in enumerate(state):
            for before in range(length - rule + 1):
                left = tuple(filter(None, (before, length - rule - before)))
                yield (), state[:index] + left + state[index + 1 :]

    def build(self, rule, state):
        return toy.Strips(state, rule)


def random_octal(rng, before_point):
    return nb.Octal(f"{rng.choice(before_point)}.{''.join(rng.choices('01234567', k=3))}")


def random_code(rng, repeating=False):
    digits = "0123456789ABCDEF"[: rng.choice([4, 8, 16])]
    code = f"{rng.choice('0004' + digits[8::4])}.{''.join(rng.choices(digits, k=2))}"
    if repeating or rng.random() < 0.5:
        code += f"[{''.join(rng.choices(digits, k=rng.randint(1, 2)))}]"
    return nb.Hexadecimal(code)


KINDS = {
    "stones": StonesKind(),
    "row": RowKind(),
    "word": WordKind(),
    "nim": HeapsKind(lambda rng: nb.NIM),
    "grundy": HeapsKind(lambda rng: nb.GRUNDYS_GAME),
    "subtraction": HeapsKind(lambda rng: nb.Subtraction(rng.sample(range(1, 6), 2))),
    "long run": HeapsKind(lambda rng: nb.Subtraction(range(rng.randint(1, 3), 10**8))),
    "octal": HeapsKind(lambda rng: random_octal(rng, "004")),
    "code": HeapsKind(random_code),
    "all but": HeapsKind(lambda rng: rng.choice(list(ALL_BUT))),
    "vectors": VectorsKind(),
    "user": HeapsKind(lambda rng: rng.choice([lasker, wythoff])),
    "draws, with no cycle": HeapsKind(lambda rng: lasker_with_draws),
    "coins": CoinsKind(),
    "coin grid": CoinGridKind(),
    "hackenbush": HackenbushKind(),
    "node kayles": NodeKaylesKind(),
    "arc kayles": ArcKaylesKind(),
    "cram": CramKind(),
    "toy": ToyKind(),
    "toy with pieces": TwoArgumentsKind(),
    "toy rules": HeapsKind(lambda rng: HALVING),
}


def model_moves(model):
    """Triples of the part, the cells and the model left."""
    for index, (kind, rule, state) in enumerate(model):
        for cells, left in KINDS[kind].moves(rule, state):
            yield index, cells, (*model[:index], (kind, rule, left), *model[index + 1 :])


def model_wins(model, misere=False):
    return nb.reference.wins(model, lambda at: (move[2] for move in model_moves(at)), misere)


def build(model):
    return sum(KINDS[kind].build(rule, state) for kind, rule, state in model)


def random_model(rng, first_kind=None):
    count = rng.choice([2, 2, 3] if first_kind else [1, 2, 2, 3])
    size = {1: 9, 2: 6, 3: 4}[count]
    return tuple(random_part(rng, size, kind) for kind in [first_kind, None, None][:count])


def random_part(rng, size, kind=None):
    kind = kind or rng.choice(list(KINDS))
    return kind, *KINDS[kind].random(rng, size)


def listed(moves):
    return sorted((move.part, move.cells, repr(move.result)) for move in moves)


def check_against_model(model, misere):
    """The outcome, the moves and the winning moves must be those of a plain search."""

    def position_of(model):
        return build(model).misere() if misere else build(model)

    position, moves = position_of(model), list(model_moves(model))
    winning = [move for move in moves if not model_wins(move[2], misere)]
    for found, expected in (position.moves(), moves), (position.winning_moves(), winning):
        described = [(part, cells, repr(position_of(left))) for part, cells, left in expected]
        assert listed(found) == sorted(described), position
    for move in position.moves():
        if move.cells:
            assert position.play(*reversed(move.cells), part=move.part) == move.result
    assert position.is_over == (not moves)
    assert position.is_winning == (bool(winning) if moves else misere)
    in_both = [move for move in position.moves() if move in position.winning_moves()]
    assert listed(in_both) == listed(position.winning_moves())
    choices = list(position.winning_moves()) or list(position.moves()) or [None]
    assert position.best_move() in choices


def check_best_play(position, rng):
    """The winner plays `best_move` against random play, and must still be the winner at the end."""
    winner_moves = position.is_winning
    while not position.is_over:
        move = position.best_move() if winner_moves else rng.choice(list(position.moves()))
        position, winner_moves = move.result, not winner_moves
    return winner_moves
