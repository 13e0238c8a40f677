"""A sentence with its optional phrases, and the two lines of text that it is written as.

Your payment of {amount}[ to {payee}] failed[ and won't be retried :: says retry; when retry is no].
    says kind; when kind is "payment failed"; rows 7
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from amrnlg.errors import InputError
from amrnlg.phrasebook.facts import Conditions, format_conditions, keys_in, parse_conditions
from amrnlg.phrasebook.slots import COUNT_FORMS, Slot, Usual, parse_slot
from amrnlg.records.types import QUOTED

_PIECE = re.compile(r"\\(.)|\{([^{}]*)\}| ?::((?:\"(?:[^\"\\]|\\.)*\"|[^\"\]])*)(?=\])|(.)")
_NOTE = re.compile(rf"(?:{QUOTED}|[^;])+")
_SPECIAL = re.compile(r"[\\{}\[\]]|:(?=:)")
_CONDITIONS = {"when ": "needs", "best when ": "prefers"}
_FIELDS = {"says ": "says", "a phrase must say ": "must_say"}
_FLAGS = {"borrowed": "is_borrowed", "after a phrase": "is_chained"}


@dataclass(frozen=True, eq=False)
class Phrase:
    """A whole sentence is a phrase too, whose `parts` may be optional phrases.

    `says`: the fields that its words say, with no slot. It is used only where its `needs` hold, and
    gives way to another where its `prefers` do not. `rows`: how many rows have it.
    `is_borrowed`: no row has it in this sentence. `is_chained`: it must follow another phrase.
    """

    parts: tuple["str | Slot | Phrase", ...]
    says: tuple[str, ...] = ()
    must_say: tuple[str, ...] = ()
    needs: Conditions = ()
    prefers: Conditions = ()
    rows: int = 0
    is_borrowed: bool = False
    is_chained: bool = False

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(part for part in self.parts if isinstance(part, Slot))

    @cached_property
    def phrases(self) -> tuple["Phrase", ...]:
        return tuple(part for part in self.parts if isinstance(part, Phrase))

    @cached_property
    def valued(self) -> frozenset[str]:
        """The fields that must have values."""
        return frozenset(key for slot in self.slots for key in keys_in(slot.subject))

    @cached_property
    def sized(self) -> frozenset[str]:
        """The fields that must be numbers, dates or times, and not a word such as "free"."""
        slots = (s for s in self.slots if s.words or "{" in s.form or s.form in COUNT_FORMS)
        return frozenset(key for s in slots if "(" not in s.subject for key in keys_in(s.subject))

    @cached_property
    def fields(self) -> frozenset[str]:
        """Those that it says, without its optional phrases."""
        copied = {slot.subject for slot in self.slots if not slot.words}
        return (self.valued & copied).union(self.says)

    @cached_property
    def lead(self) -> str:
        """Its first word, if that is no slot."""
        first = self.parts[0] if self.parts else ""
        return first.strip().partition(" ")[0] if isinstance(first, str) else ""

    def flattened(self, chosen: Container["Phrase"] = ()) -> Iterator[tuple[str | Slot, "Phrase"]]:
        """Its texts and slots and those of its `chosen` phrases, each with the phrase it is in."""
        for part in self.parts:
            if not isinstance(part, Phrase):
                yield part, self
            elif part in chosen:
                yield from part.flattened()

    def bare(self) -> "Phrase":
        return Phrase(tuple(part for part, _ in self.flattened()))

    def subjects(self) -> Iterator[str]:
        for phrase in (self, *self.phrases):
            yield from (*phrase.says, *phrase.must_say)
            yield from (slot.subject for slot in phrase.slots)
            yield from (condition.subject for condition in (*phrase.needs, *phrase.prefers))

    def pattern(self, usual: Usual) -> str:
        def shown(part: "str | Slot | Phrase") -> str:
            if isinstance(part, Phrase):
                return f"[{part.pattern(usual)}{' :: ' * bool(part.notes())}{part.notes()}]"
            return part.shown(usual) if isinstance(part, Slot) else _SPECIAL.sub(r"\\\g<0>", part)

        return "".join(map(shown, self.parts))

    def notes(self) -> str:
        texts = {label: ", ".join(getattr(self, name)) for label, name in _FIELDS.items()}
        texts |= {label: format_conditions(getattr(self, n)) for label, n in _CONDITIONS.items()}
        notes = [label + text for label, text in texts.items() if text]
        notes += [label for label, name in _FLAGS.items() if getattr(self, name)]
        return "; ".join(notes + [f"rows {self.rows}"] * bool(self.rows))


def parse_parts(line: str, usual: Usual) -> tuple[str | Slot | Phrase, ...]:
    levels: list[list[str | Slot | Phrase]] = [[]]
    notes = ""
    for match in _PIECE.finditer(line):
        escaped, slot, noted, character = match.groups()
        parts = levels[-1]
        if slot is not None:
            parts.append(parse_slot(slot, usual))
        elif noted is not None and len(levels) == 2:
            notes = noted
        elif character == "[" and len(levels) == 1:
            levels.append([])
        elif character == "]" and len(levels) == 2:
            phrase, notes = Phrase(tuple(levels.pop()), **parse_notes(notes)), ""
            levels[0].append(phrase)
        elif noted is not None or character in ("[", "]", "{", "}"):
            raise InputError(f"'{match[0][:20]}' is out of place; put \\ before it if it is text")
        elif parts and isinstance(parts[-1], str):
            parts[-1] += escaped or character
        else:
            parts.append(escaped or character)
    if len(levels) > 1:
        raise InputError("a '[' is never closed")
    return tuple(levels[0])


def parse_notes(text: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for note in filter(None, map(str.strip, _NOTE.findall(text))):
        label = next((label for label in (*_CONDITIONS, *_FIELDS) if note.startswith(label)), "")
        rest = note.removeprefix(label)
        if label in _CONDITIONS:
            found[_CONDITIONS[label]] = found.get(_CONDITIONS[label], ()) + parse_conditions(rest)
        elif label in _FIELDS:
            found[_FIELDS[label]] = tuple(key.strip() for key in rest.split(","))
        elif note in _FLAGS:
            found[_FLAGS[note]] = True
        elif count := re.fullmatch(r"rows ([0-9]{1,9})", note):
            found["rows"] = int(count[1])
        else:
            known = ", ".join(label.strip() for label in (*_FIELDS, *_CONDITIONS, *_FLAGS, "rows"))
            raise InputError(f"'{note}' is no note; a note starts with one of: {known}")
    return found
