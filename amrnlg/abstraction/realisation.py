"""Putting the words back: a template and its graph become a sentence."""

from collections.abc import Sequence

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import EVENT, Item
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.text.tokens import SENTENCE_ENDS, detokenise


def is_symbol(token: str) -> bool:
    """Whether a token is the model's own (`<object2>`, `<eos>`, `:arg0`), and no word."""
    return len(token) > 1 and token[0] in "<:"


def realise(template: Template, items: Sequence[Item], lexicon: Lexicon) -> str:
    """Names and numbers stay exactly as typed. A placeholder that has no item is left out."""
    words: list[str] = []
    at_start, after_article = True, False
    for token in template:
        if isinstance(token, str):
            if is_symbol(token):
                continue
            word, is_value = token, False
        else:
            item = items[token.item]
            word, is_value = inflect(item.word, token.form, item.kind == EVENT), item.is_value
            if after_article:
                words[-1] = words[-1][0] + ("n" if starts_with_vowel_sound(word) else "")
        if not is_value:
            word = lexicon.spellings.get(word.replace("-", " ").strip(), word)
            if lexicon.capitalise and (at_start or word == "i"):
                word = word[0].upper() + word[1:]
        words.append(word)
        at_start = token in SENTENCE_ENDS or (at_start and token == '"')
        after_article = token in ("a", "an")
    return detokenise(words)
