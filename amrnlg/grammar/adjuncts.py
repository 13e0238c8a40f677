"""Rules for the roles that follow a noun or a verb, each with its preposition or conjunction."""

from abc import abstractmethod

from amrnlg.grammar import kinds
from amrnlg.grammar.kinds import is_clause, is_negated
from amrnlg.grammar.nouns import NounRules
from amrnlg.grammar.phrases import FINITE, GERUND, INFINITIVE, Words
from amrnlg.grammar.quantities import time_preposition
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.units import WEEKDAYS
from amrnlg.lexicon.verbs import WEATHER
from amrnlg.lexicon.wordlists import MONTHS

_EARLY = ("poss", "part-of", "consist-of", "direction", "extent", "source", "path", "destination")
_LATE = ("location", "duration", "time", "frequency", "purpose", "cause", "condition", "concession")
_SEASONS = frozenset(["spring", "summer", "autumn", "winter", "morning", "afternoon", "evening"])
_SEASONS |= {month.lower() for month in MONTHS.values()} | {"past", "future", "end"}
_PERIODS = frozenset(
    ["day", "week", "weekend", "month", "year", "night", "time", *_SEASONS, *WEEKDAYS]
)


class AdjunctRules(NounRules):
    """`question` receives the phrase that a question asks about, while it may move to the front."""

    question: Words | None = None
    subject: Term | None = None

    @abstractmethod
    def subject_of(self, term: Term) -> Term | None: ...

    def adjuncts(self, term: Term) -> Words:
        question, words = self.question, []
        if term.kind != kinds.EVENT and not term.child("domain"):
            self.question = None  # nothing moves out of a noun phrase
        edges = sorted(self.edges(term), key=_rank)
        self.edges(term).clear()
        previous = ""
        for role, child in edges:
            is_same = role == previous and (bool(role_of(role).inverse_of) or role == "manner")
            if role_of(role).is_operand and role_of(previous).is_operand:
                words += ["and", *self.words(child)]
            else:
                words += ["and"] * is_same + self._adjunct(term, role, child)
            previous = role
        if self.question is None:
            self.question = question
        return words

    def moved(self, term: Term, words: Words) -> Words:
        """Nothing, if these words are what the question asks about."""
        if self.question == [] and is_asked(term):
            self.question += words
            return []
        return words

    def _adjunct(self, term: Term, name: str, child: Term) -> Words:
        role, is_new = role_of(name), not self.is_mentioned(child)
        if not role.is_known:
            label = [word for word in name.replace("_", "-").split("-") if word]
            return ["with", *label, *self.bare(child)]
        if role.inverse_of and not role.preposition:
            return self.relative_clause(term, role.inverse_of, child)
        if (
            is_new
            and child.kind == kinds.UNKNOWN
            and name in kinds.QUESTION_WORDS
            and not child.edges
        ):
            self.said.add(child)
            return self.moved(
                child, ["not"] * is_negated(child) + kinds.QUESTION_WORDS[name].split()
            )
        if is_new and is_clause(child):
            return self._adverbial_clause(term, name, child)
        if name == "ord" and is_new and not is_negated(child):
            return ["for", "the", *self.ordinal(child), "time", *self.adjuncts(child)]
        if name == "frequency" and child.kind in (kinds.NUMBER, kinds.BOUND, kinds.DETERMINER):
            return [*self.words(child), "time" if child.word == "1" else "times"]
        if name == "mod" and term.kind in (kinds.NOUN, kinds.PRONOUN) and is_new:
            if child.kind in (kinds.ADJECTIVE, kinds.CONJUNCTION):
                return self.relative_clause(term, "domain", child)
        if is_new and child.kind == kinds.ADJECTIVE and (role.is_modifier or name == "duration"):
            adverb = self.adjective(child, as_adverb=term.kind == kinds.EVENT)
            return self.moved(child, ["not"] * is_negated(child) + adverb) + self.adjuncts(child)
        preposition = self._preposition(term, name, child).split()
        if is_new and is_negated(child) and preposition == ["with"]:
            return ["without", *self.own_phrase(child, nouns.OBJECT, True, negate=False).words]
        if name == "time" and child.word in _PERIODS and not preposition:
            child.features = {"article": ""} | child.features
        if name in ("instrument", "manner") and child.word in nouns.VEHICLES and is_new:
            if term.word in ("come", "commute", "go", "travel") and not child.features:
                return ["with" if child.edges else "by", *self.bare(child)]
        is_indefinite = name in ("instrument", "example", "part", "prep-like", "prep-as", "manner")
        phrase = self.noun_phrase(child, indefinite=is_indefinite).words
        if child.kind == kinds.RELATION or role.preposition == "in":
            return self.moved(child, preposition + phrase)
        return preposition + self.moved(child, phrase)

    def _adverbial_clause(self, term: Term, name: str, child: Term) -> Words:
        role, subject = role_of(name), self.subject_of(child)
        is_controlled = subject is None or subject is self.subject or subject is term
        is_controlled |= subject is term.child("domain")
        if name == "purpose" and child.kind == kinds.EVENT and is_controlled:
            return self.embedded(child, INFINITIVE)
        if (
            name == "purpose"
            and term.child("degree")
            and term.child("domain") is child.child("arg1")
        ):
            return ["for", *self.embedded(child, INFINITIVE)]
        if name == "manner" and is_negated(child) and child.kind == kinds.EVENT:
            del child.features["polarity"]
            return ["without", *self.embedded(child, GERUND)]
        if role.conjunction and (subject or child.word in WEATHER):
            return [*role.conjunction.split(), *self.embedded(child, FINITE)]
        link = {"manner": "by", "time": "while", "direction": "toward"}.get(name, role.preposition)
        return [*(link or "with").split(), *self.embedded(child, GERUND)]

    def _preposition(self, term: Term, name: str, child: Term) -> str:
        role, parts = role_of(name), kinds.operands(child)
        if child.kind == kinds.CONJUNCTION and not self.is_mentioned(child):
            child = parts[0]
        if child.kind == kinds.RELATION or child.concept.endswith("-interval"):
            return "from" if name == "source" and child.word not in ("from", "out", "off") else ""
        if child.kind == kinds.ADVERB:
            return role.preposition if name in ("source", "poss", "compared-to", "topic") else ""
        if name == "location":
            is_point = child.kind in (kinds.QUANTITY, kinds.NUMBER)
            return "at" if is_point else nouns.place_preposition(child.word)
        if name == "manner" and child.kind == kinds.QUANTITY:
            return "at"
        if name == "time":
            if child.concept == "date-entity":
                return time_preposition(child)
            pointers = {"this", "that", "next", "last", "every", "each", "one"}
            if child.word in _PERIODS and pointers & {mod.word for mod in child.children("mod")}:
                return ""
            is_day = child.word in WEEKDAYS or child.word in ("day", "weekend")
            return "on" if is_day else "in" if child.word in _SEASONS else "at"
        if name == "compared-to" and (degree := term.child("degree")):
            return {"equal": "as", "most": "of", "least": "of"}.get(degree.word, "than")
        if name == "superset" and (child.word == term.word or nouns.is_person(child.word)):
            child.features = {"plural": "+"} | child.features
            return "of"
        if name == "mod" and (term.kind == kinds.EVENT or child.kind != kinds.NOUN):
            return "as" if child.kind == kinds.NOUN and child.edges else ""
        if name in ("name", "value"):
            return "named" if name == "name" else "of"
        is_placeless = role.is_operand or name in ("domain", "arg0", "arg1", "unit", "scale")
        return "of" if is_placeless else role.preposition


def is_asked(term: Term, depth: int = 0) -> bool:
    """Whether a phrase is, or directly holds, an amr-unknown: "which bus", "under what"."""
    roles = ("mod", "quant", "poss", "degree", "op1", "value", "ord")
    if term.kind in (kinds.UNKNOWN, kinds.EVENT, kinds.CONJUNCTION) or depth > 2:
        return term.kind == kinds.UNKNOWN
    return any(is_asked(child, depth + 1) for child in term.children(*roles))


def _rank(edge: tuple[str, Term]) -> tuple[int, int]:
    """Clauses come last, since what follows one would seem to belong to it."""
    role, child = edge
    place = (
        _EARLY.index(role) if role in _EARLY else 20 + _LATE.index(role) if role in _LATE else 10
    )
    return is_clause(child) or role.endswith("-of") and role not in _EARLY, place
