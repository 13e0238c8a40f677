"""What a record of `annotate` says about how its graph was made."""

import hashlib
from enum import StrEnum

from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node

METHOD_KEY = "method"
REVIEW_KEY = "review"
CHECKSUM_KEY = "checksum"


class Method(StrEnum):
    IDENTICAL = "identical"  # an example has the same words
    SAME_TAGS = "same-tags"  # an example has the same parts of speech
    ADAPTED = "adapted"  # a near example, with the differences put right
    RULES = "rules"
    CORRECTED = "corrected"  # a person wrote or accepted it
    PATTERN = "corrected-pattern"  # a person's correction of another sentence of its pattern


def checksum(sentence: str, graph: Node) -> str:
    """Tells a record that a person has edited in the file from one that is as it was written."""
    return hashlib.sha256(f"{sentence}\t{format_graph(graph)}".encode()).hexdigest()[:8]


def is_automatic(example: Example) -> bool:
    """Whether `annotate` made this record's graph, and no person has corrected it."""
    if example.metadata.get(METHOD_KEY) not in set(Method) - {Method.CORRECTED}:
        return False
    return example.metadata.get(CHECKSUM_KEY) == checksum(example.sentence, example.graph)
