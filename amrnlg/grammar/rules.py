"""What the rules share while they word one graph. Each file of rules adds a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from amrnlg.grammar import kinds
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.phrases import NounPhrase, Words
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.nouns import OBJECT

# How a noun's place inclines it: to "the cat", "a cat", "cats" if that is usual, or "cats".
KNOWN, NEW, GENERIC, MANY = range(4)
ANYONE = Term("one")  # the subject that an order or an infinitive leaves unsaid


class Rules(ABC):
    """Each edge is taken from its term exactly once, so that none is lost or repeated.

    `subject` and `tense` are those of the clause in hand. `gap` is the head of the relative clause
    in hand, until its place is found. `question` receives the phrase that a question asks about,
    while that may move to the front. `persons` has the "I" and "you" of a quotation.
    """

    def __init__(self, meaning: Meaning, choices: Choices, tense: str) -> None:
        self.meaning, self.choices, self.tense = meaning, choices, tense
        self.said: set[Term] = set()
        self.subject: Term | None = None
        self.gap: Term | None = None
        self.question: Words | None = None
        self.persons: dict[Term, str] = {}
        self.depth = 0
        self._unsaid = {term: list(term.edges) for term in meaning.terms}

    @abstractmethod
    def noun_phrase(self, term: Term, case: int = OBJECT, hint: int = KNOWN) -> NounPhrase: ...

    @abstractmethod
    def pronoun(self, term: Term, case: int) -> NounPhrase: ...

    @abstractmethod
    def adjuncts(self, term: Term) -> Words:
        """All the edges that are left."""

    @abstractmethod
    def clause_words(self, term: Term, form: int, unsaid: Term | None = None) -> Words:
        """`unsaid` is its subject, if the words around it supply that."""

    @abstractmethod
    def relative_clause(self, head: Term, role: str, event: Term) -> Words: ...

    @abstractmethod
    def arguments(self, term: Term) -> Words: ...

    @abstractmethod
    def indirect_question(self, term: Term) -> Words: ...

    @abstractmethod
    def quotation(self, verb: Term, term: Term) -> Words: ...

    def guess(self, message: str) -> None:
        self.meaning.guesses[message] = None

    def edges(self, term: Term) -> list[tuple[str, Term]]:
        return self._unsaid[term]

    def supply(self, term: Term, role: str, child: Term) -> None:
        """Gives a clause the argument that its place implies."""
        term.edges.insert(0, (role, child))
        self._unsaid[term].insert(0, (role, child))

    def take(self, term: Term, *roles: str) -> Term | None:
        for index, (role, child) in enumerate(self._unsaid[term]):
            if role in roles:
                del self._unsaid[term][index]
                return child
        return None

    def take_if(self, term: Term, test: Callable[[str, Term], object]) -> list[tuple[str, Term]]:
        edges = self._unsaid[term]
        taken = edges and [edge for edge in edges if test(*edge)]
        if taken:
            self._unsaid[term] = [edge for edge in edges if edge not in taken]
        return taken or []

    def take_all(self, term: Term, *roles: str) -> list[tuple[str, Term]]:
        return self.take_if(term, lambda role, _: role in roles)

    def take_operands(self, term: Term) -> list[Term]:
        return kinds.operands(Term("", self.take_if(term, lambda r, _: role_of(r).is_operand)))

    def is_mentioned(self, term: Term) -> bool:
        """Whether it can only be referred to. A value or a lone modifier is said again."""
        is_modifier = term.kind in (kinds.ADJECTIVE, kinds.ADVERB, kinds.DETERMINER)
        is_repeatable = term.kind in kinds.VALUES or (is_modifier and not kinds.is_clause(term))
        return term in self.said and not is_repeatable

    def is_new_clause(self, term: Term) -> bool:
        return kinds.is_clause(term) and term not in self.said

    def words(self, term: Term | None, hint: int = KNOWN) -> Words:
        return self.noun_phrase(term, OBJECT, hint).words if term else []

    def bare(self, term: Term | None) -> Words:
        """With no article."""
        if term and term.kind == kinds.NOUN:
            term.features.setdefault("article", "")
        return self.words(term)

    def moved(self, term: Term, words: Words) -> Words:
        """Nothing, if these words are what the question asks about."""
        if self.question == [] and kinds.is_asked(term):
            self.question += words
            return []
        return words

    @contextmanager
    def island(self) -> Iterator[None]:
        """Nothing moves out of what is worded here."""
        outer = self.gap, self.question
        self.gap = self.question = None
        yield
        self.gap, self.question = outer
