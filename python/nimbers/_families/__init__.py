"""Rules on integers as plain data, and the reader that gets them from a Python function."""
