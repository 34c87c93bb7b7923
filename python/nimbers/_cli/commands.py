"""The subcommands of `nimbers`: their arguments, what each runs, and the exit status."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.runtime.options import DEFAULTS, options
from nimbers._base.runtime.task import Task, in_units
from nimbers._base.text import quote
from nimbers._cli.answers import LINES_PER_WRITE, stones_answers, word_answers
from nimbers._cli.input import place_of, read_text, token_batches, whole_number
from nimbers._cli.lessons import DEFAULT_FOLDER, copy_lessons, folder_for_this_edition, open_lessons
from nimbers._cli.output import (
    end_lines_with_lf,
    escape_what_the_console_lacks,
    print_now,
    with_plain_dots,
)
from nimbers._core import LimitError, __version__
from nimbers._games.heaps.codes.notation import has_hexadecimal_digit
from nimbers._games.heaps.grundy import GRUNDYS_GAME
from nimbers._games.heaps.hexadecimal import Hexadecimal
from nimbers._games.heaps.octal import Octal
from nimbers._games.heaps.subtraction import Subtraction
from nimbers._games.heaps.tabled import Tabled
from nimbers._guess_period import guess_period

_GAME = "a code such as 0.137, 0.3F or '0.1[7]'; amounts to subtract, such as 1,3,4; or grundy"


def _udin_ucok(arguments: argparse.Namespace) -> Iterator[str]:
    if arguments.file.isdecimal() and not os.path.exists(arguments.file):
        hint = f"for one case, run: echo 1 {arguments.file} | nimbers udin-ucok"
        raise ValueError(f"there is no file {arguments.file}; {hint}")
    return stones_answers(read_text(arguments.file))


def _word(arguments: argparse.Namespace) -> Iterator[str]:
    if arguments.words:
        return word_answers([arguments.words], lambda index: f"word {index + 1}")
    text = read_text("-")
    return word_answers(token_batches(text), lambda index: place_of(text, index))


def _ruleset(game: str) -> Ruleset:
    if game.strip().lower() == "grundy":
        return GRUNDYS_GAME
    if "," in game:
        amounts = [
            whole_number(part.strip(), "an amount") for part in game.split(",") if part.strip()
        ]
        # In much of the world, that is how a code is written.
        if game.strip().startswith("0,"):
            raise ValueError(f"{game!r} takes 0. For a code, write {game.replace(',', '.', 1)!r}")
        return Subtraction(amounts)
    return Hexadecimal(game) if has_hexadecimal_digit(game) else Octal(game)


def _table(arguments: argparse.Namespace) -> Iterator[str]:
    ruleset, limit = _ruleset(arguments.code), whole_number(arguments.limit, "LIMIT")
    rules = rules_of(ruleset)
    assert isinstance(rules, Tabled)
    what = f"{quote(ruleset)}.table({quote(limit)})"
    separator = "," if arguments.csv else " "
    end_lines_with_lf()
    done = 0
    # On a terminal the lines themselves show the progress, and a bar would be mixed into them.
    with options(progress=False if sys.stdout.isatty() else None):
        whole = Task(what, "heaps")
    with whole:
        for values in rules.stretches(limit + 1, what):
            if arguments.csv and not done:
                yield "n,value"
            for first in range(0, len(values), LINES_PER_WRITE):
                chunk = enumerate(values[first : first + LINES_PER_WRITE].tolist(), done + first)
                yield "\n".join(f"{heap}{separator}{value}" for heap, value in chunk)
            done += len(values)
            whole.report(done, limit + 1)


def _period(arguments: argparse.Namespace) -> Iterator[str]:
    limit = None if arguments.limit is None else whole_number(arguments.limit, "--limit")
    yield with_plain_dots(_ruleset(arguments.code).period(limit))


def _guess(arguments: argparse.Namespace) -> Iterator[str]:
    yield with_plain_dots(guess_period(io.StringIO(read_text(arguments.file))))


def _lessons(arguments: argparse.Namespace) -> Iterator[str]:
    # The shells of Windows leave a ~ to the program.
    named = Path(os.path.expanduser(arguments.folder))
    folder = folder_for_this_edition(named)
    if folder != named:
        yield (
            f"{named.resolve()} holds another edition of the lessons, or files with their names.\n"
            f"Those are left as they are, and this edition has the subfolder "
            f"{folder.relative_to(named)}."
        )
    yield from copy_lessons(folder)
    if not arguments.no_open:
        yield from open_lessons(folder)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimbers", description="Solve impartial games.")
    parser.add_argument("--version", action="version", version=f"nimbers {__version__}")
    parser.set_defaults(cache=None)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    budget = in_units(DEFAULTS.max_memory)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument(
            "--max-memory",
            type=int,
            metavar="BYTES",
            help=f"the memory budget (default: NIMBERS_MAX_MEMORY, or else {budget})",
        )
        return added

    stones = command("udin-ucok", "read a count T, then T numbers of stones, and print who wins")
    stones.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    stones.set_defaults(run=_udin_ucok)

    word = command("word", "print 1 for each word that the first player wins, else 0")
    word.add_argument("words", nargs="*", metavar="WORD", help="default: standard input")
    word.set_defaults(run=_word)

    table = command("table", "print the values of a heap game, as lines of 'n value'")
    table.add_argument("code", metavar="GAME", help=_GAME)
    table.add_argument("limit", metavar="LIMIT", help="the last heap")
    table.add_argument("--csv", action="store_true", help="print CSV, with a header")
    table.set_defaults(run=_table)

    period = command("period", "prove the period of a heap game")
    period.add_argument("code", metavar="GAME", help=_GAME)
    period.add_argument(
        "--limit",
        metavar="HEAPS",
        help="the most to use (default: 2**20, or 2**13 for a hexadecimal or repeating code)",
    )
    period.set_defaults(run=_period)

    for long_work in table, period:
        long_work.add_argument(
            "--cache", metavar="FOLDER", help="keep a long table here, and go on from what is here"
        )

    guess = command("guess", "guess the period of a b-file, a CSV file or plain numbers")
    guess.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    guess.set_defaults(run=_guess)

    summary = "copy the lessons to a folder, and open them in JupyterLab"
    safety = "No file is ever overwritten. Beside another edition, this one gets a subfolder"
    lessons = commands.add_parser("lessons", help=summary, description=f"{summary}. {safety}")
    lessons.add_argument(
        "folder", nargs="?", default=DEFAULT_FOLDER, metavar="FOLDER", help="default: %(default)s"
    )
    lessons.add_argument("--no-open", action="store_true", help="only copy them")
    lessons.set_defaults(run=_lessons, max_memory=None)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    escape_what_the_console_lacks()
    arguments = _parser().parse_args(argv)
    try:
        with (
            options(max_memory=arguments.max_memory, cache=arguments.cache),
            warnings.catch_warnings(),
        ):
            warnings.showwarning = _show_warning
            for lines in arguments.run(arguments):
                print_now(lines)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except LimitError as error:
        return _fail(f"{error} (on the command line, max_memory is --max-memory BYTES)")
    except ValueError as error:
        return _fail(str(error))
    return 0


def _show_warning(message: Warning | str, *place: object, **more: object) -> None:
    """One line, without the place in our source that Python would add."""
    print(f"nimbers: warning: {with_plain_dots(message)}", file=sys.stderr)


def _fail(message: str) -> int:
    print(f"nimbers: {with_plain_dots(message)}", file=sys.stderr)
    return 1
