"""The roles and frames of a graph. A network cannot word one that it was never trained on."""

from collections.abc import Iterable

from amrnlg.abstraction.items import FRAME, Item
from amrnlg.english.modifiers import BOUNDS
from amrnlg.english.synonyms import MODAL_WORDS
from amrnlg.graph.roles import role_of

# Written as ordinary concepts, but said by a construction.
_GRAMMATICAL = frozenset([*MODAL_WORDS, "cause", "contrast", "between", *BOUNDS]) - {
    "over",
    "under",
}


def constructions(items: Iterable[Item]) -> list[str]:
    found = {}
    for item in items:
        # A list may be longer than those in training, and any amount is worded as the others are.
        found[
            ":op1" if role_of(item.role).is_operand and item.role[0] == "o" else f":{item.role}"
        ] = None
        is_frame = item.kind == FRAME and not item.word.endswith("-quantity") and len(item.word) > 1
        if is_frame or (item.word in _GRAMMATICAL and not item.is_value):
            found[item.word.lower()] = None
    return [name for name in found if name not in (":root", ":record")]
