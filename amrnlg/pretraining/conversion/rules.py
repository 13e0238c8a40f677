"""What the rules for adjectives, nouns and clauses share."""

import random
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from amrnlg.graph.terms import Edge, Term, joined, node
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, NOUN, VERB, Frame
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.pretraining.conversion.prepositions import RELATIONS, is_time, related
from amrnlg.pretraining.conversion.senses import Gold, Phrase, likeliest_frame, numbered_roles
from amrnlg.pretraining.conversion.trees import Token
from amrnlg.pretraining.conversion.values import Unconvertible, finished

EXTREMES = word_list("conversion.extremes")
_CONCEPTS = word_map("conversion.concepts")
DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}


class Rules(ABC):
    def __init__(self, rng: random.Random, seen: Counter[str], gold: Gold) -> None:
        self.rng, self.seen, self.gold = rng, seen, gold
        self.subjects: list[Term] = []
        self.objects: list[Term] = []
        self.places: dict[Term, int] = {}
        self._pronouns: dict[str, Term] = {}

    @abstractmethod
    def clause(self, token: Token, subject: Term | None = None) -> Term: ...

    @abstractmethod
    def phrase(self, token: Token) -> Term: ...

    @abstractmethod
    def relative_clauses(self, token: Token, head: Term) -> list[Phrase]: ...

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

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
                term.add(role, related(use, part) if is_spatial else part)
            else:
                others.append((use, part))
        return others

    def lemma(self, token: Token) -> str:
        """The parser's lemma for a singular can be wrong: "mete" for "metal"."""
        word = token.word.lower()
        is_inflected = token.tag == "NNS" or token.tag in DEGREES
        known = lemmas(word, "NOUN" if token.tag == "NNS" else "ADJ") if is_inflected else (word,)
        is_sure = token.lemma in known and not word.endswith("ves")
        lemma = token.lemma if is_sure or not known else min(known, key=len)
        if not re.fullmatch(r"[a-z]+([- ][a-z]+)*", lemma):
            raise Unconvertible("lemma")
        return _CONCEPTS.get(word, word if word in EXTREMES else lemma)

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
        return token.word.lower(), finished(token, term)


def conjoined(parts: list[Term], word: str) -> Term:
    if len(parts) == 1 or word not in ("but", "yet", "so"):
        return joined(Term("or" if word == "or" else "and"), parts)
    first = joined(Term("and"), parts[:-1])
    if word == "so":
        return node("cause-01", arg0=first, arg1=parts[-1])
    return node("contrast-01", arg1=first, arg2=parts[-1])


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
            child.add(opposite, parent)
    return opposite, parent
