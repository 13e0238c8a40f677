"""What each semantic error costs a hypothesis in beam search, in nats."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from math import log

import numpy as np

from amrnlg.abstraction.alignment import forms_of
from amrnlg.abstraction.items import Item, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol
from amrnlg.abstraction.vocabulary import EOS, Vocabulary
from amrnlg.checks.values import is_number
from amrnlg.lexicon.inflection import FORMS
from amrnlg.lexicon.wordlists import is_negation
from amrnlg.neural.actions import IMPOSSIBLE

REQUIRED = 30.0
MISSING_WEIGHT, RECORD_WEIGHT = 0.5, 3.0
REPEATING = LIGHT_VERB = 4.0
NEGATION = 8.0  # less than REQUIRED, since "unhappy" negates with no word of its own
SPARE_TOKENS = 3


@dataclass(frozen=True)
class Costs:
    """For each item: the cost of leaving it out or saying it again, and the forms it may take.

    `usual_length`: the most tokens that a sentence for this graph usually has.
    """

    missing: tuple[float, ...]
    repeating: tuple[float, ...]
    forms: tuple[tuple[bool, ...], ...]
    negations: int
    usual_length: float
    negation_cost: float = NEGATION


class WordClasses:
    """The rows of a vocabulary that search treats specially."""

    def __init__(self, words: Vocabulary) -> None:
        rows = [(row, token) for row, token in enumerate(words.tokens) if row != EOS]
        self.forbidden = np.array([row for row, t in rows if is_symbol(t) or is_number(t)])
        self.negations = np.array([row for row, t in rows if is_negation(t) and t != "nor"], int)


def is_required(item: Item, items: Items, lexicon: Lexicon) -> bool:
    """Whether a sentence that leaves this item out fails the output check.

    Training shows which concepts may go unsaid. It shows nothing about a new concept, nor about
    a graph longer than any that it had.
    """
    if item.is_value or item.optional:
        return item.is_value
    is_overlong = len(items) > lexicon.longest_graph
    is_addressee = item.word == "you" and item.role == "arg0"  # an imperative leaves it out
    return (lexicon.is_unseen(item) and not is_addressee) or (
        is_overlong and item.is_slot and lexicon.said_rate(item) >= 0.5
    )


def graph_costs(
    items: Items, lexicon: Lexicon, wanted: Collection[str] = (), is_record: bool = False
) -> Costs:
    """`wanted` are words that an earlier search left out, though the check wants them."""
    verbs = lexicon.light_verbs_to_say(items)
    # The fields of a record that only their own label can say: booleans, `dontcare`, requests.
    stated = {
        i.parent for i in items if is_record and i.role in ("value", "polarity") and not i.is_value
    }

    def missing(index: int, item: Item) -> float:
        is_wanted = item.word in wanted and item.is_sayable and not item.optional
        if is_wanted or is_required(item, items, lexicon):
            return REQUIRED
        if index in verbs:
            return LIGHT_VERB
        if item.is_choice or index in stated:
            return -RECORD_WEIGHT * log(1 - lexicon.said_rate(item))
        return -MISSING_WEIGHT * log(1 - lexicon.said_rate(item)) if item.is_slot else 0.0

    return Costs(
        tuple(starmap(missing, enumerate(items))),
        tuple(float(-IMPOSSIBLE) if item.is_value else REPEATING for item in items),
        tuple(_form_mask(forms_of(item)) for item in items),
        sum(item.is_negation for item in items),
        lexicon.expected_length(items) + SPARE_TOKENS,
        0.0 if is_record else NEGATION,  # "no match" and "do not care" have no :polarity
    )


@cache
def _form_mask(forms: tuple[str, ...]) -> tuple[bool, ...]:
    return tuple(form in forms for form in FORMS)
