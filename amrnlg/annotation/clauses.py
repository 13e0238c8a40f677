"""Phrase rules for clauses: statements, commands, questions and relative clauses.

Tense and aspect leave no trace, and a passive gets the graph of its active.
"""

from amrnlg.annotation import wordclasses as classes
from amrnlg.annotation.compounds import is_label, is_value
from amrnlg.annotation.draft import Draft, constant
from amrnlg.annotation.phrases import PhraseRules, Place
from amrnlg.annotation.tokens import UNTYPED
from amrnlg.annotation.wordclasses import FINITE, Tag

Edges = list[tuple[str, Draft]]

_SUBORDINATE_ROLES = {"if": "condition", "so": "purpose", "because": "cause", "that": "arg1"}
_SUBORDINATE_ROLES |= {"whether": "arg1", "when": "time", "although": "concession"}
_TURNING_VERBS = frozenset(["face", "look", "point", "lean"])
_QUESTION_ROLES = {"where": "location", "when": "time", "how": "manner", "why": "cause"}


class ClauseRules(PhraseRules):
    subject: Draft | None = None  # of the last clause, for one that is joined to it without any

    def clause(self, inherited: Draft | None = None) -> Draft | None:
        """One clause or fragment; None, and perhaps no step forward, if none starts here."""
        fronted = self._fronted()
        self.subject = None
        clause = self._core(inherited)
        if clause is None and fronted:
            moves = any(role in ("direction", "destination", "path") for role, _ in fronted)
            clause = Draft("event" if moves else "obj")
        if clause is not None:
            # The mode stays last, as the dialect has it.
            end = len(clause.edges) - bool(clause.child("mode"))
            clause.edges[end:end] = fronted
        return clause

    def relative_clause(self, head: Draft) -> None:
        self.skip(Tag.RELATIVE)
        if self.at_noun_phrase() and self.clause_starts():  # "the room that you left"
            head.add("arg1-of", self._predicate(self.noun_phrase(Place.SUBJECT)))
            return
        if not self.at(*FINITE, Tag.GERUND, Tag.PARTICIPLE, Tag.ADVERB, Tag.NEGATION):
            self.guessed = True
            return
        gap = Draft("")
        clause = self._predicate(gap, Place.INNER if self.at(Tag.GERUND, Tag.PARTICIPLE) else None)
        role = next((role for role, part in clause.edges if part is gap), "arg0")
        clause.remove(gap)
        if clause.text == "be" and not clause.child("polarity"):  # as "the ball on the box"
            head.edges += clause.edges
        elif role == "domain":  # as "the red ball"
            clause.is_constant = True
            head.add("mod", clause)
        else:
            head.add(f"{role}-of", clause)

    def _fronted(self) -> Edges:
        edges: Edges = []
        while True:
            self.skip(Tag.FILLER)
            if self.at(Tag.ADVERB) and not self.at_noun_phrase():
                edges.append(self.adverb())
            elif self.at(Tag.PREPOSITION) and self.peek(1).tag == Tag.QUESTION:
                self.position += 1
            elif self.at_relation() and self.peek().word not in classes.SIDES:
                place = Place.SUBJECT if self.peek().word == "with" else Place.OBJECT
                edges.append(self.relation(place, of_verb=True))
            elif self.at(Tag.SUBORDINATOR) and self.peek().word != "so":
                edges += self._subordinate()
            elif self.at(Tag.NEGATION):
                self.position += 1
                edges.append(("polarity", constant("-")))
            elif not (edges and self.at(Tag.COMMA)) and not self.at(Tag.SUBORDINATOR):
                return edges
            else:
                self.position += 1

    def _core(self, inherited: Draft | None) -> Draft | None:
        token, after = self.peek(), self.peek(1)
        if token.tag == Tag.GREETING:
            return self.take()
        if token.word == "thank":  # no command, though it looks like one
            return self._predicate(None)
        if token.tag == Tag.QUESTION:
            return self._open_question()
        if Tag.EXISTENTIAL in (token.tag, after.tag) and token.tag in (Tag.EXISTENTIAL, Tag.BE):
            return self._existential()
        if token.tag in (Tag.AUXILIARY, Tag.BE) and self._is_inverted(inherited):
            return self._inverted().add("mode", constant("interrogative"))
        is_base = token.tag == Tag.VERB and token.word == token.lemma or token.word in ("do", "be")
        if is_base and inherited is None:
            return self._predicate(Draft("you")).add("mode", constant("imperative"))
        if token.tag in (*FINITE, Tag.GERUND, Tag.PARTICIPLE):
            self.subject = inherited
            return self._predicate(inherited)
        if not self.at_noun_phrase():
            return None
        phrase = self.noun_phrase(Place.SUBJECT)
        if self._verb_follows():
            clause = self._predicate(phrase)
            self.subject = clause.child("poss") if is_label(phrase, clause) else phrase
            return clause
        return self._description(phrase)

    def _verb_follows(self) -> bool:
        offset = int(self.at(Tag.COMMA) and self.peek(1).word != self.peek(1).lemma)
        while self.peek(offset).tag in (Tag.ADVERB, Tag.NEGATION):
            offset += 1
        return self.peek(offset).tag in FINITE

    def _description(self, phrase: Draft) -> Draft:
        """A noun phrase on its own, with the telegraphic pieces after it: "man left red hat"."""
        if phrase.text != UNTYPED and not is_value(phrase):
            phrase.edges.insert(0, ("domain", Draft("entity")))
        negated = False
        while True:
            count = len(phrase.edges)
            if self.at_relation():
                phrase.add(*self.relation(Place.INNER))
            elif self.at_noun_phrase() and not self.clause_starts():
                phrase.add(*self._piece())
            elif self.at(Tag.ADVERB) and not self.clause_starts():
                phrase.add(*self.adverb())
            elif self.at(Tag.GERUND, Tag.PARTICIPLE, Tag.RELATIVE):
                self.relative_clause(phrase)
            elif self.at(Tag.NEGATION):
                self.position += 1
                negated = True
            elif not self.skip(Tag.FILLER):
                break
            if negated and len(phrase.edges) > count:
                phrase.edges[count][1].add("polarity", constant("-"))
                negated = False
        return phrase.add("polarity", constant("-")) if negated else phrase

    def _piece(self) -> tuple[str, Draft]:
        piece = self.noun_phrase(Place.INNER)
        tag = self.tokens[piece.tokens[0]].tag if piece.tokens else Tag.NOUN
        if tag == Tag.SIDE or any(part.text in classes.SIDES for _, part in piece.edges):
            self.guessed |= tag != Tag.SIDE
            return "location", piece
        if tag == Tag.ADJECTIVE:
            piece.is_constant = True
            return "mod", piece
        self.guessed |= not self.is_worn(piece)
        return "prep-with" if self.is_worn(piece) else "mod", piece

    def _is_inverted(self, inherited: Draft | None) -> bool:
        offset = 1 + (self.peek(1).tag == Tag.NEGATION)
        if self.peek().word == "be" or not self.at_noun_phrase(offset):
            return False
        if self.at(Tag.AUXILIARY):
            return True
        is_asked = self.tokens[-1].word == "?" or self.peek(offset).tag == Tag.PRONOUN
        return is_asked and inherited is None

    def _inverted(self) -> Draft:
        """A clause whose first verb has gone before its subject."""
        edges, is_copula = self._auxiliaries()
        if not self.at_noun_phrase():
            return self._verb_phrase(None, edges, is_copula)
        subject = self.noun_phrase(Place.INNER if is_copula else Place.SUBJECT)
        more, is_later_copula = self._auxiliaries()
        return self._verb_phrase(subject, edges + more, is_copula or is_later_copula)

    def _open_question(self) -> Draft:
        word = self.peek().word
        unknown = Draft("amr-unknown")
        self.position += 1
        role = _QUESTION_ROLES.get(word, "arg1")
        if word == "how" and self.peek().word in ("many", "much"):
            self.position += 1
            role = "quant"
            if self.at_noun_phrase():
                role, unknown = "arg1", self.noun_phrase(Place.SUBJECT).add("quant", unknown)
        elif self.at_noun_phrase():
            unknown.add("domain", self.noun_phrase(Place.SUBJECT))
        if not self.at(*FINITE):
            return unknown
        is_inverted = self.at_noun_phrase(1 + (self.peek(1).tag == Tag.NEGATION))
        if self.at(Tag.VERB) or not is_inverted:  # "who opened the door"
            return self._predicate(unknown)
        clause = self._inverted()
        for _, _, part in clause.walk():  # "what are you looking for"
            if part.tokens == (self.position - 1,) and self.peek(-1).word == "for":
                clause.remove(part)
        if role == "arg1" and unknown.text == "amr-unknown":
            unknown.text = "unknown"  # the dialect's word for an object that is asked for
        return clause.add(role, unknown)

    def _existential(self) -> Draft:
        is_question = self.at(Tag.BE)
        self.position += 1 + is_question
        edges, _ = self._auxiliaries()
        phrase = self.noun_phrase(Place.SUBJECT) if self.at_noun_phrase() else Draft("obj")
        phrase.edges += edges
        polarity = phrase.child("polarity") or constant("+")
        phrase.remove(polarity)
        phrase.edges[:0] = [("polarity", polarity), ("domain", Draft("entity"))]
        self._complements(phrase, Place.OBJECT, takes_object=False)
        return phrase.add("mode", constant("interrogative")) if is_question else phrase

    def _auxiliaries(self) -> tuple[Edges, bool]:
        """What the words before the main verb add, and whether a form of "be" is among them."""
        edges: Edges = []
        is_copula = False
        while True:
            token = self.peek()
            if token.tag == Tag.ADVERB and not self.at_noun_phrase():
                if is_copula and token.word in classes.PLACES | classes.DIRECTIONS:
                    return edges, is_copula
                edges.append(self.adverb())
                continue
            if token.tag == Tag.NEGATION:
                edges.append(("polarity", constant("-")))
                if token.word == "never":
                    edges.append(("time", self.part(self.position)))
            elif token.tag == Tag.AUXILIARY and token.word in classes.MODALS:
                edges.append(("mod", self.part(self.position, is_constant=True)))
            elif token.tag not in (Tag.AUXILIARY, Tag.BE, Tag.FILLER):
                return edges, is_copula
            is_copula |= token.tag == Tag.BE
            self.position += 1

    def _predicate(self, subject: Draft | None, place: Place | None = None) -> Draft:
        self.skip(Tag.COMMA)
        return self._verb_phrase(subject, *self._auxiliaries(), place or Place.OBJECT)

    def _verb_phrase(
        self, subject: Draft | None, edges: Edges, is_copula: bool, place: Place = Place.OBJECT
    ) -> Draft:
        is_passive = self.at(Tag.PARTICIPLE)
        takes_object = self.at(Tag.VERB, Tag.GERUND, Tag.PARTICIPLE)
        role = "arg1" if is_passive else "arg0"
        if takes_object:
            clause = self.take()
        elif is_copula and self.at_noun_phrase() and not self.at_relation():
            clause, role = self.noun_phrase(Place.OBJECT), "domain"
            if subject and is_label(subject, clause):
                clause, subject = self.labelled(clause, subject), None
            elif subject and subject.text == clause.text and subject.child("name"):
                subject.text = UNTYPED  # "the Ritz is a hotel" says "hotel" once
        else:
            clause = Draft("be")
        polarity = [edge for edge in edges if edge[0] == "polarity"][:1]
        clause.edges[:0] = polarity + ([(role, subject)] if subject else [])
        clause.edges += [edge for edge in edges if edge[0] != "polarity"]
        self._complements(clause, place, takes_object, is_passive)
        return clause

    def _complements(
        self, clause: Draft, place: Place, takes_object: bool, is_passive: bool = False
    ) -> None:
        moves = clause.text in classes.MOTION_VERBS
        while True:
            token, after = self.peek(), self.peek(1)
            has_object = clause.child("arg1") is not None
            if is_passive and token.word == "by" and self.at_noun_phrase(1):
                self.position += 1
                clause.edges.insert(
                    bool(clause.child("polarity")), ("arg0", self.noun_phrase(place))
                )
            elif self.at_relation():
                if place == Place.INNER and has_object and not is_passive and self._is_side_next():
                    return  # likewise in "man holding a bat on the left"
                clause.add(*self.relation(place, of_verb=takes_object))
            elif token.tag == Tag.SIDE and after.tag not in (Tag.NOUN, Tag.SIDE):
                if place == Place.INNER and not moves and clause.text not in _TURNING_VERBS:
                    return  # in "man sitting left" it is the man who is on the left
                clause.add(*self.adverb())
            elif token.word == "then" or (self.at(Tag.ADVERB) and after.tag == Tag.VERB):
                return
            elif self.at(Tag.ADVERB) and not self.at_noun_phrase():
                clause.add(*self.adverb())
            elif self.at_noun_phrase():
                if not self._object(clause, place, takes_object, moves):
                    return
            elif token.tag == Tag.QUESTION and takes_object and not has_object:
                clause.add("arg1", self._open_question())
            elif token.tag == Tag.INFINITIVE:
                self.position += 1
                clause.add("purpose" if has_object or moves else "arg1", self._predicate(None))
            elif token.tag == Tag.GERUND and place != Place.INNER:
                is_object = takes_object and not has_object and not moves
                inner = Place.OBJECT if is_object else Place.INNER
                clause.add("arg1" if is_object else "manner", self._predicate(None, inner))
            elif token.tag == Tag.SUBORDINATOR and place != Place.INNER:
                clause.edges += self._subordinate()
            elif place == Place.INNER and token.tag == Tag.COMMA:
                return
            elif token.tag == Tag.COMMA and after.tag in (Tag.GERUND, Tag.PREPOSITION):
                self.position += 1
            elif not self.skip(Tag.FILLER):
                return

    def _is_side_next(self) -> bool:
        return any(self.peek(offset).word in classes.SIDES for offset in (1, 2))

    def _object(self, clause: Draft, place: Place, takes_object: bool, moves: bool) -> bool:
        """Attach the noun phrase that comes next, unless it belongs to something else."""
        has_object = clause.child("arg1") is not None
        is_free = takes_object and not has_object
        follows_verb = self.peek(-1).tag in (Tag.VERB, Tag.GERUND)
        if place == Place.INNER and (not follows_verb or self.peek().word in ("far", "very")):
            return False
        if self.at(Tag.PRONOUN) and self.peek(1).tag in FINITE and not moves:
            if not follows_verb:
                return False
            clause.add("arg1", self._predicate(self.take()))  # "I think it is"
            return True
        phrase = self.noun_phrase(Place.INNER if clause.text in classes.PLACING_VERBS else place)
        is_all_the_way = phrase.text == "way" and any(p.text == "all" for _, p in phrase.edges)
        if is_all_the_way or ((moves or has_object) and phrase.child("quant")):
            clause.add("extent", phrase)
        elif phrase.tokens and self.tokens[phrase.tokens[0]].tag == Tag.ADJECTIVE and not is_free:
            phrase.is_constant = True
            clause.add("mod", phrase)
        else:
            self.guessed |= not is_free
            clause.add("arg2" if has_object else "arg1" if takes_object else "mod", phrase)
        return True

    def _subordinate(self) -> Edges:
        conjunction, subject = self.take(), self.subject
        self.skip(Tag.SUBORDINATOR)
        clause = self.clause()
        self.subject = subject
        if clause is None:
            return []
        if conjunction.text in _SUBORDINATE_ROLES:
            return [(_SUBORDINATE_ROLES[conjunction.text], clause)]
        role = "condition" if conjunction.text == "unless" else "time"
        return [(role, conjunction.add("op1", clause))]
