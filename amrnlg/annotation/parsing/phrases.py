"""Phrase rules for noun phrases and spatial relations, in the paper's dialect.

"the small ball on top of the box" is
`(ball :mod small :location (box :op1 (on :direction top)))`: the preposition hangs under its
object. Articles and number leave no trace.
"""

from abc import ABC, abstractmethod
from enum import Enum, auto

from amrnlg.annotation.parsing.compounds import CompoundRules, is_label
from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import FINITE, Tag
from amrnlg.graph.terms import Edge, Term, joined
from amrnlg.lexicon.wordlists import word_list, word_map

_PLAIN_ROLES = word_map("conversion.dialect.preposition_roles")
_ADVERB_ROLES = word_map("conversion.dialect.adverb_roles")
_GOALS, _PATHS = word_list("conversion.dialect.goals"), word_list("conversion.dialect.paths")
_TIMES = word_list("conversion.dialect.times")


class Place(Enum):
    """Where a noun phrase stands decides which of the phrases after it are its own."""

    SUBJECT = auto()  # all of them
    OBJECT = auto()  # those that are not the verb's
    INNER = auto()  # only "of": in "man in red holding a bat" the man holds it


def adverb_role(token: Token) -> str:
    if token.tag == Tag.SIDE or token.word.endswith("ward"):
        return "direction"
    return _ADVERB_ROLES.get(token.word, "mod")


class PhraseRules(CompoundRules, ABC):
    @abstractmethod
    def relative_clause(self, head: Term) -> None: ...

    def noun_phrase(self, place: Place) -> Term:
        conjuncts = [self._modified(place)]
        while self.at(Tag.COMMA) and self._list_goes_on():
            self.position += 1
            if not self.at(Tag.CONJUNCTION):
                conjuncts.append(self._modified(place))
        while self.at(Tag.CONJUNCTION) and self.at_noun_phrase(1):
            is_clause = self.clause_starts(1) and place != Place.SUBJECT
            is_direction = self.peek(1).tag == Tag.SIDE and self.peek(-1).tag == Tag.NOUN
            if is_clause or (is_direction and place != Place.SUBJECT):
                break
            conjuncts = [joined(self.take(), [*conjuncts, self._modified(place)])]
        return joined(Term("list"), conjuncts)

    def relation(self, place: Place, of_verb: bool = False) -> Edge:
        """A prepositional phrase, with the role that it has."""
        sides = [self.take() for _ in range(self.sides_before_preposition())]
        preposition = self.take()
        if preposition.concept in ("in", "on") and self.peek().word in ("between", "to"):
            preposition = self.take()  # "in between", "on to"
        word = preposition.concept
        if not sides and word in ("on", "in", "to", "at"):
            sides = self._sides_before_of()
        target = self._object_of_preposition(place)
        if target is None:
            preposition.edges += [("direction", side) for side in sides]
            return "direction" if of_verb or word in ("off", "over") else "location", preposition
        if sides:
            sides[-1].edges += [("mod", self.part(side.tokens[0], True)) for side in sides[:-1]]
            preposition.add("direction", sides[-1])
        elif edge := self._plain_edge(preposition, target, of_verb):
            return edge
        role = self._spatial_role(word, of_verb, bool(sides))
        if target.child("op1") and target.child("op2"):  # a conjunction has an op1 of its own
            return role, preposition.add("op1", target)
        return role, target.add("op1", preposition)

    def _sides_before_of(self) -> list[Term]:
        """Takes "the left of", after "on"."""
        article = self.peek().word == "the"
        count = self.sides_before_preposition(article)
        last, after = self.peek(article + count - 1), self.peek(article + count)
        if not (count and after.word == "of" and last.word in classes.SIDES):
            return []
        self.position += article
        sides = [self.take() for _ in range(count)]
        self.position += 1
        return sides

    def _object_of_preposition(self, place: Place) -> Term | None:
        if self.at(Tag.GERUND):
            self.relative_clause(holder := Term(""))
            return holder.edges[0][1]
        if self.at_noun_phrase():
            # What follows a name seldom describes it: "a hotel near Soma that allows dogs".
            is_name = Tag.NAME in (self.peek().tag, self.peek(1).tag)
            return self.noun_phrase(Place.INNER if is_name else place)
        return self.take() if self.peek().word in classes.PLACES | classes.TIMES else None

    def _plain_edge(self, preposition: Term, target: Term, of_verb: bool) -> Edge | None:
        """For a preposition that does not hang under its object."""
        word = preposition.concept
        if of_verb and word == "to" and target.concept in classes.SIDES:
            return "direction", target
        if word in _PLAIN_ROLES:
            return _PLAIN_ROLES[word], target
        if word == "in" and self.is_worn(target):
            return "prep-in", target
        if word == "near" and [role for role, _ in target.edges] == ["name"]:
            return "location", preposition.add(*target.edges[0])
        return None

    def _spatial_role(self, word: str, of_verb: bool, has_side: bool) -> str:
        if of_verb and word in _GOALS and (not has_side or self._moves()):
            return "destination"
        if of_verb and word in _PATHS:
            return "path"
        return "time" if word in _TIMES else "location"

    def adverb(self) -> Edge:
        role = adverb_role(self.peek())
        return role, self.take(is_constant=role == "mod")

    def _moves(self) -> bool:
        return any(token.lemma in classes.MOTION_VERBS for token in self.tokens[: self.position])

    def is_worn(self, phrase: Term) -> bool:
        if phrase.concept == "and":
            return any(self.is_worn(part) for _, part in phrase.edges)
        has_colour = any(part.concept in classes.COLOURS for _, part in phrase.edges)
        is_top = phrase.concept == "top" and has_colour
        return is_top or phrase.concept in classes.GARMENTS | classes.COLOURS

    def _list_goes_on(self) -> bool:
        """Whether this comma is one of those in "a, b and c"."""
        offset = 1
        while self.at_noun_phrase(offset) or self.peek(offset).tag == Tag.COMMA:
            offset += 1
        is_list = self.peek(offset).tag == Tag.CONJUNCTION and self.at_noun_phrase(offset + 1)
        is_next = self.at_noun_phrase(1) or offset == 1
        return is_list and is_next and not self.clause_starts(offset + 1)

    def _modified(self, place: Place) -> Term:
        """A head with the phrases after it that are its own."""
        head = self.simple_phrase()
        while True:
            token, after = self.peek(), self.peek(1)
            name_offset = 1 + (after.word == "the")
            if token.word in ("called", "named") and self.peek(name_offset).tag == Tag.NAME:
                self.position += name_offset
                head.add("name", self.take())
            elif token.word == "else":
                head.add(*self.adverb())
            elif token.tag == Tag.FILLER and after.tag == Tag.PREPOSITION:
                self.position += 1
            elif token.word == "of" or (self.at_relation() and self._is_own_relation(place)):
                inner = Place.INNER if place == Place.SUBJECT else place
                role, part = self.relation(inner)
                if role == "poss" and part.concept == head.concept and part.child("name"):
                    head.edges += part.edges  # "the area of Soma"
                elif role == "poss" and is_label(head, part):
                    head = self.labelled(part, head)
                else:
                    head.add(role, part)
            elif self._is_own_clause(place):
                self.relative_clause(head)
            elif token.tag == Tag.COMMA and after.tag == Tag.RELATIVE and place != Place.INNER:
                self.position += 1
            else:
                return head

    def _allows_bare_relative(self) -> bool:
        """As in "the way you came". Elsewhere a pronoun is as likely to start the main clause."""
        is_question = self.tokens[0].tag in (Tag.QUESTION, Tag.BE) and self.peek(-1).tag == Tag.NOUN
        return is_question or self.peek(-1).word == "way"

    def _is_own_relation(self, place: Place) -> bool:
        if place != Place.OBJECT:
            return place == Place.SUBJECT
        word = self.peek().word
        if self.peek(-1).tag == Tag.PRONOUN:
            return False
        if word == "to":  # "the door to your left", but "take the box to the door"
            return Tag.SIDE in (self.peek(1).tag, self.peek(2).tag)
        return word not in _GOALS | _PATHS | _TIMES | {"from", "for", "by"}

    def _is_own_clause(self, place: Place) -> bool:
        if self.at(Tag.PRONOUN):
            return self.peek(1).tag in FINITE and self._allows_bare_relative()
        if not self.at(Tag.GERUND, Tag.PARTICIPLE):
            return self.at(Tag.RELATIVE) and place != Place.INNER
        is_noun = self.peek(-1).tag in (Tag.NOUN, Tag.NAME, Tag.SIDE)
        return place == Place.SUBJECT or (place == Place.OBJECT and is_noun)
