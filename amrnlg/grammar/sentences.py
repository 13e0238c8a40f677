"""From a graph to its sentences: statements, questions, orders and fragments."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from amrnlg.grammar import kinds
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.choices import Choice, Choices
from amrnlg.grammar.clauses import ClauseRules, is_predicated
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
from amrnlg.grammar.rules import ANYONE, KNOWN
from amrnlg.graph.terms import Term
from amrnlg.graph.tree import Node
from amrnlg.lexicon.modifiers import INTERJECTIONS, adverb
from amrnlg.lexicon.nouns import OBJECT, SUBJECT
from amrnlg.lexicon.wordlists import word_list
from amrnlg.text.numbers import write_ordinal

_RANKS = {str(rank): write_ordinal(rank, in_words=True) for rank in range(1, 11)} | {"-1": "last"}
# The choices whose other side is most often better come first.
_CHOICES = ("past", "article", "noun", "plural", "opening", "passive", "quotation")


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
    for changed in islice(_changes(choices.made), 2 * limit):
        if len(found) >= limit:
            break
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
        if "tag" in term.features:
            return capitalised([*words, ",", "right", "?"])
        is_asked = not (waiting & self._questions).isdisjoint(self.said)
        if words[-1:] == ['"'] and not is_asked:
            return capitalised(words)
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
        mode = term.features.get("mode", inherited)
        if term in self.said:
            return self.words(term)
        if self._is_address(term):
            return self._address(term)
        is_compound = is_clause(term) or any(map(_is_labelled_value, kinds.operands(term)))
        is_compound |= len(kinds.operands(term)) == 1
        if term.kind == kinds.CONJUNCTION and is_compound and not is_predicated(term):
            opening = self._opening(term) + ["please"] * (term.features.get("polite") == "+")
            is_plain = not mode and not self._questions
            return opening + self.coordination(
                term,
                lambda part, subject: self._main(
                    part, mode, subject if is_plain and "mode" not in part.features else None
                ),
            )
        if not is_clause(term):
            return self._fragment(term, mode)
        opening = [] if shared else self._opening(term)
        if mode == "imperative":
            return opening + self._order(term)
        return opening + self._statement(term, mode, shared)

    def _statement(self, term: Term, mode: str, shared: Term | None) -> Words:
        """Or a question."""
        self.question, self.asking = [], term
        is_polar = mode == "interrogative" or any(
            asks(child) and child.kind == kinds.CONJUNCTION for _, child in term.edges
        )
        clause = self.clause(term, shared)
        question, self.question = self.question, None
        clause.subject = clause.subject or self.missing_subject(term)
        is_inverted = bool(question) or (is_polar and question is not None)
        clause.adverbs += ["please"] * (is_inverted and term.features.get("polite") == "+")
        if is_inverted:
            return [*(question or []), *clause.words(QUESTION)]
        words = ["whether"] * (mode == "whether") + clause.words()
        return self._quotation_first(words)

    def _quotation_first(self, words: Words) -> Words:
        """'"Come," the king said.'"""
        start = words.index('"') if words[-1:] == ['"'] else 0
        if start < 2 or words[start - 1] != "," or words.count('"') != 2:
            return words
        if words[-2] not in ".?!" or not self.choices.choose("quotation", True):
            return words
        return [*words[start:-2], "," if words[-2] == "." else words[-2], '"', *words[: start - 1]]

    def _opening(self, term: Term) -> Words:
        """The interjections, sentence adverbs and conditions that come before a main clause."""
        words: Words = []
        for role, child in self.take_if(term, lambda role, child: self._opens(term, role, child)):
            with self.island():
                phrase = self.adjunct_list(term, [(role, child)])
            phrase = [word for word in phrase[:1] if word != ","] + phrase[1:]
            words += [
                *phrase,
                *[","] * (phrase[-1:] not in (["then"], ["so"], ["maybe"], ["perhaps"], [","])),
            ]
        return words

    def _opens(self, term: Term, role: str, child: Term) -> bool:
        if role in ("mod", "time", "manner") and is_bare(child):
            word = (
                adverb(child.word)
                if child.kind == kinds.ADJECTIVE and term.kind == kinds.EVENT
                else child.word
            )
            is_comment = word in word_list("modifiers.opening_adverbs") and (
                word != "well" or role == "mod"
            )
            return is_comment or child.word in INTERJECTIONS
        if role == "vocative":
            return True
        if (
            role not in ("condition", "time", "concession")
            or kinds.is_asked(child)
            or term in child.breadth_first()
        ):
            return False
        is_long = any(map(is_clause, [child, *kinds.operands(child)]))
        has_complement = any(map(is_clause, term.children(*kinds.core_roles(term))))
        is_usual = is_long and (
            role == "condition" or has_complement or term.kind == kinds.CONJUNCTION
        )
        return self.choices.choose("opening", is_usual)

    def _is_address(self, term: Term) -> bool:
        """AMR writes a vocative as a `say-01` with no speaker, or with "I"."""
        roles, speaker = kinds.core_roles(term), term.child("arg0")
        if (
            term.concept != "say-01"
            or roles[-2:] != ["arg1", "arg2"]
            or len(term.edges) > len(roles)
        ):
            return False
        content, hearer = term.children("arg1")[0], term.children("arg2")[0]
        is_direct = "mode" in content.features or content.word in INTERJECTIONS
        return (
            not term.features
            and hearer.kind != kinds.PRONOUN
            and (not speaker or (speaker.word == "i" and is_direct))
        )

    def _address(self, term: Term) -> Words:
        self.said.update([term, *term.children("arg0")])
        content, hearer = term.children("arg1")[0], term.children("arg2")[0]
        words = self.bare(hearer)
        self.persons = self.persons | {hearer: "you"}
        said = self._main(content, "")
        return [*words, ",", *said] if is_clause(content) else [*said, ",", *words]

    def _order(self, term: Term) -> Words:
        subject = subject_of(term)
        is_hearer = bool(
            subject
            and (self.persons.get(subject) or subject.word) in ("you", "we")
            and (is_bare(subject) or subject in self.said)
        )
        if subject and term.kind == kinds.EVENT and not term.child("arg0") and not is_hearer:
            term.edges.insert(0, ("arg0", ANYONE))  # "move the box" is no order to the box
            self.edges(term).insert(0, ("arg0", ANYONE))
            subject, is_hearer = ANYONE, True
        clause = self.clause(term, subject if is_hearer else None, ORDER)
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
            return [*["not"] * is_negated(term), term.word, *self.adjuncts(term)]
        opening = self._opening(term) if term.kind != kinds.ADJECTIVE else []
        return opening + self.noun_phrase(term, SUBJECT).words


def _is_labelled_value(term: Term) -> bool:
    """Such as a phone number, which can be a sentence by itself."""
    is_special = term.concept in ("date-entity", "ordinal-entity", "percentage-entity", *UNLABELLED)
    return term.concept.endswith("-entity") and not is_special and bool(term.child("value"))
