"""Which words of a text say which values and fields of a record."""

import re
from collections.abc import Iterator

from amrnlg.checks.style import RecordStyle
from amrnlg.checks.text import Text
from amrnlg.lexicon.function_words import AUXILIARIES, FREE, NEGATORS
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.synonyms import is_derived, stems, synonyms
from amrnlg.lexicon.wordlists import word_set
from amrnlg.records.record import FALSE, Record, Slot, slots
from amrnlg.text.spans import Span, number_of
from amrnlg.text.tokens import letters

NEGATIVE_PREFIXES = ("non", "un")
# Many labels end in these, so they do not tell one from another.
_VAGUE = word_set("range type number friendly good size")
_PREPOSITIONS = {"origin": "from", "source": "from", "sender": "from", "destination": "to"}
_PREPOSITIONS |= {"recipient": "to"}
_PREPOSITIONS |= {"departure": "from", "arrival": "to"}
_SIGNED = re.compile(r"-?[$£€¥]-?(?=\d)")
_ALIKE = {"family": "kid child", "kids": "child family", "price": "cost", "rating": "rate"}


def value_key(slot: Slot, value: str) -> str:
    return f"{slot.key}={value.lower()}"


def is_ordinary(value: str) -> bool:
    """Whether it is plain English, which a sentence may inflect or use for something else."""
    words = value.lower().replace("-", " ").split()
    is_name = len(words) > 1 and not value.islower()
    return len(words) < 4 and not is_name and all(w in FREE or word_classes(w) for w in words)


class RecordReading(Text):
    """`values` has the places of each value, and `labels` those of each slot's name.

    `worded`: the values that only a corpus's own wording says. `opposites`: the places of words
    that say a boolean is false, as "adults" does of `family friendly`.
    """

    def __init__(self, record: Record, text: str, style: RecordStyle) -> None:
        super().__init__(text)
        self.record, self.style, self.slots = record, style, slots(record)
        self.values: dict[str, list[Span]] = {}
        self.worded: set[str] = set()
        self.opposites: set[int] = set()
        pairs = [(value, slot) for slot in self.slots for value in slot.field.values]
        pairs.sort(key=lambda pair: -len(pair[0]))
        for value, _ in pairs:
            if value not in self.values:
                self.values[value] = self._find_value(value)
        self.labels = self._find_labels()
        for value, slot in pairs:
            if not self.values[value]:
                self.values[value] = self._find_loosely(value, slot)
                self.worded.add(value)

    def _find_value(self, value: str) -> list[Span]:
        if (number := number_of(value)) is not None and not value.isalpha():
            spans = [n.span for n in self.numbers if n.value == number and self.at(n.span.start)]
            ranks = {n.span for n in self.numbers if n.is_ordinal}
            spans = [span for span in spans if span not in ranks] or spans
            if spans and (value[0] != "0" or len(value) == 1 or "." in value):
                for start, end in spans:
                    self.in_name[start:end] = [True] * (end - start)
                return spans
        spans = self.find_name(value)
        if amount := _SIGNED.match(value):
            spans = [span for span in spans if self._is_negative(span) == ("-" in amount[0])]
        return sorted(spans + self._find_in_other_case(value)) if spans else []

    def _is_negative(self, span: Span) -> bool:
        start, end = self.characters(span)
        before, said = self.text[:start], self.text[start:end]
        return bool(
            re.search(r"(?:(?<!\w)[-−]|minus )[$£€¥]?$", before) or re.match(r"\W?[-−]", said)
        )

    def _find_in_other_case(self, value: str) -> list[Span]:
        found = self.find_letters(letters(value), value) if is_ordinary(value) else []
        spans = [span for span in found if all(map(self.at, range(*span))) and value not in FREE]
        for start, end in spans:
            self.in_name[start:end] = [True] * (end - start)
        return spans

    def _find_loosely(self, value: str, slot: Slot) -> list[Span]:
        word, said = value.lower(), self.style.wordings.get(value_key(slot, value), ())
        spans = self.find_phrases([word, *synonyms(word)]) if is_ordinary(value) else []
        if word in ("0", "1") and self.labels[slot]:  # "no parcels", "a parcel"
            spans = self.find_phrases(["no"] if word == "0" else ["a", "an", "only"])
        return spans or [
            Span(position, position + 1)
            for position in range(len(self.words))
            if (other := self.at(position))
            and (other in said or (is_ordinary(value) and is_derived(other, word)))
        ]

    def _find_labels(self) -> dict[Slot, list[Span]]:
        """A whole label takes its words first, so "battery rating" is no mention of `battery`."""
        found: dict[str, list[Span]] = {}
        taken: set[int] = set()
        labels = sorted(
            {slot.field.label for slot in self.slots}, key=lambda text: (-len(text), text)
        )
        for label in labels:
            spans = self.find_letters(letters(label), label)
            found[label] = [
                span
                for span in spans
                if taken.isdisjoint(range(*span)) and all(map(self.at, range(*span)))
            ]
            taken.update(position for span in found[label] for position in range(*span))
        return {
            slot: sorted({*found[slot.field.label], *self._parts_of_label(slot, taken)})
            for slot in self.slots
        }

    def _parts_of_label(self, slot: Slot, taken: set[int]) -> Iterator[Span]:
        label = slot.field.label.split()
        own = {word for word in label if word not in FREE | AUXILIARIES | NEGATORS}
        own = {stem for word in own - _VAGUE or own for stem in stems(word)}
        own.update(other for word in label for other in _ALIKE.get(word, "").split())
        own.update(_PREPOSITIONS[word] for word in label if word in _PREPOSITIONS)
        learnt = self.style.wordings.get(slot.key, ())
        opposite = self.style.wordings.get(f"{slot.key}={FALSE}", ())
        for position in range(len(self.words)):
            if (word := self.at(position)) and position not in taken:
                bare = {word.removeprefix(prefix) for prefix in NEGATIVE_PREFIXES}
                if word in opposite and slot.field.is_boolean:
                    self.opposites.add(position)
                elif word not in learnt and all(own.isdisjoint(stems(part)) for part in bare):
                    continue
                yield Span(position, position + 1)

    def find_group(self, label: str) -> list[Span]:
        words = [
            *label.split()[-1:],
            *(_PREPOSITIONS[w] for w in label.split() if w in _PREPOSITIONS),
        ]
        derived = [
            Span(p, p + 1)
            for p, word in enumerate(self.words)
            if any(is_derived(words[0], stem) for stem in stems(word))
        ]
        return sorted({span for span in self.find_phrases(words) + derived if self.at(span.start)})
