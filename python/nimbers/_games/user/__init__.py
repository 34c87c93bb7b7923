"""A user's own game, from a function that lists the moves."""
