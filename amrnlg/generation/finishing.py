"""A network's template as a finished sentence."""

import re
from collections.abc import Sequence

from amrnlg.abstraction.alignment import Copy, Template
from amrnlg.abstraction.items import EVENT, NUMBER, Item, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import realise
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.nouns import UNCOUNTABLE
from amrnlg.lexicon.wordlists import FUNCTION_WORDS

_CONTRACTIONS = {"cann't": "can't", "willn't": "won't", "shalln't": "shan't"}
_VALUES = ("value", "choice")  # the roles of a field's values


def finished_text(tokens: Template, items: Items, lexicon: Lexicon) -> str:
    """With the slips of spelling put right that come of joining words and values."""
    template = [_respelt(token, items) for token in tokens]
    for index in reversed(range(1, len(template))):
        before = template[index - 1]
        if isinstance(before, Copy) and not before.form and items[before.item].role in _VALUES:
            template[index : index + 1] = _without_echo(template[index], items[before.item], items)
    template = [t for index, t in enumerate(template) if not _is_in_value(template, index, items)]
    template = [t for index, t in enumerate(template) if not _counts_mass(template, index, items)]
    text, first = realise(tuple(template), items, lexicon), template[0] if template else ""
    for item in items:
        if item.is_value and re.search(r"[^\W\d]\.$", item.word):  # "U.S." ends the sentence too
            text = text.replace(f"{item.word}.", item.word)
    if lexicon.capitalise and isinstance(first, Copy) and items[first.item].kind == NUMBER:
        return text[:1].upper() + text[1:]
    return text


def _respelt(token: str | Copy, items: Items) -> str | Copy:
    """An adjective does not take its noun's plural, as in "no priceys hotels"."""
    if isinstance(token, str):
        return _CONTRACTIONS.get(token, token)
    item = items[token.item]
    if token.form == "s" and item.role == "mod" and word_classes(item.word) == ("ADJ",):
        return Copy(token.item)
    return token


def _is_in_value(template: Sequence[str | Copy], index: int, items: Items) -> bool:
    """Whether the value beside it has it already, as with "£" before "£20", or "the The Mill"."""
    token = template[index]
    if not isinstance(token, str) or (token.isalnum() and token != "the") or token in ".,":
        return False
    before, after = (
        "".join(items[other.item].word for other in near if isinstance(other, Copy))
        for near in (template[max(index - 1, 0) : index], template[index + 1 : index + 2])
    )
    if token == "the":
        return after.lower().startswith("the ")
    return before.endswith(token) or after.startswith(token)


def _counts_mass(template: Sequence[str | Copy], index: int, items: Items) -> bool:
    """Whether it is the "a" of "a new furniture". In "a luggage rack" it is another noun's."""
    if template[index] not in ("a", "an"):
        return False
    rest = (items[t.item] if isinstance(t, Copy) else t for t in template[index + 1 :])
    noun = next((t for t in rest if isinstance(t, str) or t.role != "mod"), "")
    if isinstance(noun, str) or noun.is_value or noun.word not in UNCOUNTABLE:
        return False
    after = next(rest, ".")
    if isinstance(after, str):
        return after in FUNCTION_WORDS or not after.isalnum()
    return after.kind == EVENT


def _without_echo(token: str | Copy, value: Item, items: Items) -> list[str | Copy]:
    """The value "Fast food" has said the first word of its label, so no "Fast food food"."""
    is_label = isinstance(token, Copy) and items[token.item].role == "field" and not token.form
    words = items[token.item].word.split(" ") if isinstance(token, Copy) else [token]
    is_echo = (is_label or isinstance(token, str)) and value.word.lower().endswith(f" {words[0]}")
    return [*words[1:]] if is_echo else [token]
