"""Text, checks, settings and long work. Nothing here knows a game."""
