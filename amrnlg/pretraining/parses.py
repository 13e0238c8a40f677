"""Dependency parses by spaCy, with its English labels, kept on disk since they take minutes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from amrnlg.atomic import write_atomically
from amrnlg.errors import AmrnlgError
from amrnlg.pretraining.open_text import sentences

PARSER = "en_core_web_md"

Row = tuple[str, str, str, str, str, int]  # word, lemma, tag, label, entity, index of the head


@dataclass(eq=False)
class Token:
    index: int
    word: str
    lemma: str
    tag: str
    label: str
    entity: str
    children: list["Token"] = field(default_factory=list)

    def find(self, *labels: str) -> "Token | None":
        return next((child for child in self.children if child.label in labels), None)

    def take(self, labels: str, lemmas: str = "") -> "Token | None":
        """Remove and return the first child with one of these labels, and lemmas if any."""
        for child in self.children:
            if child.label in labels.split() and (not lemmas or child.lemma in lemmas.split()):
                self.children.remove(child)
                return child
        return None

    def take_all(self, labels: str) -> list["Token"]:
        return list(iter(lambda: self.take(labels), None))


def to_tree(rows: Sequence[Row]) -> Token | None:
    """The root, without punctuation. None if the parser saw several sentences."""
    tokens = [
        Token(index, word, lemma.lower(), tag, label, entity)
        for index, (word, lemma, tag, label, entity, _) in enumerate(rows)
    ]
    for token, (*_, head) in zip(tokens, rows):
        if token.label not in ("ROOT", "punct"):
            tokens[head].children.append(token)
    roots = [token for token in tokens if token.label == "ROOT"]
    return roots[0] if len(roots) == 1 else None


def parses(source: str, folder: Path) -> Iterator[tuple[str, list[Row]]]:
    path = folder / f"{source}.parses"
    if not path.exists():
        write_atomically(path, "".join(_parse(sentences(source))).encode())
    yield from map(json.loads, path.read_text("utf-8").splitlines())


def _parse(texts: Sequence[str]) -> Iterator[str]:
    try:
        import spacy

        parser = spacy.load(PARSER)
    except (ImportError, OSError) as error:
        raise AmrnlgError(f"parsing needs spaCy and its {PARSER}; see docs/english.md") from error
    for parsed in parser.pipe(texts, batch_size=256):
        rows = [(t.text, t.lemma_, t.tag_, t.dep_, t.ent_type_, t.head.i) for t in parsed]
        yield json.dumps([parsed.text, rows]) + "\n"
