"""The model that comes with the package."""

from pathlib import Path

ENGLISH = "english"
ENGLISH_FILE = Path(__file__).parent / "data" / "english.h5"


def model_file(path: Path) -> Path:
    """`english` is the shipped model, unless a file has that name."""
    return ENGLISH_FILE if str(path) == ENGLISH and not path.is_file() else path
