"""Dependency parses by spaCy, with its English labels, kept on disk since they take minutes."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from amrnlg.errors import AmrnlgError

PARSER = "en_core_web_md"


class Row(NamedTuple):
    word: str
    lemma: str
    tag: str
    label: str
    entity: str
    head: int


def parses(sentences: Sequence[str], cache: Path) -> Iterator[list[Row]]:
    """Only those that the cache lacks are parsed. A line that a stop cut short does not count."""
    lines = cache.read_text("utf-8").splitlines() if cache.exists() else []
    known = dict(json.loads(line) for line in lines if line.endswith("]]]"))
    if missing := [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]:
        with cache.open("a", encoding="utf-8") as file:
            for sentence, rows in zip(missing, _parse(missing)):
                known[sentence] = rows
                file.write("\n" + json.dumps([sentence, rows]))
    return ([Row(*row) for row in known[sentence]] for sentence in sentences)


def _parse(sentences: Sequence[str]) -> Iterator[list[Row]]:
    try:
        import spacy

        parser = spacy.load(PARSER)
    except (ImportError, OSError) as error:
        raise AmrnlgError(f"parsing needs spaCy and its {PARSER}; see docs/english.md") from error
    for parsed in parser.pipe(sentences, batch_size=256):
        yield [Row(t.text, t.lemma_, t.tag_, t.dep_, t.ent_type_, t.head.i) for t in parsed]
