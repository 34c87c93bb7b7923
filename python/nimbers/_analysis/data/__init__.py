"""Read values as people have them: in lists, tables and files."""
