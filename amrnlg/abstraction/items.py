"""Section IV-C: a graph as a list of items, its concepts and values replaced by placeholders.

The rules read only the graph and an English dictionary, so they are the same for every domain.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Constant, Edge, Node, Path, Reference, Target
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.wordlists import FUNCTION_WORDS, MONTHS, NUMBER_WORDS, PRONOUNS
from amrnlg.records.record import Record, as_graph

OBJECT, EVENT, PROPERTY, NAME, NUMBER = "object", "event", "property", "name", "number"
FUNCTION = "function"  # a closed-class word, which stays itself in every domain
FRAME = "frame"  # structure that has no word of its own
REENTRANCY = "reentrancy"

NUMERAL = re.compile(r"[-+]?\.?\d[\d.,]*")
_SENSE = re.compile(r"(?<=[a-z])-(?:0\d|9\d|(?P<high>\d\d))$")
_FRAME_CONCEPT = re.compile(r"amr-.*|.*-(?:entity|quantity|91)|multi-sentence|date-interval")
_DIALECT_FRAMES = frozenset(["be", "UNK", "obj"])
# Some tools quote every constant; these are codes even then.
_KEYWORDS_IN_QUOTES = frozenset(
    ("mode", mode) for mode in ("expressive", "imperative", "interrogative")
)
_NOT_POLARITY = frozenset(["polite", "plural", "definite"])
_RECORD_ROOT = "record"
_LAST = ("ordinal-entity", "value", "-1")


@dataclass(frozen=True, slots=True)
class Item:
    """A node, constant or re-entrancy.

    `word` is what a sentence would say for it: a concept without its sense, or a value as typed.
    `parent` is an index among the graph's items, and -1 for the root. `symbol` is the numbered
    placeholder, or the item itself when it is not abstracted. An `optional` item is often left
    unsaid, as the type of a named thing is. `path` leads to it in the tree, whose order is not
    always the items'. `is_choice`: one of the few values of a record's field.
    """

    role: str
    parent: int
    kind: str
    word: str
    symbol: str = ""
    optional: bool = False
    path: Path = field(default=(), compare=False)
    is_choice: bool = False
    concept: str = field(default="", compare=False)  # a node's, with its sense

    @property
    def is_value(self) -> bool:
        return self.kind in (NAME, NUMBER)

    @property
    def is_sayable(self) -> bool:
        return self.kind not in (FRAME, REENTRANCY)

    @property
    def is_placeholder(self) -> bool:
        return self.is_sayable and self.kind != FUNCTION

    @property
    def is_slot(self) -> bool:
        """Whether the semantic error (Section V-B) counts it."""
        return self.is_placeholder and not self.optional

    @property
    def is_negation(self) -> bool:
        """`:polarity -`, or the `:ARG2 -` of have-polarity-91."""
        return self.kind == FRAME and self.word == "-" and self.role not in _NOT_POLARITY


Items = tuple[Item, ...]


def abstract(given: Node | Record) -> Items:
    """The items of a graph, or of a record's graph, depth first in the order of writing."""
    items: list[Item] = []
    node_items: dict[int, int] = {}  # by the node's id
    references: dict[int, int] = {}
    counts: Counter[str] = Counter()
    graph, in_record = as_graph(given), isinstance(given, Record)

    def visit(role: str, target: Target, parent: int, owner: Node | None, path: Path) -> None:
        if isinstance(target, Reference):
            references[len(items)] = target.index
            items.append(Item(role, parent, REENTRANCY, "", path=path))
            return
        kind, word = _classify_field(role, target) if in_record else _classify(role, target, owner)
        optional = (
            kind == OBJECT if in_record else kind not in (NAME, NUMBER) and _is_optional(target)
        )
        if kind == NUMBER and owner and (role, owner.concept) == ("value", "ordinal-entity"):
            role = "ord"
        is_choice = in_record and role == "choice"
        concept = target.concept if isinstance(target, Node) else ""
        item = Item(role, parent, kind, word, word.lower(), optional, path, is_choice, concept)
        if item.is_placeholder:
            counts[kind] += 1
            item = replace(item, symbol=f"<{kind}{counts[kind]}>")
        index = len(items)
        items.append(item)
        if isinstance(target, Node):
            node_items[id(target)] = index
            for branch in _source_first(target.edges):
                visit(*target.edges[branch], index, target, (*path, branch))

    visit(_RECORD_ROOT if in_record else "root", graph, -1, None, ())
    nodes = list(graph.nodes()) if references else []
    for index, node in references.items():
        first = items[node_items[id(nodes[node])]]
        items[index] = replace(items[index], word=first.word, symbol=first.symbol)
    return tuple(items)


def symbols(items: Sequence[Item]) -> tuple[str, ...]:
    """The abstract graph as a sequence: `( <object1> :domain entity :mod <property1> )`."""
    parents = {item.parent for item in items}
    sequence: list[str] = []
    open_items: list[int] = []
    for index, item in enumerate(items):
        while open_items and open_items[-1] != item.parent:
            open_items.pop()
            sequence.append(")")
        if index:
            sequence.append(f":{item.role}")
        if index in parents:
            open_items.append(index)
            sequence.append("(")
        sequence.append(item.symbol)
    return (*sequence, *")" * len(open_items))


def pattern(items: Sequence[Item]) -> str:
    """The abstract graph as the paper writes it: placeholders without their numbers."""
    return " ".join(unnumbered(symbol) for symbol in symbols(items))


def unnumbered(symbol: str) -> str:
    """`<object2:s>` as `<object>`; any other symbol as it is."""
    return re.sub(r"^<([a-z]+)\d+(?::[a-z]+)?>$", r"<\1>", symbol)


def _source_first(edges: Sequence[Edge]) -> list[int]:
    """The order of a node's branches. Networks learn "from" and "to" by position."""
    ends = [
        i for end in ("source", "destination") for i, edge in enumerate(edges) if edge[0] == end
    ]
    moved = dict(zip(sorted(ends), ends))
    return [moved.get(index, index) for index in range(len(edges))]


def _classify(role: str, target: Node | Constant, owner: Node | None) -> tuple[str, str]:
    """An item's kind and word."""
    is_constant = isinstance(target, Constant)
    text = target.concept if isinstance(target, Node) else target.text
    roles = {r for r, _ in target.edges} if isinstance(target, Node) else set()
    above = owner.concept if owner else ""
    is_keyword = (role, text) in _KEYWORDS_IN_QUOTES or (above, role, text) == _LAST
    if isinstance(target, Constant) and target.quoted and not is_keyword:
        return NAME, text
    if coded := _coded_value(role, text, above):
        return coded
    if NUMERAL.fullmatch(text) or (role == "quant" and text in NUMBER_WORDS):
        return NUMBER, text
    if is_constant and (role_of(role).is_code or text == "-"):
        return FRAME, text
    if text == "percentage-entity":
        return PROPERTY, "percent"
    if not (is_constant and re.search(r"\d", text)) and _is_frame(text, role, roles):
        return FRAME, text
    return _classify_word(text, role, roles, is_constant)


def _classify_word(text: str, role: str, roles: set[str], is_constant: bool) -> tuple[str, str]:
    lemma, sense = (text, "") if is_constant else split_sense(text)
    if re.search(r"\d", lemma):  # "B12" or "4-way" must come out as typed
        return NAME, lemma
    if lemma.removesuffix("-pro") in PRONOUNS:  # the dialect's "i-pro"
        lemma = lemma.removesuffix("-pro")
    word = " ".join(re.sub("[-_]", " ", lemma).split()) or lemma
    if word.lower() in FUNCTION_WORDS and not sense and "mode" not in roles:
        return FUNCTION, word
    return _category(word, bool(sense), role, roles, is_constant), word


def _classify_field(role: str, target: Node | Constant) -> tuple[str, str]:
    """For a part of a record. A choice with a digit is copied as exactly as any other value."""
    if isinstance(target, Node):
        is_label = role in ("field", "group") and not target.concept.endswith("-91")
        return (OBJECT, target.concept.replace("-", " ")) if is_label else (FRAME, target.concept)
    if role == "polarity":
        return FRAME, target.text
    if role == "choice" and not re.search(r"\d", target.text):
        return PROPERTY, target.text
    return NAME if target.quoted else NUMBER, target.text


def split_sense(concept: str) -> tuple[str, str]:
    """`go-02` as ("go", "02"). The number of "covid-19" is no sense."""
    sense = _SENSE.search(concept)
    if not sense or (sense["high"] and "VERB" not in word_classes(concept.split("-")[0])):
        return concept, ""
    return concept[: sense.start()], sense[0][1:]


def _coded_value(role: str, text: str, owner: str) -> tuple[str, str] | None:
    """Numbers that standard AMR uses as codes, and that would mislead if said bare."""
    if owner == "date-entity" and role == "month" and text.lstrip("0") in MONTHS:
        return NAME, MONTHS[text.lstrip("0")]
    if owner == "date-entity" and role in ("century", "quarter") and text.isdecimal():
        return NAME, f"{inflect(text, 'ordinal')} {role}"
    if (owner, role, text) == _LAST:
        return PROPERTY, "last"
    return None


def _is_frame(concept: str, role: str, roles: set[str]) -> bool:
    """The dialect's structural concepts are ordinary words where they have no such structure."""
    return bool(
        _FRAME_CONCEPT.fullmatch(concept)
        or concept in _DIALECT_FRAMES
        or (concept == "entity" and ("name" in roles or (role != "root" and "mod" not in roles)))
        or (concept == "event" and any(role_of(r).marks_event for r in roles))
        or (concept == "unknown" and role == "arg1")
        or (concept == "list" and "op1" in roles)
    )


def _category(word: str, has_sense: bool, role: str, roles: set[str], is_constant: bool) -> str:
    if "mode" in roles:
        return EVENT
    if is_constant and role == "mod":
        return PROPERTY
    first, last = word_classes(word.split(" ")[0]), word_classes(word.split(" ")[-1])
    is_adjective = "ADJ" in last or ("NOUN" not in last and word.endswith("ed"))
    if has_sense or roles & {"arg0", "arg1"}:
        return PROPERTY if is_adjective and "VERB" not in first else EVENT
    if role_of(role).is_modifier or (is_adjective and ("domain" in roles or "NOUN" not in last)):
        return PROPERTY
    return OBJECT


def _is_optional(target: Node | Constant) -> bool:
    if isinstance(target, Constant):
        return False
    roles = [role for role, _ in target.edges]
    is_derived = any(role.endswith("-of") for role in roles)  # a person who teaches: "teacher"
    return "name" in roles or (is_derived and target.concept in ("person", "thing"))
