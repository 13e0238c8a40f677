"""The large tables in `data/`. Their lines are sorted, so a look-up parses only one."""

from bisect import bisect_left
from functools import cache
from pathlib import Path


@cache
def lines(table: str) -> list[str]:
    return (Path(__file__).parent / "data" / f"{table}.tsv").read_text("utf-8").splitlines()


def row(table: str, key: str) -> list[str]:
    """The fields after the key; none if it is missing."""
    found = lines(table)
    line = found[min(bisect_left(found, f"{key}\t"), len(found) - 1)]
    return line.split("\t")[1:] if line.startswith(f"{key}\t") else []
