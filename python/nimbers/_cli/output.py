"""Print, whatever the console's encoding, and whether or not anyone still reads."""

import codecs
import errno
import io
import sys

_HANDLER = "nimbers.readable"
_STAND_INS = {"\N{HORIZONTAL ELLIPSIS}": "...", "\N{EN DASH}": "-"}


def tolerate_any_encoding() -> None:
    """From now on, a character that a standard stream lacks is written in ASCII."""
    codecs.register_error(_HANDLER, _in_ascii)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def print_now(lines: str) -> None:
    """Raises BrokenPipeError if the reader has gone, which Windows calls an invalid argument."""
    try:
        print(lines, flush=True)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    # Letters are escaped, not stripped of accents: an error may be about that very letter.
    text = error.object[error.start : error.end].translate(str.maketrans(_STAND_INS))
    return text.encode("ascii", "backslashreplace").decode(), error.end
