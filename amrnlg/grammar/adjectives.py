"""Rules for adjective and adverb phrases, with their degrees, and for relations."""

from functools import partial

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.kinds import is_bare, is_negated
from amrnlg.grammar.phrases import FINITE, GERUND, Verbatim, Words, listed
from amrnlg.grammar.quantities import QuantityRules
from amrnlg.grammar.rules import NEW
from amrnlg.graph.terms import Term
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.modifiers import SUBORDINATORS, adverb, graded
from amrnlg.lexicon.nouns import REFLEXIVE
from amrnlg.lexicon.wordlists import word_list, word_map

_BEFORE_RELATION = word_list("grammar.before_relation")
# Any adjective with one of these endings has an adverb, whether or not the dictionary lists it.
_REGULAR = ("ally", "edly", "fully", "ingly", "ively", "lessly", "ntly", "ously")
_DEGREES = word_map("grammar.degrees")


class AdjectiveRules(QuantityRules):
    def adjective(self, term: Term, as_adverb: bool = False) -> Words:
        """The word with its degree. The rest of its edges, such as "than ...", are left."""
        self.said.add(term)
        is_derived = as_adverb and term.kind == kinds.ADJECTIVE
        words = [self.adverb(term) if is_derived else term.word]
        if term.word == "again" and (count := self.take(term, "frequency")):
            words = [*self.times(count), "again" if count.word == "1" else "more"]
        if term.word.endswith("oneself") and self.subject:
            words = [term.word.replace("oneself", self.pronoun(self.subject, REFLEXIVE).words[0])]
        if term.kind != kinds.DETERMINER or term.child("degree"):
            words = self.graded(term, words)
        for _, modifier in self.take_if(term, partial(self._is_before, term)):
            is_measure = modifier.kind not in (kinds.ADJECTIVE, kinds.ADVERB)
            before = self.adjective(modifier, True) if not is_measure else self.words(modifier)
            words = (["how"] if modifier.kind == kinds.UNKNOWN else before) + words
        return words

    def adverb(self, term: Term) -> str:
        word = adverb(term.word)
        if word == f"{term.word}ly" and not word_classes(word) and not word.endswith(_REGULAR):
            self.guess(f"'{term.word}' has no adverb")
        return word

    def _is_before(self, term: Term, role: str, child: Term) -> bool:
        """ "Strangely calm", "10 feet high"."""
        if child in self.said or role == "domain":
            return False
        if child.kind == kinds.QUANTITY and child.concept.endswith("-quantity"):
            return role in ("arg2", "arg3", "quant", "extent")
        is_word = child.kind in (kinds.ADJECTIVE, kinds.ADVERB) and not is_negated(child)
        is_word &= all(name == "degree" for name, _ in child.edges)
        is_late = child.word in word_list("grammar.after_adjective")
        return is_word and role in ("mod", "extent", "quant") and not is_late

    def graded(self, term: Term, words: Words) -> Words:
        """These words, with the term's degrees."""
        while degree := self.take(term, "degree"):
            if degree.kind == kinds.UNKNOWN:
                self.said.add(degree)
                words = ["how", *words]
            elif is_negated(degree) or kinds.is_clause(degree) or self.is_mentioned(degree):
                words = self.words(degree) + words
            elif degree.word == "times" and (factor := self.take(degree, "quant")):
                self.said.add(degree)
                words = [*self.times(factor), *self.adjuncts(degree), "as", *words]
            else:
                words = self._with_degree(degree, words)
        return words

    def _with_degree(self, degree: Term, words: Words) -> Words:
        self.said.add(degree)
        extent: Words = []
        for _, part in self.take_all(degree, "quant", "degree", "mod"):
            is_word = part.word in _DEGREES and is_bare(part)
            self.said.update([part] * is_word)
            extent += [_DEGREES[part.word]] if is_word else self.words(part)
        is_amount = words[0] in ("many", "much")
        if degree.word in ("more", "most") and len(words) == 1:
            words = graded(words[0], degree.word)
        elif is_amount and degree.word in ("less", "least", "enough"):
            fewer = {"less": "fewer", "least": "fewest"} if words[0] == "many" else {}
            words = [fewer.get(degree.word, degree.word)]
        elif degree.word in ("enough", "at all"):
            words = [*words, degree.word]
        elif degree.kind in kinds.VALUES:
            words = [Verbatim(degree.word), *words]
        else:
            is_quality = degree.kind == kinds.ADJECTIVE
            usual = adverb(degree.word) if is_quality else degree.word
            words = [_DEGREES.get(degree.word, usual), *words]
        return [*extent, *words, *self.adjuncts(degree)]

    def relation(self, term: Term) -> Words:
        """ "2 miles north of the city", "just after he left"."""
        before, is_time = self.take_if(term, _is_extent), term.word in SUBORDINATORS
        extent = [word for _, child in before for word in self._extent(child, is_time)]
        side, objects = self.take(term, "direction"), self.take_operands(term)
        if words := self._shift(term, extent, objects):
            return words
        if term.word in ("left", "right") and objects == [self.subject]:
            return [*extent, term.word]  # one's own left
        if objects and self.is_new_clause(objects[0]):
            term.word = word_map("grammar.subordinators").get(term.word, term.word)
        words = self.graded(term, self._relation_words(term, side, bool(objects)))
        parts = [self._object_of(term, part) for part in objects]
        return [*extent, *words, *listed(parts, "and")]

    def _extent(self, term: Term, is_time: bool) -> Words:
        if term.kind == kinds.UNKNOWN:
            self.said.add(term)
            return ["how", "long" if is_time else "far"]
        return self.adjective(term, True) if term.kind == kinds.ADJECTIVE else self.words(term, NEW)

    def _shift(self, term: Term, extent: Words, objects: list[Term]) -> Words:
        """A time that is counted from now, or from one that is not named."""
        if term.word not in ("before", "after", "ago"):
            return []
        is_now = [(part.word, is_bare(part)) for part in objects] == [("now", True)]
        if term.word == "ago":
            return [*extent, *(word for part in objects for word in self.words(part)), "ago"]
        self.said.update(objects * is_now)
        if is_now and not extent and (span := self.take(term, "duration")):
            return ["in", "the", "past" if term.word == "before" else "next", *self.words(span)]
        if is_now and extent:
            return [*extent, "ago"] if term.word == "before" else ["in", *extent]
        if is_now or not objects:
            return [*extent, "later" if term.word == "after" else "earlier" if extent else "before"]
        return []

    def _relation_words(self, term: Term, side: Term | None, has_object: bool) -> Words:
        if term.concept == "relative-position":
            words = self.bare(side) or ["away"] * (not has_object)
            is_from = not side or side.word in _BEFORE_RELATION
            return words + ["from" if is_from else "of"] * has_object
        phrase = word_map("modifiers.relation_words").get(term.word, term.word)
        if not has_object:
            phrase = (
                phrase.removesuffix(" of") if valency.frame_for(term.concept).roles else term.word
            )
        words = phrase.split(" ")
        if side and side.word in _BEFORE_RELATION:
            return self.bare(side) + words
        if side:
            article = ["the"] * (side.word not in ("top", "front"))
            words += [*article, *self.bare(side), *["of"] * has_object]
        return words

    def _object_of(self, relation: Term, term: Term) -> Words:
        if not self.is_new_clause(term):
            return self.words(term, NEW) if relation.word in ("like", "as") else self.words(term)
        subject = subject_of(term)
        with self.island():
            if relation.word in SUBORDINATORS and (
                subject or relation.word not in word_list("grammar.with_gerund")
            ):
                return self.clause_words(term, FINITE)
            return self.clause_words(term, GERUND, subject if subject is self.subject else None)


def _is_extent(role: str, term: Term) -> bool:
    is_asked = role == "degree" and term.kind == kinds.UNKNOWN
    return role in ("quant", "extent") or is_asked or (role == "mod" and term.kind != kinds.NOUN)


def subject_of(term: Term) -> Term | None:
    for _ in range(5):
        if term.kind == kinds.CONJUNCTION and not term.child("domain"):
            term = kinds.operands(term)[0]
    return term.child(valency.subject_role(term)[0])
