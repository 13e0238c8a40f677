"""Which characters of a sentence came from which variable."""

from amrnlg.checks.reading import Reading
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.style import Style
from amrnlg.checks.terms.meaning import Meaning
from amrnlg.graph.terms import Term
from amrnlg.graph.tree import Node
from amrnlg.records.record import from_graph
from amrnlg.text.spans import Span

_MOST_COMPARED = 20


def align_text(graph: Node, text: str, style: Style) -> dict[str, list[tuple[int, int]]]:
    """A name, a number or another constant counts for the node that has it."""
    if record := from_graph(graph):
        return _align_record(RecordReading(record, text, style.records))
    reading = Reading(Meaning(graph), text, style.wordings)
    mentions = {
        term: [span for span in spans if span.end] for term, spans in reading.mentions.items()
    }
    chosen: dict[Term, list[Span]] = {t: spans for t, spans in mentions.items() if len(spans) == 1}
    taken: set[Span] = set()
    for term in reading.meaning.terms:
        spans = mentions.get(term, [])
        if len(spans) > 1 and len(reading.owners[spans[0].start]) == 1:
            chosen[term] = spans
        elif len(spans) > 1:  # of several terms with one word, each takes the place nearest its own
            near = [reading.parent_of(term), *(child for _, child in term.edges)]
            anchors = [span.start for t in near[1:] if t in chosen for span in chosen[t]]
            anchors = anchors or [span.start for span in chosen.get(near[0] or term, ())]
            free = [span for span in spans if span not in taken][:_MOST_COMPARED] or spans
            best = min(
                free, key=lambda span: min((abs(span.start - a) for a in anchors), default=0)
            )
            chosen[term] = [best]
            taken.add(best)
    alignments: dict[str, list[tuple[int, int]]] = {}
    for term, spans in chosen.items():
        owner = term if term.variable else reading.parent_of(term)
        if owner and owner.variable:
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
