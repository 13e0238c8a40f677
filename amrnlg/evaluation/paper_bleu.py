"""BLEU as the paper's released scorer computes it. docs/reproduction.md says what that rewards."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from amrnlg.abstraction.alignment import Template, abstract_tokens
from amrnlg.abstraction.items import Items, pattern, unnumbered
from amrnlg.abstraction.pairs import Pair

_Tokens = tuple[str, ...]
# The released BLEU-3 has three weights of 0.25, not of a third.
_WEIGHTS = [(0.25,) * 3, (0.25,) * 4]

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
        return _sentence_bleu(_tokens(template, items), self._references[_pattern(items)])

    def highest(self, items: Items) -> tuple[float, float]:
        """The most that any output scores. BLEU-4 is 0 if every reference is one word."""
        longest = max(self._references[_pattern(items)], key=len)
        return _sentence_bleu(longest, frozenset([longest]))


@lru_cache(maxsize=1 << 16)
def _sentence_bleu(tokens: _Tokens, references: frozenset[_Tokens]) -> tuple[float, float]:
    from nltk.translate.bleu_score import sentence_bleu

    # A reference that is the output itself leaves the others nothing to add.
    wanted = [tokens] if tokens in references else list(references)
    with warnings.catch_warnings(action="ignore"):  # of n-gram counts of 0
        bleu3, bleu4 = sentence_bleu(wanted, tokens, _WEIGHTS)
    return round(float(bleu3), 10), round(float(bleu4), 10)


# A row is scored under three protocols, and many rows are alike.
_pattern = lru_cache(maxsize=1 << 12)(pattern)


@lru_cache(maxsize=1 << 12)
def _tokens(template: Template, items: Items) -> _Tokens:
    return ("<bos>", *map(unnumbered, abstract_tokens(template, items)), "<eos>")
