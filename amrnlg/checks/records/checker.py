"""Every fault that a text has as a wording of a record."""

from collections.abc import Iterator

from amrnlg.checks.fault import FORM, Fault
from amrnlg.checks.records.placement import placement_faults
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.records.states import state_faults
from amrnlg.checks.records.values import (
    invented_names,
    invented_numbers,
    unfounded_words,
    value_faults,
)
from amrnlg.checks.style import RecordStyle
from amrnlg.lexicon.function_words import ARTICLES, STOPS
from amrnlg.records.record import Record


def record_faults(record: Record, text: str, style: RecordStyle) -> list[Fault]:
    faults = all_record_faults(RecordReading(record, text, style))
    return list(dict.fromkeys(fault for fault in faults if fault._habit not in style.habits))


def all_record_faults(reading: RecordReading) -> Iterator[Fault]:
    yield from value_faults(reading)
    yield from invented_numbers(reading)
    yield from invented_names(reading)
    yield from unfounded_words(reading)
    yield from placement_faults(reading)
    yield from state_faults(reading)
    yield from _surface_faults(reading)


def _surface_faults(reading: RecordReading) -> Iterator[Fault]:
    """ "Fast food food", and a sentence that breaks off."""
    words = reading.words
    if not words and not reading.values:
        yield Fault("the sentence has no words", FORM)
    labels = {part for slot in reading.slots for part in slot.key.split()}
    for position, word in enumerate(words):
        is_doubled = position and word == words[position - 1] and word.isalpha()
        is_free = reading.at(position) and not (word in labels and reading.at(position - 1))
        is_last = position + 1 == len(words) or reading.at(position + 1) in STOPS | {","}
        if is_doubled and is_free and words[position - 2 : position - 1] != [word]:
            yield Fault(f"'{word}' is repeated", FORM, word)
        elif is_free and is_last and word in ARTICLES | {"and", "or", "but"} and word not in labels:
            yield Fault(f"nothing follows '{word}'", FORM, word)
