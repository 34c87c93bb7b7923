"""The text of a file, however an editor saved it."""

import codecs


def text_of(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _decode(data)
    # Joined files have byte-order marks inside, and DOS ends a file with Ctrl-Z.
    return text.replace("\ufeff", " ").removesuffix("\x1a")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    # A bad byte spoils only its token, whose error then gives the place.
    return data.decode(encoding, errors="replace")
