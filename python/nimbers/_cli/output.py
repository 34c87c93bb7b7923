"""Print, whatever the console's encoding, and whether or not anyone still reads."""

import errno
import io
import sys


def escape_what_the_console_lacks() -> None:
    """Our own words are ASCII, but a message may quote any letter of the input or of a path."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def end_lines_with_lf() -> None:
    """A b-file must have these line ends, and Windows would write CR LF."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")


def with_plain_dots(message: object) -> str:
    """The text of a report or an error, with three dots where the library has cut a list."""
    return str(message).replace(" \N{HORIZONTAL ELLIPSIS}", " ...")


def print_now(lines: str) -> None:
    """Raises BrokenPipeError if the reader has gone, which Windows calls an invalid argument."""
    try:
        # The last line goes out with its end, so that an interrupt cannot come between them.
        print(lines + "\n", end="", flush=True)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise
