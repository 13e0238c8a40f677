"""What the attention model reads of each item: its concept together with its place and category."""

from collections.abc import Sequence

from amrnlg.abstraction.items import NAME, NUMBER, Item
from amrnlg.lexicon.frames import ADJECTIVE, NOUN, VERB, frame
from amrnlg.lexicon.inflection import lemmas, word_classes

CONCEPT_COLUMN, ROLE_COLUMN = 0, 1
VALUE, ONE = "<value>", "<one>"
NO_FRAME = "<frame none>"  # a network reads `frame_features` if its vocabulary has this
_DEEPEST = 8


def item_features(items: Sequence[Item]) -> list[tuple[str, ...]]:
    """For each item: concept, role, category, depth, and the dictionary's view of its word."""
    depths: list[int] = []
    for item in items:
        depths.append(min(depths[item.parent] + 1, _DEEPEST) if depths else 0)
    return [
        (_concept(item), f":{item.role}", _category(item), f"<depth {depth}>", _word_class(item))
        for item, depth in zip(items, depths)
    ]


def frame_features(items: Sequence[Item]) -> list[tuple[str, str]]:
    """For each item: the classes of its frame's word, and how PropBank says its numbered role.

    With these, a network that has learnt much English can word a verb that it has not met.
    """
    return [(_frame_classes(item), _saying(item, items[item.parent])) for item in items]


def _frame_classes(item: Item) -> str:
    if not (found := frame(item.concept)):
        return NO_FRAME
    return f"<frame {''.join(c for c in (VERB, NOUN, ADJECTIVE) if item.word in found.words(c))}>"


def _saying(item: Item, parent: Item) -> str:
    found = frame((item if item.role.endswith("-of") else parent).concept)
    if not found or not (role := found.roles.get(item.role.removesuffix("-of"))):
        return "<say none>"
    return f"<say {'subject' if role.can_be_subject else role.preposition or 'object'}>"


def _concept(item: Item) -> str:
    """A value is hidden, so the model cannot prefer one. "1 tray" still differs from "2 trays"."""
    if item.is_value and not item.is_choice:
        return ONE if item.kind == NUMBER and item.word in ("1", "one") else VALUE
    return item.word.lower()


def _category(item: Item) -> str:
    """The number in "gate 9" is a label, and is said as a name is."""
    return f"<{NAME if item.kind == NUMBER and item.role == 'mod' else item.kind}>"


def _word_class(item: Item) -> str:
    if item.is_value or not item.is_placeholder:
        return "<class none>"
    word = item.word.lower().split(" ")[-1]
    nouns = lemmas(word, "NOUN")
    return f"<class {'plural' if nouns and word not in nouns else ' '.join(word_classes(word))}>"
