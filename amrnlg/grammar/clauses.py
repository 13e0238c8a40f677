"""Rules for clauses: the subject, voice, arguments, modals, control and relative clauses."""

from abc import abstractmethod
from dataclasses import replace

from amrnlg.grammar import kinds
from amrnlg.grammar.adjuncts import AdjunctRules, is_asked
from amrnlg.grammar.kinds import is_clause, is_negated, modal_event, subject_role
from amrnlg.grammar.nouns import is_plural
from amrnlg.grammar.phrases import (
    BARE,
    FINITE,
    GERUND,
    INFINITIVE,
    QUESTION,
    Clause,
    NounPhrase,
    Words,
    listed,
)
from amrnlg.grammar.quantities import UNLABELLED
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns, verbs
from amrnlg.lexicon.modifiers import ADJECTIVE_LINKS, BEFORE_GERUND, EARLY_ADVERBS
from amrnlg.lexicon.nouns import OBJECT, REFLEXIVE, SUBJECT

_MODALS = {"possible": "can", "obligate": "must", "permit": "may", "recommend": "should"}
_MODAL_ADJECTIVES = dict(zip(_MODALS, ["possible", "necessary", "permitted", "recommended"]))
_SEPARABLE = ("up", "down", "out", "off", "away", "back", "on", "over")
_LIGHT = ("it", "them", "him", "me", "us", "you")
_RELATIVE_WORDS = {"location": "where", "time": "when", "cause": "why", "poss": "with"}


class ClauseRules(AdjunctRules):
    """A `gap` is a term that the clause leaves unsaid, since the words around it supply it."""

    tense = "present"

    depth_of_question = 0

    @abstractmethod
    def quotation(self, term: Term) -> Words: ...

    def subject_of(self, term: Term) -> Term | None:
        for _ in range(5):
            inner = kinds.operands(term)[0] if term.kind == kinds.CONJUNCTION else modal_event(term)
            term = inner or term
        return term.child(subject_role(term, {role for role, _ in term.edges})[0])

    def embedded(self, term: Term, form: int) -> Words:
        """Its subject is left out if it is that of the clause around it and has no tense."""
        subject = self.subject_of(term)
        is_controlled = form != FINITE and subject in self.said and subject is self.subject
        question, self.question = self.question, None
        words = self.clause_words(term, form, subject if is_controlled else None)
        self.question = question
        return words

    def clause_words(self, term: Term, form: int, gap: Term | None = None) -> Words:
        if self.is_mentioned(term) or not is_clause(term):
            return self.words(term)
        if term.kind != kinds.CONJUNCTION:
            clause = self.clause(term, gap, OBJECT if form not in (FINITE, QUESTION) else SUBJECT)
            if form in (FINITE, QUESTION) and not clause.subject:
                clause.subject = missing_subject(term)
            return clause.words(form)
        self.said.add(term)
        parts, previous = [], None
        for part in self.take_operands(term):
            subject = self.subject_of(part) if is_clause(part) else None
            is_shared = subject is previous and subject in self.said and form == FINITE
            parts.append(self.clause_words(part, form, subject if is_shared else gap))
            previous = subject
        words = listed(parts, term.word or "and", comma=term.word == "but")
        negation = ["it", "is", "not", "true", "that"] * is_negated(term)
        return [
            *negation,
            *[term.word] * (len(parts) == 1 and bool(term.word)),
            *words,
            *self.adjuncts(term),
        ]

    def clause(self, term: Term, gap: Term | None = None, case: int = SUBJECT) -> Clause:
        self.said.add(term)
        self.depth += 1
        outer = self.subject, self.tense
        is_present = self.tense == "future" and self.subject  # "will go if it rains"
        self.tense = _tense(term) or ("present" if is_present else self.tense)
        event = modal_event(term)
        if event and event not in self.said and event.kind != kinds.CONJUNCTION:
            clause = self._modal(term, event, gap, case)
        elif event and event not in self.said:
            self.edges(term).remove(next(edge for edge in self.edges(term) if edge[1] is event))
            rest = [
                _MODAL_ADJECTIVES[term.word],
                *self.adjuncts(term),
                "that",
                *self.embedded(event, FINITE),
            ]
            clause = Clause(
                "be", NounPhrase(["it"]), rest, is_negated=is_negated(term), tense=self.tense
            )
        else:
            clause = self._plain(term, gap, case)
        self.subject, self.tense = outer
        self.depth -= 1
        return clause

    def relative_clause(self, head: Term, role: str, event: Term) -> Words:
        if self.is_mentioned(event) or event.kind in kinds.VALUES:
            return ["with", *self.words(event)]
        if event.kind == kinds.CONJUNCTION and role != "domain":
            self.said.add(event)
            parts = [self.relative_clause(head, role, part) for part in self.take_operands(event)]
            words = (
                listed(parts, event.word or "and") if len(parts) > 1 else [event.word, *parts[0]]
            )
            return [*["not"] * is_negated(event), *words, *self.adjuncts(event)]
        if not is_clause(event) and role != "domain":
            return [_RELATIVE_WORDS.get(role, "of") if role == "poss" else "of", *self.words(event)]
        if (event.kind == kinds.CONJUNCTION and is_clause(event)) or (
            role_of(role).is_core and event.child(role)
        ):
            return ["such", "that", *self.embedded(event, FINITE)]
        question, self.question = self.question, None
        if role_of(role).is_core or (role == "domain" and not event.child(role)):
            self.edges(event).insert(0, (role, head))
            opening = ["who" if nouns.is_person(head.word) else "that"]
            if head.kind == kinds.EVENT or head.child("name"):
                opening = [",", "who" if opening == ["who"] else "which"]
        else:
            link = f"{role_of(role).preposition or 'in'} which"
            opening = (_RELATIVE_WORDS[role] if role in ("location", "time") else link).split()
        clause = self.clause(event, head)
        clause.subject = clause.subject or NounPhrase(["someone"])
        self.question = question
        return opening + clause.words()

    def _modal(self, term: Term, event: Term, gap: Term | None, case: int) -> Clause:
        edges = self.edges(term)
        edges.remove(next(edge for edge in edges if edge[1] is event))
        for edge in list(edges):
            if role_of(edge[0]).is_core and edge[1] in event.children("arg0", "arg1", "domain"):
                edges.remove(edge)  # the one who must, or may
            elif role_of(edge[0]).is_core and not event.child("arg0") and event.kind == kinds.EVENT:
                edges.remove(edge)
                self.edges(event).insert(0, ("arg0", edge[1]))
        inner = self.clause(event, gap, case)
        clause = inner.with_modal(_MODALS[term.word], is_negated(term))
        clause.adverbs = self._early_adverbs(term) + clause.adverbs
        return replace(clause, rest=clause.rest + self.adjuncts(term))

    def _plain(self, term: Term, gap: Term | None, case: int) -> Clause:
        role, is_passive = subject_role(term, {role for role, _ in self.edges(term)})
        if gap is ADDRESSEE and term.kind == kinds.EVENT:
            role, is_passive = order_subject(term), False
        subject = self.take(term, role)
        self.subject = subject or term
        clause = Clause(
            "be", None, is_passive=is_passive, is_negated=is_negated(term), tense=self.tense
        )
        postponed: Words = []
        if subject is None:
            clause.subject = NounPhrase([]) if gap is ADDRESSEE else None
        elif subject is gap or (gap is ADDRESSEE and is_addressee(subject)):
            self.said.add(subject)
            clause.subject = replace(self.pronoun(subject, SUBJECT), words=[])
            if subject.kind == kinds.NOUN:
                clause.subject.is_plural = is_plural(subject)
        elif (
            is_clause(subject)
            and not self.is_mentioned(subject)
            and (is_passive or role == "domain" or term.word in ("seem", "appear", "happen"))
        ):
            form = FINITE if self.subject_of(subject) else INFINITIVE
            clause.subject = NounPhrase(["it"])
            postponed = ["that"] * (form == FINITE) + self.embedded(subject, form)
        else:
            clause.subject = self.noun_phrase(subject, case)
            if self.question == [] and is_asked(subject) and self.depth_of_question == self.depth:
                self.question = None  # it is at the front already
        clause.adverbs = self._early_adverbs(term)
        if clause.is_negated and "ever" in clause.adverbs:
            clause.is_negated = False
            clause.adverbs[clause.adverbs.index("ever")] = "never"
        if term.kind == kinds.EVENT:
            clause.verb = term.word
            clause.rest = self._arguments(term, gap, subject)
        else:
            clause.rest = self._predicate(term, subject)
        verb, _, particle = clause.verb.partition(" ")
        if (
            particle in _SEPARABLE
            and not is_passive
            and clause.rest[:1]
            and clause.rest[0] in _LIGHT
        ):
            clause.verb = verb
            clause.rest.insert(1, particle)  # "turn it off"
        clause.rest += postponed
        return clause

    def _early_adverbs(self, term: Term) -> Words:
        words = []
        for role, child in list(self.edges(term)):
            is_early = child.word in EARLY_ADVERBS and not (child.edges or child.features)
            if is_early and role_of(role).is_modifier and child not in self.said:
                self.edges(term).remove((role, child))
                self.said.add(child)
                words.append(child.word)
        return words

    def _predicate(self, term: Term, subject: Term | None) -> Words:
        """What follows "be"."""
        if term.kind != kinds.ADJECTIVE:
            is_unique = bool(term.child("poss", "part-of")) or term.features.get("definite") == "?"
            return self.moved(
                term, self.own_phrase(term, OBJECT, not is_unique, negate=False).words
            )
        degree = term.child("degree")
        words = ["the"] * bool(degree and degree.word in ("most", "least")) + self.adjective(term)
        words = self.moved(term, words)
        roles = ["arg0", "arg1", "arg2", "arg3", *["topic"] * (term.word in ADJECTIVE_LINKS)]
        while other := self.take(term, *roles):
            if is_clause(other) and not self.is_mentioned(other):
                form = INFINITIVE if self.subject_of(other) in (subject, None) else FINITE
                if form == INFINITIVE and term.word in BEFORE_GERUND:
                    words += [ADJECTIVE_LINKS[term.word], *self.embedded(other, GERUND)]
                else:
                    words += ["that"] * (form == FINITE) + self.embedded(other, form)
            else:
                link = [ADJECTIVE_LINKS.get(term.word, "for")] * (other.kind != kinds.QUANTITY)
                words += link + self.moved(other, self.words(other))
        return words + self.adjuncts(term)

    def _arguments(self, term: Term, gap: Term | None, subject: Term | None) -> Words:
        verb = term.word
        arguments = sorted(
            (e for e in self.edges(term) if role_of(e[0]).is_core), key=lambda e: e[0]
        )
        if verb in verbs.RECIPIENT_FIRST:
            arguments.sort(key=lambda edge: edge[0] != "arg2")
        for edge in arguments:
            self.edges(term).remove(edge)
        has_clause = any(map(is_clause, term.children(*(role for role, _ in arguments), "source")))
        links = [verbs.preposition_for(verb, role) for role, _ in arguments]
        if "to" in links:  # "from" comes first
            sources = [edge for edge, link in zip(arguments, links) if link == "from"]
            if not has_clause and (source := self.take(term, "source")):
                sources.append(("source", source))
            arguments = [edge for edge in arguments if edge not in sources]
            first = next(
                i for i, e in enumerate(arguments) if verbs.preposition_for(verb, e[0]) == "to"
            )
            arguments[first:first] = sources
        words: Words = []
        clauses = []
        for role, child in arguments:
            link = verbs.preposition_for(verb, role).split()
            is_hearer = role == "arg2" and verb in verbs.RECIPIENT_FIRST
            if is_hearer or (
                has_clause and role == "arg2" and verb in verbs.TAKES_OBJECT_AND_INFINITIVE
            ):
                link = []
            if link in (["on"], ["in"]) and verb in verbs.PLACING:
                link = [nouns.place_preposition(child.word, link[0])]
            if verb in ("help", "assist") and role == "arg1" and term.child("arg2"):
                link = ["with"]
            if is_clause(child) and not self.is_mentioned(child):
                clauses.append((role, child))
            elif child is gap and child is not subject:
                words += link
            elif child is subject:
                words += link + self.pronoun(child, REFLEXIVE).words
            elif (
                child.kind in (kinds.RELATION, kinds.ADVERB) and role != "arg1" and link != ["from"]
            ):
                words += self.moved(child, self.words(child))
            elif child.kind == kinds.ADJECTIVE and verb in (
                "seem",
                "look",
                "feel",
                "become",
                "remain",
                "make",
            ):
                words += self.words(child)
            else:
                is_new = verb in verbs.TAKES_INDEFINITE or verb == "be"
                phrase = self.noun_phrase(child, indefinite=is_new and role == "arg1").words
                words += link + self.moved(child, phrase)
        if not clauses:
            return words + self.adjuncts(term)
        late = [e for e in self.edges(term) if is_clause(e[1]) or not role_of(e[0]).is_modifier]
        for edge in late:
            self.edges(term).remove(edge)
        words += self.adjuncts(term)
        controllers = [subject, *(child for _, child in arguments)]
        for role, child in clauses:
            words += self._complement(verb, role, child, controllers)
        self.edges(term).extend(late)
        return words + self.adjuncts(term)

    def _complement(
        self, verb: str, role: str, term: Term, controllers: list[Term | None]
    ) -> Words:
        if verb in verbs.SPEECH and is_direct_speech(term):
            return [",", *self.quotation(term)]
        subject, link = self.subject_of(term), verbs.preposition_for(verb, role)
        is_controlled = subject is None or (subject in controllers and subject in self.said)
        if term.features.keys() & {"tense"} or term.features.get("mode") == "whether":
            is_controlled, link, verb = False, "", ""  # only a finite clause can show these
        if verb in verbs.HINDERING and subject and not is_controlled and not link:
            words = self.noun_phrase(subject).words
            return [*words, "from", *self.clause_words(term, GERUND, subject)]
        if (
            link not in ("", "to")
            and verb not in verbs.TAKES_THAT
            and verb not in ("ask", "help", "remind", "warn")
        ):
            return [link, *self.clause_words(term, GERUND, subject if is_controlled else None)]
        if (
            verb in verbs.TAKES_BARE_VERB
            and subject
            and not is_controlled
            and term.kind == kinds.EVENT
        ):
            if not modal_event(term) and not is_negated(term) and not _tense(term):
                return self.clause_words(term, BARE)
        if is_controlled and (subject is None or verb not in verbs.TAKES_THAT):
            form = (
                GERUND
                if verb in verbs.TAKES_GERUND
                else BARE
                if verb in ("let", "make")
                else INFINITIVE
            )
            return self.clause_words(term, form, subject)
        if verb in verbs.TAKES_OBJECT_AND_INFINITIVE and verb != "tell":
            return self.clause_words(term, INFINITIVE)
        is_asking = term.features.get("mode") == "whether"
        link = term.features.get("link", "whether" if is_asking else "that")
        return [*link.split(), *self.clause_words(term, FINITE)]


ADDRESSEE = Term("you")  # the gap of an order


def missing_subject(term: Term) -> NounPhrase:
    is_impersonal = term.word in verbs.WEATHER or term.word in ("be", "seem", "possible")
    return NounPhrase(["it" if is_impersonal else "someone"])


def is_addressee(term: Term) -> bool:
    return term.word in ("you", "we") and not term.edges and not term.features


def order_subject(term: Term) -> str:
    """ "Sit down" has its addressee as :ARG1."""
    theme = term.child("arg1")
    return "arg1" if theme and is_addressee(theme) and not term.child("arg0") else "arg0"


def is_direct_speech(term: Term) -> bool:
    parts = [term, *(child for _, child in term.edges)]
    return any("mode" in part.features or is_asked(part) for part in parts)


def _tense(term: Term) -> str:
    """As stated, or else as its time or its aspect suggests."""
    if "tense" in term.features:
        return term.features["tense"]
    for time in term.children("time"):
        is_from_now = [part.word for part in kinds.operands(time)] == ["now"]
        if time.word == "yesterday" or (time.word == "before" and is_from_now):
            return "past"
        if time.word == "tomorrow" or (time.word == "after" and is_from_now):
            return "future"
    is_over = term.concept == "bear-02" or term.features.get("aspect") in (
        "performance",
        "endeavor",
    )
    return "past" if is_over else ""


def is_labelled_value(term: Term) -> bool:
    """Such as a phone number, which can be a sentence by itself."""
    is_special = term.concept in ("date-entity", "ordinal-entity", "percentage-entity", *UNLABELLED)
    return term.concept.endswith("-entity") and not is_special and bool(term.child("value"))
