"""Lists in running text: "tea, coffee and milk"."""

import re
from collections.abc import Sequence

# A comma between digits is part of a number.
_SEPARATOR = re.compile(r"\s*(?:[,;]\s*)?(?<=[\s,;])(?:and|or)\s+|\s*(?:;|(?<!\d),|,(?!\d))\s*")


def write_list(parts: Sequence[str], conjunction: str = "and", serial_comma: bool = False) -> str:
    if len(parts) < 3:
        return f" {conjunction} ".join(parts)
    return f"{', '.join(parts[:-1])}{',' * serial_comma} {conjunction} {parts[-1]}"


def split_list(text: str) -> list[str]:
    """At commas, semicolons, "and" and "or"."""
    return [part for part in _SEPARATOR.split(text.strip()) if part]
