"""What the attention model reads of each item: its concept together with its place and category."""

from collections.abc import Sequence

from amrnlg.abstraction.items import NAME, NUMBER, Item
from amrnlg.lexicon.inflection import lemmas, word_classes

CONCEPT_COLUMN, ROLE_COLUMN = 0, 1
VALUE, ONE = "<value>", "<one>"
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
