"""Determiners, adverbs, relations and bounds: the words that modify a noun or a verb."""

import re
from functools import lru_cache

from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.usage import usage
from amrnlg.lexicon.wordlists import word_list, word_map, word_table

PLURAL_DETERMINERS = word_list("modifiers.plural_determiners")
DETERMINERS = word_list("modifiers.determiners")
EARLY_ADVERBS, ADVERBS = word_list("modifiers.early_adverbs"), word_list("modifiers.adverbs")
RELATIONS, SUBORDINATORS = word_list("modifiers.relations"), word_list("modifiers.subordinators")
INTERJECTIONS = word_list("modifiers.interjections")
ADJECTIVE_LINKS = word_map("modifiers.adjective_links")
BOUNDS = {bound: frozenset(others) for bound, others in word_table("modifiers.bounds").items()}


@lru_cache(maxsize=1 << 14)
def adverb(word: str) -> str:
    """As it modifies a verb."""
    is_closed = " " in word or word in ADVERBS or word in DETERMINERS or word == "least"
    is_same = is_closed or "ADJ" not in (word_classes(word) or ["ADJ"])
    regular = re.sub("(?<=[bpt])lely$", "ly", inflect(word, "" if is_same else "ly"))  # "simply"
    return word_map("modifiers.adverbs_of").get(word) or regular


def opposite(adjective: str) -> str:
    """ "Unstable" for "stable"; nothing if English has no such word."""
    for prefix in ("un", "in", "im", "il", "ir", "dis"):
        word = prefix + adjective
        is_known = word_classes(word) in (("ADJ",), ("ADJ", "NOUN")) or usage(word)["adjective"] > 1
        if is_known and word not in word_list("modifiers.not_negative"):
            return word
    return ""


def graded(adjective: str, degree: str) -> list[str]:
    """With `more` or `most`: "heavier", but "more expensive"."""
    if forms := word_table("modifiers.irregular_degrees").get(adjective):
        return [forms[degree == "most"]]
    stem = adjective.removesuffix("e")
    syllables = sum(a not in "aeiouy" and b in "aeiouy" for a, b in zip(f" {stem}", stem))
    is_short = syllables == 1 or (syllables == 2 and adjective.endswith(("y", "ow")))
    if is_short and "ADJ" in word_classes(adjective) and not adjective.endswith("ed"):
        form = inflect(adjective, "er" if degree == "more" else "est")
        if form != adjective:
            return [form]
    return [degree, adjective]
