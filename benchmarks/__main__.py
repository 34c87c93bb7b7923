"""Print the chosen groups of figures, or all but the long ones, as Markdown tables."""

import argparse

from benchmarks import (
    cache,
    codes,
    coins,
    command_line,
    compiled,
    counting,
    draws,
    graphs,
    hackenbush,
    heaps,
    misere,
    patterns,
    problems,
    quotients,
    trees,
    user_rules,
    vectors,
)

GROUPS = {
    "problems": problems.run,
    "command-line": command_line.run,
    "heaps": heaps.run,
    "cache": cache.run,
    "vectors": vectors.run,
    "counting": counting.run,
    "positions": user_rules.run,
    "compiled": compiled.run,
    "patterns": patterns.run,
    "hackenbush": hackenbush.run,
    "misere": misere.run,
    "quotients": quotients.run,
    "draws": draws.run,
    "codes": codes.run,
    "coins": coins.run,
    "graphs": graphs.run,
    "trees": trees.run,
}
# These run only when they are named.
LONG_GROUPS = {
    "graphs-long": graphs.run_long,
    "graph-terms": graphs.run_terms,
    "pattern-suite": patterns.run_suite,
}
ALL_GROUPS = GROUPS | LONG_GROUPS

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(ALL_GROUPS))
for name in parser.parse_args().groups or GROUPS:
    if name not in ALL_GROUPS:
        parser.error(f"no group {name!r}; there are {', '.join(ALL_GROUPS)}")
    ALL_GROUPS[name]()
