"""The place that the phrase rules have reached in a tagged sentence."""

from collections.abc import Sequence

from amrnlg.annotation.parsing.draft import Draft
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import FINITE, NOUN_PHRASE_STARTS, Tag

_PAST_THE_END = Token("", "", Tag.END)
_IN_SUBJECT = NOUN_PHRASE_STARTS | {Tag.GENITIVE, Tag.ADVERB, Tag.EXISTENTIAL, Tag.FILLER}


class Cursor:
    """`guessed` says that some piece was attached without a rule for it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.guessed = False
        self.tenses: dict[Draft, str] = {}

    def peek(self, offset: int = 0) -> Token:
        index = self.position + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else _PAST_THE_END

    def at(self, *tags: Tag) -> bool:
        return self.peek().tag in tags

    def skip(self, *tags: Tag) -> bool:
        start = self.position
        while self.position < len(self.tokens) and self.at(*tags):
            self.position += 1
        return self.position > start

    def take(self) -> Draft:
        """The next token as a node."""
        self.position += 1
        return self.part(self.position - 1)

    def part(self, index: int, is_constant: bool = False) -> Draft:
        token = self.tokens[index]
        is_name = token.tag == Tag.NAME
        return Draft(token.lemma, [], (index,), is_constant or is_name, quoted=is_name)

    def clause_starts(self, offset: int = 0) -> bool:
        """Whether a verb comes next, or a subject and then a verb."""
        while self.peek(offset).tag in _IN_SUBJECT or self.peek(offset).word in ("of", "for"):
            offset += 1
        return self.peek(offset).tag in FINITE
