"""A token among its neighbours, and what capitals and full stops show about it."""

from collections.abc import Sequence

from amrnlg.annotation.tagging.dictionary import look_up
from amrnlg.annotation.tagging.tokens import Position, Token
from amrnlg.annotation.tagging.wordclasses import (
    CLOSED_TAGS,
    COMMANDS,
    FINITE,
    NOMINAL,
    NOUN_PHRASE_STARTS,
    Tag,
)

OBJECT_STARTS = frozenset([Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN, Tag.NAME])
MODIFIED_BY = frozenset([Tag.DETERMINER, Tag.POSSESSIVE, Tag.GENITIVE, Tag.ADJECTIVE])
BOUNDARIES = frozenset([Tag.END, Tag.COMMA, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.GREETING])


def is_past(token: Token) -> bool:
    return look_up(token.word).usual in ("VBD", "VBN")


class Context(Position):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self.has_verb = False  # in the clause so far
        self.awaits_verb = False  # an auxiliary has come, and its verb has not
        self.is_written = (
            bool(tokens) and not tokens[0].text[0].islower() and tokens[-1].tag == Tag.END
        )

    def before(self) -> Token:
        """The word before, not counting those that may stand between a subject and its verb."""
        return self.peek(self.beyond((Tag.ADVERB, Tag.NEGATION, Tag.FILLER), -1))

    def is_modified(self) -> bool:
        return self.peek(-1).tag in MODIFIED_BY

    def has_determiner(self) -> bool:
        """Whether the clause so far is one full noun phrase, as a telegraphic one is not."""
        offset = self.beyond(NOMINAL, -1)
        if self.peek(offset).tag == Tag.SUBORDINATOR:
            return True
        is_first = self.peek(offset - 1).tag in BOUNDARIES
        return is_first and self.peek(offset).tag in (Tag.DETERMINER, Tag.POSSESSIVE)

    def is_finite(self, offset: int) -> bool:
        token, after = self.peek(offset), self.peek(offset + 1)
        entry = look_up(token.word)
        if token.tag in FINITE or entry.usual == "VBZ":
            return True
        if entry.verb not in ("", token.word) and after.tag == Tag.DETERMINER:  # "books a room"
            return not token.word.endswith("ing")
        return is_past(token) and after.tag not in (Tag.NOUN, Tag.ADJECTIVE)  # not "baked potatoes"

    def opens_with_capital(self) -> bool:
        """Whether it is a sentence's first word, and one whose capital may mean something."""
        token = self.peek()
        is_open = not (token.kind or token.word in CLOSED_TAGS or token.word in COMMANDS)
        return is_open and token.text.istitle() and self.peek(-1).tag == Tag.END

    def may_be_name(self) -> bool:
        token = self.peek()
        is_plural = look_up(token.word).usual == "NNS"
        return self.opens_with_capital() and look_up(token.text).usual == "NNP" and not is_plural

    def before_subject(self) -> int:
        """The offset of the word before the noun phrase that ends just before this token."""
        return self.beyond(NOUN_PHRASE_STARTS, -1)

    def opens_second_clause(self) -> bool:
        """Whether a participle here may be a second clause's verb: "... and nobody answered"."""
        start = self.before_subject()
        return self.is_written and start < -1 and self.peek(start).tag == Tag.CONJUNCTION
