"""One of everything that pickles, by name. `python tests/stored_things.py FILE` stores them.

A file in `stored/` holds what one release wrote. Add a file for a new format, and never change one.
"""

import base64
import json
import pickle
import sys

import games
import nimbers as nb


def take_any(n):
    return range(n)


def take_a_divisor(n):
    return [n - d for d in range(1, n) if n % d == 0]


def take_any_by_while(n):
    while n > 0:
        n -= 1
        yield n


def is_not_two(n):
    return n != 2


def is_zero_or_odd(n):
    return n == 0 or n % 2 == 1


def of_version_0_1():
    mixed = nb.Stones(10).play(4) + nb.Word("bad") + nb.NIM(3, 5)
    things = {name: getattr(nb, name) for name in PUBLIC_IN_0_1.split()}
    things |= {f"reference.{name}": getattr(nb.reference, name) for name in nb.reference.__all__}
    return things | {
        "octal": nb.Octal("4.07"),
        "subtraction": nb.Subtraction({1, 3}),
        "decorated ruleset": games.lasker,
        "called ruleset": nb.ruleset(take_any),
        "method of a ruleset": nb.KAYLES.table,
        "method of a position": nb.Stones(5).best_move,
        "period": nb.KAYLES.period(),
        "period with a saltus": nb.NIM.period(),
        "guess": nb.guess_period("WLWL"),
        "no proof": nb.OFFICERS.period(100),
        "no theorem": nb.GRUNDYS_GAME.period(),
        "no pattern": nb.guess_period([1, 5]),
        "stones": nb.Stones(9).play(4),
        "row": nb.KAYLES.row(5).play(2),
        "word": nb.Word("bad"),
        "word of numbers": nb.Word([2, 1]),
        "heaps": nb.NIM(3, 5),
        "states": games.wythoff((2, 1)),
        "sum": mixed,
        "misère": mixed.misere(),
        "move on heaps": nb.NIM(3, 5).best_move(),
        "move on stones": nb.Stones(5).best_move(),
        "move on a row": nb.KAYLES.row(6).best_move(),
        "move on a word": nb.Word("bad").best_move(),
        "move on a state": games.lasker(4).moves()[4],
        "move in misère play": mixed.misere().best_move(),
        "moves": mixed.moves(),
        "winning moves": mixed.winning_moves(),
        "winning moves in misère play": nb.Stones(10).misere().winning_moves(),
        "explanation by mex": nb.Stones(6).explain(),
        "explanation by XOR": mixed.explain(),
        "explanation by outcomes": nb.Stones(4).misere().explain(),
        "explanation of a lambda": nb.ruleset(lambda n: range(n))(2).explain(),
        "tree": nb.Stones(4).tree(),
        "shortened tree": nb.Stones(100).tree(),
        "split": nb.Split(1, (2, 3)),
        "limit error": nb.LimitError("too large"),
        "cycle error": nb.CycleError("it repeats"),
    }


def of_version_0_2():
    ring = nb.ruleset({"a": ["b"], "b": ["a", "c"], "c": ["d"]}, name="ring", draws=True)
    figure = nb.Hackenbush([(0, 1), (1, 2), (2, 0), (2, 3), (3, 3)]).play(5)
    grid, quotient = (games.twins * games.ruler)((1, 3), (4, 4)), nb.Octal("0.34").quotient()
    things = of_version_0_1() | {name: getattr(nb, name) for name in NEW_IN_0_2.split()}
    return things | {
        "nimber": nb.Nimber(2**70),
        "coins": games.mock_turtles,
        "row of coins": games.mock_turtles.row("THTTH"),
        "grid of coins": grid,
        "move on a grid": grid.best_move(),
        "explanation of coins": games.ruler(2, 5).explain(),
        "figure": figure,
        "move on a figure": figure.best_move(),
        "explanation of a figure": figure.explain(),
        "graph": ring,
        "tokens": ring("a", "c"),
        "tree with draws": ring("a").tree(show="values"),
        "repeating code": nb.Octal("0.1[7]"),
        "hexadecimal": nb.Hexadecimal("0.3F"),
        "all but": nb.Subtraction(all_but={2, 3, 7}),
        "move to three heaps": nb.Hexadecimal("0.8")(5).moves()[0],
        "proven saltus": nb.Hexadecimal("0.3F").period(),
        "guess from heap 1": nb.guess_period([1, 2, 0] * 3, start=1),
        "genus": nb.KAYLES(5).genus,
        "quotient": quotient,
        "partial quotient": nb.GRUNDYS_GAME.quotient(14),
        "class": quotient(4, 10),
        "period of classes": quotient.period,
        "explanation by classes": nb.KAYLES(1000, 7).misere().explain(),
    }


def of_version_0_3():
    wythoff = nb.Subtraction({(2, 1)}, multiples_of={(1, 0), (0, 1), (1, 1)})
    graphs = {
        "node kayles": nb.NodeKayles([(1, 2), (2, 3), (3, 4), (4, 1), (4, "tail")]).play(2),
        "arc kayles": nb.ArcKayles([(1, 2), (2, 3, 4), (4, 5), (5, 6)], gone=[6]),
        "cram": nb.Cram(3, 4).play((1, 1), (1, 2)),
        "tuples of heaps": wythoff((5, 7), (1, 1)),
    }
    things = of_version_0_2() | {name: getattr(nb, name) for name in NEW_IN_0_3.split()}
    for name, position in graphs.items():
        things |= {
            name: position,
            f"move of {name}": position.best_move(),
            f"explanation of {name}": position.explain(),
            f"tree of {name}": position.misere().tree(),
        }
    return things | {
        "vectors": wythoff,
        "right mark": nb.NIM(3, 4, 5).mark("1 4 5"),
        "wrong mark": nb.NIM(3, 4, 5).mark("none"),
    }


def of_version_0_4():
    gap = nb.ruleset(take_any, legal=is_not_two)
    wythoff = nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)})
    things = of_version_0_3() | {name: getattr(nb, name) for name in NEW_IN_0_4.split()}
    # A small budget ends these searches soon, and at the same step on every machine.
    with nb.options(max_memory=2**22):
        divisors = nb.ruleset(take_a_divisor)
        things |= {
            "guessed pattern": divisors.pattern(),
            "no pattern of a game": nb.GRUNDYS_GAME.pattern(values=True),
            "tested claim": divisors.check(lost=is_zero_or_odd),
        }
    return things | {
        "ruleset with legal": gap,
        "position with legal": gap(3, 5),
        "move with legal": gap(3, 5).best_move(),
        "graph with legal": nb.ruleset({"b": [1, 2], 2: [1]}, name="ring", legal=is_not_two),
        "ruleset that must be compiled": nb.ruleset(take_any_by_while, compile=True),
        "ruleset that is never compiled": nb.ruleset(take_any, compile=False),
        "huge range of amounts": nb.Subtraction(range(1, 10**30, 3)),
        "pattern in binary": nb.NIM.pattern(3),
        "pattern in Fibonacci's numerals": wythoff.pattern(),
        "pattern of values": nb.NIM.pattern(2, values=True),
        "pattern in misère play": nb.NIM.pattern(2, misere=True),
        "pattern of a period": nb.KAYLES.pattern(values=True),
        "proven claim": nb.Subtraction({1}).check(lost=lambda n: n % 2 == 0),
        "false claim": nb.NIM.check(lost=lambda heaps: heaps[0] == 0, length=2),
        "unreadable mark": nb.NIM(3, 4, 5).mark("help"),
        "mark of a list": nb.mark("0 1 2 2", nb.sg_table(3)),
    }


# What each format holds, by the number in its file's name.
FORMATS = {1: of_version_0_1, 2: of_version_0_2, 3: of_version_0_3, 4: of_version_0_4}
NEWEST = FORMATS[max(FORMATS)]
NEW_IN_0_4 = "NoPattern Pattern Verdict mark"
NEW_IN_0_3 = "ArcKayles Cram Explanation Genus Moves NodeKayles Quotient Tree"
NEW_IN_0_2 = "Coins Hackenbush Hexadecimal Nimber Position Ruleset mex"
PUBLIC_IN_0_1 = """
    DAWSONS_CHESS DAWSONS_KAYLES GRUNDYS_GAME KAYLES NIM OFFICERS CycleError LimitError Move
    NoPeriod Octal Period Split Stones Subtraction Word guess_period options play ruleset
    set_options sg_table udin_ucok word_game
"""


def record(thing):
    """Its text, and its pickles in the oldest protocol and in the usual one."""
    pickles = [base64.b64encode(pickle.dumps(thing, protocol)).decode() for protocol in (0, 4)]
    return {"text": None if callable(thing) else str(thing), "pickles": pickles}


if __name__ == "__main__":
    # Run as a script, this module's own function would be stored under the name `__main__`.
    import stored_things

    records = {name: record(thing) for name, thing in stored_things.NEWEST().items()}
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        json.dump(records, file, indent=1, ensure_ascii=False)
