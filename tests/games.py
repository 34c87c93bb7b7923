"""Random positions, each with a plain model of its moves that shares nothing with the package.

A model is a tuple of parts. A part is `(kind, rule, state)`.
"""

import itertools

import nimbers as nb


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


def digit(code, taken):
    digits = code.replace(".", "")
    return int(digits[taken]) if taken < len(digits) else 0


def heap_options(rules, heap):
    if rules in (lasker, wythoff):
        return {getattr(option, "parts", (option,)) for option in rules.__wrapped__(heap)}
    options = set()
    for a, b in itertools.combinations_with_replacement(range(heap + 1), 2):
        taken, left = heap - a - b, tuple(filter(None, (a, b)))
        if rules is nb.NIM:
            legal = taken > 0 and not a
        elif rules is nb.GRUNDYS_GAME:
            legal = taken == 0 and 0 < a < b
        elif isinstance(rules, nb.Subtraction):
            legal = taken in rules.amounts and not a
        else:
            legal = taken >= 0 and digit(rules.code, taken) >> len(left) & 1
        if legal:
            options.add(left)
    return options


def part_moves(kind, rule, state):
    """Pairs of the cells picked and the state left."""
    if kind == "stones":
        for stone in state:
            yield (stone,), state - {stone - 1, stone, stone + 1}
    elif kind == "row":
        for first, last in itertools.combinations_with_replacement(sorted(state), 2):
            cells = tuple(range(first, last + 1))
            pieces = (first - 1 in state) + (last + 1 in state)
            if state.issuperset(cells) and digit(rule.code, len(cells)) >> pieces & 1:
                yield cells, state - set(cells)
    elif kind == "word":
        if list(state) != sorted(set(state)):
            for index in range(len(state)):
                yield (index + 1,), state[:index] + state[index + 1 :]
    else:
        for index, heap in enumerate(state):
            for left in heap_options(rule, heap):
                yield (), state[:index] + left + state[index + 1 :]


def model_moves(model):
    """Triples of the part, the cells and the model left."""
    for index, (kind, rule, state) in enumerate(model):
        for cells, left in part_moves(kind, rule, state):
            yield index, cells, (*model[:index], (kind, rule, left), *model[index + 1 :])


def model_wins(model, misere=False):
    return nb.reference.wins(model, lambda at: (move[2] for move in model_moves(at)), misere)


def build(model):
    def part(kind, rule, state):
        if kind == "word":
            return nb.Word(state)
        if kind == "heaps":
            return rule(*state)
        gone = set(range(1, 13)) - state
        return nb.Stones(12, gone=gone) if kind == "stones" else rule.row(12, gone=gone)

    return sum(part(*description) for description in model)


def random_model(rng):
    count = rng.choice([1, 2, 2, 3])
    return tuple(random_part(rng, {1: 9, 2: 6, 3: 4}[count]) for _ in range(count))


def random_part(rng, size):
    kind = rng.choice(["stones", "row", "word", "heaps", "heaps"])
    code = "".join(rng.choices("01234567", k=3))
    if kind == "word":
        return kind, None, "".join(rng.choices("abcde", k=rng.randint(1, size)))
    if kind != "heaps":
        cells = frozenset(cell for cell in range(1, size + 1) if rng.random() < 0.85)
        return kind, nb.Octal(f"0.{code}"), cells
    amounts = nb.Subtraction(rng.sample(range(1, 6), 2))
    octal = nb.Octal(f"{rng.choice('004')}.{code}")
    rules = rng.choice([nb.NIM, nb.GRUNDYS_GAME, amounts, octal, octal, lasker, wythoff])
    if rules is wythoff:
        return kind, rules, ((rng.randrange(size // 2 + 1), rng.randrange(size // 2 + 1)),)
    largest = size // 2 + 1 if rules is lasker else size
    return kind, rules, (rng.randint(1, largest), *[rng.randint(1, 3)] * rng.randrange(2))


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
