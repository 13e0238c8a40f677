"""The shape of a sentence: a tag for each word, and the words that introduce each phrase.

A tag is one character, so that a pattern of words is a regular expression:

    A the, a     D this, any   Q my, their   G 's       N a term's noun, adjective or value
    I he, we     U him, us     Y you, it     W who      S because, if     C and, or
    P in, with   T to          X not         R adverb   ? a word that says no term
    B be         H have        O do          M modal    . , - " punctuation
    A term's verb: v "go", s "goes", d "went", n "gone", e "walked", u "put", g "going"
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import EVENT, NAME, VALUES, Link, Term
from amrnlg.lexicon.frames import VERB, frame
from amrnlg.lexicon.inflection import inflect, lemmas, word_classes
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import word_list, word_map, word_table

VERBS = "vsdneug"
_NO_AUXILIARY = re.compile("[HO](?![XRNIY]*[Bvdneu])")
_REACH = 30  # words


class Sentence(Reading):
    """`plain` has the words, with "" for those of names."""

    def __init__(self, terms: list[Term], text: str, wordings: Mapping[str, Sequence[str]]) -> None:
        super().__init__(terms, text, wordings)
        self.plain = ["" if is_name else w for w, is_name in zip(self.words, self.in_name)]
        self.is_question = "?" in self.plain
        self.tags = self._tagged()
        self._padded = f".{self.tags}."

    def _tagged(self) -> str:
        tags, closed = "", word_map("check.tags")
        for position, word in enumerate(self.plain):
            tag = closed.get(word, "" if word else "N")
            is_settled = tag and not self.owners[position] and word not in ("'s", "would", "while")
            tags += tag if is_settled else self._tag(position, tag, tags[-1:])
        # "Have" and "do" are verbs in their own right unless another verb follows.
        for place in [match.start() for match in _NO_AUXILIARY.finditer(tags)]:
            if any(term.kind == EVENT for term in self.owners[place]):
                tags = tags[:place] + _verb_form(self.words[place], "") + tags[place + 1 :]
        return _compiled('Q(?!R*[N?"gen])').sub("N", tags)  # "saw her", "is his"

    def before(self, place: int, pattern: str) -> str:
        """The tags that match just before a place. The text starts with "."."""
        match = _ending(pattern).search(self._padded[max(place - _REACH, 0) : place + 1])
        return match[0] if match else ""

    def after(self, place: int, pattern: str) -> str:
        """The tags that match just after a place. The text ends with "."."""
        match = _compiled(pattern).match(self._padded, place + 2, place + _REACH)
        return match[0] if match else ""

    def terms_in(self, start: int, length: int) -> list[Term]:
        return [term for owners in self.owners[max(start, 0) : start + length] for term in owners]

    def noun_run(self, place: int) -> list[Term]:
        """The terms of the adjectives and nouns that follow a place."""
        return self.terms_in(place + 1, len(self.after(place, "[N?R]*")))

    def verbs(self, term: Term) -> list[int]:
        """The places where it is surely said as a verb."""
        starts = [] if term in self.unsure else [span.start for span in self.mentions[term]]
        if not starts or self.tags[starts[0]] not in VERBS:
            return []
        # "Leads" may say `cause`, but has other roles.
        others = word_table("synonyms.one_way").get(term.word, ())
        is_verb = [
            self.tags[p] in VERBS and stems(self.words[p]).isdisjoint(others) for p in starts
        ]
        return starts if all(is_verb) else []

    def is_clause(self, term: Term) -> bool:
        """An event that is said as a noun, or has no dependents, is a noun phrase."""
        if term.kind != EVENT:
            return term.is_clause
        is_predicate = any(self.before(span.start, "[BT][RX?]*") for span in self.mentions[term])
        return is_predicate or bool(term.children and self.verbs(term))

    def auxiliaries(self, place: int) -> list[str]:
        """Those of the word there, nearest first. In a question they precede the subject."""
        skipped = "[XR?NIYADQG]" if self.is_question else "[XR?]"
        group = range(place - len(self.before(place, f"(?:[BHOMT]{skipped}*)+")), place)
        return [self.words[p] for p in reversed(group) if self.tags[p] in "BHOMT"]

    def markers(self, link: Link, place: int) -> list[str]:
        """The small words that open a dependent's phrase, nearest first. `place` is its head."""
        found: list[str] = []
        for position in range(place - 1, max(place - _REACH, -1), -1):
            tag, word, owners = self.tags[position], self.words[position], self.owners[position]
            if tag not in "ADQ" and any(link.spans(t) and not t.is_shared for t in owners):
                found = [word] * (tag in "PTS")
            elif link.head in owners:
                break
            elif tag in "PTSC" or (tag == "?" and "ADJ" not in word_classes(word)):
                found.append(word)
            elif owners and tag not in "ADQXRBHOM" and not link.refers_to(owners):
                break
            if tag == "." or (tag == "C" and found):
                break
        return found

    def _tag(self, position: int, tag: str, before: str) -> str:
        word, owners = self.plain[position], self.owners[position]
        if not word or (owners and owners[0].kind in ((NAME,) if tag == "A" else VALUES)):
            return "N"  # though "a" may say 1
        if owners and before in ("A", "Q") and tag in "BHOMS":
            return "N"  # "the can"
        if word == "would" and self.written(position).endswith(("'d", "’d")):
            return "H"  # it may be "had"
        if (word, self.at(position - 1)) == ("'s", "let"):
            return "U"
        if word == "'s":
            return "B" if before in "IYW" or self.at(position - 1) in ("there", "here") else "G"
        event = next((term for term in owners if term.kind == EVENT), None)
        if (
            event
            and (not tag or (tag, word) == ("P", event.word))
            and self._is_verb(position, before, event)
        ):
            return _verb_form(word, event.word.split(" ")[0])
        if tag and (word, before) != ("while", "A"):
            return tag
        is_adverb = word.endswith("ly") and {"NOUN", "ADJ"}.isdisjoint(word_classes(word))
        return "R" if is_adverb else "N" if owners else "?"

    def _is_verb(self, position: int, before: str, event: Term) -> bool:
        """Not in "the strike", "after work" or "hard work", nor "absent" of a state."""
        word, found = self.words[position], frame(event.concept)
        is_new = not word_classes(word) and (event.get("arg0") or word.endswith(("ed", "ing")))
        if not lemmas(word, "VERB") and not (is_new and event.word.split(" ")[0] in stems(word)):
            return False
        if found and not found.words(VERB) and word == event.word:
            return False
        is_first_word = any(span.start == position for span in self.mentions[event])
        if not is_first_word or before in ("A", "G", "P"):
            return False
        if before in ("B", "T") and word.endswith("s") and "NOUN" in word_classes(word):
            return False
        if before in ("D", "Q"):
            return self.words[position - 1] in word_list("check.pronouns_too")
        earlier = self.terms_in(position - 1, before == "N")
        return not any(t.parent is event and t.role in ("mod", "arg1-of", "quant") for t in earlier)


_compiled = cache(re.compile)


@cache
def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})$")


@lru_cache(maxsize=1 << 14)
def _verb_form(word: str, verb: str) -> str:
    """ "Found" is bare only if the `verb` is not `find`."""
    verbs = (verb,) if verb == word or verb in lemmas(word, "VERB") else lemmas(word, "VERB")
    if word in verbs:
        return "u" if word in (inflect(word, "ed", True), inflect(word, "en", True)) else "v"
    if word.endswith(("ing", "s")):
        return word[-1]
    is_past, is_participle = (any(inflect(v, f, True) == word for v in verbs) for f in ("ed", "en"))
    return "e" if is_past == is_participle or word == "got" else "d" if is_past else "n"
