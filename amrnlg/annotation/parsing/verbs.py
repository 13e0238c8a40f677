"""Phrase rules for a verb, what follows it, and relative clauses.

Tense is noted beside the graph. Aspect leaves no trace, and a passive gets the graph of its active.
"""

from abc import abstractmethod

from amrnlg.annotation.parsing.compounds import is_label
from amrnlg.annotation.parsing.phrases import PhraseRules, Place
from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.tokens import UNTYPED
from amrnlg.annotation.tagging.wordclasses import FINITE, Tag
from amrnlg.graph.terms import Edge, Term, negation
from amrnlg.lexicon.inflection import inflect

_DIRECTED_VERBS = classes.MOTION_VERBS | {"face", "look", "point", "lean"}
_AUXILIARY = "auxiliary"  # the role of an edge that only `note_tense` reads
_TENSES = dict.fromkeys(["was", "were", "did", "had", "has", "have"], "past")
_TENSES |= dict.fromkeys(["will", "shall"], "future")


class VerbRules(PhraseRules):
    _lent: tuple[Term | None, str] = (None, "")  # a subject, and the tense of its auxiliary

    @abstractmethod
    def subordinate(self) -> list[Edge]: ...

    @abstractmethod
    def open_question(self) -> Term: ...

    def relative_clause(self, head: Term) -> None:
        self.skip(Tag.RELATIVE)
        if self.at_noun_phrase() and self.clause_starts():  # "the room that you left"
            head.add("arg1-of", self.predicate(self.noun_phrase(Place.SUBJECT)))
            return
        if not self.at(*FINITE, Tag.GERUND, Tag.PARTICIPLE, Tag.ADVERB, Tag.NEGATION):
            self.guessed = True
            return
        gap, place = Term(""), Place.INNER if self.at(Tag.GERUND, Tag.PARTICIPLE) else Place.OBJECT
        clause = self.predicate(gap, place)
        role = next((role for role, part in clause.edges if part is gap), "arg0")
        clause.remove(gap)
        if clause.concept == "be" and not clause.child("polarity"):  # as "the ball on the box"
            head.edges += clause.edges
        elif role == "domain":  # as "the red ball"
            clause.is_constant = True
            head.add("mod", clause)
        else:
            head.add(f"{role}-of", clause)

    def auxiliaries(self) -> tuple[list[Edge], bool]:
        """What the words before the main verb add, and whether a form of "be" is among them."""
        edges: list[Edge] = []
        is_copula = False
        while True:
            token = self.peek()
            if token.tag == Tag.ADVERB and not self.at_noun_phrase():
                if is_copula and token.word in classes.PLACES | classes.DIRECTIONS:
                    return edges, is_copula
                edges.append(self.adverb())
                continue
            if token.tag == Tag.NEGATION:
                edges.append(negation())
                if token.word == "never":
                    edges.append(("time", self.part(self.position)))
            elif token.tag == Tag.AUXILIARY and token.word in classes.MODALS:
                edges.append(("mod", self.part(self.position, is_constant=True)))
            elif token.tag not in (Tag.AUXILIARY, Tag.BE, Tag.FILLER):
                return edges, is_copula
            if token.tag in (Tag.AUXILIARY, Tag.BE):
                edges.append((_AUXILIARY, self.part(self.position)))
            is_copula |= token.tag == Tag.BE
            self.position += 1

    def note_tense(self, clause: Term, subject: Term | None, edges: list[Edge]) -> list[Edge]:
        """Takes the auxiliaries out of the edges."""
        words = [part.concept for role, part in edges if role == _AUXILIARY]
        tense = next((_TENSES[word] for word in words if word in _TENSES), "")
        if words:
            self._lent = subject, tense
        elif clause.tokens:
            tense = self._tense_of_verb(clause.tokens[0], subject)
        if tense:
            self.tenses[clause] = tense
        return [edge for edge in edges if edge[0] != _AUXILIARY]

    def _tense_of_verb(self, index: int, subject: Term | None) -> str:
        verb, before = self.tokens[index], self.tokens[index - 1]
        is_base = verb.word == verb.lemma
        if verb.tag == Tag.VERB and not is_base:
            return "" if verb.word.endswith("s") else "past"
        if verb.tag == Tag.GERUND or subject is None:
            return ""
        if subject is self._lent[0]:  # "will wash and dry"
            return self._lent[1]
        is_singular = before.tag == Tag.NOUN and before.word == before.lemma
        is_singular |= before.tag == Tag.NAME or before.word in ("he", "she", "it")
        has_subject = bool(subject.tokens or subject.edges) and subject.concept != "and"
        is_unchanged = is_base and inflect(verb.word, "ed", True) == verb.word
        return "past" if is_unchanged and is_singular and has_subject else ""  # "she put"

    def predicate(self, subject: Term | None, place: Place = Place.OBJECT) -> Term:
        self.skip(Tag.COMMA)
        return self.verb_phrase(subject, *self.auxiliaries(), place)

    def verb_phrase(
        self, subject: Term | None, edges: list[Edge], is_copula: bool, place: Place = Place.OBJECT
    ) -> Term:
        is_passive = self.at(Tag.PARTICIPLE)
        takes_object = self.at(Tag.VERB, Tag.GERUND, Tag.PARTICIPLE)
        role = "arg1" if is_passive else "arg0"
        if takes_object:
            clause = self.take()
        elif is_copula and self.at_noun_phrase() and not self.at_relation():
            clause, role = self.noun_phrase(Place.OBJECT), "domain"
            if subject and is_label(subject, clause):
                clause, subject = self.labelled(clause, subject), None
            elif subject and subject.concept == clause.concept and subject.child("name"):
                subject.concept = UNTYPED  # "the Ritz is a hotel" says "hotel" once
        else:
            clause = Term("be")
        edges = self.note_tense(clause, subject, edges)
        polarity = [edge for edge in edges if edge[0] == "polarity"][:1]
        clause.edges[:0] = polarity + ([(role, subject)] if subject else [])
        clause.edges += [edge for edge in edges if edge[0] != "polarity"]
        self.complements(clause, place, takes_object, is_passive)
        return clause

    def complements(
        self, clause: Term, place: Place, takes_object: bool, is_passive: bool = False
    ) -> None:
        while True:
            if is_passive and self.peek().word == "by" and self.at_noun_phrase(1):
                self.position += 1
                agent = "arg0", self.noun_phrase(place)
                clause.edges.insert(bool(clause.child("polarity")), agent)
            elif self.at_relation():
                has_object = clause.child("arg1") is not None
                if place == Place.INNER and not is_passive and self._describes_subject(has_object):
                    return
                clause.add(*self.relation(place, of_verb=takes_object))
            elif not self._bare_complement(clause, place, takes_object):
                return

    def _bare_complement(self, clause: Term, place: Place, takes_object: bool) -> bool:
        """Attaches what comes next with no preposition. False if the verb phrase ends here."""
        token, after = self.peek(), self.peek(1)
        if token.tag == Tag.SIDE and after.tag not in (Tag.NOUN, Tag.SIDE):
            if place == Place.INNER and clause.concept not in _DIRECTED_VERBS:
                return False  # in "man sitting left" it is the man who is on the left
        elif token.word == "then" or (self.at(Tag.ADVERB) and after.tag == Tag.VERB):
            return False
        elif self.at_noun_phrase():
            return self._object(clause, place, takes_object)
        elif not self.at(Tag.ADVERB):
            return self._clausal_complement(clause, place, takes_object) or self._pause(place)
        clause.add(*self.adverb())
        return True

    def _clausal_complement(self, clause: Term, place: Place, takes_object: bool) -> bool:
        has_object, moves = bool(clause.child("arg1")), clause.concept in classes.MOTION_VERBS
        if self.at(Tag.QUESTION) and takes_object and not has_object:
            clause.add("arg1", self.open_question())
        elif self.at(Tag.INFINITIVE):
            self.position += 1
            clause.add("purpose" if has_object or moves else "arg1", self.predicate(None))
        elif self.at(Tag.GERUND) and place != Place.INNER:
            is_object = takes_object and not has_object and not moves
            inner = Place.OBJECT if is_object else Place.INNER
            clause.add("arg1" if is_object else "manner", self.predicate(None, inner))
        elif self.at(Tag.SUBORDINATOR) and place != Place.INNER:
            clause.edges += self.subordinate()
        else:
            return False
        return True

    def _pause(self, place: Place) -> bool:
        """Skips fillers, or a comma after which the verb phrase goes on."""
        if not self.at(Tag.COMMA):
            return self.skip(Tag.FILLER)
        goes_on = place != Place.INNER and self.peek(1).tag in (Tag.GERUND, Tag.PREPOSITION)
        self.position += goes_on
        return goes_on

    def _describes_subject(self, has_object: bool) -> bool:
        """As in "man holding a bat on the left", or "man sitting in a red shirt"."""
        words = {self.peek(offset).lemma for offset in (1, 2, 3)}
        is_worn = self.peek().word in ("in", "with") and bool(words & classes.GARMENTS)
        return is_worn or (has_object and bool(words & classes.SIDES))

    def _object(self, clause: Term, place: Place, takes_object: bool) -> bool:
        """Attach the noun phrase that comes next, unless it belongs to something else."""
        moves = clause.concept in classes.MOTION_VERBS
        follows_verb = self.peek(-1).tag in (Tag.VERB, Tag.GERUND)
        if place == Place.INNER and (not follows_verb or self.peek().word in ("far", "very")):
            return False
        if self.at(Tag.PRONOUN) and self.peek(1).tag in FINITE and not moves:
            if not follows_verb:
                return False
            clause.add("arg1", self.predicate(self.take()))  # "I think it is"
            return True
        phrase = self.noun_phrase(Place.INNER if clause.concept in classes.PLACING_VERBS else place)
        self._attach_object(clause, phrase, takes_object, moves)
        return True

    def _attach_object(self, clause: Term, phrase: Term, takes_object: bool, moves: bool) -> None:
        has_object = clause.child("arg1") is not None
        is_free = takes_object and not has_object
        is_all_the_way = phrase.concept == "way" and "all" in (p.concept for _, p in phrase.edges)
        if is_all_the_way or ((moves or has_object) and phrase.child("quant")):
            clause.add("extent", phrase)
        elif phrase.tokens and self.tokens[phrase.tokens[0]].tag == Tag.ADJECTIVE and not is_free:
            phrase.is_constant = True
            clause.add("mod", phrase)
        else:
            self.guessed |= not is_free
            clause.add("arg2" if has_object else "arg1" if takes_object else "mod", phrase)
