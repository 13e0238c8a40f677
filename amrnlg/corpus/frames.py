"""The rows of a DataFrame, without importing the library that made it."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from amrnlg.errors import InputError

SOURCE = "<rows>"


def is_frame(given: object) -> bool:
    return hasattr(given, "columns")


def rows_of(given: Any) -> Iterable[Any]:
    """Of a table of pandas, Polars or Arrow, as dicts. Any other iterable stays as it is."""
    if not is_frame(given):
        if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
            raise InputError(f"expected a DataFrame or a list, not {type(given).__name__}", SOURCE)
        return given
    for method in ("to_dicts", "to_pylist"):
        if hasattr(type(given), method):
            return list(getattr(given, method)())
    index = given.index
    if index.names == [None] and not all(isinstance(label, Integral) for label in index):
        reason = "the index has values but no name; name it, or use reset_index(drop=True)"
        raise InputError(reason, SOURCE)
    levels = [name for name in index.names if name is not None and name not in given.columns]
    names = [*levels, *given.columns]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two columns are named '{twice[0]}'", SOURCE)
    # Column by column, since a row of mixed types would turn its integers into floats.
    columns = [*map(index.get_level_values, levels), *(cells.array for _, cells in given.items())]
    return (dict(zip(names, row)) for row in zip(*columns))
