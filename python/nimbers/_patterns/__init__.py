"""Guesses the pattern of a game on integers, and proves it. See docs/methods/patterns.md."""
