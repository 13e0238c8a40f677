"""Where a term's phrase lies in a text, and the word that introduces it."""

from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import (
    AUXILIARIES,
    BEFORE_NOUN,
    NEGATORS,
    PLAIN_PREPOSITIONS,
    REFLEXIVES,
    STOPS,
    THIRD_PERSON,
)
from amrnlg.lexicon.units import CURRENCY_SIGNS

_MOST_MENTIONS = 4  # with more, the places of a word say nothing about one term
_REACH = 30
_TRANSPARENT = (
    BEFORE_NOUN | NEGATORS - {"without"} | {*CURRENCY_SIGNS.values(), '"', "very", "(", "'s"}
)
_IN_CLAUSE = (
    _TRANSPARENT | AUXILIARIES | THIRD_PERSON | {"there", "someone", "i", "you", "we", "get"}
)
_IN_RUN = (
    kinds.NOUN,
    kinds.ADJECTIVE,
    kinds.NUMBER,
    kinds.NAME,
    kinds.DETERMINER,
    kinds.ADVERB,
    kinds.BOUND,
)


def is_main(reading: Reading, term: Term) -> bool:
    """Whether it is the root, or one of the root's conjuncts."""
    while (parent := reading.parent_of(term)) and parent.kind == kinds.CONJUNCTION:
        if not role_of(reading.role_of(term)).is_operand or kinds.is_negated(parent):
            return False
        term = parent
    return parent is None


def heads(reading: Reading, term: Term, depth: int = 0) -> list[int]:
    """Where its main word may be. None are known if it is unsaid, or said too often."""
    if term.kind == kinds.CONJUNCTION or kinds.modal_event(term):
        parts = [kinds.modal_event(term) or kinds.operands(term)[0]]
    elif term.kind == kinds.QUANTITY:
        parts = [child for _, child in term.edges if child not in reading.meaning.shared]
    else:
        parts = term.children("name", "quant" if term.child("subset-of") else "")
    found = [span.start for span in reading.mentions.get(term, ()) if span.end]
    if len(found) > _MOST_MENTIONS:
        return []
    for part in parts if depth < 3 else ():
        if not (inner := heads(reading, part, depth + 1)):
            return []
        found += inner
    if found and term in reading.meaning.shared:
        found += [
            p for p, word in enumerate(reading.words) if word in THIRD_PERSON or word in REFLEXIVES
        ]
    return found


def markers(reading: Reading, term: Term, head: int) -> list[str]:
    """The words that may introduce the phrase around `head`, nearest first. "" is for none."""
    transparent = _IN_CLAUSE if kinds.is_clause(term) else _TRANSPARENT
    found, is_open = [], True
    for position in range(head - 1, max(head - _REACH, -1), -1):
        word, owners = reading.at(position), reading.owners[position]
        inside = [
            owner in reading.meaning.shared or reading.is_below(owner, term) for owner in owners
        ]
        if any(inside):
            found += [word] * (is_open and (not all(inside) or word in PLAIN_PREPOSITIONS))
            is_open = True
        elif word in transparent and (word != "that" or transparent is _TRANSPARENT):
            found += [word] * (word == "that")
        elif owners or word in STOPS:
            return [*found, word] if is_open else found
        elif is_open:
            found.append(word)
            # An unexplained word, such as an adjective, may stand inside the phrase.
            is_open = word.isalpha() and word not in PLAIN_PREPOSITIONS and word not in AUXILIARIES
    return [*found, ""] if is_open else found


def noun_run(reading: Reading, start: int) -> list[Term]:
    """The terms of the modifiers and nouns that follow each other from `start` on."""
    terms: list[Term] = []
    for position in range(start, min(start + _REACH, len(reading.words))):
        owners = reading.owners[position]
        if reading.at(position) in ("own", "very", "'s", "'") and not terms:
            continue
        if not any(owner.kind in _IN_RUN for owner in owners):
            break
        terms += owners
    return terms


def is_cut_off(
    reading: Reading, first: int, second: int, term: Term, parent_counts: bool = False
) -> bool:
    """Whether a full stop, or a verb that has nothing to do with `term`, lies between two places.

    A verb above it may, as "wants" does in "what Anna wants to eat", unless `parent_counts`.
    """
    start, end = sorted((first, second))
    for position in range(start + 1, min(end, start + 4 * _REACH)):
        owners, word = reading.owners[position], reading.at(position)
        if word == "." and not owners and reading.at(position + 1) != '"':
            return (
                reading.written(position + 1)[0].isupper() and len(reading.words[position - 1]) > 2
            )
        if owners and word not in AUXILIARIES and all(t.kind == kinds.EVENT for t in owners):
            is_near = [
                reading.is_below(t, term) or (reading.is_below(term, t) and not parent_counts)
                for t in owners
            ]
            if not any(is_near) and len(owners) < 8 and reading.meaning.shared.isdisjoint(owners):
                return True
    return False
