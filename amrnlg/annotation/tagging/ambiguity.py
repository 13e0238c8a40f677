"""The words that may well have another part of speech, or end no sentence."""

from collections.abc import Iterator, Sequence

from amrnlg.annotation.tagging.context import Context, is_past
from amrnlg.annotation.tagging.dictionary import look_up
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import FINITE, MOTION_VERBS, Tag
from amrnlg.lexicon.wordlists import word_list

_ABBREVIATIONS = {word.lower() for word in word_list("tagging.abbreviations")}


def unclear_words(tokens: Sequence[Token]) -> Iterator[str]:
    place = Context(tokens)
    has_verb = any(token.tag in FINITE for token in tokens)
    moves = any(token.lemma in MOTION_VERBS for token in tokens)
    for place.position, token in enumerate(tokens):
        if place.may_be_name() and place.is_finite(1):
            yield f"'{token.text}' may be a name"
        if place.is_written:
            if _may_be_verb(place, has_verb, moves):
                yield f"'{token.text}' may be the verb"
            yield from _unclear_pairs(place)


def _may_be_verb(place: Context, has_verb: bool, moves: bool) -> bool:
    token, after = place.peek(), place.peek(1)
    if place.opens_with_capital() and look_up(token.word).verb == token.word:
        return not has_verb and after.tag in (Tag.PREPOSITION, Tag.NUMBER)
    if place.peek(-1).tag not in (Tag.NOUN, Tag.NAME, Tag.NUMBER) or token.tag == Tag.VERB:
        return False
    if token.tag in (Tag.PARTICIPLE, Tag.ADJECTIVE) and is_past(token) and not has_verb:
        return True
    is_left = token.word == "left" and not moves and after.word != "of"
    return is_left or (token.tag == Tag.PARTICIPLE and place.opens_second_clause())


def _unclear_pairs(place: Context) -> Iterator[str]:
    before, token, after = place.peek(-1), place.peek(), place.peek(1)
    is_short = len(before.word) == 1 or before.word in _ABBREVIATIONS
    is_short |= (before.word, after.tag) == ("no", Tag.NUMBER)
    if token.word == "." and after.word and is_short:
        yield f"'{before.text}.' may not end a sentence"
    tags = tuple(place.peek(offset).tag for offset in range(-1, 3))
    if tags == (Tag.END, Tag.VERB, Tag.NUMBER, Tag.COMMA):
        yield f"'{token.text} {after.text}' may be a label"
    if (before.word, token.word, after.tag) == ("going", "to", Tag.VERB):
        yield "'going to' may be the future"
    if tags[:3] == (Tag.PARTICIPLE, Tag.PREPOSITION, Tag.PREPOSITION):
        yield f"'{token.text}' may be a part of the verb"
