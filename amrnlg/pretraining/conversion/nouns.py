"""Noun phrases and adjectives."""

import random
import re
from abc import ABC, abstractmethod

from amrnlg.graph.terms import Term
from amrnlg.lexicon.inflection import lemmas, word_classes
from amrnlg.lexicon.nouns import MASS, PRONOUN_FORMS, is_person, pronoun_for
from amrnlg.lexicon.verbs import is_adjective
from amrnlg.lexicon.wordlists import ORDINAL_WORDS, word_set
from amrnlg.pretraining.conversion import values
from amrnlg.pretraining.conversion.prepositions import Edge, adjunct, is_human
from amrnlg.pretraining.conversion.values import Unconvertible, constant, negated, node
from amrnlg.pretraining.parses import Token

_PRONOUNS = {form.lower(): word for word, forms in PRONOUN_FORMS.items() for form in forms}
_POINTERS = {"these": "this", "those": "that"}
_AMOUNTS = word_set("enough few many much several")
_PORTIONS = word_set("couple lot number pair piece plenty")
_BODY = word_set("arm back ear eye face finger foot hair hand head knee leg mouth neck nose tooth")
RELATIVES = word_set("""aunt brother child cousin daughter father friend grandfather grandmother
    husband mother neighbor parent sister son uncle wife""")
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_IRREGULAR = {"better": "good", "best": "good", "worse": "bad", "worst": "bad", "well": "good"}
# From a noun's ending to those of the verb that AMR may write for it.
_NOMINAL = {"ation": ("ate", "e", ""), "tion": ("t", "te"), "ssion": ("ss",), "ment": ("",)}
_NOMINAL |= {"ance": ("",), "al": ("e",), "ing": ("", "e")}


class NounRules(ABC):
    """Each rule takes the children that it understands. One left over spoils the sentence."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.subjects: list[Term] = []
        self._pronouns: dict[str, Term] = {}

    @abstractmethod
    def clause(self, token: Token, subject: Term | None = None) -> Term: ...

    @abstractmethod
    def relative_clause(self, token: Token, head: Term) -> Edge: ...

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def finished(self, token: Token, term: Term) -> Term:
        if token.children:
            raise Unconvertible(token.children[0].label)
        return term

    def conjuncts(self, token: Token) -> tuple[list[Token], str]:
        parts, word = [token], ""
        for part in parts:
            if part.find("conj"):
                word = link.lemma if (link := part.take("cc")) else word
                part.take("preconj")
                parts += part.take_all("conj")
        if len(parts) > 1 and word not in ("and", "or", "but"):
            raise Unconvertible(word)
        return parts, word

    def joined(self, parts: list[Term], word: str) -> Term:
        if len(parts) == 1:
            return parts[0]
        name, role = ("contrast-01", "arg") if word == "but" else (word, "op")
        return Term(name, [(f"{role}{number}", part) for number, part in enumerate(parts, 1)])

    def phrase(self, token: Token) -> Term:
        parts, word = self.conjuncts(token)
        return self.joined([self._single(part) for part in parts], word)

    def _single(self, token: Token) -> Term:
        word = token.word.lower()
        if token.tag.startswith("VB"):
            return self.clause(token)
        if token.tag in ("JJ", "JJR", "JJS") and word not in _AMOUNTS:
            return self.adjective(token)
        if token.tag in ("PRP", "PRP$"):
            return self.finished(token, self._pronoun(word))
        is_asked = word in ("what", "who", "whom", "which", "whose")
        if (is_asked or (word == "much" and token.take("advmod", "how"))) and not token.children:
            return node("amr-unknown")
        if token.tag == "CD" and word != "one" and not values.date(token):
            if not token.find("nmod", "prep"):
                return values.number(token)
        term = values.amount(token) or values.date(token)
        link = token.find("prep")
        if link and link.lemma == "of" and (term or token.lemma in _PORTIONS):
            token.take("det", "a")
            whole = self.phrase(self.object_of(token.take("prep")))
            whole.edges.append(("quant", term or node(token.lemma)))
            term = whole
        elif not term:
            term = values.named(token) if token.tag.startswith("NNP") else self._head(token)
        if term.is_constant:
            raise Unconvertible(word)
        self._modify(token, term)
        return self.finished(token, term)

    def _pronoun(self, word: str) -> Term:
        """It is the subject again where it can be: "the boy lost his key"."""
        if word not in _PRONOUNS:
            raise Unconvertible(word)
        lemma = _PRONOUNS[word]
        if lemma not in self._pronouns:
            self._pronouns[lemma] = next(
                (subject for subject in self.subjects if self._may_be(subject, lemma)), node(lemma)
            )
        return self._pronouns[lemma]

    def _may_be(self, subject: Term, pronoun: str) -> bool:
        if subject.features.get("plural") == "+" or subject.concept in PRONOUN_FORMS:
            return pronoun == "they" and subject.concept not in PRONOUN_FORMS
        is_unsure = pronoun in ("he", "she") and pronoun_for(subject.concept) == "they"
        return is_unsure or (pronoun == pronoun_for(subject.concept) and self.chance(0.7))

    def _head(self, token: Token) -> Term:
        lemma = _POINTERS.get(
            token.word.lower(), {"people": "person"}.get(token.lemma, token.lemma)
        )
        if not lemma.isalpha():
            raise Unconvertible(lemma)
        if not token.tag.startswith("NN"):
            return node(lemma)
        term = node(lemma)
        if is_person(lemma) and lemma.endswith("er") and self.chance(0.5):
            if verb := _verb_of(lemma, {"er": ("", "e")}):
                term = node("person", arg0_of=node(f"{verb}-01"))
        elif not token.find("nummod") and not is_person(lemma) and self.chance(0.3):
            verb = _verb_of(lemma, _NOMINAL)
            if verb or (token.label in ("dobj", "pobj") and lemmas(lemma, "VERB")):
                term = node(f"{verb or lemma}-01") if verb or self.chance(0.3) else term
        if lemma not in MASS and not token.find("nummod"):
            is_plural = token.tag == "NNS" or token.lemma == "people"
            term.features["plural"] = "+" if is_plural else "-"
        return term

    def _modify(self, token: Token, term: Term) -> None:
        for child in token.take_all("det predet amod compound nummod advmod"):
            self._premodify(child, term)
        if owner := token.take("poss"):
            owner.take("case")
            self._possess(term, self.phrase(owner))
        for child in token.take_all("prep"):
            if child.lemma == "of":
                self._possess(term, self.phrase(self.object_of(child)))
            else:
                term.edges.append(self.prepositional(child, of_noun=True))
        term.edges += [self.relative_clause(c, term) for c in token.take_all("relcl acl")]

    def _premodify(self, child: Token, term: Term) -> None:
        word = child.word.lower()
        if word in ("a", "an", "the"):
            term.features["definite"] = "+" if word == "the" else "-"
        elif word == "no":
            negated(term)
        elif word in ORDINAL_WORDS:
            rank = node("ordinal-entity", value=constant(ORDINAL_WORDS[word]))
            term.edges.append(("ord", self.finished(child, rank)))
        elif child.label == "nummod":
            term.edges.append(("quant", values.number(child)))
        elif word in _AMOUNTS:
            child.take("det quantmod", "a")
            is_asked = child.take("advmod", "how")
            count = self.finished(child, node("amr-unknown")) if is_asked else self.adjective(child)
            term.edges.append(("quant", count))
        elif child.tag in ("VBG", "VBN", "VBD") and not child.children:
            role = "arg0-of" if child.tag == "VBG" else "arg1-of"
            term.edges.append((role, node(f"{child.lemma}-01")))
        elif child.label == "amod":
            quality = self.adjective(child)
            if quality.child("degree") and (frame := self.degree_frame(quality)):
                term.edges.append(("arg1-of", frame))
            elif self.chance(0.2) and (state := self.with_sense(quality)):
                term.edges.append(("arg1-of", state))
            else:
                term.edges.append(("mod", quality))
        else:
            modifier = self.phrase(child)
            modifier.features.clear()
            term.edges.append(("mod", modifier))

    def _possess(self, term: Term, owner: Term) -> None:
        if term.concept in RELATIVES and is_human(owner) and self.chance(0.8):
            frame = node("have-rel-role-91", arg1=owner, arg2=node(term.concept))
            term.concept = "person"
            term.edges.append(("arg0-of", frame))
        elif term.concept.endswith("-01"):
            term.edges.append(("arg0" if is_human(owner) else "arg1", owner))
        else:
            term.edges.append(("part-of" if term.concept in _BODY else "poss", owner))

    def object_of(self, preposition: Token | None) -> Token:
        found = preposition.take("pobj pcomp") if preposition else None
        if not preposition or not found or preposition.children:
            raise Unconvertible("preposition")
        return found

    def preposition(self, token: Token) -> tuple[str, Term]:
        """Its word, which may be a compound such as `next-to`, and its object."""
        word = token.word.lower()
        if word in ("next", "out", "because", "close") and (second := token.take("prep pcomp")):
            word = word if word == "because" else f"{word}-{second.lemma}"
            token.children += second.children
        found = self.object_of(token)
        if word == "in" and found.lemma == "front" and found.find("prep"):
            word, found = "in-front-of", self.object_of(found.take("prep"))
        subject = self.subjects[-1] if self.subjects else None
        term = self.clause(found, subject) if found.tag == "VBG" else self.phrase(found)
        term.features["preposition"] = word
        return word, term

    def prepositional(self, token: Token, of_noun: bool) -> Edge:
        return adjunct(*self.preposition(token), of_noun)

    def adjective(self, token: Token) -> Term:
        """With its degree, and what it is compared with. Also for an adverb."""
        word = token.word.lower()
        is_graded = token.tag in _DEGREES and word not in ("more", "most", "less", "least", "later")
        lemma = _IRREGULAR.get(word, token.lemma if is_graded else word)
        if not lemma.isalpha():
            raise Unconvertible(lemma)
        term = node(_adjective_of(lemma) if token.tag.startswith("RB") else lemma)
        if is_graded:
            term.edges.append(("degree", node(_DEGREES[token.tag])))
        token.take("det", "the")
        for child in token.take_all("advmod"):
            concept = {"how": "amr-unknown", "as": "equal"}.get(child.lemma)
            term.edges.append(("degree", node(concept) if concept else self.adjective(child)))
        if term.child("degree") and (link := token.take("prep", "than as")):
            term.edges.append(("compared-to", self.phrase(self.object_of(link))))
        return self.finished(token, term)

    def degree_frame(self, quality: Term) -> Term | None:
        """AMR 3's way with a comparison, without the :ARG1."""
        degrees = quality.children("degree")
        is_compared = len(degrees) == 1 and degrees[0].concept in ("more", "most", "less", "equal")
        if not (is_compared or degrees[0].concept in ("too", "enough")) or self.chance(0.35):
            return None
        frame = node("have-degree-91", arg2=node(quality.concept))
        frame.edges += quality.edges
        frame.rename({"degree": "arg3", "compared-to": "arg4"})
        return frame

    def with_sense(self, quality: Term) -> Term | None:
        if quality.child("op1") or not is_adjective(quality.concept, "02", has_agent=False):
            return None
        quality.concept += "-02"
        return quality


def _verb_of(noun: str, endings: dict[str, tuple[str, ...]]) -> str:
    stems = (
        noun.removesuffix(ending) + new
        for ending, replacements in endings.items()
        if noun.endswith(ending)
        for new in replacements
    )
    return next((stem for stem in stems if len(stem) > 3 and stem in lemmas(stem, "VERB")), "")


def _adjective_of(adverb: str) -> str:
    if adverb in ("only", "early", "really", "nearly", "hardly", "likely", "lately"):
        return adverb
    stems = (re.sub(old, new, adverb) for old, new in (("ily$", "y"), ("ly$", ""), ("ly$", "le")))
    return next((s for s in stems if s != adverb and "ADJ" in word_classes(s)), adverb)
