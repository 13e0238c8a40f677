"""Plurals, articles and pronouns, and the classes of noun that decide them."""

import re
from functools import lru_cache

from amrnlg.lexicon.inflection import inflect, lemmas
from amrnlg.lexicon.usage import as_noun, usage
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list, word_map, word_table

UNCOUNTABLE, MASS = word_list("nouns.uncountable"), word_list("nouns.mass")
VEHICLES, INDEFINITE_PRONOUNS = word_list("nouns.vehicles"), word_list("nouns.indefinite_pronouns")
# Subject, object, possessive and reflexive.
PRONOUN_FORMS = {
    word: ("I" if word == "i" else word, *forms)
    for word, forms in word_table("closed.pronoun_forms").items()
}
SUBJECT, OBJECT, POSSESSIVE, REFLEXIVE = range(4)

_PLURALS = word_map("nouns.plurals")
_PARTICLES = PREPOSITIONS | {"up", "down", "out", "per"}
_VOWEL_SOUND = re.compile(
    r"(?!eu|uni[^nmd]|u[bcfgkrstv][aeiou]|one\b)[aeiouàáâäåèéêíóöú]|hour|honest|hono|heir|8|1[18]\b"
)


def starts_with_vowel_sound(word: str) -> bool:
    """Capitals that cannot be read as a word are spelt out: "an MRI", "a UFO", but "a NATO"."""
    if re.match(r"[A-Z]{1,3}s?(?![A-Za-z])|[B-DF-HJ-NP-TV-Z]{2}", word):
        return word[0] in "AEFHILMNORSX" and word[:3] not in ("RAM", "ROM", "SIM", "LAN")
    return bool(_VOWEL_SOUND.match(word.lower()))


@lru_cache(maxsize=1 << 14)
def place_preposition(noun: str, usual: str = "in") -> str:
    """In, on or at. `usual` is for a noun that shows no clear habit."""
    head = noun.rsplit(" ", 1)[-1]
    counts = {link: usage(head)[link] for link in ("in", "on", "at")}
    best = max(counts, key=counts.__getitem__)
    is_clear = counts[best] > 2 + 2 * counts.get(usual, 0)
    found = word_map("nouns.places").get(head, best if is_clear else usual)
    return usual if found == "at" and usual == "on" else found


@lru_cache(maxsize=1 << 14)
def is_mass(noun: str) -> bool:
    """Whether it mostly goes without "a" and without a plural."""
    head = noun.rsplit(" ", 1)[-1]
    uses = usage(head)
    counted = uses["a"] + uses["plural"]
    if as_noun(head) < 8 and re.search("..(ism|ness|ology|ics|ware|phy)$", head):
        return True
    is_abstract = bool(re.search("(ion|ity|[ae]nce|ment|ing|ship|ure|cy|th)$", head))
    is_bare = uses["bare"] > (1 if is_abstract else 2.5) * counted + (not is_abstract)
    return head in MASS or (is_bare and 5 * uses["bare"] > uses["the"] and not is_person(head))


def has_inner_head(words: list[str]) -> bool:
    """As "passer-by" and "mother-in-law" have, but not "check-in"."""
    is_doer = len(words) > 2 or words[0].endswith(("er", "or"))
    return len(words) > 1 and is_doer and (words[1] in _PARTICLES or words[-1] == "general")


@lru_cache(maxsize=1 << 14)
def plural(noun: str) -> str:
    words = noun.split(" ")
    if noun in _PLURALS or is_plural(noun):
        return _PLURALS.get(noun, noun)
    if noun.isupper():
        return f"{noun}s"
    if has_inner_head(words):
        return (" " if "per" in words else "-").join([plural(words[0]), *words[1:]])
    if len(words) > 1 and words[-1] in _PARTICLES:
        return f"{'-'.join(words)}s"
    return " ".join([*words[:-1], _PLURALS.get(words[-1]) or inflect(words[-1], "s")])


@lru_cache(maxsize=1 << 14)
def is_plural(noun: str) -> bool:
    """Whether a concept is written in the plural, as the dialect's `children` is."""
    last = noun.rsplit(" ", 1)[-1].lower()
    found = lemmas(last, "NOUN")
    return last in word_list("nouns.always_plural") or bool(found and last not in found)


@lru_cache(maxsize=1 << 14)
def is_person(noun: str) -> bool:
    last = noun.rsplit(" ", 1)[-1]
    is_listed = not word_list("nouns.people").isdisjoint([noun, last])
    endings = ("ist", "ician", "arian", "man", "grapher", "keeper")
    return is_listed or (len(last) > 6 and last.endswith(endings)) or usage(last)["who"] > 2


def pronoun_for(noun: str) -> str:
    """A person of unknown gender is "they"."""
    if noun in word_list("nouns.female") or noun.endswith("woman"):
        return "she"
    if noun in word_list("nouns.male") or (noun.endswith("man") and noun != "human"):
        return "he"
    return "they" if is_person(noun) else "it"
