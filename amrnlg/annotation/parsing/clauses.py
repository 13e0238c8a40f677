"""Phrase rules for the kinds of clause: statements, commands, questions and fragments."""

from amrnlg.annotation.parsing.compounds import is_label, is_value
from amrnlg.annotation.parsing.phrases import Place
from amrnlg.annotation.parsing.verbs import VerbRules
from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.tokens import UNTYPED
from amrnlg.annotation.tagging.wordclasses import FINITE, Tag
from amrnlg.graph.terms import Edge, Term, constant, negation
from amrnlg.lexicon.wordlists import word_map

_SUBORDINATE_ROLES = word_map("conversion.dialect.clause_roles")
_QUESTION_ROLES = word_map("conversion.dialect.question_roles")


class ClauseRules(VerbRules):
    subject: Term | None = None  # of the last clause, for one that is joined to it without any

    def clause(self, inherited: Term | None = None) -> Term | None:
        """One clause or fragment; None, and perhaps no step forward, if none starts here."""
        fronted = self._fronted()
        self.subject = None
        clause = self._core(inherited)
        if clause is None and fronted:
            moves = any(role in ("direction", "destination", "path") for role, _ in fronted)
            clause = Term("event" if moves else "obj")
        if clause is not None:
            # The mode stays last, as the dialect has it.
            end = len(clause.edges) - bool(clause.child("mode"))
            clause.edges[end:end] = fronted
        return clause

    def _fronted(self) -> list[Edge]:
        edges: list[Edge] = []
        while True:
            self.skip(Tag.FILLER)
            if (self.at(Tag.ADVERB) and not self.at_noun_phrase()) or self._is_heading():
                edges.append(self.adverb())
            elif self.at(Tag.PREPOSITION) and self.peek(1).tag == Tag.QUESTION:
                self.position += 1
            elif self.at_relation() and self.peek().word not in classes.SIDES:
                place = Place.SUBJECT if self.peek().word == "with" else Place.OBJECT
                edges.append(self.relation(place, of_verb=True))
            elif self.at(Tag.SUBORDINATOR) and self.peek().word != "so":
                edges += self.subordinate()
            elif self.at(Tag.NEGATION):
                self.position += 1
                edges.append(negation())
            elif not (edges and self.at(Tag.COMMA)) and not self.at(Tag.SUBORDINATOR):
                return edges
            else:
                self.position += 1

    def _is_heading(self) -> bool:
        """Whether this is a way to go, as in "back into the hall" or "then left"."""
        if self.peek().word not in ("back", "left", "right"):
            return False
        after = self.peek(1)
        is_alone = after.tag in (Tag.END, Tag.COMMA, Tag.CONJUNCTION, Tag.PREPOSITION)
        is_next_step = self.peek(-1).word in classes.TIMES and is_alone and after.word != "of"
        return is_next_step or after.word in classes.HEADINGS | {"then", "again"}

    def _core(self, inherited: Term | None) -> Term | None:
        token, after = self.peek(), self.peek(1)
        if token.tag == Tag.GREETING:
            return self.take()
        if token.word == "thank":  # no command, though it looks like one
            return self.predicate(None)
        if token.tag == Tag.QUESTION:
            return self.open_question()
        if Tag.EXISTENTIAL in (token.tag, after.tag) and token.tag in (Tag.EXISTENTIAL, Tag.BE):
            return self._existential()
        if token.tag in (Tag.AUXILIARY, Tag.BE) and self._is_inverted(inherited):
            return self._inverted().add("mode", constant("interrogative"))
        is_base = token.tag == Tag.VERB and token.word == token.lemma or token.word in ("do", "be")
        if is_base and inherited is None:
            return self.predicate(Term("you")).add("mode", constant("imperative"))
        if token.tag in (*FINITE, Tag.GERUND, Tag.PARTICIPLE):
            self.subject = inherited
            return self.predicate(inherited)
        if not self.at_noun_phrase():
            return None
        phrase = self.noun_phrase(Place.SUBJECT)
        if self._verb_follows():
            clause = self.predicate(phrase)
            self.subject = clause.child("poss") if is_label(phrase, clause) else phrase
            return clause
        return self._description(phrase)

    def _verb_follows(self) -> bool:
        offset = int(self.at(Tag.COMMA) and self.peek(1).word != self.peek(1).lemma)
        return self.peek(self.beyond((Tag.ADVERB, Tag.NEGATION), offset)).tag in FINITE

    def _description(self, phrase: Term) -> Term:
        """A noun phrase on its own, with the telegraphic pieces after it: "man left red hat"."""
        if phrase.concept != UNTYPED and not is_value(phrase):
            phrase.edges.insert(0, ("domain", Term("entity")))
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
                phrase.edges[count][1].add(*negation())
                negated = False
        return phrase.add(*negation()) if negated else phrase

    def _piece(self) -> Edge:
        piece = self.noun_phrase(Place.INNER)
        tag = self.tokens[piece.tokens[0]].tag if piece.tokens else Tag.NOUN
        if tag == Tag.SIDE or any(part.concept in classes.SIDES for _, part in piece.edges):
            self.guessed |= tag != Tag.SIDE
            return "location", piece
        if tag == Tag.ADJECTIVE:
            piece.is_constant = True
            return "mod", piece
        self.guessed |= not self.is_worn(piece)
        return "prep-with" if self.is_worn(piece) else "mod", piece

    def _is_inverted(self, inherited: Term | None) -> bool:
        offset = 1 + (self.peek(1).tag == Tag.NEGATION)
        if self.peek().word == "be" or not self.at_noun_phrase(offset):
            return False
        if self.at(Tag.AUXILIARY):
            return True
        is_asked = self.tokens[-1].word == "?" or self.peek(offset).tag == Tag.PRONOUN
        return is_asked and inherited is None

    def _inverted(self) -> Term:
        """A clause whose first verb has gone before its subject."""
        edges, is_copula = self.auxiliaries()
        if not self.at_noun_phrase():
            return self.verb_phrase(None, edges, is_copula)
        subject = self.noun_phrase(Place.INNER if is_copula else Place.SUBJECT)
        more, is_later_copula = self.auxiliaries()
        return self.verb_phrase(subject, edges + more, is_copula or is_later_copula)

    def open_question(self) -> Term:
        word = self.peek().word
        unknown = Term("amr-unknown")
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
            return self.predicate(unknown)
        clause = self._inverted()
        for _, part in clause.edges:  # "what are you looking for"
            if part.tokens == (self.position - 1,) and self.peek(-1).word == "for":
                clause.remove(part)
        if role == "arg1" and unknown.concept == "amr-unknown":
            unknown.concept = "unknown"  # the dialect's word for an object that is asked for
        return clause.add(role, unknown)

    def _existential(self) -> Term:
        is_question = self.at(Tag.BE)
        self.position += 1 + is_question
        edges, _ = self.auxiliaries()
        phrase = self.noun_phrase(Place.SUBJECT) if self.at_noun_phrase() else Term("obj")
        phrase.edges += self.note_tense(phrase, None, edges)
        polarity = phrase.child("polarity") or constant("+")
        phrase.remove(polarity)
        phrase.edges[:0] = [("polarity", polarity), ("domain", Term("entity"))]
        self.complements(phrase, Place.OBJECT, takes_object=False)
        return phrase.add("mode", constant("interrogative")) if is_question else phrase

    def subordinate(self) -> list[Edge]:
        conjunction, subject = self.take(), self.subject
        self.skip(Tag.SUBORDINATOR)
        clause = self.clause()
        self.subject = subject
        if clause is None:
            return []
        if conjunction.concept in _SUBORDINATE_ROLES:
            return [(_SUBORDINATE_ROLES[conjunction.concept], clause)]
        role = "condition" if conjunction.concept == "unless" else "time"
        return [(role, conjunction.add("op1", clause))]
