"""Pairs from real sentences: the whole of each, and some of its clauses and noun phrases."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from amrnlg.corpus.examples import Example
from amrnlg.pretraining.conversion.senses import Gold
from amrnlg.pretraining.conversion.sentences import convert
from amrnlg.pretraining.conversion.values import Unconvertible
from amrnlg.pretraining.gold import concept_counts
from amrnlg.pretraining.habits import vary
from amrnlg.pretraining.held_out import is_held_out
from amrnlg.pretraining.layout import written
from amrnlg.pretraining.open_text import sentences
from amrnlg.pretraining.parses import Row, parses
from amrnlg.pretraining.propbank import Proposition, places, propositions
from amrnlg.pretraining.prose import prose

_PHRASE_SHARE = 0.12
_IN_FULL = {"n't": "not", "ca": "can", "wo": "will", "'m": "am", "'re": "are", "'ve": "have"}
_IN_FULL |= {"'ll": "will", "'d": "would"}


def open_text_pairs(source: str, folder: Path, rng: random.Random) -> Iterator[Example]:
    texts = sentences(source)
    for text, rows in zip(texts, parses(texts, folder / f"{source}.parses")):
        if not is_held_out(text):
            yield from pairs_of(rows, Gold(), rng, concept_counts())


def proposition_pairs(folder: Path, rng: random.Random) -> Iterator[Example]:
    examples = [example for example in propositions() if not is_held_out(example.sentence)]
    parsed = parses([example.sentence for example in examples], folder / "propbank.parses")
    for example, rows in zip(examples, parsed):
        yield from pairs_of(rows, _gold(example, rows), rng, concept_counts())


def _gold(example: Proposition, rows: Sequence[Row]) -> Gold:
    starts = places([row.word for row in rows])
    words = [index for index in range(len(rows)) if starts[index] < starts[index + 1]]
    predicate = next((index for index in words if starts[index] == example.predicate), -1)
    roles = {i: role for role, span in example.arguments for i in words if starts[i] in span}
    return Gold(predicate, example.frame, roles)


def pairs_of(
    rows: Sequence[Row], gold: Gold, rng: random.Random, seen: Counter[str]
) -> Iterator[Example]:
    """A sentence that no rule covers may still have a clause that one does."""
    whole = _pair(rows, range(len(rows)), gold, rng, seen)
    yield from whole
    for head, row in enumerate(rows):
        is_wanted = not whole or head == gold.predicate
        if row.tag.startswith("VB") and is_wanted and (span := _clause(rows, head)):
            yield from _pair(rows, span, gold, rng, seen) if len(span) < len(rows) - 1 else ()
    nouns = [i for i, row in enumerate(rows) if row.tag in ("NN", "NNS") and row.label != "ROOT"]
    head = gold.predicate if gold.predicate in nouns else -1
    if nouns and (head >= 0 or rng.random() < _PHRASE_SHARE):
        span = _below(rows, head if head >= 0 else rng.choice(nouns), ())
        yield from _pair(rows, span, gold, rng, seen) if len(span) > 2 else ()


def _below(rows: Sequence[Row], head: int, cut: Sequence[str]) -> range:
    """The words under `head`, less its children with these labels. Empty if they have a gap."""
    found = [head]
    for parent in found:
        found += [
            index
            for index, row in enumerate(rows)
            if row.head == parent != index and not (parent == head and row.label in cut)
        ]
    words = [index for index in found if rows[index].label != "punct"] or [head]
    span = range(min(words), max(words) + 1)
    is_whole = all(index in found or rows[index].label == "punct" for index in span)
    return span if is_whole else range(0)


def _clause(rows: Sequence[Row], head: int) -> range:
    """If it can stand alone as a statement."""
    span = _below(rows, head, ("mark", "cc", "conj", "parataxis", "dep", "intj", "advcl"))
    own = [rows[index] for index in span if head in (index, rows[index].head)]
    subject = next((at for at, row in enumerate(own) if row.label.startswith("nsubj")), None)
    verb = next((at for at, row in enumerate(own) if row.tag in ("VBD", "VBZ", "VBP", "MD")), -1)
    is_asked = any(rows[index].tag.startswith("W") for index in span[:2])
    is_statement = subject is not None and subject < verb and not is_asked
    return span if is_statement and len(span) > 2 and rows[head].label != "relcl" else range(0)


def _pair(
    rows: Sequence[Row], span: range, gold: Gold, rng: random.Random, seen: Counter[str]
) -> list[Example]:
    part = [
        row._replace(head=row.head - span.start)
        if row.head in span
        else row._replace(head=index, label="ROOT" if row.label != "punct" else row.label)
        for index, row in enumerate(rows[span.start : span.stop])
    ]
    roles = {index - span.start: role for index, role in gold.roles.items()}
    sentence = prose(spelt_out(part) + ("" if len(span) == len(rows) else " ."))
    try:
        term = convert(part, rng, seen, Gold(gold.predicate - span.start, gold.frame, roles))
    except Unconvertible:
        return []
    if any(row.label == "ROOT" and row.tag.startswith("NN") for row in part):
        sentence = sentence.removesuffix(".")
    vary(term, rng)
    return [Example(sentence, written(term, rng))] if sentence else []


def spelt_out(rows: Sequence[Row]) -> str:
    """Tokens with no contraction, so that a pronoun can be copied; but "Don't you know?" stays."""
    words = []
    for index, row in enumerate(rows):
        later = (other for other in rows[index:] if other.label.startswith("nsubj"))
        is_inverted = "n't" in (r.word for r in rows[index : index + 2]) and any(
            other.head in (row.head, index) for other in later
        )
        word = row.word if is_inverted else _IN_FULL.get(row.word, row.word)
        is_perfect = row.label == "aux" and rows[row.head].tag == "VBN"
        if row.word == "'s" and row.tag == "VBZ":
            word = "has" if is_perfect else "is"
        elif row.word == "'d" and (is_perfect or row.tag == "VBD"):
            word = "had"
        words.append({"Ca": "Can", "Wo": "Will"}.get(word, word) if not is_inverted else word)
    return " ".join(words)
