"""Building lexicon/data/usage.tsv. A word's neighbours stand in for a tagger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from amrnlg.lexicon import frames
from amrnlg.lexicon.inflection import inflect, lemmas, word_classes
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list
from amrnlg.pretraining.frames_examples import is_gerund, is_verb
from amrnlg.text.words import split_words

_BE, _HAVE = word_list("closed.be"), word_list("closed.have")
_DEFINITE = word_list("closed.possessives") | {"the", "this", "these", "those"}
_DETERMINERS = _DEFINITE | {"a", "an", "some", "any", "no"}
_SUBJECTS = frozenset(["i", "he", "she", "we", "they", "who"])
_OBJECTS = frozenset(["me", "him", "us", "them", "you"])
_BEFORE_VERB = _SUBJECTS | word_list("closed.auxiliaries") | {"to", "not", "you", "please"}
_CLOSED = _DETERMINERS | _BEFORE_VERB | _OBJECTS | PREPOSITIONS | {"and", "or", "that", "as", "it"}


def count_usage(sentences: Iterable[str]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        words = ["."] * 3 + split_words(sentence)[0] + ["."] * 3
        for index, word in enumerate(words):
            if word.isalpha() and word not in _CLOSED and word in sentence:  # not a name
                before, after = words[index - 3 : index][::-1], words[index + 1 : index + 4]
                for find in (_noun_uses, _verb_uses, _adjective_uses):
                    for lemma, use in find(before, word, after):
                        counts[lemma][use] += 1
    return {lemma: uses for lemma, uses in counts.items() if uses.total() > 1}


def _is_open(word: str, word_class: str) -> bool:
    return word not in _CLOSED and word_class in word_classes(word)


def _noun_uses(before: list[str], word: str, after: list[str]) -> Iterator[tuple[str, str]]:
    found = lemmas(word, "NOUN")
    if not found or (_is_open(after[0], "NOUN") and "VERB" not in word_classes(after[0])):
        return
    lemma = min(found, key=len) if word.endswith("s") or word not in found else word
    marker, outer = before[1:] if _is_open(before[0], "ADJ") else before[:2]
    uses = _number_and_article(word, lemma != word, marker, after[0])
    uses += [outer] * (marker in _DETERMINERS and outer in ("in", "on", "at"))
    yield from ((lemma, use) for use in uses + ["who"] * (after[0] == "who"))


def _number_and_article(word: str, is_plural: bool, marker: str, following: str) -> list[str]:
    is_bare = marker in PREPOSITIONS - {"to"} or word_classes(marker) == ("VERB",)
    is_bare = is_bare and marker not in _BEFORE_VERB and not is_gerund(word)
    if is_plural:
        is_noun = is_bare or marker in _DETERMINERS or word_classes(word) == ("NOUN",)
        return ["plural"] * is_noun + ["generic"] * is_bare
    if marker in _DETERMINERS - {"some", "any", "no"}:
        return ["the" if marker in _DEFINITE else "a"]
    return ["bare"] * (is_bare and not _is_open(following, "NOUN"))


def _adjective_uses(before: list[str], word: str, after: list[str]) -> Iterator[tuple[str, str]]:
    is_attribute = before[0] in _DETERMINERS and _is_open(after[0], "NOUN")
    if "ADJ" in word_classes(word) and (is_attribute or before[0] in _BE | {"very", "so", "too"}):
        yield word, "adjective"


def _verb_uses(before: list[str], word: str, after: list[str]) -> Iterator[tuple[str, str]]:
    found = lemmas(word, "VERB")
    marker = before[1] if word_classes(before[0]) == ("ADV",) else before[0]
    if not found or marker in _DETERMINERS:
        return
    lemma = word if word in found and marker not in _BE | _HAVE else found[0]
    if marker in _BE and word == inflect(lemma, "en", is_verb=True):
        yield from [(lemma, "verb"), (lemma, "passive")]
        return
    is_past = word != lemma and word == inflect(lemma, "ed", is_verb=True)
    is_after_subject = marker in _SUBJECTS or (before[1] in _DEFINITE and before[2] == ".")
    is_verb_only = word_classes(word) == ("VERB",) or is_past
    is_used = marker in _BEFORE_VERB or (is_after_subject and is_verb_only)
    if is_used and (marker not in _BE or is_gerund(word)):
        tense = ["past" if is_past else "present"] * is_after_subject
        uses = ["verb", *tense, _complement(*after), _article_of_object(*after[:2])]
        yield from ((lemma, use) for use in uses if use)


def _article_of_object(first: str, second: str) -> str:
    if first in ("a", "an", "the"):
        return f"{frames.OBJECT} {'the' if first == 'the' else 'a'}"
    return f"{frames.OBJECT} bare" * (_is_open(first, "NOUN") and not _is_open(second, "NOUN"))


def _complement(first: str, second: str, third: str) -> str:
    if first == "to" and is_verb(second) and second not in _CLOSED - _BEFORE_VERB:
        return frames.INFINITIVE
    if first in _SUBJECTS or (first == "that" and second in _SUBJECTS | _DETERMINERS | {"it"}):
        return frames.FINITE
    if first in _OBJECTS and second == "to" and is_verb(third):
        return f"{frames.OBJECT} {frames.INFINITIVE}"
    if first in _OBJECTS and second in _DETERMINERS - {"this"}:
        return f"{frames.OBJECT} {frames.OBJECT}"
    if first in _OBJECTS or first in _DETERMINERS or first == "it":
        return frames.OBJECT
    if is_gerund(first):
        return frames.GERUND
    is_alone = first in PREPOSITIONS or first in ".,?!" or word_classes(first) == ("ADV",)
    return "alone" if is_alone else ""
