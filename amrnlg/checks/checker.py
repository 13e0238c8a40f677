"""The check: every fault that a text has as a wording of a graph."""

from collections.abc import Callable, Iterator

from amrnlg.checks.arguments import argument_faults
from amrnlg.checks.attachment import attachment_faults
from amrnlg.checks.coverage import added_words, missing_terms
from amrnlg.checks.fault import Fault
from amrnlg.checks.inflections import inflection_faults
from amrnlg.checks.negation import negation_faults
from amrnlg.checks.reading import Reading
from amrnlg.checks.records.checker import record_faults
from amrnlg.checks.style import Style
from amrnlg.checks.surface import surface_faults
from amrnlg.checks.syntax import syntax_faults
from amrnlg.checks.terms.meaning import Meaning
from amrnlg.checks.verb_groups import verb_group_faults
from amrnlg.graph.tree import Node
from amrnlg.records.record import from_graph

PLAIN_ENGLISH = Style()
_RULES = (
    missing_terms,
    added_words,
    negation_faults,
    argument_faults,
    attachment_faults,
    inflection_faults,
    syntax_faults,
    verb_group_faults,
    surface_faults,
)


def checker_for(graph: Node, style: Style = PLAIN_ENGLISH) -> Callable[[str], list[Fault]]:
    """A function that finds the faults of any text for this graph or record."""
    if record := from_graph(graph):
        return lambda text: record_faults(record, text, style.records)
    meaning = Meaning(graph)
    return lambda text: find_faults(meaning, text, style)


def find_faults(meaning: Meaning, text: str, style: Style = PLAIN_ENGLISH) -> list[Fault]:
    """It reads only the text and the graph. What `style` shows to be normal is no fault."""
    faults = all_faults(Reading(meaning, text, style.wordings))
    return list(dict.fromkeys(fault for fault in faults if not style.excuses(fault, meaning)))


def all_faults(reading: Reading) -> Iterator[Fault]:
    for rule in _RULES:
        yield from rule(reading)
