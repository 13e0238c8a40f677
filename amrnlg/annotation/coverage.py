"""Which words of a sentence its graph stands for."""

from collections.abc import Sequence

from amrnlg.abstraction.alignment import align
from amrnlg.abstraction.items import REENTRANCY, Item
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import CONTENT


def tokens_by_item(tokens: Sequence[Token], items: Sequence[Item]) -> dict[int, tuple[int, ...]]:
    """The positions of the tokens that say each item, for the items that are said."""
    spans = align([token.word for token in tokens], items)
    said = {span.copy.item: tuple(range(span.start, span.end)) for span in spans}
    taken = {position for positions in said.values() for position in positions}
    # Left over are irregular forms, and words that `align` knows as structure ("address").
    for index, item in enumerate(items):
        for position, token in enumerate(tokens):
            is_free = index not in said and position not in taken and item.kind != REENTRANCY
            if is_free and token.tag in CONTENT and token.lemma.lower() == item.word.lower():
                said[index] = (position,)
                taken.add(position)
    return said


def uncovered_words(tokens: Sequence[Token], items: Sequence[Item]) -> list[Token]:
    """The content words, names and numbers that have no node."""
    said = {p for positions in tokens_by_item(tokens, items).values() for p in positions}
    covered = {tokens[position].lemma for position in said}
    # A frame such as `phone-number-entity` stands for the words in it.
    frames = [item.word for item in items if not item.is_sayable and "-" in item.word]
    covered.update(word for frame in frames for word in frame.split("-"))
    if any(item.word.endswith("unknown") for item in items):
        covered.update(("many", "much"))
    return [token for token in tokens if token.tag in CONTENT and token.lemma not in covered]
