"""What every proposal takes from its own sentence, and never from an example."""

import re
from collections.abc import Sequence

from amrnlg.annotation.parsing.composition import compose
from amrnlg.annotation.quantities.folding import unfold
from amrnlg.annotation.reading import list_number
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.graph.terms import Term, constant
from amrnlg.graph.tree import Node


def finish(root: Term, sentence: str, tokens: Sequence[Token]) -> Node:
    """The graph with the sentence's quantities and list number."""
    unfold(root, tokens)
    root.edges = [edge for edge in root.edges if edge[0] != "li"]
    if number := list_number(sentence):
        root.add("li", constant(number))
    return root.to_tree()


def mark_tense(root: Term, tokens: Sequence[Token]) -> None:
    """On the node of each clause's word; failing that, the main clause's goes on the root."""
    composition = compose(tokens)
    parts = [part for _, _, part in root.depth_first() if not part.quoted]
    for clause, tense in composition.tenses.items():
        free = [part for part in parts if not part.child("tense")]
        hosts = [part for part in free if set(part.tokens) & set(clause.tokens)]
        hosts += [
            part
            for part in free
            if not part.tokens and re.sub(r"-\d\d$", "", part.concept) == clause.concept
        ]
        hosts += [part for part in free if part is root and clause is composition.draft]
        if hosts:
            hosts[0].add("tense", constant(tense))
