"""The check: every fault that a text has as a wording of a graph."""

from collections.abc import Callable, Iterator

from amrnlg.checks.arguments import argument_faults
from amrnlg.checks.attachment import attachment_faults
from amrnlg.checks.coverage import added_words, missing_terms
from amrnlg.checks.fault import Fault
from amrnlg.checks.features import feature_faults
from amrnlg.checks.form import form_faults
from amrnlg.checks.negation import negation_faults
from amrnlg.checks.prepositions import preposition_faults
from amrnlg.checks.records.checker import record_faults
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.style import Style, concepts_of
from amrnlg.checks.terms import terms_of
from amrnlg.graph.tree import Node
from amrnlg.records.record import Record

PLAIN_ENGLISH = Style()
_RULES = (
    missing_terms,
    added_words,
    negation_faults,
    argument_faults,
    preposition_faults,
    attachment_faults,
    feature_faults,
    form_faults,
)


def checker_for(given: Node | Record, style: Style = PLAIN_ENGLISH) -> Callable[[str], list[Fault]]:
    """A function that finds the faults of any text. What `style` shows to be normal is none."""
    if isinstance(given, Record):
        return lambda text: record_faults(given, text, style.records)
    terms = terms_of(given)
    concepts = concepts_of(terms)

    def check(text: str) -> list[Fault]:
        faults = all_faults(Sentence(terms, text, style.wordings))
        return list(dict.fromkeys(f for f in faults if not style.excuses(f, concepts)))

    return check


def all_faults(sentence: Sentence) -> Iterator[Fault]:
    for rule in _RULES:
        yield from rule(sentence)
