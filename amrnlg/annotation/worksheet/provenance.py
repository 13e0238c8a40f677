"""What a record of `annotate` says about how its graph was made."""

import hashlib
import re
from enum import StrEnum

from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node

METHOD_KEY = "method"
REVIEW_KEY = "review"
CHECKSUM_KEY = "checksum"
# The doubts that a worksheet may hold without a review mark.
UNMARKED_DOUBTS = ("no node for ", "no rule fits ", "the examples ", "the correction may not ")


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


def review_mark(review: str) -> str:
    """Ends the checksum of a doubtful record, so that an edit of its `::review` is known too."""
    return f"-{hashlib.sha256(review.encode()).hexdigest()[:4]}"


def review_of(example: Example) -> str:
    """The record's `::review`, and "" for `no`."""
    review = example.metadata.get(REVIEW_KEY, "")
    return "" if re.match(r"no\b|$", review, re.IGNORECASE) else review


def own_flag(example: Example) -> str:
    """A `::review` that asks for one, and that a person wrote."""
    review, stored = review_of(example), example.metadata.get(CHECKSUM_KEY, "")
    is_unmarked = "-" not in stored and review.removeprefix("yes: ").startswith(UNMARKED_DOUBTS)
    return "" if is_unmarked or stored.endswith(review_mark(review)) else review


def is_automatic(example: Example) -> bool:
    """Whether `annotate` made this record's graph, and no person has corrected or accepted it."""
    if example.metadata.get(METHOD_KEY) not in set(Method) - {Method.CORRECTED}:
        return False
    stored, _, mark = example.metadata.get(CHECKSUM_KEY, "").partition("-")
    is_accepted = bool(mark) and not review_of(example)
    return stored == checksum(example.written, example.graph) and not is_accepted
