"""The forms that a concept's word can take."""

from functools import lru_cache

from amrnlg.lexicon.dictionary import form_entry, guessed_entry, lemma_entry
from amrnlg.lexicon.wordlists import word_table

# Stored in model files, by name and by position: only ever append.
FORMS = ("", "s", "ed", "en", "ing", "ly", "er", "est", "oblique", "possessive", "ordinal")

_TAGS = {"ed": "VBD", "en": "VBN", "ing": "VBG", "er": "JJR", "est": "JJS"}
_PRONOUNS = word_table("closed.pronoun_forms")


@lru_cache(maxsize=1 << 16)
def word_classes(word: str) -> tuple[str, ...]:
    """The parts of speech (ADJ, ADV, AUX, NOUN, VERB) that the dictionary gives a word."""
    return tuple(lemma_entry(word))


def lemmas(word: str, word_class: str) -> tuple[str, ...]:
    """The dictionary forms of `word` as that part of speech; none for an unknown word."""
    return lemma_entry(word).get(word_class, ())


def all_lemmas(word: str) -> list[str]:
    return [lemma for found in lemma_entry(word).values() for lemma in found]


def inflect(phrase: str, form: str, is_verb: bool = False) -> str:
    """A verb inflects its first word ("picks up"), anything else its last ("price ranges")."""
    if not form:
        return phrase
    words = phrase.split(" ")
    head = 0 if is_verb else -1
    words[head] = _inflect_word(words[head], form, is_verb)
    return " ".join(words)


@lru_cache(maxsize=1 << 16)
def _inflect_word(word: str, form: str, is_verb: bool) -> str:
    if form in ("oblique", "possessive"):
        return _PRONOUNS.get(word.lower(), (word, word))[form == "possessive"]
    if form == "ordinal":
        return _ordinal(word) if word.isdecimal() else word
    if not word.isalpha() or word.lower() in _PRONOUNS:
        return word
    if form == "ly":
        return _adverb(word)
    tag = _TAGS.get(form) or ("VBZ" if is_verb else "NNS")
    word_class = {"V": "VERB", "N": "NOUN", "J": "ADJ"}[tag[0]]
    known = lemmas(word, word_class)
    if known and word.lower() not in known:  # already inflected, as the dialect's "dogs" is
        return word
    table = form_entry(word)
    if form == "en" and tag not in table:
        tag = "VBD"
    if tag not in table and form == "s":
        tag = "VBZ" if "VBZ" in table else "NNS" if "NNS" in table else tag
    forms = table.get(tag) or guessed_entry(word, word_class).get(tag)
    return forms[0] if forms else word


def _adverb(word: str) -> str:
    if word.endswith("ly") or word in ("fast", "hard", "straight", "well", "late"):
        return word
    if word == "good":
        return "well"
    for ending, replacement in (("ic", "ically"), ("ll", "lly"), ("ble", "bly"), ("tle", "tly")):
        if word.endswith(ending):
            return word.removesuffix(ending) + replacement
    return word[:-1] + "ily" if word.endswith("y") and len(word) > 3 else word + "ly"


def _ordinal(digits: str) -> str:
    teen = digits[-2:-1] == "1"
    return digits + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th"))
