"""The roles and frames of a graph. A network cannot word one that it was never trained on."""

from collections.abc import Sequence

from amrnlg.abstraction.items import FRAME, Item
from amrnlg.checks.terms.modifiers import BOUNDS
from amrnlg.graph.roles import role_of
from amrnlg.lexicon.synonyms import MODAL_WORDS

# Written as ordinary concepts, but said by a construction.
_GRAMMATICAL = frozenset([*MODAL_WORDS, "cause", "contrast", "between", *BOUNDS]) - {
    "over",
    "under",
}


def constructions(items: Sequence[Item]) -> list[str]:
    found = []
    with_agent = {item.parent for item in items if item.role == "arg0"}
    for index, item in enumerate(items):
        # A list may be longer than those in training, and any amount is worded as the others are.
        is_member = role_of(item.role).is_operand and item.role[0] == "o"
        found += [":op1" if is_member else f":{item.role}"] * (index > 0)
        is_frame = item.kind == FRAME and not item.word.endswith("-quantity") and len(item.word) > 1
        is_verb = item.word in MODAL_WORDS and index in with_agent  # "we recommend it"
        if is_frame or (item.word in _GRAMMATICAL and not item.is_value and not is_verb):
            found.append(item.word.lower())
    return list(dict.fromkeys(found))
