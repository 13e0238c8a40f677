"""A sentence with its graph, and a domain's worth of them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from amrnlg.errors import InputError
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node
from amrnlg.records.record import Record, as_graph

MAX_SENTENCE_WORDS = 500
MAX_SENTENCE_CHARACTERS = 5000
AUTOMATIC_WARNING = (
    "automatically annotated: a graph derived from its sentence makes generation easier"
)


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence and what it says. `marked_up` is as its file has it, if that differs."""

    sentence: str
    input: Node | Record
    line: int = field(default=0, compare=False)
    metadata: Mapping[str, str] = field(default_factory=dict, compare=False)
    marked_up: str = field(default="", compare=False)
    source: str = field(default="", compare=False)

    def error(self, reason: str) -> InputError:
        return InputError(reason, self.source, self.line, self.metadata.get("id", ""))

    @property
    def graph(self) -> Node:
        """The input, converted if it is a record."""
        return as_graph(self.input)

    @property
    def written(self) -> str:
        """What stored models and worksheets know the sentence by."""
        return self.marked_up or self.sentence


@dataclass(frozen=True)
class Corpus:
    """`repaired` and `skipped` count malformed rows; `automatic` marks graphs from `annotate`.

    One that `is_published` has been scored by others, with its rows as they stand.
    """

    name: str
    examples: tuple[Example, ...]
    repaired: int = 0
    skipped: int = 0
    automatic: bool = False
    is_published: bool = False

    @cached_property
    def data_hash(self) -> str:
        """SHA-256 of the examples in order, whatever the format of the file that held them."""
        digest = hashlib.sha256()
        texts = {x: format_graph(as_graph(x)) for x in {e.input for e in self.examples}}
        for example in self.examples:
            digest.update(f"{example.written}\t{texts[example.input]}\n".encode())
        return digest.hexdigest()


def sentence_fault(sentence: str) -> str | None:
    """Why a sentence cannot be used, if it cannot."""
    if not sentence.strip():
        return "record has no sentence"
    if len(sentence) > MAX_SENTENCE_CHARACTERS or len(sentence.split()) > MAX_SENTENCE_WORDS:
        limits = f"{MAX_SENTENCE_WORDS} words or {MAX_SENTENCE_CHARACTERS:,} characters"
        return f"sentence is longer than {limits}"
    return None
