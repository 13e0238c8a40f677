"""What the model reads: a graph and the grammar's draft, with placeholders for their values.

    buy ( agent person ( name ① Ana Ruiz)) ( theme ticket ( quant ② 350)) draft: ① buys ② tickets.

The model writes only the placeholder, so it cannot change the value. It reads the value too, to
choose between "a" and "an" or "he" and "she". Stored adapters depend on this layout.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Constant, Edge, Node, Reference
from amrnlg.lexicon.frames import frame, split_sense
from amrnlg.models.large.pieces import PLACEHOLDERS
from amrnlg.text.matching import Text, find_typed
from amrnlg.text.numbers import parse_number
from amrnlg.text.tokens import Span, letters

_ROLE_WORDS = {"arg0": "agent", "arg1": "theme", "poss": "owner", "quant": "quantity"}
_CODE_WORDS = {("polarity", "-"): "not", ("polarity", "+"): "yes", ("polite", "+"): "please"}
_SIGN_WORDS = {"+": "yes", "-": "no"}
_SPEAKERS = {"i": "I", "you": "you", "we": "we"}
# These are one piece each, and English often has a word for them: "two", "third", "March".
_SMALL_NUMBER = re.compile(r"[1-9]?\d|100")


class TooManyValues(Exception):
    """A graph has more names and numbers than there are placeholders."""


@dataclass(frozen=True)
class Linearised:
    """`values` has the text of each placeholder, as the graph has it."""

    graph: str
    values: dict[str, str]

    def source(self, draft: str) -> str:
        """`draft` has been masked."""
        return f"{self.graph} draft: {draft}" if draft else self.graph

    def mask(self, sentence: str) -> tuple[str, dict[str, str]]:
        """The sentence with placeholders, and the text with which to fill each.

        That is the graph's, unless the sentence has another way to say it, such as "5 million".
        """
        fillings = dict(self.values)
        for mark, value in sorted(self.values.items(), key=lambda item: -len(item[1])):
            for start, end in reversed(_places(value, sentence)):
                written = sentence[start:end]
                if not _is_same_name(written, value):
                    fillings[mark] = written if start else written.lower()
                sentence = sentence[:start] + mark + sentence[end:]
        return sentence, fillings


def _places(value: str, sentence: str) -> list[Span]:
    """An ending stays outside, as in "1990s" and "101st"."""
    if places := find_typed(value, sentence, "st|nd|rd|th|s" if value[-1].isdigit() else "s"):
        return places
    text = Text(sentence)
    return [text.characters(span) for span in text.find(value)]


def _is_same_name(written: str, value: str) -> bool:
    return letters(written) in (letters(value), f"{letters(value)}s") and not parse_number(value)


def linearise(
    graph: Node,
    can_spell: Callable[[str], bool],
    marks: Sequence[str] = PLACEHOLDERS,
    shuffler: Random | None = None,
) -> Linearised:
    """`marks` are handed out in order. `shuffler` puts each node's branches in another order."""
    walk = _Walk(graph, can_spell, marks, shuffler)
    text = walk.node(graph)
    return Linearised(text, {mark: value for value, mark in walk.marks.items()})


class _Walk:
    def __init__(
        self,
        graph: Node,
        can_spell: Callable[[str], bool],
        marks: Sequence[str],
        shuffler: Random | None,
    ) -> None:
        self._nodes, self._can_spell = list(graph.nodes()), can_spell
        self._unused, self._shuffler = iter(marks), shuffler
        self.marks: dict[str, str] = {}
        # A letter tells a re-entrancy's node from others with the same concept.
        counts = Counter(node.concept for node in self._nodes)
        shared = {t.index for n in self._nodes for _, t in n.edges if isinstance(t, Reference)}
        alike = [n for i, n in enumerate(self._nodes) if i in shared and counts[n.concept] > 1]
        self._letters = {id(node): f" {chr(ord('B') + i % 25)}" for i, node in enumerate(alike)}

    def node(self, node: Node) -> str:
        edges = list(node.edges)
        if self._shuffler:
            self._shuffler.shuffle(edges)
        # Operands are known by their order alone.
        operands = iter(sorted(filter(_is_operand, edges), key=_operand_number))
        edges = [next(operands) if _is_operand(edge) else edge for edge in edges]
        return " ".join([self._label(node), *(f"( {self._branch(edge)})" for edge in edges)])

    def _branch(self, edge: Edge) -> str:
        role, target = edge
        if isinstance(target, Constant) and (role, target.text) in _CODE_WORDS:
            return _CODE_WORDS[role, target.text]
        if isinstance(target, Node):
            text = self.node(target)
        elif isinstance(target, Reference):
            node = self._nodes[target.index]
            text = _SPEAKERS.get(node.concept) or f"same {self._label(node)}"
        else:
            text = self._constant(role, target)
        return text if _is_operand(edge) else f"{_role_words(role)} {text}"

    def _label(self, node: Node) -> str:
        if node.concept in _SPEAKERS:
            return _SPEAKERS[node.concept]
        lemma, sense = split_sense(node.concept)
        has_arguments = any(role_of(role).is_core for role, _ in node.edges)
        if not (sense.startswith(("0", "9")) or has_arguments or frame(node.concept)):
            lemma, sense = node.concept, ""  # "covid-19"
        words = self._words(lemma) + (f" {sense}" if sense.startswith("9") else "")
        return words + self._letters.get(id(node), "")

    def _constant(self, role: str, constant: Constant) -> str:
        text = constant.text
        if role_of(role).is_code:
            return _SIGN_WORDS.get(text, text)
        if constant.quoted and role != "name" and _SMALL_NUMBER.fullmatch(text):
            return text
        return self._placeholder(text) if constant.quoted else self._words(text)

    def _words(self, symbol: str) -> str:
        words = " ".join(re.sub(r"(?<=\w)[-_](?=\w)", " ", symbol).split())
        has_digit = any(map(str.isdigit, symbol))
        if _SMALL_NUMBER.fullmatch(symbol) or (not has_digit and self._can_spell(words)):
            return words
        return self._placeholder(symbol)

    def _placeholder(self, value: str) -> str:
        if not value.strip():
            return ""
        if value not in self.marks:
            if (mark := next(self._unused, None)) is None:
                raise TooManyValues
            self.marks[value] = mark
        first_words = " ".join(value.split()[:4])[:30].strip()
        return f"{self.marks[value]} {first_words if self._can_spell(first_words) else ''}".strip()


def _is_operand(edge: Edge) -> bool:
    return role_of(edge[0]).is_operand


def _operand_number(edge: Edge) -> int:
    return int(edge[0].lstrip("opsnt"))


def _role_words(role: str) -> str:
    words = [_ROLE_WORDS.get(part, part) for part in role.removeprefix("prep-").split("-")]
    return " ".join(re.sub(r"^arg(?=\d)", "", word) for word in words)
