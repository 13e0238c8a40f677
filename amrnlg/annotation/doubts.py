"""Why a proposed graph may not say what its sentence does."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from amrnlg.abstraction.items import abstract
from amrnlg.annotation.coverage import uncovered_words
from amrnlg.annotation.parsing.composition import compose
from amrnlg.annotation.precedents import Precedents
from amrnlg.annotation.quantities.finding import Quantity
from amrnlg.annotation.reading import folded, masked, quantities_in, without_list_mark
from amrnlg.annotation.tagging.ambiguity import unclear_words
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import NEGATION
from amrnlg.graph.conventions import without_roles
from amrnlg.graph.terms import link
from amrnlg.graph.tree import Constant, Node
from amrnlg.text.amounts import MONEY, Unit, units_named
from amrnlg.text.numbers import parse_number

_BOUNDS = frozenset(["less-than", "more-than", "at-least", "at-most", "up-to"])
# What tokenising drops from a number that no quantity took in.
_LOOSE_MARK = re.compile(
    r"(?<![\w.])\.(?=\d)|(?<!\w)-(?= ?\.?\d)|[‐-―﹣－](?= ?\.?\d)|(?<=\d )[/:](?= \d)"
)
_LOOSE_WORDS = frozenset(["minus", "negative", "half", "quarter", "point", "x"])


def doubt_about(
    sentence: str, graph: Node, known: Precedents, of_method: str = "", given: str = ""
) -> str:
    """The first reason to review this graph of this sentence, or "". Every proposal comes here.

    `of_method` is what its making left in doubt. `given` is what a person has settled: the
    "graph", for these very words, or the "structure", for another sentence of the pattern.
    """
    kept, bare = folded(sentence, graph, known.names)
    tokens = known.tag(sentence, kept)
    quantities, texts = quantities_in(sentence, known.names), _texts(graph)
    lost = [q.text for q in quantities if q not in kept and not _is_spelt_out(q, texts)]
    if given != "graph":
        lost += lost_marks(masked(sentence, quantities), graph)
    doubts = [f"'{text}' is not in the graph" for text in lost]
    if given != "graph":
        doubts += [quantity.doubt for quantity in quantities if quantity.doubt]
        doubts += [*_borrowed(bare, tokens, quantities), *_lost_tenses(graph, tokens)]
    if not given:
        if words := dict.fromkeys(t.text for t in uncovered_words(tokens, abstract(bare))):
            doubts.append(f"no node for {', '.join(words)}")
        doubts += [*_split_numbers(tokens), *unclear_words(tokens)]
    return next(iter(doubts), of_method) or _failed_check(sentence, graph, bool(given))


def _failed_check(sentence: str, graph: Node, is_given: bool) -> str:
    """A person's graph may word things its own way, but not numbers or negation."""
    for fault in checker_for(without_roles(graph, frozenset(["li"])))(without_list_mark(sentence)):
        is_number = any(map(str.isdigit, fault.words)) or parse_number(fault.words) not in (None, 1)
        if not is_given or fault.kind == NEGATION or is_number:
            return f"it fails the check: {fault}"
    return ""


def lost_marks(text: str, graph: Node) -> list[str]:
    """The signs and symbols of a masked sentence that are not in its graph."""
    symbols = [c for c in text if unicodedata.category(c) in ("Sm", "Sc") or c in "%‰°^"]
    quoted = " ".join(_texts(graph))
    return [*_LOOSE_MARK.findall(text), *(symbol for symbol in symbols if symbol not in quoted)]


def _texts(graph: Node | Constant) -> set[str]:
    return {part.concept for part in link(graph).breadth_first()}


def _is_spelt_out(quantity: Quantity, texts: set[str]) -> bool:
    """Whether a graph has it in a shape of its author's own: `(pound :quant 9.90)`."""
    if quantity.text in texts:
        return True
    if quantity.plain_unit:
        units = (quantity.plain_unit, quantity.text.split()[-1].lower().removesuffix("s"))
        return any(unit in text.lower() for unit in units for text in texts)
    own = _texts(quantity.meaning)
    numbers = {*texts, *(str(parse_number(text)) for text in texts)}
    spellings = numbers | {re.sub("re$", "er", text) for text in texts}
    return all(text in spellings or text.endswith(("-quantity", "-entity")) for text in own)


def _borrowed(bare: Node, tokens: Sequence[Token], quantities: Sequence[Quantity]) -> Iterator[str]:
    """A currency or bound that has come along from an example."""
    said = {word for token in tokens for word in (token.lemma, token.word)}
    unfolded = [q for q in quantities if q.code not in said and isinstance(q.meaning, Node)]
    said.update(*(_texts(q.meaning) for q in unfolded))
    for concept in sorted(_texts(bare)):
        needs_a_word = concept in _BOUNDS or Unit(concept, MONEY) in units_named(concept)
        if needs_a_word and concept not in said and not said.issuperset(concept.split("-")):
            yield f"'{concept}' is not in the sentence"


def _split_numbers(tokens: Sequence[Token]) -> Iterator[str]:
    for first, second in zip(tokens, tokens[1:]):
        tags = [t.tag == Tag.NUMBER or t.word in _LOOSE_WORDS for t in (first, second)]
        if all(tags) and Tag.NUMBER in (first.tag, second.tag):
            yield f"'{first.text} {second.text}' may be one value"


def _lost_tenses(graph: Node, tokens: Sequence[Token]) -> Iterator[str]:
    edges = [edge for node in graph.nodes() for edge in node.edges]
    marked = Counter(t.text for role, t in edges if role == "tense" and isinstance(t, Constant))
    for tense in Counter(compose(tokens).tenses.values()) - marked:
        yield f"no node has its {tense} tense"
