"""Which characters of a sentence came from which variable."""

from amrnlg.checks.reading import Reading
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.style import Style
from amrnlg.checks.terms import terms_of
from amrnlg.graph.tree import Node
from amrnlg.records.record import Record


def align_text(given: Node | Record, text: str, style: Style) -> dict[str, list[tuple[int, int]]]:
    """A name, a number or another constant counts for the node that has it."""
    if isinstance(given, Record):
        return _align_record(RecordReading(given, text, style.records))
    reading = Reading(terms_of(given), text, style.wordings)
    taken = {
        span
        for term, spans in reading.mentions.items()
        if term not in reading.unsure
        for span in spans
    }
    alignments: dict[str, list[tuple[int, int]]] = {}
    for term in reading.terms:
        spans = [span for span in reading.mentions[term] if span.end]
        if term in reading.unsure and len(spans) > 1:  # terms with one word take it in turn
            spans = ([span for span in spans if span not in taken] or spans)[:1]
            taken.update(spans)
        owner = term if term.variable else term.parent
        if spans and owner and owner.variable:
            found = alignments.setdefault(owner.variable, [])
            found[:] = sorted({*found, *((*reading.characters(span),) for span in spans)})
    return dict(sorted(alignments.items(), key=lambda entry: entry[1]))


def _align_record(reading: RecordReading) -> dict[str, list[tuple[int, int]]]:
    """By each field's name as typed: its values, or its label if it has none."""
    alignments: dict[str, list[tuple[int, int]]] = {}
    for slot in reading.slots:
        spans = [span for value in slot.field.values for span in reading.values[value] if span.end]
        for span in spans if slot.field.values else reading.labels[slot]:
            start, end = reading.characters(span)
            alignments.setdefault(slot.field.name, []).append((start, end))
    return dict(sorted(((k, sorted(set(v))) for k, v in alignments.items()), key=lambda e: e[1]))
