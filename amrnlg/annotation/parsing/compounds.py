"""Phrase rules for the core of a noun phrase: determiners, modifiers, a head and its name."""

from amrnlg.annotation.parsing.cursor import Cursor
from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.dictionary import is_known
from amrnlg.annotation.tagging.tokens import UNTYPED
from amrnlg.annotation.tagging.wordclasses import NOMINAL, NOUN_PHRASE_STARTS, Tag
from amrnlg.graph.terms import Edge, Term, negation

_HEADS = (Tag.NOUN, Tag.NAME)
_LABELS = frozenset(["code", "number", "telephone"])


def is_value(part: Term) -> bool:
    """Whether it is a typed value, such as `(phone-number-entity :value "555")`."""
    return part.concept.endswith("-entity") and part.child("value") is not None


def is_label(part: Term, value: Term) -> bool:
    """Whether a noun only says what the value's concept says: "the phone number"."""
    return is_value(value) and (part.concept in value.concept.split("-") or part.concept in _LABELS)


class CompoundRules(Cursor):
    def at_noun_phrase(self, offset: int = 0) -> bool:
        is_graded = self.peek(offset).tag == Tag.ADVERB and self._grades(offset)
        return is_graded or self.peek(offset).tag in NOUN_PHRASE_STARTS

    def at_relation(self) -> bool:
        return self.at(Tag.PREPOSITION) or self.sides_before_preposition() > 0

    def _grades(self, offset: int = 0) -> bool:
        """Whether an adverb belongs to the adjective after it: "moderately priced"."""
        is_manner = self.peek(offset).word not in classes.CLOSED_TAGS
        return is_manner and self.peek(offset + 1).tag == Tag.ADJECTIVE

    def sides_before_preposition(self, offset: int = 0) -> int:
        """The length of "left" in "left of", or of "right next" in "right next to"."""
        end = self.beyond([Tag.SIDE], offset)
        last, preposition = self.peek(end - 1).word, self.peek(end).word
        is_pair = last in classes.RELATORS and preposition in ("to", "from")
        return end - offset if is_pair or preposition == "of" else 0

    def simple_phrase(self) -> Term:
        """Determiners, modifiers and a head; or a pronoun."""
        if self.at(Tag.PRONOUN):
            return self.take()
        in_relation = self.peek(-1).tag in (*NOMINAL, Tag.PREPOSITION)
        edges: list[Edge] = []
        while self.at(Tag.DETERMINER, Tag.POSSESSIVE):
            token, part = self.peek(), self.take(is_constant=self.at(Tag.DETERMINER))
            if token.tag == Tag.POSSESSIVE:
                edges.append(("poss", part))
            elif token.word == "no":
                edges.append(negation())
            elif token.word not in classes.ARTICLES:
                edges.append(("mod", part))
        phrase = self._compound(self._run(in_relation))
        phrase.edges[:0] = edges
        while self.at(Tag.GENITIVE):
            self.position += 1
            if self.peek().tag in NOMINAL:
                phrase = self._compound(self._run(False)).add("poss", phrase)
        return phrase

    def _run(self, in_relation: bool) -> list[int]:
        """The positions of the modifiers and the head. A telegraphic phrase has no word between
        one run and the next: "man | white shirt", "on left | red hat"."""
        run: list[int] = []
        has_head = False
        while True:
            token, last = self.peek(), self.peek(-1)
            if run and last.tag == Tag.ADJECTIVE and self._joins_adjectives():
                if token.word == "or":
                    run.append(self.position)
                self.position += 1
                continue
            if token.tag not in NOMINAL and not (self.at(Tag.ADVERB) and self._grades()):
                return run
            if has_head and not self._may_follow_head():
                return run
            if run and (self._starts_phrase() or (in_relation and self._turns_subject())):
                return run
            run.append(self.position)
            has_head = token.tag in _HEADS and not (len(run) == 1 and self._is_misspelt_modifier())
            self.position += 1

    def _may_follow_head(self) -> bool:
        token = self.peek()
        is_numbered = token.tag == Tag.NUMBER and self.peek(1).tag != Tag.NOUN
        is_made_of = token.word.endswith("ed") and token.word != "red"  # "stone floored"
        is_made_of &= self.peek(-1).word not in classes.PEOPLE
        return token.tag in _HEADS or is_numbered or is_made_of

    def _starts_phrase(self) -> bool:
        token, last = self.peek(), self.peek(-1)
        return (
            token.tag == last.tag == Tag.NAME
            or (token.word in classes.RELATORS and self.sides_before_preposition() > 0)
            or (last.word in classes.PEOPLE and token.lemma in classes.GARMENTS)
        )

    def _is_misspelt_modifier(self) -> bool:
        """Whether this is an unknown word with the head still to come: "botom right cup"."""
        head = self.peek(self.beyond((Tag.ADJECTIVE, Tag.SIDE), 1))
        is_head = head.tag == Tag.NOUN and head.lemma not in classes.GARMENTS
        return is_head and self.at(Tag.NOUN) and not is_known(self.peek().word)

    def _turns_subject(self) -> bool:
        """Whether a place gives way to a look, or a look to a place: "left | red", "red | left"."""
        token, last = self.peek(), self.peek(-1)
        if last.tag == Tag.SIDE:
            is_look = token.tag == Tag.ADJECTIVE and token.word not in classes.DEGREES
            return is_look or token.lemma in classes.GARMENTS
        is_place = token.tag == Tag.SIDE or token.word in classes.DEGREES
        return last.word in classes.COLOURS and is_place and token.word != "top"

    def _joins_adjectives(self) -> bool:
        """Whether this is the "and" of "black and white shirt"."""
        offset = self.beyond([Tag.ADJECTIVE], 1)
        is_joint = self.at(Tag.COMMA) or self.peek().word in ("and", "or")
        return is_joint and offset > 1 and self.peek(offset).tag == Tag.NOUN

    def _compound(self, run: list[int]) -> Term:
        if not run:
            self.guessed = True
            return Term("obj")
        if len(run) > 1 and self.tokens[run[-1]].word in classes.PEOPLE:
            worn = [i for i in run if self.tokens[i].lemma in classes.GARMENTS]
            if worn and self.tokens[worn[-1]].tag == Tag.NOUN:  # "left blue shirt guy"
                look = [i for i in run if i <= worn[-1] and self.tokens[i].tag != Tag.SIDE]
                person = self._compound([index for index in run if index not in look])
                return person.add("prep-with", self._compound(look))
        return self._headed(run)

    def _head(self, run: list[int]) -> int:
        nouns, names = ([i for i in run if self.tokens[i].tag == tag] for tag in _HEADS)
        self.guessed |= len(nouns) > 2
        words = [
            i for i in run if self.tokens[i].tag != Tag.NUMBER and self.tokens[i].word != "most"
        ]
        return (nouns or names or words or run)[-1]

    def _headed(self, run: list[int]) -> Term:
        tags, head = {index: self.tokens[index].tag for index in run}, self._head(run)
        phrase = self._named(head) if tags[head] == Tag.NAME else self.part(head)
        for index in run:
            if index == head:
                continue
            if tags[index] == Tag.NAME:
                phrase = self._with_name(phrase, self._named(index))
            elif tags[index] == Tag.CONJUNCTION:
                phrase.add("mod", self.part(index).add("op1", phrase.edges.pop()[1]))
            elif tags.get(index - 1) == Tag.CONJUNCTION:
                phrase.edges[-1][1].add("op2", self.part(index, is_constant=True))
            else:
                is_count = tags[index] == Tag.NUMBER and index < head
                phrase.add("quant" if is_count else "mod", self.part(index, is_constant=True))
        return phrase

    def _named(self, index: int) -> Term:
        kind = self.tokens[index].kind
        return Term(kind).add("value" if kind.endswith("-entity") else "name", self.part(index))

    def _with_name(self, noun: Term, named: Term) -> Term:
        """ "aisle F9" and "the Soma area" name the noun; "the Ritz address" does not."""
        if is_label(noun, named):
            return self.labelled(named, noun)
        if named.concept in (UNTYPED, noun.concept) and not noun.child("name"):
            return noun.add(*named.edges[0])
        return noun.add("mod" if is_value(named) else "poss", named)

    def labelled(self, value: Term, label: Term) -> Term:
        """The value in place of its label, with the label's owner."""
        value.tokens = label.tokens
        for role, part in label.edges:
            if role == "name":
                value.add("poss", Term(UNTYPED, [(role, part)]))
            elif not (part.is_constant and is_label(part, value)):
                value.add("poss" if role == "purpose" else role, part)
        return value
