"""Examples in abstract form, each distinct one once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from amrnlg.abstraction.alignment import Span, Template, align, to_template
from amrnlg.abstraction.items import Items, abstract
from amrnlg.corpus.examples import Example
from amrnlg.graph.conventions import standardise
from amrnlg.graph.tree import Node
from amrnlg.records.record import Record
from amrnlg.text.tokens import SENTENCE_ENDS, tokenise


@dataclass(frozen=True, slots=True)
class Pair:
    """An example's items and aligned words; it stands for `count` equal rows."""

    example: Example
    count: int
    items: Items
    words: tuple[str, ...]
    spans: tuple[Span, ...]
    template: Template

    @property
    def record(self) -> Record | None:
        return self.example.input if isinstance(self.example.input, Record) else None


def abstract_pairs(examples: Iterable[Example]) -> list[Pair]:
    pairs, items_of = [], cache(_items)
    for example, count in Counter(examples).items():
        items, words = items_of(example.input), tuple(tokenise(example.sentence))
        spans = tuple(align(words, items, isinstance(example.input, Record)))
        pairs.append(Pair(example, count, items, words, spans, to_template(words, spans)))
    return pairs


def _items(given: Node | Record) -> Items:
    return abstract(given if isinstance(given, Record) else standardise(given))


def have_full_stops(pairs: Sequence[Pair]) -> bool:
    """Whether most of the sentences end in one, or in a like mark."""
    return 2 * sum(pair.words[-1] in SENTENCE_ENDS for pair in pairs) >= len(pairs)
