"""A user's function as an object: what it reads, whether that has changed, and how it travels."""
