"""A graph as the check sees it: terms with a word and a kind, and the links between them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from amrnlg.abstraction.items import NUMERAL
from amrnlg.graph.conventions import standardise
from amrnlg.graph.roles import SYNONYMS
from amrnlg.graph.tree import Constant, Node, Reference
from amrnlg.lexicon.frames import split_sense
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS, PREPOSITIONS, word_table

NAME, NUMBER, PRONOUN, UNKNOWN = "name", "number", "pronoun", "unknown"
EVENT = "event"  # it has a sense or arguments, so it may be said as a verb
WORD = "word"  # any other noun, adjective or adverb
RELATION = "relation"  # a preposition or a bound, with its object under :op1
LIST = "list"
FRAME = "frame"  # structure that needs no word: date-entity, have-degree-91
VALUES = (NAME, NUMBER)

_FRAME_ENDINGS = ("-entity", "-quantity", "-interval", "-91", "-92")
_LISTS = "and or but either neither list slash amr-choice multi-sentence contrast-01".split()
_FEATURES = frozenset("polarity mode polite tense plural definite aspect wiki".split())
_REIFIED = re.compile(r"have-(\w+)-91")
_SWITCHES = {"yes": "+", "true": "+", "no": "-", "false": "-"}


@dataclass(eq=False, slots=True, repr=False)
class Term:
    """A node or a constant. `parent`, `role` and `children` are the tree as it is written.

    The terms below this one have the indices up to `end`. It is the head of its `links`, and the
    dependent of its `uses`. `is_shared`: a re-entrancy points to it. `use` is what besides its
    word decides how it is said: 3 is "March" as a month, and "third" as a rank.
    """

    concept: str
    index: int
    parent: "Term | None"
    role: str
    variable: str = ""
    word: str = ""
    kind: str = WORD
    use: str = ""
    end: int = 0
    is_shared: bool = False
    features: dict[str, str] = field(default_factory=dict)
    children: list["Term"] = field(default_factory=list)
    links: list["Link"] = field(default_factory=list)
    uses: list["Link"] = field(default_factory=list)

    def get(self, *roles: str) -> "Term | None":
        for link in self.links:
            if link.role in roles:
                return link.dependent
        return None

    def holds(self, other: "Term") -> bool:
        return self.index <= other.index < self.end

    @property
    def is_negated(self) -> bool:
        return self.features.get("polarity") == "-"

    @property
    def is_clause(self) -> bool:
        if self.kind == LIST:
            return any(child.is_clause for child in self.children)
        return self.kind == EVENT or self.concept.endswith("-91") or bool(self.get("domain"))


class Link(NamedTuple):
    """An inverse role is turned round. `is_direct`: the dependent is written right there."""

    head: Term
    role: str
    dependent: Term
    is_direct: bool

    @property
    def is_core(self) -> bool:
        return self.role[:3] == "arg"

    def spans(self, term: Term) -> bool:
        """Whether a term is in the dependent's phrase: on its side of the tree."""
        if not self.dependent.holds(self.head):
            return self.dependent.holds(term)
        branch = next((c for c in self.dependent.children if c.holds(self.head)), self.head)
        return not branch.holds(term)

    def refers_to(self, terms: list[Term]) -> bool:
        """Whether the dependent's phrase points back to one of these."""
        uses = (use for term in terms if term.is_shared for use in term.uses)
        return self.head not in terms and any(self.spans(use.head) for use in uses)


def terms_of(graph: Node) -> list[Term]:
    """In the order in which they are written."""
    terms: list[Term] = []
    nodes: list[Term] = []
    edges: list[tuple[Term, str, Term | Reference]] = []

    def visit(target: Node | Constant, parent: Term | None, role: str) -> Term:
        if isinstance(target, Node):
            term, branches = Term(target.concept, len(terms), parent, role), target.edges
            term.variable = target.variable
            nodes.append(term)
        else:
            term, branches = Term(target.text, len(terms), parent, role), ()
        terms.append(term)
        roles = set()
        for name, child in branches:
            name = SYNONYMS.get(name, name)
            if isinstance(child, Reference):
                edges.append((term, name, child))
                roles.add(name)
            elif _take_feature(term, name, child):
                nodes.extend([term] * isinstance(child, Node))  # references count every node
            else:
                term.children.append(visit(child, term, name))
                edges.append((term, name, term.children[-1]))
                roles.add(name)
        term.end = len(terms)
        _label(term, target, roles)
        return term

    visit(standardise(graph), None, "root")
    for head, role, target in edges:
        dependent = nodes[target.index] if isinstance(target, Reference) else target
        dependent.is_shared |= isinstance(target, Reference)
        _link(head, role, dependent, dependent is target)
    for term in terms:
        if term.links:
            _link_arguments(term)
        term.use = _use(term)
    return terms


def _take_feature(term: Term, role: str, child: Node | Constant) -> bool:
    is_sign = role == "arg2" and term.concept == "have-polarity-91"
    if not (is_sign or role in _FEATURES) or (isinstance(child, Node) and child.edges):
        return False
    value = (child.concept if isinstance(child, Node) else child.text).lower()
    if (role, value) == ("polarity", "amr-unknown"):
        role, value = "mode", "interrogative"
    term.features["polarity" if is_sign else role] = _SWITCHES.get(value, value)
    return True


def _label(term: Term, target: Node | Constant, roles: set[str]) -> None:
    lemma, sense, word = _parts(term.concept, isinstance(target, Node))
    if NUMERAL.fullmatch(lemma) or (term.role == "quant" and lemma in NUMBER_WORDS):
        term.kind, term.word = NAME if term.role == "name" else NUMBER, lemma
    elif not word or (isinstance(target, Constant) and target.quoted):
        term.kind, term.word = NAME, lemma
    else:
        term.word = word
        term.kind = _kind(term, sense, roles)


@lru_cache(maxsize=1 << 14)
def _parts(concept: str, is_node: bool) -> tuple[str, str, str]:
    """Its lemma, its sense, and its word. One with a digit or with no letter has no word."""
    lemma, sense = split_sense(concept) if is_node else (concept, "")
    word = " ".join(re.sub("[-_]", " ", lemma.removesuffix("-pro")).lower().split())
    word = {"me": "i", "percentage entity": "percent"}.get(word, word)
    return lemma, sense, "" if re.search(r"\d|^[\W_]*$", lemma) else word


def _kind(term: Term, sense: str, roles: set[str]) -> str:
    if term.concept == "amr-unknown" or (term.concept, term.role) == ("unknown", "arg1"):
        return UNKNOWN
    if term.concept in _LISTS:
        return LIST
    if term.concept.endswith(_FRAME_ENDINGS):
        return FRAME
    if sense:
        return EVENT
    if term.word in word_table("closed.pronoun_forms"):
        return PRONOUN
    classes = word_classes(term.word.split(" ")[0])
    is_acting = roles & {"arg0", "arg1"} or term.features.get("mode") == "imperative"
    if "domain" not in roles and is_acting and ("VERB" in classes or not classes):
        return EVENT
    # The paper's dialect hangs a preposition below its object instead.
    is_noun = "NOUN" in classes and " " not in term.word and term.word not in PREPOSITIONS
    return RELATION if "op1" in roles and not is_noun and not _is_dialect(term) else WORD


def _is_dialect(term: Term) -> bool:
    return any(c.role == "op1" and c.word in PREPOSITIONS and c.kind == WORD for c in term.children)


def _use(term: Term) -> str:
    if term.kind != NUMBER:
        return term.role if term.kind == UNKNOWN or term.role == "unit" else ""
    above = term.parent.concept if term.parent else ""
    if term.role == "ord" or above == "ordinal-entity" or (term.role, term.word) == ("li", "-1"):
        return "rank"
    if "multiple" in (above, term.parent and term.parent.parent and term.parent.parent.concept):
        return "multiple"  # "millions of years"
    return term.role if term.role in ("month", "decade", "quant") else ""


def _link(head: Term, role: str, dependent: Term, is_direct: bool) -> None:
    if role == "part-of":
        role = "poss"
    elif role.endswith("-of") and not re.match("consist|prep-", role):
        head, role, dependent, is_direct = dependent, role[:-3], head, False
    link = Link(head, role, dependent, is_direct)
    head.links.append(link)
    dependent.uses.append(link)


def _link_arguments(frame: Term) -> None:
    """`(be-located-at-91 :ARG1 key :ARG2 drawer)` also gives the key a :location."""
    triples = word_table("check.reified").get(frame.concept, ())
    if not triples and frame.kind == FRAME and (match := _REIFIED.fullmatch(frame.concept)):
        triples = ("arg1", match[1], "arg2")
    for first, role, second in zip(triples[::3], triples[1::3], triples[2::3]):
        head, dependent = frame.get(first), frame.get(second)
        if head and dependent and head is not dependent:
            _link(head, role, dependent, dependent.parent is frame)
