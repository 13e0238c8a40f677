"""The versions of the weight file. An older one is upgraded in memory, a step at a time."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from amrnlg.errors import ModelError
from amrnlg.lexicon.synonyms import stems
from amrnlg.storage.hdf5 import read_arrays, write_arrays

FORMAT_VERSION = 3
_FORMAT = "amrnlg model"

Description = dict[str, Any]


def _upgrade_format_1(description: Description) -> None:
    """It has no style, so as much is made of one as its vocabularies and lexicon show."""
    lexicon, tables = description["lexicon"], description["vocabularies"]
    concepts = lexicon["concepts"]
    lexicon["light_verbs"] = sorted(concepts)  # it searched as if any concept could be one
    omitted = [c for c, (seen, said) in concepts.items() if seen - said >= max(2, 0.1 * seen)]
    # A word is in the vocabulary because some sentence had it with no node.
    spoken = {word for concept in concepts.keys() - omitted for word in concept.split()}
    words = {part for word in tables["words"] for part in re.findall(r"^[^\W\d]+|(?<=-)\w+", word)}
    words -= set(lexicon["names"])
    description["style"] = {
        "additions": {word: [] for word in sorted(words) if spoken.isdisjoint(stems(word))},
        "habits": [f"missing|{concept}" for concept in omitted],
        "constructions": [*concepts, *(token for table in tables.values() for token in table)],
        "records": {},
    }
    description["schema"] = {"uses": {}, "formats": {}}


def _upgrade_format_2(description: Description) -> None:
    """It has no phrasebook or field types, and its policy follows from its style and descent."""
    provenance = description["provenance"]
    knows_english = bool(provenance.get("general_english"))
    is_english = knows_english and not provenance.get("prior")
    description["phrasebook"] = None
    description["schema"]["types"] = {}
    description["policy"] = {
        "sources": ["network", "grammar"] if is_english else ["network", "wider search", "grammar"],
        "second_opinion": "always" if is_english else "new words",
        "keeps_doubtful": description["style"].get("misuses_roles", False),
        "network_sets_tense": knows_english,
    }


_UPGRADES: dict[int, Callable[[Description], None]] = {1: _upgrade_format_1, 2: _upgrade_format_2}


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
