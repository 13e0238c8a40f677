"""Noun phrases and adjectives."""

import random
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, MODIFIER, NOUN, OBJECT, POSSESSOR, SUBJECT, VERB, Frame
from amrnlg.lexicon.inflection import lemmas, word_classes
from amrnlg.lexicon.wordlists import word_list, word_map, word_table
from amrnlg.pretraining.conversion import values
from amrnlg.pretraining.conversion.prepositions import RELATIONS, Edge, adjunct, is_time, related
from amrnlg.pretraining.conversion.senses import (
    Gold,
    Phrase,
    is_human,
    likeliest_frame,
    numbered_roles,
)
from amrnlg.pretraining.conversion.trees import Token
from amrnlg.pretraining.conversion.values import Unconvertible, negated, node

_PRONOUNS, _CONCEPTS = word_map("conversion.pronouns"), word_map("conversion.concepts")
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_OWNED = word_list("conversion.owned")
_ASKED = ("what", "who", "whom", "which", "whose")


class NounRules(ABC):
    """Each rule takes the children that it understands. One left over spoils the sentence."""

    def __init__(self, rng: random.Random, seen: Counter[str], gold: Gold) -> None:
        self.rng, self.seen, self.gold = rng, seen, gold
        self.subjects: list[Term] = []
        self.objects: list[Term] = []
        self.places: dict[Term, int] = {}
        self._pronouns: dict[str, Term] = {}

    @abstractmethod
    def clause(self, token: Token, subject: Term | None = None) -> Term: ...

    @abstractmethod
    def relative_clauses(self, token: Token, head: Term) -> list[Phrase]: ...

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def finished(self, token: Token, term: Term) -> Term:
        if token.children:
            raise Unconvertible(f"left {token.children[0].label} of {token.tag[:2]}")
        return term

    def conjuncts(self, token: Token) -> tuple[list[Token], str]:
        parts, word = [token], "and"
        for part in parts:
            if part.find("conj"):
                if part.take("preconj", "neither") or part.find("cc", "nor"):
                    raise Unconvertible("nor")
                links = [link for link in part.children if link.label == "cc"]
                if links and links[-1].index > part.index:
                    part.children.remove(links[-1])
                    word = links[-1].lemma
                part.take("preconj", "both either")
                parts += part.take_all("conj")
        return parts, word

    def joined(self, parts: list[Term], word: str) -> Term:
        if len(parts) == 1:
            return parts[0]
        if word in ("but", "yet", "so"):
            first = self.joined(parts[:-1], "and")
            if word == "so":
                return node("cause-01", arg0=first, arg1=parts[-1])
            return node("contrast-01", arg1=first, arg2=parts[-1])
        operands = [(f"op{number}", part) for number, part in enumerate(parts, 1)]
        return Term("or" if word == "or" else "and", operands)

    def frame(self, token: Token, word: str, word_class: str, uses: Sequence[str]) -> Frame | None:
        """A noun or an adjective is a frame about as often as it is in the gold graphs."""
        if token.index == self.gold.predicate and (known := frames.frame(self.gold.frame)):
            return known
        found = likeliest_frame(word, word_class, uses, self.seen)
        if not found or word_class == VERB:
            return found
        is_derived = frames.split_sense(found.name)[0] != word
        usual = 0.85 if is_derived else 0.7 if word_class == ADJECTIVE else 0.5
        framed, plain = self.seen[found.name], self.seen[word]
        if word_class == NOUN:  # most of those counted were verbs
            framed, plain = min(framed, 2), 2 * plain
        return found if self.chance((framed + usual) / (framed + plain + 1)) else None

    def attach(
        self,
        token: Token,
        term: Term,
        word_class: str,
        phrases: Sequence[Phrase],
        taken: Sequence[str] = (),
    ) -> list[Phrase]:
        """Add those that are arguments of the term's frame, and return the others."""
        frame = frames.frame(term.concept) or Frame(term.concept, {}, {})
        if not frame.roles and word_class != VERB:
            return list(phrases)
        is_gold = token.index == self.gold.predicate
        given: list[str] = []
        for use, part in phrases:
            role = self.gold.roles.get(self.places.get(part, -1), "") if is_gold else ""
            is_adjunct = use.islower() and (is_gold or is_time(part))
            given.append(role if role and role not in given else "-" * is_adjunct)
        roles, others = numbered_roles(frame, word_class, phrases, [*given, *taken]), []
        for role, (use, part) in zip(roles, phrases):
            is_spatial = use in RELATIONS and use not in ("at", "by", "upon", "over")
            if role.startswith("arg") and not term.child(role):
                term.edges.append((role, related(use, part) if is_spatial else part))
            else:
                others.append((use, part))
        return others

    def phrase(self, token: Token) -> Term:
        if token.term:
            return self.finished(token, token.term)
        if token.tag.startswith("VB"):
            term = self.clause(token)
        else:
            parts, word = self.conjuncts(token)
            term = self.joined([self._single(part) for part in parts], word)
        self.places.setdefault(term, token.index)
        return term

    def _single(self, token: Token) -> Term:
        word = token.word.lower()
        if token.tag.startswith("VB"):
            return self.clause(token)
        if token.tag in ("PRP", "PRP$") or (word in _OWNED and not token.children):
            term = self._pronoun(word, is_object=token.label in ("dobj", "dative"))
            if whole := token.take("appos det", "all both"):
                term.edges.append(("mod", node(whole.lemma)))
            return self.finished(token, term)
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
        is_portion = token.lemma in word_list("conversion.portions") or token.tag in (
            "DT",
            "JJ",
            "JJS",
            "JJR",
        )
        if (term or is_portion) and not (term and is_time(term)) and token.find("prep", "of"):
            term = self._portion(token, term)
        elif not term:
            term = values.named(token, self.rng) if token.is_name else self._head(token)
        if not term.is_constant:
            term = self._modified(token, term)
        if (per := token.find("npadvmod")) and per.find("det", "a an") and not per.find("amod"):
            token.children.remove(per)
            unit = values.amount(per) or self.phrase(per)
            term = node("rate-entity-91", arg1=term, arg2=self.finished(per, unit))
        return self.finished(token, term)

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
            part = node(kind or whole.concept, quant=amount)
            part.edges.append(("arg1-of", node("include-91", arg2=whole)))
            return part
        is_quantity = token.lemma not in word_list("conversion.sorts")
        whole.edges.append(("quant" if is_quantity else "mod", amount))
        return whole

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
        lemma = self._lemma(token)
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

    def _lemma(self, token: Token) -> str:
        """The parser's lemma for a singular can be wrong: "mete" for "metal"."""
        word = token.word.lower()
        is_inflected = token.tag == "NNS" or token.tag in _DEGREES
        known = lemmas(word, "NOUN" if token.tag == "NNS" else "ADJ") if is_inflected else (word,)
        is_sure = token.lemma in known and not word.endswith("ves")
        lemma = token.lemma if is_sure or not known else min(known, key=len)
        if not re.fullmatch(r"[a-z]+([- ][a-z]+)*", lemma):
            raise Unconvertible("lemma")
        return _CONCEPTS.get(word, word if word in word_list("conversion.extremes") else lemma)

    def _modified(self, token: Token, term: Term) -> Term:
        phrases: list[Phrase] = []
        for child in token.take_all(
            "det predet amod compound nmod nummod advmod neg quantmod intj"
        ):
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
            self.finished(child, term)
        elif child.label == "intj":
            term.edges.append(
                ("polite", values.constant("+")) if word == "please" else ("mod", node(word))
            )
        elif word in ("no", "not"):
            negated(self.finished(child, term))
        elif rank := values.ordinal(child):
            term.edges.append(("ord", self.finished(child, rank)))
        elif child.tag == "CD":
            value = values.amount(child) or values.date(child) or values.number(child)
            is_count = child.label == "nummod" and child.index < head
            role = "time" if is_time(value) else "quant" if is_count else "mod"
            term.edges.append((role, self.finished(child, value)))
        elif word == "old" and (age := child.take("npadvmod")):
            term.edges.append(("age", self.phrase(age)))
        elif word in word_list("conversion.amounts") or word == "some":
            term.edges.append(("quant", self.phrase(child)))
        elif child.tag.startswith("VB"):
            term.edges.append(self._participle(child))
        elif child.tag.startswith("JJ") and not (child.is_name or child.find("conj")):
            term.edges.append(inverted(self.described(child, term), term))
        else:
            term.edges.append(("mod", self.phrase(child)))

    def _participle(self, token: Token) -> Edge:
        frame = self.frame(token, token.lemma, VERB, ())
        if not frame or not frame.roles:
            return "mod", self.finished(token, node(token.word.lower()))
        event = node(frame.name)
        event.edges += [("manner", self.phrase(adverb)) for adverb in token.take_all("advmod")]
        role = min(frame.roles) if token.tag == "VBG" else "arg1"
        return f"{role}-of", self.finished(token, event)

    def _relate(self, term: Term, use: str, part: Term) -> None:
        is_owner = use in (POSSESSOR, "of")
        if is_owner and term.concept in word_list("conversion.relatives") and is_human(part):
            _in_role(term, "have-rel-role-91", part)
        elif is_owner and term.concept in word_list("conversion.offices"):
            _in_role(term, "have-org-role-91", part)
        elif use == MODIFIER and term.child("name") and (title := _title(part)):
            term.edges.append(("arg0-of", node("have-org-role-91", arg2=title)))
        elif is_owner or use == MODIFIER:
            term.edges.append((_loose_role(term, use, part), part))
        elif use == "than" and (degree := term.child("quant")):
            term.edges.remove(("quant", degree))
            term.edges.append(("arg1-of", node("have-quant-91", arg3=degree, arg4=part)))
        elif use.isupper():
            term.edges.append(("purpose" if use == frames.INFINITIVE else "topic", part))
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
            term.edges.append(("location", other))
        else:
            term.concept, term.edges = description.concept, name.edges + description.edges
        return term

    def preposition(self, token: Token) -> Phrase:
        """Its word and its object."""
        found = token.take("pobj pcomp")
        if not found:
            raise Unconvertible("no object")
        if found.tag.startswith("VB"):
            term = self.clause(found, self.subjects[-1] if self.subjects else None)
            self.places.setdefault(term, found.index)
        else:
            term = self.phrase(found)
        if not term.is_constant:
            term.edges += [("mod", self.phrase(adverb)) for adverb in token.take_all("advmod")]
        return token.word.lower(), self.finished(token, term)

    def described(self, token: Token, subject: Term | None, extra: Sequence[Phrase] = ()) -> Term:
        """An adjective or an adverb, with its degree and its arguments."""
        word = self._lemma(token)
        word = _adjective_of(word) if token.tag.startswith("RB") else word
        degree = self._degree(token)
        standard = token.take("prep", "than as") if degree else None
        phrases = [*extra, *(self.preposition(link) for link in token.take_all("prep"))]
        term = self._quality(token, word, [use for use, _ in phrases])
        if span := token.take("npadvmod"):
            term.edges.append(("quant", self.phrase(span)))
        compared = self.preposition(standard)[1] if standard else None
        self.finished(token, term)
        if degree and degree.concept in word_list("conversion.extremes") and self.chance(0.75):
            return self._graded(token, term, degree, subject, compared, phrases)
        term.edges += [(r, t) for r, t in (("degree", degree), ("compared-to", compared)) if t]
        self._complete(token, term, [(SUBJECT, subject), *phrases] if subject else phrases)
        return term

    def _quality(self, token: Token, word: str, uses: Sequence[str]) -> Term:
        stem = re.sub("^(un|in(?=[acdesfv])|im(?=p)|ir(?=r)|il(?=l))", "", word)
        is_opposite = stem != word and len(stem) > 3 and "ADJ" in word_classes(stem)
        if is_opposite and word not in word_list("conversion.not_derived") and self.chance(0.8):
            term = self._quality(token, stem, uses)
            negated(term.child("arg1-of") or term)
            return term
        stems = (word[:-4], f"{word[:-4]}e") if word.endswith("able") and len(word) > 7 else ()
        verb = next((found for stem in stems for found in frames.frames_of(stem, VERB)), None)
        if verb and word not in word_list("conversion.not_derived") and self.chance(0.6):
            return node(verb.name, arg1_of=node("possible-01"))
        if token.tag in ("RB", "RP", "IN") and word == token.word.lower():
            return node(word)
        frame = self.frame(token, word, ADJECTIVE, uses)
        if not frame and word.endswith(("ed", "ing")) and (verbs := lemmas(word, "VERB")):
            frame = self.frame(token, verbs[0], VERB, ())
        return node(frame.name if frame else word)

    def _complete(self, token: Token, term: Term, phrases: Sequence[Phrase]) -> None:
        frame, word = frames.frame(term.concept), token.word.lower()
        is_cause = word.endswith(("ing", "ive")) and token.index != self.gold.predicate
        if frame and "arg0" in frame.roles and is_cause and phrases and phrases[0][0] == SUBJECT:
            term.edges.append(("arg2" if word == "interesting" else "arg0", phrases[0][1]))
            phrases = phrases[1:]
        for use, part in self.attach(token, term, ADJECTIVE, phrases):
            if use in (SUBJECT, OBJECT):
                term.edges.append(("domain", part))
            elif use.isupper():
                term.edges.append(("purpose" if use == frames.INFINITIVE else "topic", part))
            else:
                term.edges.append(adjunct(use, part, of_noun=False))

    def _degree(self, token: Token) -> Term | None:
        is_graded = token.tag in _DEGREES and token.word.lower() not in word_list(
            "conversion.extremes"
        )
        degree = node(_DEGREES[token.tag]) if is_graded and token.word != "later" else None
        token.take("det", "the a")
        for child in reversed(token.take_all("advmod")):
            concept = {"how": "amr-unknown", "as": "equal"}.get(child.lemma)
            token.children += child.take_all("prep xcomp")
            found = self.finished(child, node(concept)) if concept else self.phrase(child)
            if degree:
                degree.edges.append(("quant" if found.concept == "much" else "mod", found))
            degree = degree or found
        return degree

    def _graded(
        self,
        token: Token,
        quality: Term,
        degree: Term,
        subject: Term | None,
        compared: Term | None,
        phrases: Sequence[Phrase],
    ) -> Term:
        """AMR 3's way with a comparison."""
        term = node("have-degree-91", arg2=quality, arg3=degree)
        term.edges += [(role, t) for role, t in (("arg1", subject), ("arg4", compared)) if t]
        for use, part in phrases:
            if degree.concept in ("too", "enough") and use in (frames.INFINITIVE, "for"):
                term.edges.append(("arg6", part))
            elif degree.concept in ("most", "least") and use in ("of", "in"):
                term.edges.append(("arg5", part))
            else:
                self._complete(token, quality, [(use, part)])
        return term


def inverted(top: Term, head: Term) -> Edge:
    """The edge from `head` that says what `top` said of it: each edge on the way turns round."""
    paths: dict[Term, list[tuple[Term, Edge]]] = {top: []}
    for term in top.breadth_first():
        for edge in term.edges:
            paths.setdefault(edge[1], [*paths[term], (term, edge)])
    if not paths.get(head):
        raise Unconvertible("gap")
    for parent, (role, child) in paths[head]:
        parent.edges.remove((role, child))
        opposite = {"domain": "mod", "mod": "domain"}.get(role, f"{role}-of").replace("-of-of", "")
        if child is not head:
            child.edges.append((opposite, parent))
    return opposite, parent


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
    term.edges.append(("arg0-of", node(frame, arg1=other, arg2=node(term.concept))))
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


def _adjective_of(adverb: str) -> str:
    if adverb in word_list("conversion.unchanged_adverbs"):
        return adverb
    endings = (("ily$", "y"), ("ally$", "al"), ("ly$", ""), ("ly$", "le"), ("ally$", ""))
    stems = (re.sub(old, new, adverb) for old, new in endings)
    return next((s for s in stems if s != adverb and "ADJ" in word_classes(s)), adverb)
