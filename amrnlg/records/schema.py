"""What a corpus of records shows about each field, and a record as a model then reads it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from amrnlg.errors import InputError
from amrnlg.records.formats import FORMATS, is_exact, rewritten, spellings
from amrnlg.records.inference import has_words, is_said, learn_types
from amrnlg.records.reading import guess_field, is_row_number, read_field, read_slot
from amrnlg.records.record import Field, Group, Record, slots
from amrnlg.records.types import BOOLEAN, CHOICE, TEXT, FieldType

COPIED, SILENT = "copied", "silent"
_SILENT_SHARE, _FEWEST_TO_SILENCE, _SAMPLE = 0.1, 10, 200

Change = Callable[[str, Field], list[Field]]  # from a field and its key, what takes its place


@dataclass(frozen=True)
class Schema:
    """By a slot's key. `types`: how its values are read.

    For a network, `uses`: its values are `copied`, a `choice` among few, or never said; and
    `formats`: the one of `FORMATS` in which the corpus writes them.
    """

    uses: dict[str, str] = field(default_factory=dict)
    formats: dict[str, str] = field(default_factory=dict)
    types: dict[str, FieldType] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        types = {key: str(found) for key, found in self.types.items()}
        return {"uses": self.uses, "formats": self.formats, "types": types}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Schema":
        if not set(stored["uses"].values()) <= {COPIED, CHOICE, SILENT}:
            raise ValueError("its schema is malformed")
        if not set(stored["formats"].values()) <= set(FORMATS):
            raise ValueError("it has an unknown way of writing values")
        types = {key: FieldType.parse(line) for key, line in stored["types"].items()}
        return cls(stored["uses"], stored["formats"], types)

    def updated(self, newer: "Schema") -> "Schema":
        formats = {key: pattern for key, pattern in self.formats.items() if key not in newer.uses}
        return Schema(self.uses | newer.uses, formats | newer.formats, self.types | newer.types)

    def read(self, record: Record) -> Record:
        """Each value in the one spelling of its field's type. A misfit is an InputError."""
        readers = (partial(self._read, bool(act.label)) for act in record.acts)
        read = Record(tuple(map(map_fields, record.acts, readers)))
        if not any(act.label or act.fields or act.groups for act in read.acts):
            raise InputError("the record has no field with a value")
        return read

    def _read(self, is_act: bool, key: str, given: Field) -> list[Field]:
        if given.kind:
            return [given]
        if is_row_number(given):
            return []
        if is_act:
            return read_slot(given, self.types.get(key, FieldType()))
        prefix = key.removesuffix(given.label)
        opposite = self.types.get(prefix + given.label.removeprefix("no "))
        if key in self.types:
            fields = read_field(given, self.types[key])
        elif opposite and opposite.kind == BOOLEAN:
            fields = read_field(given, opposite)
        elif self.uses.get(key, COPIED) == COPIED:
            fields = guess_field(given)
        else:
            return [given]
        return [new for found in fields for new in self._read(is_act, prefix + found.label, found)]

    def for_network(self, record: Record) -> Record:
        """A record that has been read, with its choices marked and written as the corpus would."""
        return Record(tuple(map_fields(act, self._adapted) for act in record.acts))

    def _adapted(self, key: str, given: Field) -> list[Field]:
        if self.uses.get(key) == SILENT:
            return []
        values = tuple(rewritten(value, self.formats.get(key, "")) for value in given.values)
        is_choice = CHOICE in (self.uses.get(key), given.kind) and bool(values)
        return [replace(given, values=values, is_choice=is_choice)]


def map_fields(group: Group, change: Change, prefix: str = "") -> Group:
    """Groups that are left empty go."""
    fields = tuple(new for given in group.fields for new in change(prefix + given.label, given))
    groups = (map_fields(g, change, f"{prefix}{g.label} ".lstrip()) for g in group.groups)
    return Group(group.label, fields, tuple(g for g in groups if g.fields or g.groups))


def learn_schema(rows: Iterable[tuple[Record, str]]) -> Schema:
    """From records as typed, with their sentences. A row that does not fit is left to `read`."""
    rows = list(rows)
    typed = Schema(types=learn_types(rows))
    seen: dict[str, list[tuple[str, str]]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for record, sentence in rows:
        keys = [slot.key for slot in slots(record)]
        counts.update(keys)
        if all(counts[key] > _SAMPLE for key in keys):
            continue
        with suppress(InputError):
            for slot in slots(typed.read(record)):
                seen[slot.key] += [(value, sentence) for value in slot.field.values]
    uses, formats = {}, {}
    for key, found in sorted(seen.items()):
        kind = typed.types.get(key, FieldType()).kind
        if kind != TEXT and (pattern := _usual_format(found[:_SAMPLE])):
            formats[key] = pattern
        said = sum(is_said(value, sentence) for value, sentence in found[:50])
        is_silent = len(found) >= _FEWEST_TO_SILENCE and said < _SILENT_SHARE * len(found[:50])
        uses[key] = CHOICE if kind == CHOICE else SILENT if is_silent else COPIED
    return replace(typed, uses=uses, formats=formats)


def _usual_format(found: Sequence[tuple[str, str]]) -> str:
    """Each sentence votes for the longest ways of writing its value that it has."""
    votes: Counter[str] = Counter()
    for value, sentence in found:
        lengths = {
            pattern: len(text)
            for pattern, text in {"": value, **spellings(value)}.items()
            if text in sentence and has_words(sentence, text) and is_exact(pattern)
        }
        votes.update(p for p, length in lengths.items() if length == max(lengths.values()))
    return max(("", *FORMATS), key=votes.__getitem__)
