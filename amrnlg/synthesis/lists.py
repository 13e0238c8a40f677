"""The model-written lists in data/, from which graphs are sampled."""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "data"


def lines_of(name: str) -> list[str]:
    lines = (_FOLDER / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def sections_of(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in lines_of(name):
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        else:
            lines.append(line)
    return sections


@cache
def word_lists() -> dict[str, list[str]]:
    return {name: " ".join(lines).split() for name, lines in sections_of("words.txt").items()}
