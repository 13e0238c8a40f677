"""Sentences that differ in a sign, an amount or a tense, and yet have one graph."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from amrnlg.annotation.doubts import lost_marks
from amrnlg.annotation.precedents import Precedents
from amrnlg.annotation.reading import masked, quantities_in
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.graph.tree import Node
from amrnlg.lexicon.wordlists import word_map

_TENSES = word_map("tagging.tenses")


def collisions(pairs: Iterable[tuple[str, Node]], known: Precedents) -> dict[tuple[str, Node], str]:
    """For each such sentence with its graph, one of the others."""
    groups: dict[Node, dict[str, None]] = defaultdict(dict)
    for sentence, graph in pairs:
        groups[graph][sentence] = None
    found = {}
    for graph, sentences in groups.items():
        marks = {s: _marks(s, graph, known) for s in sentences} if len(sentences) > 1 else {}
        speakers = {mark: sentence for sentence, mark in marks.items()}
        for sentence, own in marks.items() if len(speakers) > 1 else ():
            found[sentence, graph] = next(s for mark, s in speakers.items() if mark != own)
    return found


def _marks(sentence: str, graph: Node, known: Precedents) -> Hashable:
    """Read from the words, and not from a parse, which may be what lost them."""
    quantities, tokens = quantities_in(sentence, known.names), known.tag(sentence)
    tenses = {_TENSES.get(t.word) for t in tokens if t.tag in (Tag.AUXILIARY, Tag.BE)} - {None}
    verbs = [t.word for t in tokens if t.tag == Tag.VERB and t.word != t.lemma]
    if not tenses and any(not verb.endswith("s") for verb in verbs):
        tenses = {"past"}
    # Not unsigned numbers, as "1,000" is among the quantities and "1000" is not.
    meanings = [quantity.meaning for quantity in quantities]
    amounts = {m for m in meanings if isinstance(m, Node) or m.text.startswith("-")}
    lost = lost_marks(masked(sentence, quantities), graph)
    return frozenset(tenses), frozenset(amounts), frozenset(lost)
