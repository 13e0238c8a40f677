"""Lists in running text: "tea, coffee and milk"."""

from collections.abc import Sequence


def write_list(parts: Sequence[str], conjunction: str = "and", serial_comma: bool = False) -> str:
    if len(parts) < 3:
        return f" {conjunction} ".join(parts)
    return f"{', '.join(parts[:-1])}{',' * serial_comma} {conjunction} {parts[-1]}"
