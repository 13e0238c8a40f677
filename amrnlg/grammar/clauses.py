"""Rules for clauses: the subject, voice, modals and coordination."""

from collections.abc import Callable
from dataclasses import replace

from amrnlg.grammar import kinds, tenses, valency
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.arguments import ArgumentRules
from amrnlg.grammar.frames import DENIAL
from amrnlg.grammar.kinds import is_asked, is_bare, is_clause, is_negated
from amrnlg.grammar.phrases import (
    BARE,
    FINITE,
    INFINITIVE,
    QUESTION,
    Clause,
    NounPhrase,
    Words,
    listed,
)
from amrnlg.grammar.rules import ANYONE, KNOWN, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import EARLY_ADVERBS, INTERJECTIONS, adverb
from amrnlg.lexicon.nouns import OBJECT, SUBJECT
from amrnlg.lexicon.wordlists import word_list, word_map


class ClauseRules(ArgumentRules):
    asking: Term | None = None  # the clause whose question is open

    def clause_words(self, term: Term, form: int, unsaid: Term | None = None) -> Words:
        def member(part: Term, shared: Term | None) -> Words:
            is_later = part is not kinds.operands(term)[0] and unsaid and not is_negated(part)
            own = BARE if form == INFINITIVE and is_later else form  # "to sing and dance"
            supplied = unsaid if unsaid in (ANYONE, subject_of(part)) else None
            return self.clause_words(part, own, supplied or (shared if form == FINITE else None))

        if not self.is_new_clause(term):
            return self.words(term)
        if term.kind == kinds.CONJUNCTION and not is_predicated(term):
            return self.coordination(term, member)
        clause = self.clause(term, unsaid, form)
        if form in (FINITE, QUESTION) and not clause.subject:
            clause.subject = self.missing_subject(term)
        return clause.words(form)

    def missing_subject(self, term: Term) -> NounPhrase:
        has_agent = "arg0" in valency.frame_for(term.concept).roles or term.word == term.concept
        is_impersonal = term.word in kinds.WEATHER or term.word in ("be", "seem")
        if is_impersonal or term.kind != kinds.EVENT or not has_agent:
            return NounPhrase(["it"])
        if "modals" in term.features:
            return NounPhrase(["one"])
        self.guess(f"'{term.word}' has no subject")
        return NounPhrase(["someone"])

    def coordination(self, term: Term, say: Callable[[Term, Term | None], Words]) -> Words:
        """`say` words a member, given the subject that it shares with the one before."""
        self.said.add(term)
        members, outer, gap = self.take_operands(term), self.tense, self.gap
        self.tense = self.tense_of(term, FINITE)
        parts: list[Words] = []
        previous, is_joined = None, True
        for part in members:
            subject = subject_of(part) if self.is_new_clause(part) else None
            is_shared = subject is previous and subject in self.said and _may_share(term, part)
            self.gap = self.gap or (gap if any(child is gap for _, child in part.edges) else None)
            parts.append(say(part, subject if is_shared else None))
            if (
                is_shared
                and part.kind == kinds.ADJECTIVE
                and not part.features.keys() - {"settled"}
            ):
                del parts[-1][: int(parts[-1][0] in parts[-2])]  # "is cheap but noisy"
            is_joined &= previous is None or is_shared
            previous = subject or part
        if len({is_clause(part) for part in members if part.word not in INTERJECTIONS}) > 1:
            self.guess(f"there is no rule for '{term.word}' between a clause and a phrase")
        opening = ["it", "is", "not", "true", "that"] * is_negated(term)
        opening += ["neither"] * (term.word == "nor") + term.word.split() * (len(parts) == 1)
        words = opening + listed(parts, term.word or "and", not is_joined) + self.adjuncts(term)
        self.tense = outer
        return words

    def clause(self, term: Term, unsaid: Term | None = None, form: int = FINITE) -> Clause:
        self.said.add(term)
        self.depth += 1
        outer = self.subject, self.tense
        self.tense = self.tense_of(term, form)
        modals = [modal for modal in term.features.get("modals", "").split(",") if modal]
        if term.kind == kinds.CONJUNCTION and not term.child("domain"):
            clause = self._under_modal(term, modals, unsaid, form)
        else:
            clause = self._plain(term, unsaid, form)
        if term.concept in ("like-02", "love-02") and not modals and clause.tense == "present":
            clause.modal = "would" * (form in (FINITE, QUESTION))
        for modal in modals:
            word = modal.removeprefix("not ")
            if word == DENIAL:
                self._restore_subject(term, clause, unsaid)
            clause = clause.with_modal(word, word != modal)
        self.subject, self.tense = outer
        self.depth -= 1
        return clause

    def _restore_subject(self, term: Term, clause: Clause, unsaid: Term | None) -> None:
        """After "it is not the case that", a clause cannot leave its subject unsaid."""
        if unsaid:
            self.guess(f"there is no rule for this denial of '{term.word}'")
        if clause.subject and clause.subject.words:
            return
        known = None if unsaid is ANYONE else unsaid
        clause.subject = self.pronoun(known, SUBJECT) if known else self.missing_subject(term)

    def tense_of(self, term: Term, form: int) -> str:
        parent, role = self.meaning.parents.get(term, (None, ""))
        if shown := tenses.shown_tense(term) or term.features.get("settled"):
            is_supposed = shown == "future" and role == "condition" and "tense" not in term.features
            return "present" if is_supposed else shown
        modals = term.features.get("modals", "")
        if (self.tense == "future" and self.subject) or modals.endswith(("should", "might")):
            return "present"  # "will go if it rains"
        is_bound = parent and parent.kind in (kinds.RELATION, kinds.CONJUNCTION) and parent.word
        is_adverbial = role in ("condition", "time", "purpose", "result")
        if is_bound or is_adverbial or self.tense != "present" or form not in (FINITE, QUESTION):
            return self.tense
        if tenses.may_be_past(term) and self.choices.choose("past", tenses.is_told_as_past(term)):
            return "past"
        return self.tense

    def _under_modal(self, term: Term, modals: list[str], unsaid: Term | None, form: int) -> Clause:
        """ "Can sing and dance", or "it is possible that she sings and he dances"."""
        first, *others = members = kinds.operands(term)
        subject = subject_of(first)
        is_simple = not is_negated(term) and all(
            part.kind != kinds.CONJUNCTION and self.is_new_clause(part) and not part.features
            for part in members
        )
        if is_simple and all(subject_of(part) in (subject, None) for part in others):
            self.take_operands(term)
            clause = self.clause(first, unsaid, form)
            rest = [self.clause_words(part, BARE, subject or ANYONE) for part in others]
            clause.rest = listed([["", *clause.rest], *rest], term.word or "and")[1:]
            return replace(clause, rest=clause.rest + self.adjuncts(term), tense=self.tense)
        modal = modals.pop(0)
        word = modal.removeprefix("not ")
        adjective = word_map("grammar.modal_adjectives").get(word, "true")
        if adjective == "true" and word != DENIAL:
            self.guess(f"there is no rule for '{word}' over several clauses")
        words = self.coordination(
            term, lambda part, shared: self.clause_words(part, FINITE, shared)
        )
        return Clause(
            "be", NounPhrase(["it"]), [adjective, "that", *words], is_negated=word != modal
        )

    def _plain(self, term: Term, unsaid: Term | None, form: int) -> Clause:
        role, is_passive = valency.subject_role(term, {role for role, _ in self.edges(term)})
        if unsaid is ANYONE and is_passive:
            role, is_passive = "arg0", False
        subject = self.take(term, role)
        self.subject = subject or term
        clause = Clause("be", is_passive=is_passive, is_negated=is_negated(term), tense=self.tense)
        if form in (FINITE, QUESTION) or "aspect" in term.features:
            clause.is_perfect = tenses.is_perfect(term)
            clause.is_progressive = tenses.is_progressive(term) and not is_passive
        is_late = subject and self.is_new_clause(subject) and _postpones(term, subject, is_passive)
        if subject and not is_late:
            clause.subject = self._subject(term, subject, unsaid, form)
        elif subject or "subject" in term.features:
            clause.subject = NounPhrase([term.features.get("subject", "it")])
        clause.adverbs = self._early_adverbs(term)
        is_verb = term.kind == kinds.EVENT
        clause.rest = self._verb_phrase(term, clause) if is_verb else self._predicate(term, clause)
        clause.rest += self._postponed(term, subject) if subject and is_late else []
        return clause

    def _subject(self, term: Term, subject: Term, unsaid: Term | None, form: int) -> NounPhrase:
        if subject is unsaid:
            self.said.add(subject)
            self.gap = None if self.gap is subject else self.gap
            return self.unsaid(subject)
        if term.kind == subject.kind == kinds.NOUN and term.features.get("plural") == "+":
            subject.features.setdefault("plural", "+")
        phrase = self.noun_phrase(subject, SUBJECT if form in (FINITE, QUESTION) else OBJECT)
        if self.asking is term and self.question == [] and is_asked(subject):
            self.question = None  # it is at the front already
        is_plural = phrase.is_plural and not (subject.kind == kinds.NUMBER and term.word == "equal")
        return NounPhrase(self.moved(subject, phrase.words), is_plural, phrase.person)

    def _postponed(self, term: Term, subject: Term) -> Words:
        """ "It is hard to read", "it is said that he left"."""
        with self.island():
            unsaid = self.unsaid_subject(subject, [c for _, c in term.edges if c in self.said])
            if unsaid and (term.kind != kinds.EVENT or not subject_of(subject)):
                return self.clause_words(subject, INFINITIVE, unsaid)
            if term.word in word_list("grammar.tough"):
                return ["for", *self.clause_words(subject, INFINITIVE)]
            return ["that", *self.clause_words(subject, FINITE)]

    def _early_adverbs(self, term: Term) -> Words:
        found = [c for _, c in self.take_if(term, lambda role, c: _is_early(term, role, c))]
        self.said.update(found)
        return [self.adverb(child) for child in found]

    def _verb_phrase(self, term: Term, clause: Clause) -> Words:
        clause.verb, after = term.word, []
        verb, _, particle = term.word.partition(" ")
        is_separable = particle in word_list("grammar.particles") or term.word in word_list(
            "grammar.separable"
        )
        if is_separable and not clause.is_passive:
            clause.verb, term.features["particle"] = verb, particle
        if clause.is_passive and valency.is_feeling(term):
            graded = self.graded(term, [""])  # "is very tired"
            place = graded.index("") if "" in graded else len(graded)
            clause.adverbs, after = clause.adverbs + graded[:place], graded[place + 1 :]
        elif clause.is_passive and term.child("arg1"):
            after = valency.preposition(term, "arg1").split()  # "is looked at"
        has_object = term.child("arg1") and not valency.preposition(term, "arg1")
        if valency.is_intransitive(term) or not has_object:
            after += self.adjunct_list(term, self.take_if(term, _is_heading))
        return after + self.arguments(term) + self.adjuncts(term)

    def _predicate(self, term: Term, clause: Clause) -> Words:
        """What follows "be"."""
        if term.kind == kinds.ADJECTIVE:
            is_top = any(degree.word in ("most", "least") for degree in term.children("degree"))
            is_top |= term.word == "same" and not term.child("degree", "mod")
            words = self.moved(term, ["the"] * is_top + self.adjective(term))
            return words + self.arguments(term) + self.adjuncts(term)
        subject = clause.subject or NounPhrase([])
        is_existential = subject.words == ["there"]
        roles = ("time", "cause", "condition", "concession", "location")[: 4 + is_existential]
        settings = self.take_all(term, *roles)
        if subject.is_plural and term.kind == kinds.NOUN and not nouns.is_mass(term.word):
            term.features.setdefault("plural", "+")
        is_unique = self.subject is not None and self.subject.kind == kinds.UNKNOWN
        is_absent = is_existential and is_negated(term) and not term.child("quant", "time")
        clause.is_negated &= not is_absent
        phrase = self.own_phrase(term, OBJECT, KNOWN if is_unique else NEW, negate=is_absent)
        if is_existential or is_unique:  # "who are you?"
            subject.is_plural, subject.person = phrase.is_plural, phrase.person
        return self.moved(term, phrase.words) + self.adjunct_list(term, settings)


def is_predicated(conjunction: Term) -> bool:
    """Whether it is one clause, and not a list of them."""
    return "modals" in conjunction.features or bool(conjunction.child("domain"))


def _may_share(conjunction: Term, member: Term) -> bool:
    """Whether it can go without the subject of the member before it."""
    is_contrast = conjunction.word == "but" and member.kind == kinds.ADJECTIVE
    return conjunction.word in ("and", "or") or is_contrast


def _is_early(clause: Term, role: str, term: Term) -> bool:
    """Whether it is an adverb that goes before the verb."""
    is_word = is_bare(term) and term.kind not in (*kinds.VALUES, kinds.UNKNOWN)
    if not (is_word and role_of(role).is_modifier):
        return False
    if clause.kind == kinds.NOUN and (term.kind == kinds.ADJECTIVE or term.word == "only"):
        return False
    if role == "degree" and clause.kind == kinds.ADJECTIVE:
        return False
    word = adverb(term.word)
    is_derived = term.kind == kinds.ADJECTIVE and clause.kind == kinds.EVENT and word[-2:] == "ly"
    if word in EARLY_ADVERBS or word == "all":
        return True
    has_clause = any(map(is_clause, kinds.core_arguments(clause)))
    return is_derived and (role in ("mod", "time") or has_clause)


def _is_heading(role: str, term: Term) -> bool:
    return role == "direction" and term.kind == kinds.ADVERB and is_bare(term)


def _postpones(term: Term, subject: Term, is_passive: bool) -> bool:
    """Whether "it" stands in for a clause as subject."""
    if subject.kind == kinds.CONJUNCTION and term.kind == kinds.EVENT and not is_passive:
        return False
    if any(map(is_clause, term.children("compared-to"))):
        return False
    return is_passive or term.kind == kinds.ADJECTIVE or term.word in ("seem", "appear", "happen")
