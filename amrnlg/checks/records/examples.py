"""A person's sentence beside its record: finding its values, and whether it would teach a lie."""

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.realisation import realise
from amrnlg.checks.fault import Fault
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.records.values import invented_numbers
from amrnlg.checks.style import RecordStyle
from amrnlg.records.record import Record
from amrnlg.text.tokens import Span


def value_places(record: Record, sentence: str, values: list[str]) -> dict[Span, str]:
    """The characters that say each of these values, in whatever spelling."""
    reading = RecordReading(record, sentence, RecordStyle())
    return {
        reading.characters(spans[0]): value
        for value, spans in reading.values.items()
        if value in values and spans and spans[0].end and value not in reading.worded
    }


def invented_in(record: Record, pair: Pair) -> list[Fault]:
    """Numbers that the record lacks. The values that the aligner found are put back as typed."""
    text = realise(pair.template, pair.items, Lexicon())
    return list(dict.fromkeys(invented_numbers(RecordReading(record, text, RecordStyle()))))
