"""Positions, moves, rulesets and periods, and what a game supplies. It imports no game."""
