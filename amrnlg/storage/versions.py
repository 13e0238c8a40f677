"""The versions of the weight file. An older one is upgraded in memory, a step at a time."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from amrnlg.errors import ModelError
from amrnlg.storage.hdf5 import read_arrays, write_arrays

FORMAT_VERSION = 2
_FORMAT = "amrnlg model"

Description = dict[str, Any]


def _upgrade_format_1(description: Description) -> None:
    """Format 1 searched as if any of its concepts could be a light verb."""
    description["lexicon"]["light_verbs"] = sorted(description["lexicon"]["concepts"])


_UPGRADES: dict[int, Callable[[Description], None]] = {1: _upgrade_format_1}


def write_model(path: Path, description: Description, arrays: Mapping[str, np.ndarray]) -> None:
    write_arrays(path, {"format": _FORMAT, "format_version": FORMAT_VERSION} | description, arrays)


def read_model(path: Path) -> tuple[Description, dict[str, np.ndarray]]:
    """In today's format. `format_version` stays that of the file."""
    description, arrays = read_arrays(path)
    if not isinstance(description, dict) or description.get("format") != _FORMAT:
        raise ModelError(f"{path}: not a finished amrnlg model")
    version = description.get("format_version")
    if type(version) is not int or version < 1:
        raise ModelError(f"{path}: damaged model: its format version is {version!r}")
    if version > FORMAT_VERSION:
        raise ModelError(
            f"{path}: has format version {version}, and this amrnlg reads up to "
            f"{FORMAT_VERSION}; upgrade amrnlg"
        )
    for older in range(version, FORMAT_VERSION):
        _UPGRADES[older](description)
    return description, arrays
