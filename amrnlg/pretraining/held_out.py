"""Sentences and graphs of the test sets, which no pair may have.

Most of those sets cannot be shipped, so data/held-out.txt has only a short hash of each entry.
`python -m benchmarks.conversion hold-out FILE...` writes it.
"""

import hashlib
from functools import cache
from pathlib import Path

from amrnlg.text.tokens import letters
from amrnlg.text.words import split_words

FILE = Path(__file__).parent / "data" / "held-out.txt"


def fingerprints(text: str) -> set[str]:
    """Case, spaces, punctuation and contractions do not count."""
    forms = (text, " ".join(split_words(text)[0])) if "'" in text else (text,)
    return {hashlib.sha256(letters(form).encode()).hexdigest()[:12] for form in forms}


def is_held_out(text: str) -> bool:
    return not _held_out().isdisjoint(fingerprints(text))


@cache
def _held_out() -> frozenset[str]:
    return frozenset(FILE.read_text("utf-8").split())
