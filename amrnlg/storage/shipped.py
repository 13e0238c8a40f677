"""The models that come with the package."""

from pathlib import Path

ENGLISH, ENGLISH_LARGE = "english", "english-large"
_FOLDER = Path(__file__).parent / "data"
ENGLISH_FILE = _FOLDER / f"{ENGLISH}.h5"


def model_file(path: Path) -> Path:
    """A shipped model's name stands for it, unless a file has that name."""
    is_shipped = str(path) in (ENGLISH, ENGLISH_LARGE) and not path.is_file()
    return _FOLDER / f"{path}.h5" if is_shipped else path
