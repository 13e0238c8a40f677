"""The place that the phrase rules have reached in a tagged sentence."""

from collections.abc import Sequence

from amrnlg.annotation.tagging.tokens import Position, Token
from amrnlg.annotation.tagging.wordclasses import FINITE, NOUN_PHRASE_STARTS, Tag
from amrnlg.graph.terms import Term

_IN_SUBJECT = NOUN_PHRASE_STARTS | {Tag.GENITIVE, Tag.ADVERB, Tag.EXISTENTIAL, Tag.FILLER}


class Cursor(Position):
    """`guessed` says that some piece was attached without a rule for it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self.guessed = False
        self.tenses: dict[Term, str] = {}

    def at(self, *tags: Tag) -> bool:
        return self.peek().tag in tags

    def skip(self, *tags: Tag) -> bool:
        start = self.position
        while self.position < len(self.tokens) and self.at(*tags):
            self.position += 1
        return self.position > start

    def take(self, is_constant: bool = False) -> Term:
        """The next token as a term."""
        self.position += 1
        return self.part(self.position - 1, is_constant)

    def part(self, index: int, is_constant: bool = False) -> Term:
        token = self.tokens[index]
        is_name = token.tag == Tag.NAME
        return Term(token.lemma, [], is_constant or is_name, quoted=is_name, tokens=(index,))

    def clause_starts(self, offset: int = 0) -> bool:
        """Whether a verb comes next, or a subject and then a verb."""
        while self.peek(offset).tag in _IN_SUBJECT or self.peek(offset).word in ("of", "for"):
            offset += 1
        return self.peek(offset).tag in FINITE
