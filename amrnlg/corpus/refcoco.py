"""The file of the RefCOCO corpus."""

import gzip
import json
from pathlib import Path


def sentences(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        table = json.load(file)
    column = table["columns"].index("refexp")
    return [row[column] for row in table["data"]]
