"""The `nimbers` command."""

from nimbers._cli.commands import main as main
