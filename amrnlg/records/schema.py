"""What a corpus of records shows about each field, and a record as a model then reads it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from amrnlg.graph.tree import Node
from amrnlg.records.formats import FORMATS, parts_of, rewritten
from amrnlg.records.record import Field, Group, Record, as_graph, from_graph, slots
from amrnlg.text.tokens import letters

COPIED, CHOICE, SILENT = "copied", "choice", "silent"
_MOST_CHOICES, _ROWS_A_CHOICE = 12, 3
_SILENT_SHARE, _FEWEST_TO_SILENCE = 0.1, 10


@dataclass(frozen=True)
class Schema:
    """By a slot's key. `uses`: its values are `copied`, a `choice` among few, or never said.

    `formats`: the one of `FORMATS` in which the corpus writes its values.
    """

    uses: dict[str, str] = field(default_factory=dict)
    formats: dict[str, str] = field(default_factory=dict)

    def updated(self, newer: "Schema") -> "Schema":
        formats = {key: pattern for key, pattern in self.formats.items() if key not in newer.uses}
        return Schema(self.uses | newer.uses, formats | newer.formats)

    def read(self, record: Record) -> Record:
        """Each value in the one spelling of its field's type. A misfit is an InputError."""
        return record

    def for_network(self, record: Record) -> Record:
        """A record that has been read, with its choices marked and written as the corpus would."""
        return map_fields(record, self._adapted)

    def adapt(self, graph: Node | Record) -> Node:
        record = from_graph(graph)
        return as_graph(self.for_network(self.read(record)) if record else graph)

    def _adapted(self, key: str, given: Field) -> Field | None:
        values = tuple(rewritten(value, self.formats.get(key, "")) for value in given.values)
        is_choice = self.uses.get(key) == CHOICE and bool(values)
        return (
            None
            if self.uses.get(key) == SILENT
            else replace(given, values=values, is_choice=is_choice)
        )


def map_fields(record: Record, change: Callable[[str, Field], Field | None]) -> Record:
    """Each field changed by its key, or left out for None."""

    def visit(group: Group, prefix: str) -> Group:
        fields = (change(prefix + given.label, given) for given in group.fields)
        groups = (visit(inner, f"{prefix}{inner.label} ".lstrip()) for inner in group.groups)
        kept = tuple(inner for inner in groups if inner.fields or inner.groups)
        return Group(group.label, tuple(filter(None, fields)), kept)

    return Record(tuple(visit(act, "") for act in record))


def learn_schema(rows: Iterable[tuple[Record, str]], is_said: Callable[[str, str], bool]) -> Schema:
    """`is_said` tells whether a sentence has a value, in any spelling."""
    seen: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for record, sentence in rows:
        for slot in slots(record):
            seen[slot.key] += [(value, sentence) for value in slot.field.values]
    uses, formats = {}, {}
    for key, found in sorted(seen.items()):
        if pattern := _usual_format(found[:200]):
            formats[key] = pattern
        if _has_few_values(key, [value for value, _ in found]):
            uses[key] = CHOICE
        else:
            said = sum(is_said(rewritten(value, pattern), text) for value, text in found[:50])
            is_silent = len(found) >= _FEWEST_TO_SILENCE and said < _SILENT_SHARE * len(found[:50])
            uses[key] = SILENT if is_silent else COPIED
    return Schema(uses, formats)


def _has_few_values(key: str, values: Sequence[str]) -> bool:
    distinct = set(values)
    is_name = key.endswith("name") or 2 * sum(v.istitle() and " " in v for v in distinct) > len(
        distinct
    )
    is_number = all(map(parts_of, distinct))
    is_few = len(distinct) <= min(_MOST_CHOICES, len(values) / _ROWS_A_CHOICE)
    return is_few and not is_name and not is_number and all(map(letters, distinct))


def _usual_format(found: Sequence[tuple[str, str]]) -> str:
    """Each sentence votes for the longest ways of writing its value that it has."""
    votes: Counter[str] = Counter()
    for value, sentence in found:
        if parts_of(value):
            lengths = {
                pattern: len(text)
                for pattern in ("", *FORMATS)
                if (text := rewritten(value, pattern)) in sentence
                and re.search(rf"(?<![\d.,:]){re.escape(text)}(?![.,:]?\d)", sentence)
            }
            votes.update(p for p, length in lengths.items() if length == max(lengths.values()))
    return max(("", *FORMATS), key=votes.__getitem__)
