"""Values that a text leaves out, repeats or invents."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from amrnlg.checks.fault import ADDED, COUNT, MISSING, Fault
from amrnlg.checks.records.reading import RecordReading, is_ordinary, value_key
from amrnlg.lexicon.function_words import FREE, STOPS
from amrnlg.lexicon.inflection import lemmas, word_classes
from amrnlg.lexicon.nouns import is_plural
from amrnlg.lexicon.synonyms import stems
from amrnlg.records.record import DONTCARE, Record, Slot, slots
from amrnlg.text.amounts import find_amounts
from amrnlg.text.numbers import IDIOM
from amrnlg.text.words import split_words


def slot_fault(slot: Slot, kind: str, rule: str, words: str, message: str) -> Fault:
    return Fault(message, kind, words, slot.field.name, f"{rule}|{slot.key}")


def keys_of(record: Record) -> set[str]:
    """Its acts, its fields, and each field with its value or state."""
    keys = {f"{act.label}()" for act in record.acts}
    for slot in slots(record):
        keys.update([slot.key, *[f"={DONTCARE}"] * (slot.field.state == DONTCARE)])
        values = slot.field.values or [slot.field.state] * (not slot.field.is_boolean)
        keys.update(value_key(slot, value) for value in values)
    return keys


def value_faults(reading: RecordReading) -> Iterator[Fault]:
    uses = Counter(value for slot in reading.slots for value in slot.field.values)
    fields = Counter(v for v, _ in {(v, s.key) for s in reading.slots for v in s.field.values})
    for slot in reading.slots:
        for value in slot.field.values:
            spans = reading.values[value]
            is_shared = is_ordinary(value) or value in reading.worded  # "both are moderate"
            if len(spans) < max(1 if is_shared else fields[value], slot.field.values.count(value)):
                yield slot_fault(slot, MISSING, "missing", value, f"'{value}' is missing")
            elif len(spans) > uses[value] and _is_repeated(reading, slot, value):
                yield slot_fault(slot, ADDED, "repeated", value, f"'{value}' is repeated")
            elif value == "1" and all(_counts_many(reading, span.end) for span in spans):
                yield slot_fault(slot, COUNT, "number", value, "'1' stands before a plural")


def _is_repeated(reading: RecordReading, slot: Slot, value: str) -> bool:
    """Each sentence may name its subject again, and a label may have the same word as a value."""
    spans = reading.values[value]
    if value in reading.worded or value.lower() in FREE:
        return False
    if any(value.lower() in other.key.split() for other in reading.slots):
        return False
    if slot.field.label in ("name", "type"):
        gaps = (reading.words[a.end : b.start] for a, b in zip(spans, spans[1:]))
        return any(map(STOPS.isdisjoint, gaps))
    return True


def _counts_many(reading: RecordReading, position: int) -> bool:
    word = reading.words[position] if position < len(reading.words) else ""
    is_noun = bool(lemmas(word, "NOUN")) and word not in FREE
    return is_noun and is_plural(word) and reading.words[position - 2 : position - 1] != ["of"]


def _own_numbers(reading: RecordReading, own: str) -> set[Decimal]:
    """A number that is part of a value may be said again, as in "3-star"; and things counted."""
    numbers = {amount.value for amount in find_amounts(own)}
    numbers.update(map(Decimal, re.findall(r"[0-9]+", own)))
    sizes = [len(act.groups) for act in reading.record.acts]
    sizes += [len(slot.field.values) for slot in reading.slots]
    sizes += Counter(slot.key for slot in reading.slots).values()
    numbers.update(Decimal(size) for size in sizes if size > 1)
    return numbers | {Decimal(0) for act in reading.record.acts if act.is_negative}


def invented_numbers(reading: RecordReading) -> Iterator[Fault]:
    own = " , ".join([*reading.values, *(slot.key for slot in reading.slots)]).lower()
    numbers = _own_numbers(reading, own)
    has_groups = any(act.groups for act in reading.record.acts)
    for number in reading.numbers:
        word = reading.at(number.span.start)
        is_idiom = word == "one" or (number.doubt == IDIOM and word != "twice")
        is_idiom = is_idiom or (number.is_ordinal and (word.isalpha() or has_groups))
        if word and number.value not in numbers and not is_idiom:
            yield _invented(reading, number.span.start)
    counted = {position for number in reading.numbers for position in range(*number.span)}
    for position, word in reading.plain.items():
        if position not in counted and any(run not in own for run in re.findall(r"[0-9]+", word)):
            yield _invented(reading, position)


def invented_names(reading: RecordReading) -> Iterator[Fault]:
    texts = [*reading.values, *(slot.key for slot in reading.slots)]
    own = {word for text in texts for word in split_words(text)[0]}
    for position, word in reading.plain.items():
        if word not in own and _is_name(reading, position):
            yield _invented(reading, position)
    for span in reading.find_phrases(reading.style.names):
        words = [reading.at(position) for position in range(*span)]
        if all(words) and " ".join(words) in reading.style.names and not own.issuperset(words):
            name = reading.text[slice(*reading.characters(span))]
            yield Fault(f"'{name}' is not in the record", ADDED, name)


def _is_name(reading: RecordReading, position: int) -> bool:
    word, written = reading.words[position], reading.written(position)
    if reading.style.fields or not written[0].isupper() or word == "i":
        return False  # a corpus knows its own names
    is_initial = position == 0 or reading.words[position - 1] in STOPS | {":", '"'}
    is_label = any(position in range(*span) for spans in reading.labels.values() for span in spans)
    is_value = any(position == span.start for spans in reading.values.values() for span in spans)
    is_word = word in FREE or bool(word_classes(word))
    return not (is_initial or is_label or is_value or (is_word and written.isupper()))


def _invented(reading: RecordReading, position: int) -> Fault:
    written = reading.written(position)
    return Fault(f"'{written}' is not in the record", ADDED, written)


def unfounded_words(reading: RecordReading) -> Iterator[Fault]:
    """Words that a corpus uses only for an act, field or value that this record lacks."""
    keys = keys_of(reading.record)
    own = {stem for key in keys for word in split_words(key)[0] for stem in stems(word)}
    for position, word in reading.plain.items():
        wanted = reading.style.signs.get(word)
        if wanted and keys.isdisjoint(wanted) and own.isdisjoint(stems(word)):
            yield _invented(reading, position)
