"""How far a sentence lies from the grammar's wording of the same graph."""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.text.words import split_words

_OPTIONAL, _SLIGHT = word_list("selection.optional"), word_list("selection.slight")
_SAME = word_map("selection.same")
_COUNTING = word_list("selection.counting")
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}s?\b")  # "GPUs" is not "GPUS"
_FAR = 3  # beyond this, the order is not worth comparing


def differences(text: str, wording: str) -> int:
    """In words. Tense, number and articles do not count, and another order counts as one."""
    wanted, forms = _essentials(wording), _forms(wording)
    words = [
        word
        if word in wanted
        else min((forms[s] for s in _stems(word) if s in forms), default=word)
        for word in _essentials(text)
    ]
    if not all(re.search(rf"\b{found}\b", text) for found in _ABBREVIATION.findall(wording)):
        return _FAR
    if words == wanted:
        return 0
    surplus = Counter(words)
    surplus.subtract(wanted)
    odd = sum(abs(count) * (1 if word in _SLIGHT else 2) for word, count in surplus.items())
    if odd > _FAR:
        return odd
    shared = len(words) - sum(count for count in surplus.values() if count > 0)
    blocks = SequenceMatcher(None, words, wanted, autojunk=False).get_matching_blocks()
    return odd + (sum(block.size for block in blocks) < shared)


@lru_cache(maxsize=16)
def _forms(wording: str) -> dict[str, str]:
    """By their stems, its words that may take another form.

    Not an adjective ("is soured" for "is sour"), nor a noun whose number the word before it shows.
    """
    words = (
        word
        for before, word in pairwise(["", *_essentials(wording)])
        if not (before[:1].isdigit() or before in _COUNTING or "ADJ" in word_classes(word)[:1])
    )
    return {stem: word for word in words for stem in _stems(word)}


def _stems(word: str) -> frozenset[str]:
    return frozenset() if word.endswith(("ing", "ly")) else stems(word)


def _essentials(text: str) -> list[str]:
    return [word for chunk in text.split(" ") for word in _essentials_of(chunk)]


@lru_cache(maxsize=1 << 14)
def _essentials_of(chunk: str) -> list[str]:
    return [_SAME.get(word, word) for word in split_words(chunk)[0] if word not in _OPTIONAL]
