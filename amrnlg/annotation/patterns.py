"""A sentence's part-of-speech sequence: the key under which sentences share a structure."""

from collections.abc import Sequence

from amrnlg.annotation.parsing.phrases import adverb_role
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import ARTICLES, CONTENT, MODALS, Tag


def is_silent(token: Token) -> bool:
    """Whether a token never changes a graph."""
    return token.word in ARTICLES or token.tag == Tag.FILLER or token.word in (".", "!", "...")


def pattern_of(tokens: Sequence[Token]) -> str:
    """`VERB ADJECTIVE NOUN on NOUN`. Function words stay themselves, as they decide the roles."""
    return " ".join(slot_of(token) for token in tokens if not is_silent(token))


def slot_of(token: Token) -> str:
    if token.quantity and token.quantity.frame.endswith(("-quantity", "-entity", "-interval")):
        return token.quantity.frame.upper()
    if token.tag == Tag.ADVERB:
        return f"ADVERB-{adverb_role(token).upper()}"
    if token.tag == Tag.VERB and token.word != token.lemma:
        return "FINITE"  # "opens the door" is no command
    if token.tag in CONTENT:
        return token.tag.name
    if token.tag == Tag.AUXILIARY and token.word not in MODALS:
        return "do"
    return "be" if token.tag == Tag.BE else token.lemma


def wording_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    """What two utterances share if they are identical but for case and a full stop."""
    return tuple(token.word for token in tokens if token.word not in (".", "!"))
