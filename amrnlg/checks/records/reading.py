"""Which words of a text say which values and fields of a record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import contains

from amrnlg.checks.style import RecordStyle
from amrnlg.lexicon.function_words import AUXILIARIES, FREE, NEGATORS
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.synonyms import is_derived, stems, synonyms
from amrnlg.lexicon.wordlists import word_list, word_map, word_table
from amrnlg.records.formats import is_exact, spellings
from amrnlg.records.record import FALSE, Record, Slot, slots
from amrnlg.text.matching import Text
from amrnlg.text.tokens import Span

NEGATIVE_PREFIXES = ("non", "un")
_VAGUE = word_list("record_check.vague")
_PREPOSITIONS = word_map("record_check.prepositions")
_ALIKE = word_table("record_check.alike")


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
    that say a boolean is false, as "adults" does of `family friendly`. `plain`: by position, the
    words that are in no value.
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
        self.plain = {at: word for at, word in enumerate(self.words) if not self.in_name[at]}
        self.labels = self._find_labels()
        for value, slot in pairs:
            if not self.values[value]:
                self.values[value] = self._find_loosely(value, slot)
                self.worded.add(value)

    def _find_value(self, value: str) -> list[Span]:
        spans = self.find(value)
        ranks = {number.span for number in self.numbers if number.is_ordinal}
        spans = [span for span in spans if span not in ranks] or spans
        if not spans:  # such as a date by its weekday
            others = (text for pattern, text in spellings(value).items() if is_exact(pattern))
            typed = max((text for text in others if text in self.text), key=len, default=value)
            return self.find_name(typed)
        if is_ordinary(value) and value not in FREE:  # in another case too
            plain = (s for s in self.find_letters(value) if all(map(self.at, range(*s))))
            spans = sorted({*spans, *plain})
        self.mark_name(value, spans)
        return spans

    def find_phrases(self, phrases: Iterable[str]) -> list[Span]:
        """In any inflection; inside names only if they are nowhere else."""
        spans = []
        for first, *rest in (phrase.split(" ") for phrase in phrases):
            for start in self._positions.get(first, ()):
                following = self.words[start + 1 : start + 1 + len(rest)]
                if len(following) == len(rest) and all(map(contains, map(stems, following), rest)):
                    spans.append(Span(start, start + 1 + len(rest)))
        return sorted({span for span in spans if not self.in_name[span.start]} or set(spans))

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, word in enumerate(self.words):
            for stem in stems(word):
                positions[stem].append(position)
        return positions

    def _find_loosely(self, value: str, slot: Slot) -> list[Span]:
        word, said = value.lower(), self.style.wordings.get(value_key(slot, value), ())
        spans = self.find_phrases([word, *synonyms(word)]) if is_ordinary(value) else []
        if word in ("0", "1") and self.labels[slot]:  # "no parcels", "a parcel"
            spans = self.find_phrases(["no"] if word == "0" else ["a", "an", "only"])
        return spans or [
            Span(position, position + 1)
            for position, other in self.plain.items()
            if other in said or (is_ordinary(value) and is_derived(other, word))
        ]

    def _find_labels(self) -> dict[Slot, list[Span]]:
        """A whole label takes its words first, so "battery rating" is no mention of `battery`."""
        found: dict[str, list[Span]] = {}
        taken: set[int] = set()
        labels = {slot.field.label for slot in self.slots}
        for label in sorted(labels, key=lambda text: (-len(text), text)):
            free = self.plain.keys() - taken
            found[label] = [s for s in self.find_letters(label) if free.issuperset(range(*s))]
            taken.update(position for span in found[label] for position in range(*span))
        return {
            slot: sorted({*found[slot.field.label], *self._parts_of_label(slot, taken)})
            for slot in self.slots
        }

    def _parts_of_label(self, slot: Slot, taken: set[int]) -> Iterator[Span]:
        label = slot.field.label.split()
        own = {word for word in label if word not in FREE | AUXILIARIES | NEGATORS}
        own = {stem for word in own - _VAGUE or own for stem in stems(word)}
        own.update(other for word in label for other in _ALIKE.get(word, ()))
        own.update(_PREPOSITIONS[word] for word in label if word in _PREPOSITIONS)
        learnt = self.style.wordings.get(slot.key, ())
        opposite = self.style.wordings.get(f"{slot.key}={FALSE}", ())
        for position, word in self.plain.items():
            if position not in taken:
                bare = {word.removeprefix(prefix) for prefix in NEGATIVE_PREFIXES}
                if word in opposite and slot.field.is_boolean:
                    self.opposites.add(position)
                elif word not in learnt and all(own.isdisjoint(stems(part)) for part in bare):
                    continue
                yield Span(position, position + 1)

    def find_group(self, label: str) -> list[Span]:
        parts = label.split()
        words = [parts[-1], *(_PREPOSITIONS[part] for part in parts if part in _PREPOSITIONS)]
        derived = [
            Span(position, position + 1)
            for position, word in self.plain.items()
            if any(is_derived(parts[-1], stem) for stem in stems(word))
        ]
        return sorted({span for span in self.find_phrases(words) + derived if self.at(span.start)})
