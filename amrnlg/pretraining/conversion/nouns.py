"""Noun phrases."""

from amrnlg.graph.terms import Edge, Term, constant, node
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import MODIFIER, NOUN, POSSESSOR, VERB
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import word_list, word_map, word_table
from amrnlg.pretraining.conversion import values
from amrnlg.pretraining.conversion.adjectives import AdjectiveRules
from amrnlg.pretraining.conversion.prepositions import adjunct, is_time
from amrnlg.pretraining.conversion.rules import conjoined, inverted
from amrnlg.pretraining.conversion.senses import Phrase, is_human
from amrnlg.pretraining.conversion.trees import Token
from amrnlg.pretraining.conversion.values import Unconvertible, finished, negated

_PRONOUNS = word_map("conversion.pronouns")
_OWNED, _PORTIONS = word_list("conversion.owned"), word_list("conversion.portions")
_PREMODIFIERS = "det predet amod compound nmod nummod advmod neg quantmod intj"
_ASKED = ("what", "who", "whom", "which", "whose")


class NounRules(AdjectiveRules):
    def phrase(self, token: Token) -> Term:
        if token.term:
            return finished(token, token.term)
        if token.tag.startswith("VB"):
            term = self.clause(token)
        else:
            parts, word = self.conjuncts(token)
            term = conjoined([self._single(part) for part in parts], word)
        self.places.setdefault(term, token.index)
        return term

    def _single(self, token: Token) -> Term:
        word = token.word.lower()
        if token.tag.startswith("VB"):
            return self.clause(token)
        if token.tag in ("PRP", "PRP$") or (word in _OWNED and not token.children):
            term = self._pronoun(word, is_object=token.label in ("dobj", "dative"))
            if whole := token.take("appos det", "all both"):
                term.add("mod", node(whole.lemma))
            return finished(token, term)
        is_asked = word in _ASKED or (word in ("much", "many") and token.take("advmod", "how"))
        if is_asked and not token.children:
            return node("amr-unknown")
        is_quality = token.tag[:2] in ("JJ", "RB") and not token.is_name
        if is_quality and not token.find("prep", "of"):
            return self.described(token, None)
        return self._nominal(token)

    def _nominal(self, token: Token) -> Term:
        term = values.amount(token) or values.date(token)
        if not term and token.tag == "CD" and (token.lemma != "one" or token.find("prep", "of")):
            term = values.number(token)
        is_portion = token.lemma in _PORTIONS or token.tag in ("DT", "JJ", "JJS", "JJR")
        if (term or is_portion) and not (term and is_time(term)) and token.find("prep", "of"):
            term = self._portion(token, term)
        elif not term:
            term = values.named(token, self.rng) if token.is_name else self._head(token)
        if not term.is_constant:
            term = self._modified(token, term)
        if (per := token.find("npadvmod")) and per.find("det", "a an") and not per.find("amod"):
            token.children.remove(per)
            unit = values.amount(per) or self.phrase(per)
            term = node("rate-entity-91", arg1=term, arg2=finished(per, unit))
        return finished(token, term)

    def _portion(self, token: Token, amount: Term | None) -> Term:
        """As in "a cup of tea" and "three of the boys"."""
        link = token.take("prep", "of")
        assert link
        is_subset = any(part.lemma == "the" or part.tag[:3] == "PRP" for part in link.subtree())
        whole = self.preposition(link)[1]
        if not amount:
            token.take("det", "a")
            amount = self._modified(token, self._head(token))
        if whole.is_constant:
            raise Unconvertible("portion")
        if is_subset and token.tag in ("CD", "JJ", "JJS") and not whole.child("name", "op1"):
            kind = "person" if is_human(whole) else "thing" if len(whole.concept) < 3 else ""
            return node(kind or whole.concept, quant=amount, arg1_of=node("include-91", arg2=whole))
        is_quantity = token.lemma not in word_list("conversion.sorts")
        return whole.add("quant" if is_quantity else "mod", amount)

    def _pronoun(self, word: str, is_object: bool = False) -> Term:
        """It is an earlier subject where it can be: "the boy lost his key"."""
        if word in ("each other", "one another"):
            return node(word)
        if word not in _PRONOUNS:
            raise Unconvertible("pronoun")
        lemma = _PRONOUNS[word]
        if lemma not in self._pronouns:
            others = self.subjects[:-1] if is_object and "sel" not in word else self.subjects
            mentioned = self.objects if word in ("it", "them") else others
            earlier = (term for term in mentioned if _may_be(term, lemma))
            self._pronouns[lemma] = next(earlier, node(lemma))
        term = self._pronouns[lemma]
        return node("thing", poss=term) if word in _OWNED else term

    def _head(self, token: Token) -> Term:
        lemma = self.lemma(token)
        term = node(lemma)
        if not token.tag.startswith("NN"):
            return term
        uses = [child.lemma for child in token.children if child.label == "prep"]
        if frame := self.frame(token, lemma, NOUN, uses):
            term = node(frame.name)
            is_countable = token.tag == "NNS" or token.find("det", "a an")
            is_product = is_countable and lemma.endswith(("ion", "ment", "al", "ing", "ght"))
            if is_product and token.index != self.gold.predicate and self.chance(0.4):
                term = node("thing", arg1_of=term)
        elif lemma.endswith(("er", "or")) and (doer := _doer(lemma)) and self.chance(0.75):
            term = node("person", arg0_of=doer)
        is_plural = token.tag == "NNS"
        if not token.find("nummod") and (is_plural or token.find("det", "a an")):
            term.features["plural"] = "+" if is_plural else "-"
        return term

    def _modified(self, token: Token, term: Term) -> Term:
        phrases: list[Phrase] = []
        for child in token.take_all(_PREMODIFIERS):
            if child.label in ("compound", "nmod") and child.tag.startswith("NN"):
                phrases.append((MODIFIER, modifier := self.phrase(child)))
                modifier.features.clear()
            else:
                self._premodify(child, term, token.index)
        if owner := token.take("poss"):
            owner.take("case")
            phrases.append((POSSESSOR, self.phrase(owner)))
        phrases += [self.preposition(link) for link in token.take_all("prep")]
        phrases += self.relative_clauses(token, term)
        is_derived = term.concept in ("person", "thing") and term.concept != token.lemma
        event = term.edges[0][1] if is_derived and term.edges else term
        taken = [role[:4] for role, _ in term.edges[:1]] if event is not term else []
        for use, part in self.attach(token, event, NOUN, phrases, taken):
            self._relate(term, use, part)
        for other in token.take_all("appos"):
            term = self._apposed(term, self.phrase(other), other.entity == "GPE")
        return term

    def _premodify(self, child: Token, term: Term, head: int) -> None:
        word = child.word.lower()
        if word in ("a", "an", "the"):
            term.features["definite"] = "+" if word == "the" else "-"
            finished(child, term)
        elif child.label == "intj":
            term.edges.append(
                ("polite", constant("+")) if word == "please" else ("mod", node(word))
            )
        elif word in ("no", "not"):
            negated(finished(child, term))
        elif rank := values.ordinal(child):
            term.add("ord", finished(child, rank))
        elif child.tag == "CD":
            term.edges.append(self._numeral(child, head))
        elif word == "old" and (age := child.take("npadvmod")):
            term.add("age", self.phrase(age))
        elif word in word_list("conversion.amounts") or word == "some":
            term.add("quant", self.phrase(child))
        elif child.tag.startswith("VB"):
            term.edges.append(self._participle(child))
        elif child.tag.startswith("JJ") and not (child.is_name or child.find("conj")):
            term.edges.append(inverted(self.described(child, term), term))
        else:
            term.add("mod", self.phrase(child))

    def _numeral(self, token: Token, head: int) -> Edge:
        value = values.amount(token) or values.date(token) or values.number(token)
        is_count = token.label == "nummod" and token.index < head
        role = "time" if is_time(value) else "quant" if is_count else "mod"
        return role, finished(token, value)

    def _participle(self, token: Token) -> Edge:
        frame = self.frame(token, token.lemma, VERB, ())
        if not frame or not frame.roles:
            return "mod", finished(token, node(token.word.lower()))
        event = node(frame.name)
        event.edges += [("manner", self.phrase(adverb)) for adverb in token.take_all("advmod")]
        role = min(frame.roles) if token.tag == "VBG" else "arg1"
        return f"{role}-of", finished(token, event)

    def _relate(self, term: Term, use: str, part: Term) -> None:
        is_owner = use in (POSSESSOR, "of")
        if is_owner and term.concept in word_list("conversion.relatives") and is_human(part):
            _in_role(term, "have-rel-role-91", part)
        elif is_owner and term.concept in word_list("conversion.offices"):
            _in_role(term, "have-org-role-91", part)
        elif use == MODIFIER and term.child("name") and (title := _title(part)):
            term.add("arg0-of", node("have-org-role-91", arg2=title))
        elif is_owner or use == MODIFIER:
            term.add(_loose_role(term, use, part), part)
        elif use == "than" and (degree := term.child("quant")):
            term.edges.remove(("quant", degree))
            term.add("arg1-of", node("have-quant-91", arg3=degree, arg4=part))
        else:
            term.edges.append(adjunct(use, part, of_noun=True))

    def _apposed(self, term: Term, other: Term, is_place: bool) -> Term:
        """A name and a description of the same thing are one node."""
        name, description = (term, other) if term.child("name") else (other, term)
        if not name.child("name") or description.is_constant:
            raise Unconvertible("apposition")
        if description.child("name"):
            if not is_place:
                raise Unconvertible("two names")
            term.add("location", other)
        else:
            term.concept, term.edges = description.concept, name.edges + description.edges
        return term


def _may_be(subject: Term, lemma: str) -> bool:
    if subject.is_constant or subject.concept in word_table("conversion.pronouns"):
        return False
    is_plural = subject.features.get("plural") == "+" or subject.concept == "and"
    if is_plural or lemma == "they":
        return is_plural and lemma == "they"
    if lemma == "it":
        return not is_human(subject) and subject.concept != "amr-unknown"
    other = word_list("conversion.male" if lemma == "she" else "conversion.female")
    return lemma in ("he", "she") and is_human(subject) and subject.concept not in other


def _loose_role(head: Term, use: str, part: Term) -> str:
    """Of an owner, or of a noun before the head or after "of"."""
    is_material = part.concept in word_list("conversion.materials") and use != POSSESSOR
    if is_material or (use == "of" and head.concept in word_list("conversion.groups")):
        return "consist-of"
    if part.concept == "date-entity" and head.concept != "date-entity":
        return "time"
    if use == MODIFIER:
        return "mod"
    if head.concept in word_list("conversion.parts"):
        return "part-of"
    is_known = part.features.get("definite") == "+" or part.child("name", "poss") or is_human(part)
    return "poss" if is_known or use == POSSESSOR else "mod"


def _in_role(term: Term, frame: str, other: Term) -> None:
    term.add("arg0-of", node(frame, arg1=other, arg2=node(term.concept)))
    term.concept = "person"


def _title(term: Term) -> Term | None:
    name = term.child("name")
    word = name.concept.lower() if name else term.concept
    return (node(word) if name else term) if word in word_list("conversion.offices") else None


def _doer(noun: str) -> Term | None:
    """For "teacher", the frame whose :ARG0 PropBank calls so."""
    is_thing = lemmas(noun, "VERB") or noun in word_list("conversion.tools")
    for stem in () if is_thing else (noun[:-2], noun[:-1], noun[:-3]):
        for frame in frames.frames_of(stem, VERB):
            if "arg0" in frame.roles and noun in frame.roles["arg0"].nouns:
                return node(frame.name)
    return None
