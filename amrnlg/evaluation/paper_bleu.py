"""BLEU as the paper's released scorer computes it. docs/reproduction.md says what that rewards."""

import warnings
from collections import defaultdict
from collections.abc import Iterable

from amrnlg.lexical.abstraction import Items, pattern, unnumbered
from amrnlg.lexical.alignment import Template, abstract_tokens
from amrnlg.lexical.pairs import Pair

_Tokens = tuple[str, ...]
# The released BLEU-3 has three weights of 0.25, not of a third.
_WEIGHTS = [(0.25,) * 3, (0.25,) * 4]


class PaperBleu:
    """Unsmoothed sentence BLEU on abstract tokens, with BOS and EOS counted as words.

    A graph's references are all the sentences of `pairs` that have its abstract graph.
    """

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._references: dict[str, set[_Tokens]] = defaultdict(set)
        self._scores: dict[tuple[str, _Tokens], tuple[float, float]] = {}
        for pair in pairs:
            self._references[pattern(pair.items)].add(_tokens(pair.template, pair.items))

    def score(self, template: Template, items: Items) -> tuple[float, float]:
        """BLEU-3 and BLEU-4, from 0 to 1."""
        key = graph, tokens = pattern(items), _tokens(template, items)
        if key not in self._scores:
            from nltk.translate.bleu_score import sentence_bleu

            # A reference that is the output itself leaves the others nothing to add.
            references = [tokens] if tokens in self._references[graph] else self._references[graph]
            with warnings.catch_warnings(action="ignore"):  # of n-gram counts of 0
                bleu3, bleu4 = sentence_bleu(list(references), tokens, _WEIGHTS)
            self._scores[key] = round(float(bleu3), 10), round(float(bleu4), 10)
        return self._scores[key]


def _tokens(template: Template, items: Items) -> _Tokens:
    return ("<bos>", *map(unnumbered, abstract_tokens(template, items)), "<eos>")
