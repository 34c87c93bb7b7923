"""Output on consoles that lack some characters."""

import io
import sys

import pytest
from nimbers._cli.commands import main


@pytest.fixture(params=["ascii", "latin-1", "cp437", "cp1252", "shift_jis", "utf-8", "utf-16"])
def console(request, monkeypatch):
    """Runs the command line on one strict stream, and returns its status and what it wrote."""

    def run(*arguments):
        stream = io.TextIOWrapper(io.BytesIO(), request.param, write_through=True)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            patch.setattr(sys, "stderr", stream)
            try:
                status = main(arguments)
            except SystemExit as stop:
                status = stop.code
        return status, stream.buffer.getvalue().decode(request.param).replace("\r\n", "\n")

    return run


def test_an_ellipsis_becomes_three_dots(console, command):
    _, expected, _ = command("period", "0.165")
    assert ("..." in expected, expected.isascii()) == (True, True)
    assert console("period", "0.165") == (0, expected)


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        ("--help", 0, "udin-ucok"),
        ("word --help", 0, "WORD"),
        ("word --ő", 2, "unrecognized"),
        ("table 0.ő 5", 1, "nimbers: "),
        ("udin-ucok ő\udcff", 1, "\\udcff: "),
    ],
)
def test_help_and_errors(console, arguments, status, text):
    found, output = console(*arguments.split())
    assert (found, text in output) == (status, True)


def test_a_bad_letter_is_not_shown_as_a_good_one(console):
    _, output = console("word", "bőd")
    assert "has 'ő'" in output or "has '\\u0151'" in output


def test_a_table_ends_its_lines_with_lf_on_windows_too(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "ascii", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", stream)
    assert main(["table", "0.77", "2"]) == 0
    assert stream.buffer.getvalue() == b"0 0\n1 1\n2 2\n"
