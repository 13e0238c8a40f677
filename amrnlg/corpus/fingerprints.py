"""Short hashes of the training rows, by which `evaluate` knows them without keeping their text."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import format_graph


def _hashes(texts: Iterable[str]) -> np.ndarray:
    digests = b"".join(hashlib.sha256(text.encode()).digest()[:8] for text in texts)
    return np.frombuffer(digests, "<u8")


@dataclass(frozen=True)
class Fingerprints:
    """One 64-bit hash for each row, and one for each row's graph."""

    rows: np.ndarray = field(default_factory=lambda: _hashes([]))
    graphs: np.ndarray = field(default_factory=lambda: _hashes([]))

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Fingerprints":
        text_of = cache(format_graph)
        graphs = [text_of(example.graph) for example in examples]
        rows = (f"{example.written}\t{graph}" for example, graph in zip(examples, graphs))
        return cls(_hashes(rows), _hashes(graphs))

    def union(self, other: "Fingerprints") -> "Fingerprints":
        return Fingerprints(
            np.union1d(self.rows, other.rows), np.union1d(self.graphs, other.graphs)
        )

    def recognise(self, examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
        """For each example: whether the row is among these, and whether its graph is."""
        other = Fingerprints.of(examples)
        return np.isin(other.rows, self.rows), np.isin(other.graphs, self.graphs)
