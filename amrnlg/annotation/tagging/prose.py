"""What capitals and full stops show in a written sentence, which the tagger does not use.

The automatic domains are tagged without this, so that their graphs stay as published.
"""

import re
from collections.abc import Iterator, Sequence

from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.dictionary import look_up
from amrnlg.annotation.tagging.tagger import tag_tokens
from amrnlg.annotation.tagging.tokens import UNTYPED, Token
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, FINITE, NOUN_PHRASE_STARTS, Tag
from amrnlg.lexicon.inflection import word_classes

_TITLES = "Mr|Mrs|Ms|Mx|Dr|Prof|Rev|St|Mt"
_DOTTED_NAME = re.compile(
    rf"(?:(?P<before>\w+) )?(?P<name>(?:\b(?:{_TITLES}|[A-Z])\. ?)+(?P<last>[A-Z]\w[\w-]*)"
    r"(?: [A-Z]\w[\w-]*)*)"
)
_ABBREVIATION = re.compile(rf"{_TITLES}|.|nr|vs|etc|ave|rd|inc|ltd|co|jr|sr", re.IGNORECASE)
_OBJECT_STARTS = (Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN, Tag.NAME, Tag.NUMBER)
_NUMBERED = ("no", Tag.NUMBER)
_EDGE = Token("", "", Tag.END)


def dotted_names(sentence: str) -> Iterator[tuple[str, str]]:
    """ "J. Patel" and "Dr. Okafor", but not "gate B. Tom"."""
    for match in _DOTTED_NAME.finditer(sentence):
        before, last = match["before"] or "", match["last"].lower()
        entry = look_up(before.lower())
        is_label = (
            entry.usual == "NN"
            and match["name"][1] == "."
            and before.lower() not in classes.COMMANDS
        )
        if not (is_label or last in CLOSED_TAGS or last in classes.COMMANDS):
            is_first_name = before.istitle() and not (entry.usual or word_classes(before.lower()))
            yield match[0] if is_first_name else match["name"], UNTYPED


def tag_prose(tokens: Sequence[Token]) -> list[Token]:
    """Tag once, and again if that shows a word to have been misread."""
    tagged = tag_tokens(tokens)
    fixed = {i: tag for i in range(len(tagged)) if (tag := _opening(tagged, i))}
    if fixed:
        tagged = tag_tokens(tokens, fixed)
    more = {i: tag for i in range(len(tagged)) if (tag := _left(tagged, i) or _joined(tagged, i))}
    return tag_tokens(tokens, fixed | more) if more else tagged


def unclear_words(tokens: Sequence[Token]) -> Iterator[str]:
    """The words that may well have another part of speech, or end no sentence."""
    has_verb = any(token.tag in FINITE for token in tokens)
    moves = any(token.lemma in classes.MOTION_VERBS for token in tokens)
    for index, token in enumerate(tokens):
        before, after = _at(tokens, index - 1), _at(tokens, index + 1)
        if _may_be_name(tokens, index) and _is_finite(tokens, index + 1):
            yield f"'{token.text}' may be a name"
        if not _is_written(tokens):
            continue
        is_short = _ABBREVIATION.fullmatch(before.word) or (before.word, after.tag) == _NUMBERED
        if token.word == "." and after.word and is_short:
            yield f"'{before.text}.' may not end a sentence"
        if before.tag in (Tag.NOUN, Tag.NAME, Tag.NUMBER) and token.tag != Tag.VERB:
            is_left = token.word == "left" and not moves and after.word != "of"
            is_past = token.tag in (Tag.PARTICIPLE, Tag.ADJECTIVE) and _is_past(token)
            if is_left or (is_past and not has_verb) or _is_joined_past(tokens, index):
                yield f"'{token.text}' may be the verb"
        is_command = _opens(tokens, index) and look_up(token.word).verb == token.word
        if is_command and not has_verb and after.tag in (Tag.PREPOSITION, Tag.NUMBER):
            yield f"'{token.text}' may be the verb"
        is_numbered = before.tag == Tag.END and token.tag == Tag.VERB and after.tag == Tag.NUMBER
        if is_numbered and _at(tokens, index + 2).tag == Tag.COMMA:
            yield f"'{token.text} {after.text}' may be a label"
        if (before.word, token.word) == ("going", "to") and after.tag == Tag.VERB:
            yield "'going to' may be the future"
        if token.tag == after.tag == Tag.PREPOSITION and before.tag == Tag.PARTICIPLE:
            yield f"'{token.text}' may be a part of the verb"


def _at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else _EDGE


def _is_written(tokens: Sequence[Token]) -> bool:
    return not tokens[0].text[0].islower() and tokens[-1].tag == Tag.END


def _is_past(token: Token) -> bool:
    return look_up(token.word).usual in ("VBD", "VBN")


def _is_finite(tokens: Sequence[Token], index: int) -> bool:
    token, after = _at(tokens, index), _at(tokens, index + 1)
    if token.tag in FINITE or look_up(token.word).usual == "VBZ":
        return True
    return _is_past(token) and after.tag not in (Tag.NOUN, Tag.ADJECTIVE)  # not "baked potatoes"


def _opens(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    is_open = not (token.kind or token.word in CLOSED_TAGS or token.word in classes.COMMANDS)
    return is_open and token.text.istitle() and _at(tokens, index - 1).tag == Tag.END


def _may_be_name(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    is_plural = look_up(token.word).usual == "NNS"
    return _opens(tokens, index) and look_up(token.text).usual == "NNP" and not is_plural


def _opening(tokens: Sequence[Token], index: int) -> Tag | None:
    if not _opens(tokens, index):
        return None
    entry = look_up(tokens[index].word)
    is_subject = not entry.verb or _is_finite(tokens, index + 1)
    if _may_be_name(tokens, index) and not entry.usual and is_subject:
        return Tag.NAME  # "Tom": newspapers never have it in lower case
    is_labelled = _at(tokens, index + 1).tag in (Tag.NAME, Tag.NUMBER)
    if entry.usual == "NN" and is_labelled and _is_finite(tokens, index + 2):
        return Tag.NOUN  # "Parcel PX1 arrived"
    return None


def _subject_start(tokens: Sequence[Token], index: int) -> int:
    while _at(tokens, index - 1).tag in NOUN_PHRASE_STARTS:
        index -= 1
    return index


def _is_joined_past(tokens: Sequence[Token], index: int) -> bool:
    """Whether a participle may be the verb of a second clause: "... and nobody answered"."""
    start = _subject_start(tokens, index)
    is_joined = start < index and _at(tokens, start - 1).tag == Tag.CONJUNCTION
    return is_joined and tokens[index].tag == Tag.PARTICIPLE and _is_written(tokens)


def _joined(tokens: Sequence[Token], index: int) -> Tag | None:
    token, before = tokens[index], _at(tokens, index - 1)
    if _is_joined_past(tokens, index):
        start = _subject_start(tokens, index)
        is_clause = tokens[start - 1].word == "but" or _at(tokens, start - 2).word == ","
        return Tag.VERB if is_clause and _at(tokens, index + 1).word != "by" else None
    is_second = before.tag == Tag.CONJUNCTION and _at(tokens, index - 2).tag == Tag.VERB
    is_verb = token.tag == Tag.NOUN and look_up(token.word).verb == token.word
    return Tag.VERB if is_second and is_verb and _is_written(tokens) else None  # "eat and drink"


def _left(tokens: Sequence[Token], index: int) -> Tag | None:
    before, after = _at(tokens, index - 1), _at(tokens, index + 1)
    if (tokens[index].word, tokens[index].tag) != ("left", Tag.SIDE) or after.word in (
        "of",
        "to",
        "from",
    ):
        return None
    if before.tag == Tag.BE and after.tag == Tag.PREPOSITION and _is_written(tokens):
        return Tag.PARTICIPLE
    start = _subject_start(tokens, index)
    is_clause = _at(tokens, start - 1).tag in (Tag.END, Tag.CONJUNCTION, Tag.SUBORDINATOR)
    has_subject = is_clause and before.tag in (Tag.NAME, Tag.NOUN, Tag.PRONOUN)
    goes_on = after.tag in _OBJECT_STARTS or after.word in ("at", "for", "without")
    is_written = _is_written(tokens) or before.tag == Tag.NAME
    return Tag.VERB if has_subject and goes_on and is_written else None
