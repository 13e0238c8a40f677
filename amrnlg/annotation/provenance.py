"""What a record of `annotate` says about how its graph was made."""

from collections.abc import Mapping
from enum import StrEnum

METHOD_KEY = "method"
REVIEW_KEY = "review"
NO_REVIEW = "no"


class Method(StrEnum):
    IDENTICAL = "identical"  # an example has the same words
    SAME_TAGS = "same-tags"  # an example has the same parts of speech
    ADAPTED = "adapted"  # a near example, with the differences put right
    RULES = "rules"
    CORRECTED = "corrected"  # a person wrote or accepted it
    PATTERN = "corrected-pattern"  # a person's correction of another sentence of its pattern


def is_automatic(metadata: Mapping[str, str]) -> bool:
    """Whether `annotate` made this record's graph, and no person has corrected it."""
    return metadata.get(METHOD_KEY) in set(Method) - {Method.CORRECTED}
