"""The files that `annotate` reads and writes, and their review."""
