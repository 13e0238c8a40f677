"""A user's sentence as tagged tokens, each quantity one of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from amrnlg.annotation.quantities.finding import Quantity, find_quantities
from amrnlg.annotation.quantities.folding import fold
from amrnlg.annotation.tagging.tagger import tag_tokens
from amrnlg.annotation.tagging.tokens import Names, Token, split
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.corpus.reader import plain_sentence
from amrnlg.graph.terms import link
from amrnlg.graph.tree import Node
from amrnlg.text.tokens import tokenise

# A dash before a number may be its sign, and "(5) kg" is no list.
_LIST_MARK = re.compile(r"(?:\(?(\d{1,3})[.)]|[•*]|[-–—](?= \D)) (?=\S)")


def list_number(sentence: str) -> str:
    """The "1" of "1. Chop the onions."."""
    match = _LIST_MARK.match(sentence)
    return (match and match[1]) or ""


def without_list_mark(sentence: str) -> str:
    """And otherwise as the reader of corpora will give it."""
    match = _LIST_MARK.match(sentence)
    text = sentence[match.end() if match else 0 :]
    return plain_sentence(text) or text


def quantities_in(sentence: str, names: Names) -> list[Quantity]:
    """Not those in a known name: "7 Days Inn". Places count from after the list mark."""
    text = without_list_mark(sentence)
    quantities = find_quantities(text)
    words = tokenise(text) if quantities else []
    spans = [
        found.span()
        for start in range(len(words))
        if (match := names.match(words, start))
        for found in re.finditer(_as_written(words[start : match[0]]), text)
    ]
    return [q for q in quantities if not any(a < q.end and q.start < b for a, b in spans)]


def _as_written(words: Sequence[str]) -> str:
    return rf"(?<!\w){' ?'.join(map(re.escape, words))}(?!\w)"


def masked(sentence: str, quantities: Sequence[Quantity]) -> str:
    """The sentence with these quantities' codes in their places, and no list mark."""
    text = without_list_mark(sentence)
    for quantity in reversed(quantities):
        text = f"{text[: quantity.start]} {quantity.code} {text[quantity.end :]}"
    return " ".join(text.split())


def folded(sentence: str, graph: Node, names: Names) -> tuple[list[Quantity], Node]:
    """The quantities that the graph has in standard shapes, and the graph with their codes.

    It has no `:tense` or `:li` either, as those are never taken from an example.
    """
    root = link(graph)
    for part in root.breadth_first():
        part.edges = [edge for edge in part.edges if edge[0] not in ("tense", "li")]
    return fold(root, quantities_in(sentence, names)), root.to_tree()


def read_tokens(
    sentence: str,
    quantities: Sequence[Quantity],
    names: Names,
    respelt: Callable[[Token], Token] = lambda token: token,
) -> list[Token]:
    tokens = tag_tokens([respelt(t) for t in split(masked(sentence, quantities), names)])
    unused = list(quantities)
    for index, token in enumerate(tokens):
        if unused and token.tag == Tag.NUMBER and token.word == unused[0].code:
            tokens[index] = replace(token, text=unused[0].text, quantity=unused.pop(0))
    return tokens
