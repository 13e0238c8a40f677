"""BLEU as the paper's released scorer computes it. docs/reproduction.md says what that rewards."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from amrnlg.abstraction.alignment import Template, abstract_tokens
from amrnlg.abstraction.items import Items, pattern, unnumbered
from amrnlg.abstraction.pairs import Pair

_Tokens = tuple[str, ...]
_WEIGHT = 0.25  # of each order, in the released BLEU-3 too

# Where a row's references come from, with the suffix of each protocol's JSON keys.
WHOLE_FILE, TEST_SET, ONE_REFERENCE = "whole file", "test set", "one reference"
PROTOCOLS = {WHOLE_FILE: "", TEST_SET: "_test_set", ONE_REFERENCE: "_one_reference"}


def bleu_key(order: int, protocol: str) -> str:
    return f"paper_bleu{order}{PROTOCOLS[protocol]}"


BLEU_KEYS = tuple(bleu_key(order, protocol) for protocol in PROTOCOLS for order in (3, 4))


class PaperBleu:
    """Unsmoothed sentence BLEU on abstract tokens, with BOS and EOS counted as words.

    A graph's references are all the sentences of `pairs` that have its abstract graph.
    """

    def __init__(self, pairs: Iterable[Pair]) -> None:
        references: dict[str, set[_Tokens]] = defaultdict(set)
        for pair in pairs:
            references[_pattern(pair.items)].add(_tokens(pair.template, pair.items))
        self._references = {graph: frozenset(found) for graph, found in references.items()}

    def score(self, template: Template, items: Items) -> tuple[float, float]:
        """BLEU-3 and BLEU-4, from 0 to 1."""
        return sentence_bleu(_tokens(template, items), self._references[_pattern(items)])

    def highest(self, items: Items) -> tuple[float, float]:
        """The most that any output scores. BLEU-4 is 0 if every reference is one word."""
        longest = max(self._references[_pattern(items)], key=len)
        return sentence_bleu(longest, frozenset([longest]))


@lru_cache(maxsize=1 << 16)
def sentence_bleu(tokens: _Tokens, references: frozenset[_Tokens]) -> tuple[float, float]:
    """BLEU-3 and BLEU-4 as NLTK gives them, without its second of start-up."""
    precisions = []
    for order in range(1, 5):
        counts, most = _ngrams(tokens, order), _most_ngrams(references, order)
        precisions.append((counts & most).total() / max(counts.total(), 1))
    closest = min(map(len, references), key=lambda length: (abs(length - len(tokens)), length))
    brevity = math.exp(min(0, 1 - closest / len(tokens)))
    bleu3, bleu4 = (round(brevity * math.prod(precisions[:n]) ** _WEIGHT, 10) for n in (3, 4))
    return bleu3, bleu4


@lru_cache(maxsize=1 << 12)
def _most_ngrams(references: frozenset[_Tokens], order: int) -> Counter[_Tokens]:
    most: Counter[_Tokens] = Counter()
    for reference in references:
        for ngram, count in _ngrams(reference, order).items():
            most[ngram] = max(most[ngram], count)
    return most


def _ngrams(tokens: _Tokens, order: int) -> Counter[_Tokens]:
    return Counter(zip(*(tokens[start:] for start in range(order))))


# A row is scored under three protocols, and many rows are alike.
_pattern = lru_cache(maxsize=1 << 12)(pattern)


@lru_cache(maxsize=1 << 12)
def _tokens(template: Template, items: Items) -> _Tokens:
    return ("<bos>", *map(unnumbered, abstract_tokens(template, items)), "<eos>")
