"""The other ways in which ordinary English says a concept, and a word's stems."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from amrnlg.lexicon.inflection import all_lemmas
from amrnlg.lexicon.tables import row
from amrnlg.lexicon.wordlists import ordered_words, word_table

VERBS_FILE = Path(__file__).parent / "data" / "synonyms.tsv"

_SPELLINGS = [
    (re.compile(british), american)
    for british, american in [(r"re(s?)$", r"er\1"), ("our", "or"), (r"is(e[sd]?|ing)$", r"iz\1")]
]
_ENDINGS = re.compile(r"(?:(?<=[^aeiou])i(?:es|ed|er|est|ly)|e?s|e?d|ing|e?r|e?st|ly)$")
_SUFFIXES = re.compile(
    r"e?(?:[aiu]?tion|[is]?s?ion|ment|[ae]nc[ey]|[ae]nt|i?al|ure|i?ness|[ei]?ty|i?ful|[ai]bl[ey]|"
    r"i?ous|ive|[aie]?r|or|ing|ed|i?ly|y|ic|ical|ist|ish|an|ian|ese|age|[ae]ry|ize|en|ify|th|ship|"
    r"hood|dom)(?:ly|s|d)?$"
)
_OF_A_PLACE = re.compile(r"(?:n|an|ian|ean|ese|nese|i|ish|ic|er)s?")


def _groups(name: str) -> Iterator[list[str]]:
    for group in "|".join(ordered_words(name)).split(";"):
        yield group.strip("|").split("|")


@cache
def _table(name: str) -> Mapping[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = defaultdict(frozenset)
    for group in _groups(name):
        for word in group:
            table[word] |= {*group} - {word}
    return table


@lru_cache(maxsize=1 << 14)
def synonyms(word: str) -> frozenset[str]:
    one_way = word_table("synonyms.one_way").get(word, ())
    return _table("synonyms.alike").get(word, frozenset()).union(one_way)


@lru_cache(maxsize=1 << 16)
def negates(word: str, concept: str) -> bool:
    """As "unstable" does `stable`, "motionless" `move`, and "different" `same`."""
    prefixes = ordered_words("synonyms.negative_prefixes")
    rests = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
    rests += [word[: word.rindex("less")]] if "less" in word[3:] else []
    words = {concept, *synonyms(concept)}
    if any(len(rest) > 2 and (words & stems(rest) or is_derived(rest, concept)) for rest in rests):
        return concept not in stems(word)
    return not stems(word).isdisjoint(_table("synonyms.opposites").get(concept, ()))


def verb_synonyms(verb: str) -> list[str]:
    """From WordNet."""
    return row("synonyms", verb)


@lru_cache(maxsize=1 << 16)
def stems(word: str) -> frozenset[str]:
    """The word, and each that it may be a form of. Rules guess for one that no dictionary has."""
    found = {word, *all_lemmas(word)}
    if word.endswith("ly") or (len(found) == 1 and word.isalpha() and not all_lemmas(word)):
        for start in range(max(len(word) - 4, 3), len(word)):
            if _ENDINGS.fullmatch(word, start):
                stem = word[:start]
                found |= {stem, f"{stem}e", f"{stem}y", f"{stem}le", re.sub(r"(.)\1$", r"\1", stem)}
    if len(word) > 3:
        found |= {old.sub(new, stem) for stem in found for old, new in _SPELLINGS}
    return frozenset(found).union(word_table("synonyms.irregular").get(word, ()))


@lru_cache(maxsize=1 << 16)
def is_derived(word: str, base: str) -> bool:
    """As "decision" is from "decide", or "beauty" from "beautiful"."""
    if re.sub("n(t|ce|cy)$", "", word) == re.sub("n(t|ce|cy)$", "", base) != "":
        return len(word) > 5
    if base in (f"en{word}", word.removeprefix("en")):
        return len(word) > 3
    shared = next(
        (i for i, (a, b) in enumerate(zip(word, base)) if a != b), min(len(word), len(base))
    )
    if shared < 4 and word[:shared] != base or shared < 3:
        return False
    for cut in (shared, shared - 1):
        rests = word[cut:], base[cut:]
        for rest, other in (rests, rests[::-1]):
            is_suffix = _SUFFIXES.fullmatch(rest) or _SUFFIXES.fullmatch(rest[1:])
            if (
                cut >= 3
                and is_suffix
                and (len(other) <= 1 + (cut > 3) or _SUFFIXES.fullmatch(other))
            ):
                return True
    return False


def is_of_place(word: str, place: str) -> bool:
    """As "italian" is of "italy", and "dutch" of "netherlands"."""
    if word.removesuffix("s") in (listed := word_table("synonyms.places").get(place, ())):
        return True
    stem = place.rstrip("aeoy") if len(place) > 4 else place
    endings = (word[len(start) :] for start in (place, stem) if word.startswith(start))
    return word in listed or any(map(_OF_A_PLACE.fullmatch, endings))
