"""Blank lines and comments, which every format of an input may have."""

from collections.abc import Iterable, Iterator


def has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def content_lines(lines: Iterable[str | None]) -> Iterator[tuple[int, str] | None]:
    """Each with its number. A pause in a pipe (None) is passed on."""
    number = 0
    for line in lines:
        number += line is not None
        if line is None or has_content(line):
            yield None if line is None else (number, line)
