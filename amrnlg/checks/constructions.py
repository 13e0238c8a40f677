"""The roles and frames of a graph. A network cannot word one that it was never trained on."""

from collections.abc import Sequence

from amrnlg.abstraction.items import FRAME, Item
from amrnlg.graph.roles import role_of
from amrnlg.lexicon.wordlists import word_list


def constructions(items: Sequence[Item]) -> list[str]:
    found = []
    with_agent = {item.parent for item in items if item.role == "arg0"}
    for index, item in enumerate(items):
        # A list may be longer than those in training, and any amount is worded as the others are.
        is_member = role_of(item.role).is_operand and item.role[0] == "o"
        found += [":op1" if is_member else f":{item.role}"] * (index > 0)
        is_frame = item.kind == FRAME and not item.word.endswith("-quantity") and len(item.word) > 1
        is_verb = (
            item.word in word_list("check.modals") and index in with_agent
        )  # "we recommend it"
        is_grammatical = item.word in word_list("check.grammatical") and not item.is_value
        if is_frame or (is_grammatical and not is_verb):
            found.append(item.word.lower())
    return list(dict.fromkeys(found))
