"""Keep output readable, whatever the console's encoding."""

import codecs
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


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    # Letters are escaped, not stripped of accents: an error may be about that very letter.
    text = error.object[error.start : error.end].translate(str.maketrans(_STAND_INS))
    return text.encode("ascii", "backslashreplace").decode(), error.end
