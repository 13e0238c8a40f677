"""A person's sentence beside its record: finding its values, and whether it would teach a lie."""

from collections.abc import Iterable

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.realisation import realise
from amrnlg.checks.fault import Fault
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.records.values import invented_numbers
from amrnlg.checks.style import RecordStyle
from amrnlg.checks.text import Text
from amrnlg.corpus.examples import Example
from amrnlg.corpus.sfx import join_suffixes
from amrnlg.records.record import Record, from_graph
from amrnlg.records.schema import Schema, learn_schema
from amrnlg.text.spans import Span, number_of


def schema_of(examples: Iterable[Example]) -> Schema:
    rows = ((from_graph(example.graph), example.sentence) for example in examples)
    return learn_schema(((record, text) for record, text in rows if record), _is_said)


def _is_said(value: str, sentence: str) -> bool:
    text = Text(join_suffixes(sentence))
    return bool(text.find_name(value)) or any(n.value == number_of(value) for n in text.numbers)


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
