"""From a graph to its sentences: statements, questions, orders and fragments."""

from dataclasses import dataclass
from functools import cached_property

from amrnlg.grammar import kinds
from amrnlg.grammar.clauses import (
    ADDRESSEE,
    ClauseRules,
    is_labelled_value,
    missing_subject,
    order_subject,
)
from amrnlg.grammar.kinds import asks, is_clause, is_negated
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.phrases import (
    BARE,
    FINITE,
    ORDER,
    QUESTION,
    Clause,
    NounPhrase,
    Verbatim,
    Words,
    capitalised,
    joined,
    listed,
)
from amrnlg.graph.terms import Term
from amrnlg.graph.tree import Node
from amrnlg.lexicon.modifiers import INTERJECTIONS
from amrnlg.lexicon.nouns import OBJECT, SUBJECT
from amrnlg.lexicon.wordlists import ORDINAL_WORDS

_RANKS = {number: word for word, number in ORDINAL_WORDS.items()} | {"-1": "last"}


@dataclass(frozen=True)
class Wording:
    """`guesses` are messages on where the grammar had no rule or no entry in its lexicon."""

    text: str
    guesses: tuple[str, ...] = ()


def wordings(graph: Node, tense: str = "present", limit: int = 1) -> list[Wording]:
    """At most `limit`, the best first. `tense` is for the clauses that do not show theirs.

    An empty graph has one, with no text.
    """
    meaning = Meaning(graph)
    guesses = tuple(f"the role :{role} is unknown" for role in meaning.unknown_roles)
    return [Wording(word_graph(meaning, harmless_tense(meaning, tense)), guesses)]


def word_graph(meaning: Meaning, tense: str = "present") -> str:
    """`tense` is for the clauses that do not show theirs. An empty graph has no words."""
    if meaning.root.concept == "amr-empty" and not meaning.root.edges:
        return ""
    rules = _SentenceRules(meaning)
    rules.tense = tense
    words = rules.sentences(meaning.root)
    for term in meaning.terms:  # a re-entrancy that lay too deep at each of its places
        if term not in rules.said and term.kind not in kinds.VALUES:
            words += rules.sentences(term)
    return joined(words)


def harmless_tense(meaning: Meaning, tense: str) -> str:
    """The present for a modal: "could" and "was supposed to" would say more than its graph does."""
    return "present" if any(term.concept in kinds.MODALS for term in meaning.terms) else tense


class _SentenceRules(ClauseRules):
    def sentences(self, term: Term) -> Words:
        if term.concept == "multi-sentence" and term.kind == kinds.CONJUNCTION:
            if term not in self.said and not term.features:
                self.said.add(term)
                words = [word for part in self.take_operands(term) for word in self.sentences(part)]
                rest = self.adjuncts(term)
                return words + (capitalised([*rest, "."]) if rest else [])
        waiting = self._questions - self.said
        words = [*self._list_mark(term), *self._main(term, "")]
        is_asked = not waiting.isdisjoint(self.said)
        if words[-1:] == ['"'] and not any(map(asks, [term, *kinds.operands(term)])):
            return capitalised(words)
        mode = term.features.get("mode")
        return capitalised([*words, "?" if is_asked else "!" if mode == "expressive" else "."])

    def _list_mark(self, term: Term) -> Words:
        mark = term.child("li")
        if not mark or mark.kind not in kinds.VALUES or not self.take(term, "li"):
            return []
        return [_RANKS[mark.word], ","] if mark.word in _RANKS else [Verbatim(f"({mark.word})")]

    def quotation(self, term: Term) -> Words:
        outer = self.question, self.subject, self.tense, self.depth_of_question
        self.question, self.subject, self.tense = None, None, "present"
        words = self.sentences(term)
        self.question, self.subject, self.tense, self.depth_of_question = outer
        return ['"', *words, '"']

    @cached_property
    def _questions(self) -> set[Term]:
        return set(filter(asks, self.meaning.terms))

    def _main(self, term: Term, inherited: str, gap: Term | None = None) -> Words:
        mode = term.features.get("mode", inherited)
        if self.is_mentioned(term):
            return self.clause_words(term, FINITE)
        is_compound = is_clause(term) or any(map(is_labelled_value, kinds.operands(term)))
        if term.kind == kinds.CONJUNCTION and is_compound and not is_negated(term):
            return self._coordination(term, mode)
        if term.kind == kinds.CONJUNCTION or not is_clause(term):
            return self._fragment(term, mode)
        if mode == "imperative":
            return self._order(term)
        self.question, self.depth_of_question = [], self.depth + 1 + bool(kinds.modal_event(term))
        is_polar = mode == "interrogative" or any(
            asks(child) and child.kind == kinds.CONJUNCTION for _, child in term.edges
        )
        clause = self.clause(term, gap)
        question, self.question = self.question, None
        clause.subject = clause.subject or missing_subject(term)
        is_inverted = bool(question) or (is_polar and question is not None)
        clause.adverbs += ["please"] * (is_inverted and term.features.get("polite") == "+")
        return [*(question or []), *clause.words(QUESTION if is_inverted else FINITE)]

    def _coordination(self, term: Term, mode: str) -> Words:
        self.said.add(term)
        outer, self.tense = self.tense, term.features.get("tense", self.tense)
        parts, previous = [], None
        for part in self.take_operands(term):
            subject = self.subject_of(part) if is_clause(part) else None
            is_plain = not mode and "mode" not in part.features and not self._questions
            is_shared = subject is previous and subject in self.said and is_plain
            parts.append(self._main(part, mode, subject if is_shared else None))
            if (
                is_shared
                and part.kind == kinds.ADJECTIVE
                and not part.features
                and parts[-1][0] in parts[-2]
            ):
                del parts[-1][0]  # "is cheap but noisy"
            previous = subject if part.features.get("mode") != "imperative" else None
        words = listed(parts, term.word or "and", comma=term.word == "but" and len(parts[-1]) > 3)
        words = [term.word] * (len(parts) == 1 and bool(term.word)) + words
        words = ["please"] * (term.features.get("polite") == "+") + words + self.adjuncts(term)
        self.tense = outer
        return words

    def _order(self, term: Term) -> Words:
        subject = term.child(order_subject(term) if term.kind == kinds.EVENT else "domain")
        clause = self.clause(term, ADDRESSEE, OBJECT)
        please = ["please"] * (term.features.get("polite") == "+")
        named = clause.subject.words if clause.subject else []
        clause.subject = None
        if subject and subject.word == "we" and not named:
            return [*please, "let's", *clause.words(BARE)]
        if subject and subject.kind == kinds.PRONOUN and subject.word != "you":
            return [*please, "let", *named, *clause.words(BARE)]
        return [*named, *[","] * bool(named), *please, *clause.words(ORDER)]

    def _fragment(self, term: Term, mode: str) -> Words:
        form = QUESTION if mode == "interrogative" else FINITE
        tense = term.features.get("tense", "present")
        if term.kind == kinds.UNKNOWN and (subject := self.take(term, "domain")):
            asked = self.own_phrase(term, OBJECT, False).words
            return asked + Clause("be", self.noun_phrase(subject, SUBJECT), tense=tense).words(
                QUESTION
            )
        if is_labelled_value(term) and (value := self.take(term, "value")):
            label = self.own_phrase(term, OBJECT, False, negate=False)
            return Clause(
                "be", label, self.words(value), [], False, is_negated(term), "", tense
            ).words(form)
        if term.word in INTERJECTIONS and term.kind != kinds.CONJUNCTION:
            self.said.add(term)
            return [*["not"] * is_negated(term), term.word, *self.adjuncts(term)]
        is_existential = "polarity" in term.features or form == QUESTION or "tense" in term.features
        if term.kind == kinds.NOUN and is_existential and not term.child("name"):
            phrase = self.own_phrase(term, OBJECT, True)
            return Clause(
                "be", NounPhrase(["there"], phrase.is_plural), phrase.words, tense=tense
            ).words(form)
        return self.clause_words(term, FINITE) if is_clause(term) else self.words(term)
