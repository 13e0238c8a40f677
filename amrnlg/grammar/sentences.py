"""From a graph to its sentences: statements, questions, orders and fragments."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from amrnlg.grammar import kinds
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.choices import Choice, Choices
from amrnlg.grammar.clauses import is_predicated
from amrnlg.grammar.kinds import asks, is_bare, is_clause, is_negated
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.phrases import (
    BARE,
    FINITE,
    INFINITIVE,
    ORDER,
    QUESTION,
    Clause,
    Verbatim,
    Words,
    capitalised,
    joined,
)
from amrnlg.grammar.quantities import UNLABELLED
from amrnlg.grammar.relatives import RelativeRules
from amrnlg.grammar.rules import ANYONE, KNOWN
from amrnlg.graph.terms import Term
from amrnlg.graph.tree import Node
from amrnlg.lexicon.modifiers import EARLY_ADVERBS, INTERJECTIONS, adverb
from amrnlg.lexicon.nouns import OBJECT, SUBJECT
from amrnlg.lexicon.wordlists import word_list
from amrnlg.text.numbers import write_ordinal

_RANKS = {str(rank): write_ordinal(rank, in_words=True) for rank in range(1, 11)} | {"-1": "last"}
# The choices whose other side is most often better come first.
_CHOICES = ("past", "article", "noun", "plural", "opening", "passive")


@dataclass(frozen=True)
class Wording:
    """`guesses` are messages on where the grammar had no rule or no entry in its lexicon."""

    text: str
    guesses: tuple[str, ...] = ()


def wordings(graph: Node, tense: str = "present", limit: int = 1) -> list[Wording]:
    """At most `limit`, the best first. `tense` is for the clauses that do not show theirs.

    An empty graph has one, with no text.
    """
    choices = Choices()
    first = _wording(graph, tense, choices)
    found = {first.text: first}
    changes = islice(_changes(choices.made), 2 * limit)
    while len(found) < limit and (changed := next(changes, None)):
        other = _wording(graph, tense, Choices(changed))
        found.setdefault(other.text, other)
    return list(found.values())


def _changes(made: list[Choice]) -> Iterator[Collection[Choice]]:
    """One choice at a time, each kind in turn; then in pairs."""
    ranks = {name: rank for rank, name in enumerate(_CHOICES)}
    made = sorted(made, key=lambda choice: (choice[1], ranks.get(choice[0], len(ranks))))
    yield from ({choice} for choice in made)
    yield from ({first, second} for index, second in enumerate(made) for first in made[:index])


def _wording(graph: Node, tense: str, choices: Choices) -> Wording:
    meaning = Meaning(graph, choices)
    if meaning.root.concept == "amr-empty" and not meaning.root.edges:
        return Wording("")
    if any("modals" in term.features for term in meaning.terms):
        tense = "present"  # "could" and "had to" would say more than the graph does
    rules = _SentenceRules(meaning, choices, tense)
    words = rules.sentences(meaning.root)
    for term in meaning.terms:  # a re-entrancy that lay too deep at each of its places
        if term not in rules.said and term.kind not in kinds.VALUES:
            rules.guess(f"'{term.word or term.concept}' has no place in the sentence")
            words += rules.sentences(term)
    return Wording(joined(words), tuple(meaning.guesses))


class _SentenceRules(RelativeRules):
    def sentences(self, term: Term) -> Words:
        if term.concept == "multi-sentence" and term.kind == kinds.CONJUNCTION:
            if term not in self.said and not term.features:
                self.said.add(term)
                words = [word for part in self.take_operands(term) for word in self.sentences(part)]
                rest = self.adjuncts(term)
                return words + (capitalised([*rest, "."]) if rest else [])
        waiting = self._questions - self.said
        words = [*self._list_mark(term), *self._main(term, "")]
        if "tag" in term.features:
            return capitalised([*words, ",", "right", "?"])
        is_asked = not (waiting & self._questions).isdisjoint(self.said)
        if words[-1:] == ['"'] and not is_asked:
            return capitalised(words)
        for index in reversed(range(len(words) - 2)):
            del words[index : index + (words[index : index + 2] == [".", '"'])]
        mode = term.features.get("mode")
        return capitalised([*words, "?" if is_asked else "!" if mode == "expressive" else "."])

    @cached_property
    def _questions(self) -> set[Term]:
        """The terms that make a sentence a question, less those found to be in a reported one."""
        return set(filter(asks, self.meaning.terms))

    def _list_mark(self, term: Term) -> Words:
        mark = term.child("li")
        if not mark or mark.kind not in kinds.VALUES or not self.take(term, "li"):
            return []
        return [_RANKS[mark.word], ","] if mark.word in _RANKS else [Verbatim(f"({mark.word})")]

    def quotation(self, verb: Term, term: Term) -> Words:
        outer, before = (self.subject, self.tense, self.persons, self.asking), set(self.said)
        speaker, hearer = verb.child("arg0"), verb.child("arg2")
        self.persons = {
            t: word for t, word in ((hearer, "you"), (speaker, "i")) if t in self.said and t
        }
        self.subject, self.tense = None, "present"
        with self.island():
            words = self.sentences(term)
        self._questions -= self.said - before
        self.subject, self.tense, self.persons, self.asking = outer
        return ['"', *words, '"']

    def indirect_question(self, term: Term) -> Words:
        before, asking = set(self.said), self.asking
        with self.island():
            self.question, self.asking = [], term
            is_open = not subject_of(term) and term.kind == kinds.EVENT
            words = self.clause_words(
                term, INFINITIVE if is_open else FINITE, ANYONE if is_open else None
            )
            opening = ["whether"] if self.question == [] else self.question or []
        self._questions -= self.said - before
        self.asking = asking
        return opening + words

    def _main(self, term: Term, inherited: str, shared: Term | None = None) -> Words:
        def member(part: Term, subject: Term | None) -> Words:
            is_plain = not mode and not self._questions and "mode" not in part.features
            return self._main(part, mode, subject if is_plain else None)

        mode = term.features.get("mode", inherited)
        if term in self.said:
            return self.words(term)
        if _is_address(term):
            return self._address(term)
        if _is_compound(term):
            mode = "interrogative" if asks(term) else mode
            opening = self._opening(term) + ["please"] * (term.features.get("polite") == "+")
            return opening + self.coordination(term, member)
        if not is_clause(term):
            return self._fragment(term, mode)
        outer, self.tense = self.tense, self.tense_of(term, FINITE)
        term.features["settled"] = self.tense
        opening = [] if shared else self._opening(term)
        self.tense = outer
        is_order = mode == "imperative"
        return opening + (self._order(term) if is_order else self._statement(term, mode, shared))

    def _statement(self, term: Term, mode: str, shared: Term | None) -> Words:
        """Or a question."""
        self.question, self.asking = [], term
        parts = [term, *(child for _, child in term.edges)]
        is_polar = mode == "interrogative" or any(
            asks(t) and t.kind == kinds.CONJUNCTION for t in parts
        )
        waiting = {t for t in self._questions - self.said if t.kind == kinds.UNKNOWN}
        clause = self.clause(term, shared)
        question, self.question = self.question, None
        if question == [] and waiting & self._questions & self.said:
            self.guess("there is no rule for a question about a part so deep in the sentence")
        clause.subject = clause.subject or self.missing_subject(term)
        is_inverted = bool(question) or (is_polar and question is not None)
        clause.adverbs += ["please"] * (is_inverted and term.features.get("polite") == "+")
        if is_inverted:
            return [*(question or []), *clause.words(QUESTION)]
        return ["whether"] * (mode == "whether") + clause.words()

    def _opening(self, term: Term) -> Words:
        """The interjections, sentence adverbs and conditions that come before a main clause."""
        words: Words = []
        for edge in self.take_if(term, lambda role, child: self._opens(term, role, child)):
            with self.island():
                phrase = self.adjunct_list(term, [edge])
            is_light = phrase in (["then"], ["so"], ["maybe"], ["perhaps"], ["now"])
            words += [*phrase[phrase[:1] == [","] :], *[","] * (not is_light)]
        return words

    def _opens(self, term: Term, role: str, child: Term) -> bool:
        is_comment = role in ("mod", "time", "manner") and _is_comment(term, role, child)
        if role == "vocative" or is_comment:
            return True
        if role not in ("condition", "time", "concession"):
            return False
        if kinds.is_asked(child) or child.word in EARLY_ADVERBS or term in child.breadth_first():
            return False
        has_clause = any(map(is_clause, kinds.core_arguments(term)))
        is_usual = kinds.is_long(child) and (role == "condition" or term.kind == kinds.CONJUNCTION)
        is_usual |= has_clause and not self._questions and not is_bare(child)
        return self.choices.choose("opening", is_usual)

    def _address(self, term: Term) -> Words:
        self.said.update([term, *term.children("arg0")])
        content, hearer = term.children("arg1")[0], term.children("arg2")[0]
        words = self.bare(hearer)
        self.persons = self.persons | {hearer: "you"}
        said = self._main(content, "")
        return [*words, ",", *said] if is_clause(content) else [*said, ",", *words]

    def _order(self, term: Term) -> Words:
        subject = subject_of(term)
        is_hearer = bool(subject and self.persons.get(subject, subject.word) in ("you", "we"))
        if subject and term.kind == kinds.EVENT and not term.child("arg0") and not is_hearer:
            self.supply(term, "arg0", ANYONE)  # "move the box" is no order to the box
            subject, is_hearer = ANYONE, True
        is_unsaid = is_hearer and subject and (is_bare(subject) or subject in self.said)
        if subject and not is_unsaid:
            subject.features.setdefault("article", "")
        clause = self.clause(term, subject if is_unsaid else None, ORDER)
        please = ["please"] * (term.features.get("polite") == "+")
        named, clause.subject = clause.subject.words if clause.subject else [], None
        if subject and subject.word == "we" and not named:
            return [*please, "let's", *clause.words(BARE)]
        if subject and subject.kind == kinds.PRONOUN and subject.word != "you":
            return [*please, "let", *named, *clause.words(BARE)]
        return [*named, *[","] * bool(named), *please, *clause.words(ORDER)]

    def _fragment(self, term: Term, mode: str) -> Words:
        if _is_labelled_value(term) and (value := self.take(term, "value")):
            label = self.own_phrase(term, OBJECT, KNOWN, negate=False)
            tense = term.features.get("tense", "present")
            clause = Clause(
                "be", label, self.words(value), is_negated=is_negated(term), tense=tense
            )
            return clause.words(QUESTION if mode == "interrogative" else FINITE)
        if term.word in INTERJECTIONS and term.kind != kinds.CONJUNCTION:
            self.said.add(term)
            opening = self._opening(term) + ["not"] * is_negated(term)
            return [*opening, term.word, *self.adjuncts(term)]
        if kinds.is_greeting(term) or (mode == "expressive" and not term.edges):
            term.features.setdefault("article", "")
        opening = self._opening(term) if term.kind != kinds.ADJECTIVE else []
        return opening + self.noun_phrase(term, SUBJECT).words


def _is_labelled_value(term: Term) -> bool:
    """Such as a phone number, which can be a sentence by itself."""
    is_special = term.concept in ("date-entity", "ordinal-entity", "percentage-entity", *UNLABELLED)
    return term.concept.endswith("-entity") and not is_special and bool(term.child("value"))


def _is_compound(term: Term) -> bool:
    """Whether it is a list of main clauses, or one that opens with a conjunction."""
    if term.kind != kinds.CONJUNCTION or is_predicated(term):
        return False
    parts = kinds.operands(term)
    return is_clause(term) or len(parts) == 1 or any(map(_is_labelled_value, parts))


def _is_comment(clause: Term, role: str, term: Term) -> bool:
    """Such as "however" or "oh"."""
    is_derived = term.kind == kinds.ADJECTIVE and clause.kind == kinds.EVENT
    word = adverb(term.word) if is_derived else term.word
    is_opening = word in word_list("modifiers.opening_adverbs") and (
        word != "well" or role == "mod"
    )
    return is_bare(term) and (is_opening or term.word in INTERJECTIONS)


def _is_address(term: Term) -> bool:
    """AMR writes a vocative as a `say-01` with no speaker, or with "I"."""
    content, hearer, speaker = term.child("arg1"), term.child("arg2"), term.child("arg0")
    if term.concept != "say-01" or not content or not hearer or hearer.kind == kinds.PRONOUN:
        return False
    is_direct = "mode" in content.features or content.word in INTERJECTIONS
    is_plain = not term.features and len(term.edges) == 2 + bool(speaker)
    return is_plain and (not speaker or (speaker.word == "i" and is_direct))
