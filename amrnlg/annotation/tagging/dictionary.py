"""What is known of a word out of context.

Brill's lexicon, which TextBlob carries, gives a word's commonest tag, and lemminflect its lemmas.
Both are installed with their packages, so nothing is downloaded.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from amrnlg.abstraction.items import NUMERAL
from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, Tag
from amrnlg.lexicon.inflection import lemmas, word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS
from amrnlg.text.numbers import parse_ordinal


@dataclass(frozen=True, slots=True)
class Entry:
    """What the dictionaries say of a word. `usual` is a Penn tag, and empty for an unknown word."""

    usual: str
    tag: Tag
    noun: str
    verb: str


def is_known(word: str) -> bool:
    """Whether the dictionaries have every part of a word."""
    return all(look_up(part).usual or word_classes(part) for part in word.split("-") if part)


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> Entry:
    from textblob.en import lexicon  # takes two seconds, as it imports all of NLTK

    usual, nouns, verbs = lexicon.get(word) or "", lemmas(word, "NOUN"), lemmas(word, "VERB")
    noun = word if word in nouns else nouns[0] if nouns else word
    if not nouns and re.search("[^su]s$", word) and lexicon.get(word[:-1]) in ("NN", "JJ"):
        noun = word[:-1]
    if usual == "NNS" and nouns and word != "glasses":
        noun = nouns[0]
    inflected = [verb for verb in verbs if verb != word and usual in ("VBD", "VBN")]
    return Entry(usual, _usual_tag(word, usual), noun, (*inflected, *verbs, "")[0])


def _usual_tag(word: str, usual: str) -> Tag:
    """A word's tag out of context, leaving aside that it may be a verb."""
    if word in CLOSED_TAGS:
        return CLOSED_TAGS[word]
    if NUMERAL.fullmatch(word) or word in NUMBER_WORDS:
        return Tag.NUMBER
    if not re.search(r"[^\W_]", word):
        return Tag.COMMA if word in ",;:-–—" else Tag.FILLER
    if word in classes.COLOURS or parse_ordinal(word) is not None:
        return Tag.ADJECTIVE
    if re.search(r"\d", word):
        return Tag.NAME
    if word in classes.DEGREES or word == "another" or word.endswith("most") and word != "almost":
        return Tag.ADJECTIVE
    return _open_tag(word, usual)


def _open_tag(word: str, usual: str) -> Tag:
    known = word_classes(word)
    if word.endswith(("ward", "wards")) and not known:
        return Tag.ADVERB
    if usual.startswith("JJ") or usual in ("RBR", "RBS"):
        return Tag.ADJECTIVE
    if usual == "RB" or (not usual and word.endswith("ly") and "NOUN" not in known):
        return Tag.ADVERB
    if "NOUN" not in known and not usual.startswith("NN") and ("ADJ" in known or word[-2:] == "ed"):
        return Tag.ADJECTIVE
    return Tag.NOUN
