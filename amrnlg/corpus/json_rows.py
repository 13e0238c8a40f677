"""The values of JSON Lines or of a JSON array, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from amrnlg.corpus.comments import content_lines, has_content
from amrnlg.errors import InputError

SUFFIXES = (".jsonl", ".ndjson", ".json")
_SPACE = re.compile(r"\s*")

Value = tuple[int, object]


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A repeated key is kept, with a space after it, so that a record can refuse it."""
    found: dict[str, object] = {}
    for key, value in pairs:
        found[f"{key} " if key in found else key] = value
    return found


def _integer(digits: str) -> int | Decimal:
    """Python refuses to read an integer of thousands of digits."""
    return int(digits) if len(digits) < 100 else Decimal(digits)


def _decimal(digits: str) -> Decimal:
    """A price of 4.50 must not become 4.5."""
    try:
        return Decimal(digits)
    except ArithmeticError:
        raise ValueError(digits) from None


DECODER = json.JSONDecoder(parse_float=_decimal, parse_int=_integer, object_pairs_hook=_object)


def is_start(line: str) -> bool:
    return bool(re.match(r'\s*(?:\{\s*(?:"|$)|\[\s*(?:[{"]|$))', line))


def read_values(
    lines: Iterable[str | None], opening: Sequence[str], source: str
) -> Iterator[Value | InputError | None]:
    """`opening` is the first lines with content. JSON Lines passes on a pause (None)."""
    has_object_a_line = any(line[0] == "{" and line.rstrip()[-1] == "}" for line in opening)
    start = opening[0].lstrip() if opening else ""
    if start.startswith("[") or (start.startswith("{") and not has_object_a_line):
        kept = (line if has_content(line) else "" for line in lines if line is not None)
        return _document("\n".join(kept), source)
    return (numbered and _line_value(*numbered, source) for numbered in content_lines(lines))


def _line_value(number: int, line: str, source: str) -> Value | InputError:
    try:
        return number, DECODER.decode(line.strip())
    except (ValueError, RecursionError) as error:
        return InputError(f"not a line of JSON Lines: {_cause(error)}", source, number)


def _document(text: str, source: str) -> Iterator[Value | InputError]:
    """Arrays and objects, one after another. Nothing after a syntax error can be trusted."""
    position, line = 0, 1

    def move_to(end: int) -> None:
        nonlocal position, line
        end = space.end() if (space := _SPACE.match(text, end)) else end
        position, line = end, line + text.count("\n", position, end)

    move_to(0)
    while position < len(text):
        try:
            value, end = DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            where = getattr(error, "lineno", line)
            raise InputError(f"not JSON: {_cause(error)}", source, where) from None
        if isinstance(value, list):
            for item in value:  # decoded again, only to learn its line
                move_to(position + 1)
                yield line, item
                move_to(DECODER.raw_decode(text, position)[1])
        else:
            yield line, value
        move_to(end)


def _cause(error: Exception) -> str:
    return getattr(error, "msg", "a number is too large, or the nesting too deep")
