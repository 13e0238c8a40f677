"""The phrasebook as a text file that a person can edit. docs/phrasebook.md gives its format."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path

from amrnlg.errors import InputError
from amrnlg.lines import read_lines
from amrnlg.phrasebook.book import Phrasebook, Rule, format_unsaid
from amrnlg.phrasebook.facts import (
    ACT,
    STATES,
    Facts,
    key_of,
    keys_in,
    parse_conditions,
)
from amrnlg.phrasebook.phrases import Phrase, parse_notes, parse_parts
from amrnlg.phrasebook.slots import Slot, Usual
from amrnlg.records.record import Field, Group, Record
from amrnlg.records.schema import Schema
from amrnlg.records.types import QUOTED, FieldType

SIGNATURE = "# amrnlg phrasebook"
_HEADING = f"""{SIGNATURE}
# Edit it, then: amrnlg train --domain THIS_FILE -o MODEL.h5
# {{field|format}} is a value. [A phrase] is said if the record has its fields.
# The indented line under a sentence, or :: in a phrase, gives the conditions for using it.
"""
_SECTIONS = {
    "fields": "Each field, with its type.",
    "style": "Whether a sentence starts with a capital, and the format that a bare {field} has.",
    "openings": "A message starts with one of these. Of those that suit, more rows win.",
    "later sentences": "In this order, for fields still unsaid. One with no field is always said.",
    "unsaid": "Fields that need no words.",
    "usual records": "A record that breaks one of these gets a warning.",
    "own wordings": "Exactly these records get these sentences, whatever the phrases above say.",
}
_SECTION = re.compile(r"=+ *(.*?) *=*")
_WHEN = re.compile(rf'((?:{QUOTED}|[^"])*?)(?: when (.*))?')


def is_phrase_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return SIGNATURE.encode() in stream.readline(100) or path.suffix == ".phrases"


def read_phrases(path: Path) -> Phrasebook:
    book = parse_entries(read_lines(path), str(path))
    if not book.openings and not book.rows:
        raise InputError("there is no sentence under '== openings =='", str(path))
    return book


def format_phrases(book: Phrasebook) -> str:
    """Of the rows, it has only those that the phrases would word otherwise."""
    own = [
        f"{identity} => {texts[0]}"
        for identity, texts in book.rows.items()
        if texts[0] not in book.doubted
        and book.composed(facts_of(identity, book.schema.types))[0][:2] != (texts[0], ())
    ]
    return f"{_HEADING}{format_entries(book)}{_section('own wordings', own)}"


def format_entries(book: Phrasebook) -> str:
    formats = [slot.shown({}) for key, slot in sorted(book.usual.items()) if slot != Slot(key)]
    sections = {
        "fields": [f"{label}: {kind}" for label, kind in book.schema.types.items()],
        "style": [f"capitals: {'yes' if book.has_capitals else 'no'}", *formats],
        "openings": [_entry(each, book.usual) for each in book.openings],
        "later sentences": [_entry(each, book.usual) for each in book.later],
        "unsaid": list(starmap(format_unsaid, book.silent)),
        "usual records": list(map(str, book.rules)),
    }
    return "".join(starmap(_section, sections.items()))


def _section(name: str, entries: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in ("", f"== {name} ==", f"# {_SECTIONS[name]}", *entries))


def _entry(sentence: Phrase, usual: Usual) -> str:
    line, notes = sentence.pattern(usual).strip(), sentence.notes()
    return f"{chr(92) * (line[0] in '#=')}{line}" + f"\n    {notes}" * bool(notes)


def facts_of(identity: str, types: Mapping[str, FieldType]) -> Facts:
    """The inverse of `Facts.identity`, but for groups."""
    facts = Facts(Record(()))
    for key, value in json.loads(identity).items():
        is_state = isinstance(value, bool | dict)
        state = (value["state"] if isinstance(value, dict) else "yes" if value else "no") * is_state
        values = () if state else (value,) if isinstance(value, str) else tuple(value)
        if state not in ("", *STATES) or not all(isinstance(each, str) for each in values):
            raise ValueError("a value must be in quotes, true or false")
        label = key.partition("#")[0].replace("_", " ")
        kind = types.get(label, FieldType()).kind
        facts.fields[key] = Field(label, values, state, name=key, kind=kind)
    act = facts.fields.get(ACT)
    fields = tuple(field for field in facts.fields.values() if field is not act)
    facts.record = Record((Group(act.values[0] if act else "", fields),))
    return facts


def parse_entries(lines: Sequence[str], source: str) -> Phrasebook:
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            if line.strip() and not line.lstrip().startswith("#"):
                reader.read(line.rstrip())
        except InputError as error:
            raise InputError(error.reason, source, number) from None
    return reader.book


class _Reader:
    def __init__(self) -> None:
        self.book, self.section = Phrasebook(Schema()), ""
        self.keys = {ACT}
        self.usual: dict[str, Slot] = {}

    def read(self, line: str) -> None:
        if heading := _SECTION.fullmatch(line):
            self.section = heading[1]
        if self.section not in _SECTIONS:
            known = ", ".join(_SECTIONS)
            raise InputError(f"expected a heading such as '== openings =='; they are: {known}")
        if not heading:
            readers = {"fields": self._field, "style": self._style, "own wordings": self._own}
            readers |= dict.fromkeys(["unsaid", "usual records"], self._rule)
            readers.get(self.section, self._sentence)(line)

    def _require_known(self, subjects: Iterable[str]) -> None:
        for key in (key for subject in subjects for key in keys_in(subject)):
            if key.partition("#")[0] not in self.keys:
                raise InputError(f"'{key}' is not under '== fields =='")

    def _field(self, line: str) -> None:
        label, colon, kind = line.strip().partition(": ")
        if not colon:
            raise InputError("expected 'field: type'")
        self.book.schema.types[label.replace("_", " ")] = FieldType.parse(kind)
        self.keys.add(key_of(label))

    def _style(self, line: str) -> None:
        slot, *rest = parse_parts(line.strip(), {})
        if isinstance(slot, Slot) and not rest:
            self._require_known([slot.subject])
            self.usual[slot.subject] = slot
        elif line.strip() in ("capitals: yes", "capitals: no"):
            self.book.has_capitals = line.endswith("yes")
        else:
            raise InputError("expected 'capitals: yes', 'capitals: no' or {field|format}")

    def _sentence(self, line: str) -> None:
        sentences = self.book.openings if self.section == "openings" else self.book.later
        if not line[0].isspace():
            sentences.append(Phrase(parse_parts(line, self.usual)))
        elif sentences and not sentences[-1].notes():
            sentences[-1] = replace(sentences[-1], **parse_notes(line))
        else:
            raise InputError("an indented line of notes must come straight after its sentence")
        self._require_known(sentences[-1].subjects())

    def _rule(self, line: str) -> None:
        head, rest = match.groups() if (match := _WHEN.fullmatch(line.strip())) else (line, None)
        when = parse_conditions(rest) if rest else ()
        if self.section == "unsaid":
            self._require_known([*(each.subject for each in when), head])
            self.book.silent.append((head, when))
        else:
            expected = parse_conditions(head)
            self._require_known(each.subject for each in (*expected, *when))
            self.book.rules += [Rule(condition, when) for condition in expected]

    def _own(self, line: str) -> None:
        try:
            _, end = json.JSONDecoder().raw_decode(line)
            facts = facts_of(line[:end], self.book.schema.types)
        except (ValueError, AttributeError, KeyError, TypeError, IndexError) as error:
            raise InputError(f"expected a JSON object before '=>' ({error})") from None
        gap, _, text = line[end:].partition("=>")
        if gap.strip() or not text.strip():
            raise InputError("expected '=> sentence' after the record")
        self._require_known(facts.fields)
        self.book.rows.setdefault(facts.identity(), []).append(text.strip())
