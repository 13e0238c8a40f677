"""Training pairs from real sentences: parsed, converted, and kept if they pass the check."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from amrnlg.checks.checker import checker_for
from amrnlg.corpus.examples import Example
from amrnlg.graph.terms import Term
from amrnlg.pretraining.conversion.sentences import convert
from amrnlg.pretraining.dialect import to_dialect
from amrnlg.pretraining.layout import written
from amrnlg.pretraining.parses import Row, parses
from amrnlg.text.tokens import detokenise

_DIALECT_SHARE, _FRAGMENT_SHARE, _JOINED_SHARE = 0.2, 0.12, 0.02
_IN_FULL = {"n't": "not", "ca": "can", "wo": "will", "'m": "am", "'re": "are", "'ve": "have"}
_IN_FULL |= {"'ll": "will", "'d": "would"}


def parsed_pairs(source: str, folder: Path, rng: random.Random) -> Iterator[Example]:
    previous = None
    for _, rows in parses(source, folder):
        sentence = spelt_out(rows)
        if sentence and (term := convert(rows, rng)):
            if previous and rng.random() < _JOINED_SHARE and (first := convert(previous, rng)):
                term = Term("multi-sentence", [("snt1", first), ("snt2", term)])
                yield from _checked(f"{spelt_out(previous)} {sentence}", term, rng)
            else:
                yield from _checked(sentence, term, rng)
            previous = rows
            if rng.random() < _DIALECT_SHARE:
                yield from _in_dialect(rows, False, rng)
        if rng.random() < _FRAGMENT_SHARE and (phrases := list(_noun_phrases(rows))):
            yield from _in_dialect(rng.choice(phrases), True, rng)


def _checked(sentence: str, term: Term, rng: random.Random) -> Iterator[Example]:
    graph = written(term, rng)
    if not checker_for(graph)(sentence):
        yield Example(sentence, graph)


def _in_dialect(rows: Sequence[Row], is_fragment: bool, rng: random.Random) -> Iterator[Example]:
    term, sentence = convert(rows, rng), spelt_out(rows)
    if term and sentence and to_dialect(term, is_fragment):
        yield from _checked(sentence[0].upper() + sentence[1:], term, rng)


def spelt_out(rows: Sequence[Row]) -> str:
    """With no contraction, so that a pronoun can be copied. Empty for "Don't you know?"."""
    words = []
    for index, (word, lemma, tag, label, _, _) in enumerate(rows):
        if label.startswith("nsubj") and any(
            r[0] == "n't" and r[5] == rows[index][5] for r in rows[:index]
        ):
            return ""
        is_verb = word == "'s" and tag == "VBZ"
        words.append(("has" if lemma == "have" else "is") if is_verb else _IN_FULL.get(word, word))
    return detokenise(words).replace("can not", "cannot").replace(" - ", "-")


def _noun_phrases(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Each common noun with a modifier, as a parse of its own."""

    def is_below(index: int, head: int) -> bool:
        return index == head or (rows[index][5] != index and is_below(rows[index][5], head))

    for head, (_, _, tag, label, _, _) in enumerate(rows):
        if tag == "NN" and label in ("nsubj", "dobj", "pobj", "attr"):
            span = [index for index in range(len(rows)) if is_below(index, head)]
            if len(span) > 2 and span[-1] - span[0] == len(span) - 1:
                part = [(*row[:5], row[5] - span[0]) for row in rows[span[0] : span[-1] + 1]]
                own = part[head - span[0]]
                part[head - span[0]] = (*own[:3], "ROOT", own[4], head - span[0])
                yield part
