"""The shape of a sentence: a tag for each word, and the words that introduce each phrase."""

import re
from functools import cache, cached_property, lru_cache

from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import EVENT, FRAME, LIST, PRONOUN, UNKNOWN, VALUES, Link, Term
from amrnlg.lexicon.frames import VERB, frame
from amrnlg.lexicon.inflection import inflect, lemmas, word_classes
from amrnlg.lexicon.wordlists import word_list

# A word's tag is one character, so that a pattern of words is a regular expression.
#   A article      D determiner   G 's            N a term's noun, adjective or value
#   I he, we       U him, us      Y you, it       W who, that   S because, if   C and, or
#   P preposition  T to           X not           R adverb      ? a word that says no term
#   B be           H have         O do            M modal       . , " punctuation
#   A term's verb: v bare, s "goes", d "went", n "gone", e "walked", u "put", g "going"
VERBS, FINITE, AUXILIARIES = "vsdneug", "vsdeu", "BHOM"
NOMINALS = "NIUY"
_CLOSED = {
    "R": "check.adverbs",
    "P": "closed.prepositions",
    "S": "check.subordinators",
    "W": "closed.wh_words",
    "D": "closed.before_noun",
    "A": "closed.articles",
    "C": "closed.conjunctions",
    "B": "closed.be",
    "H": "closed.have",
    "O": "closed.do",
    "M": "closed.modals",
}
_SINGLE = {
    "I": "i he she we they",
    "U": "me him us them",
    "Y": "you it",
    "W": "that",
    "T": "to",
    "X": "not",
    "M": "will shall would",
    "P": "as than up down out like despite",
    "C": "nor",
    "S": "when",
    ".": ". ? ! ; :",
    ",": ",",
    '"': '"',
    "-": "( ) - -- — –",
}
_REACH = 30


@cache
def _closed_tags() -> dict[str, str]:
    tags = {word: tag for tag, name in _CLOSED.items() for word in word_list(name)}
    return tags | {word: tag for tag, words in _SINGLE.items() for word in words.split()}


class Sentence(Reading):
    @cached_property
    def tags(self) -> str:
        tags = ""
        for position in range(len(self.words)):
            tags += self._tag(position, tags[-1:])
        # "Have" and "do" are verbs in their own right unless another verb follows.
        for match in re.finditer("[HO](?![XRNIY]*[Bvdneu])", tags):
            if any(term.kind == EVENT for term in self.owners[match.start()]):
                tags = (
                    tags[: match.start()]
                    + verb_form(self.words[match.start()])
                    + tags[match.end() :]
                )
        return tags

    @cached_property
    def is_question(self) -> bool:
        return any(self.at(position) == "?" for position in range(len(self.words)))

    def _tag(self, position: int, before: str) -> str:
        word, owners = self.at(position), self.owners[position]
        if not word or any(term.kind in VALUES for term in owners) and word not in ("a", "an"):
            return "N"
        if word == "while" and before == "A":
            return "?"
        if word == "'s":
            return "B" if before in "IYW" or self.at(position - 1) in ("there", "here") else "G"
        tag = _closed_tags().get(word, "")
        events = [term for term in owners if term.kind == EVENT]
        if events and tag in ("", "P") and _is_verb_of(word, events[0]):
            is_first = any(span.start == position for span in self.mentions[events[0]])
            if is_first and not self._is_in_noun_phrase(position, before, events[0]):
                return verb_form(word)
        if tag or word == "'":
            return tag or "G"
        is_adverb = word.endswith("ly") and "NOUN" not in word_classes(word)
        return "R" if is_adverb else "N" if owners else "?"

    def _is_in_noun_phrase(self, position: int, before: str, event: Term) -> bool:
        """ "The strike", "after work", "hard work"."""
        if before and before in "AGP":
            return True
        if before == "D":
            return self.words[position - 1] not in ("this", "these", "those", "her", "both")
        earlier = self.owners[position - 1] if before == "N" else []
        return any(t.parent is event and t.role in ("mod", "arg1-of", "quant") for t in earlier)

    def auxiliaries(self, position: int) -> list[str]:
        """Those of the word there, nearest first. In a question they precede the subject."""
        skipped = "[XR?]" if not self.is_question else "[XR?NIYADG]"
        match = re.search(
            f"(?:[BHOMT]{skipped}*)+$", self.tags[max(position - _REACH, 0) : position]
        )
        group = range(position - len(match[0]) if match else position, position)
        return [
            self.words[p]
            for p in reversed(group)
            if self.tags[p] in "BHOMT" or self.words[p] in word_list("closed.get")
        ]

    def markers(self, link: Link, place: int) -> list[str]:
        """The small words that open a dependent's phrase, nearest first. `place` is its head."""
        found: list[str] = []
        for position in range(place - 1, max(place - _REACH, -1), -1):
            tag, owners = self.tags[position], self.owners[position]
            if any(link.spans(term) and not term.is_shared for term in owners) and tag not in "AD":
                found = [self.words[position]] if tag in "PTS" else []
            elif tag in "PTSC" or (tag == "?" and word_classes(self.words[position]) != ("ADJ",)):
                found.append(self.words[position])
                if tag == "C":
                    break
            elif tag == "." or (
                owners and tag not in "ADXRBHOM" and not self.is_repeated(link, owners)
            ):
                break
        return found

    def is_repeated(self, link: Link, owners: list[Term]) -> bool:
        """Whether a word says a term that the phrase refers to again."""
        return (
            any(
                term.is_shared and any(link.spans(use.head) for use in term.uses) for term in owners
            )
            and link.head not in owners
        )

    def following(self, position: int) -> list[Term]:
        """The terms of the first word after `position` that has any, in its sentence."""
        for later in range(position + 1, min(position + _REACH, len(self.words))):
            if self.tags[later] == ".":
                break
            if self.owners[later] and self.tags[later] not in "ABHOX":
                return self.owners[later]
        return []

    def noun_run(self, start: int) -> list[Term]:
        """The terms of the adjectives and nouns that follow each other from `start` on."""
        run = re.compile("[N?R]*").match(self.tags, start)
        return [term for owners in self.owners[start : run.end()] for term in owners] if run else []

    def verbs(self, term: Term) -> list[int]:
        """The places where it is surely said as a verb."""
        starts = [] if term in self.unsure else [span.start for span in self.mentions[term]]
        return starts if all(self.tags[start] in VERBS for start in starts) else []


def is_nominal(term: Term) -> bool:
    if term.kind == LIST:
        return not term.is_clause
    return (
        term.kind in (PRONOUN, FRAME)
        and not term.is_clause
        or not (term.is_clause or term.kind == UNKNOWN)
    )


def _is_verb_of(word: str, event: Term) -> bool:
    found = frame(event.concept)
    if found and not found.words(VERB) and "VERB" not in word_classes(event.word):
        return False
    if found and not found.words(VERB):
        return word != event.word and bool(lemmas(word, "VERB"))
    return bool(lemmas(word, "VERB")) or (not word_classes(word) and word.endswith(("ed", "ing")))


@lru_cache(maxsize=1 << 14)
def verb_form(word: str) -> str:
    if word.endswith("ing") and word not in lemmas(word, "VERB"):
        return "g"
    verbs = (word,) if word in lemmas(word, "VERB") else lemmas(word, "VERB")
    is_past, is_participle = (any(inflect(v, f, True) == word for v in verbs) for f in ("ed", "en"))
    if word in verbs:
        return "u" if is_past or is_participle else "v"
    if word.endswith("s"):
        return "s"
    return "e" if is_past == is_participle or word == "got" else "d" if is_past else "n"
