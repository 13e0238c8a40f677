"""Rules for clauses: the subject, voice, modals, coordination and relative clauses."""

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
    SMALL,
    Clause,
    NounPhrase,
    Words,
    listed,
)
from amrnlg.grammar.rules import ANYONE, KNOWN, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import EARLY_ADVERBS, adverb
from amrnlg.lexicon.nouns import OBJECT, SUBJECT
from amrnlg.lexicon.wordlists import word_list

_RELATIVE_WORDS = {"location": "where", "time": "when", "cause": "why", "purpose": "why"}
_MODAL_ADJECTIVES = {"can": "possible", "might": "possible", "must": "necessary"}
_MODAL_ADJECTIVES |= {"may": "permitted", "should": "recommended"}


class ClauseRules(ArgumentRules):
    asking: Term | None = None  # the clause whose question is open

    def clause_words(self, term: Term, form: int, unsaid: Term | None = None) -> Words:
        if not self.is_new_clause(term):
            return self.words(term)
        if term.kind == kinds.CONJUNCTION and not is_predicated(term):
            return self.coordination(
                term,
                lambda part, subject: self.clause_words(
                    part, form, unsaid or (subject if form == FINITE else None)
                ),
            )
        clause = self.clause(term, unsaid, form)
        if form in (FINITE, QUESTION) and not clause.subject:
            clause.subject = self.missing_subject(term)
        return clause.words(form)

    def missing_subject(self, term: Term) -> NounPhrase:
        is_impersonal = term.word in word_list("grammar.weather") or term.word in ("be", "seem")
        if (
            is_impersonal
            or term.kind != kinds.EVENT
            or "arg0" not in valency.frame_for(term.concept).roles
            and term.word != term.concept
        ):
            return NounPhrase(["it"])
        return NounPhrase(["one" if "modals" in term.features else "someone"])

    def coordination(self, term: Term, say) -> Words:
        """`say` words a member, given the subject that it shares with the one before."""
        self.said.add(term)
        outer, self.tense = self.tense, tenses.shown_tense(term) or self.tense
        parts: list[Words] = []
        previous, gap, has_subjects = None, self.gap, False
        for part in self.take_operands(term):
            subject = subject_of(part) if self.is_new_clause(part) else None
            is_shared = (
                subject is previous and subject in self.said and term.word in ("and", "or", "but")
            )
            is_shared &= term.word != "but" or part.kind == kinds.ADJECTIVE
            self.gap = self.gap or (gap if gap in part.children(*dict(part.edges)) else None)
            parts.append(say(part, subject if is_shared else None))
            if (
                is_shared
                and part.kind == kinds.ADJECTIVE
                and not part.features
                and parts[-1][0] in parts[-2]
            ):
                del parts[-1][0]  # "is cheap but noisy"
            has_subjects |= previous is not None and not is_shared
            previous = subject or part
        words = listed(parts, term.word or "and", comma=has_subjects)
        opening = [term.word] * (len(parts) == 1 and bool(term.word)) + ["neither"] * (
            term.word == "nor"
        )
        denial = ["it", "is", "not", "true", "that"] * is_negated(term)
        words = [*denial, *opening, *words, *self.adjuncts(term)]
        self.tense = outer
        return words

    def clause(self, term: Term, unsaid: Term | None = None, form: int = FINITE) -> Clause:
        self.said.add(term)
        self.depth += 1
        outer = self.subject, self.tense
        self.tense = self._tense(term, form)
        modals = [modal for modal in term.features.get("modals", "").split(",") if modal]
        if term.kind == kinds.CONJUNCTION and not term.child("domain"):
            clause = self._under_modal(term, modals, unsaid, form)
        else:
            clause = self._plain(term, unsaid, form)
        for modal in modals:
            word = modal.removeprefix("not ")
            if word == DENIAL and not (clause.subject and clause.subject.words):
                clause.subject = (
                    self.pronoun(unsaid, SUBJECT)
                    if unsaid and unsaid is not ANYONE
                    else self.missing_subject(term)
                )
                self.guess(f"there is no rule for this denial of '{term.word}'") if unsaid else None
            clause = clause.with_modal(word, word != modal)
        self.subject, self.tense = outer
        self.depth -= 1
        return clause

    def _tense(self, term: Term, form: int) -> str:
        if shown := tenses.shown_tense(term):
            return shown
        modals = term.features.get("modals", "")
        if (self.tense == "future" and self.subject) or modals.endswith(("should", "might")):
            return "present"  # "will go if it rains"
        is_free = self.tense == "present" and form in (FINITE, QUESTION) and self.may_narrate(term)
        return (
            "past"
            if is_free and self.choices.choose("past", tenses.is_told_as_past(term))
            else self.tense
        )

    def may_narrate(self, term: Term) -> bool:
        parent, role = self.meaning.parents.get(term, (term, ""))
        is_timeless = (
            role in ("condition", "time", "purpose", "result") or parent.kind == kinds.RELATION
        )
        return (
            term.kind == kinds.EVENT
            and not is_timeless
            and not tenses.is_perfect(term)
            and "modals" not in term.features
        )

    def _under_modal(self, term: Term, modals: list[str], unsaid: Term | None, form: int) -> Clause:
        """ "Can sing and dance", or "it is possible that she sings and he dances"."""
        first, *others = kinds.operands(term)
        subject = subject_of(first)
        is_simple = all(
            part.kind != kinds.CONJUNCTION and self.is_new_clause(part) and not part.features
            for part in (first, *others)
        )
        if (
            is_simple
            and not is_negated(term)
            and all(subject_of(part) in (subject, None) for part in others)
        ):
            self.take_operands(term)
            clause = self.clause(first, unsaid, BARE if form not in (FINITE, QUESTION) else form)
            rest = [self.clause_words(part, BARE, subject or ANYONE) for part in others]
            clause.rest = listed([["", *clause.rest], *rest], term.word or "and")[
                1:
            ] + self.adjuncts(term)
            return replace(clause, tense=self.tense)
        modal = modals.pop(0)
        word = modal.removeprefix("not ")
        adjective = _MODAL_ADJECTIVES.get(word, "likely" if "likely" in word else "true")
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
            clause.is_perfect, clause.is_progressive = (
                tenses.is_perfect(term),
                tenses.is_progressive(term) and not is_passive,
            )
        is_postponed = bool(
            subject and self.is_new_clause(subject) and _postpones(term, subject, is_passive)
        )
        if is_postponed or "subject" in term.features and not subject:
            clause.subject = NounPhrase([term.features.get("subject", "it")])
        elif subject:
            clause.subject = self._subject(term, subject, unsaid, form)
        clause.adverbs = self._early_adverbs(term)
        if term.kind == kinds.EVENT:
            clause.rest = self._verb_phrase(term, clause)
        else:
            clause.rest = self._predicate(term, clause)
        if subject and is_postponed:
            clause.rest += self._postponed(subject)
        return clause

    def _subject(self, term: Term, subject: Term, unsaid: Term | None, form: int) -> NounPhrase:
        if subject is unsaid:
            self.said.add(subject)
            self.gap = None if self.gap is subject else self.gap
            return self.unsaid(subject)
        if subject.kind == kinds.NOUN and term.kind == kinds.NOUN and articles_agree(term):
            subject.features.setdefault("plural", "+")
        phrase = self.noun_phrase(subject, SUBJECT if form in (FINITE, QUESTION) else OBJECT)
        if self.asking is term and self.question == [] and is_asked(subject):
            self.question = None  # it is at the front already
        return replace(phrase, words=self.moved(subject, phrase.words))

    def _postponed(self, subject: Term) -> Words:
        """ "It is hard to read", "it is said that he left"."""
        with self.island():
            if unsaid := self.unsaid_subject(subject, []):
                if not subject_of(subject) or self.meaning.parents[subject][0].kind != kinds.EVENT:
                    return self.clause_words(subject, INFINITIVE, unsaid)
            return ["that", *self.clause_words(subject, FINITE)]

    def _early_adverbs(self, term: Term) -> Words:
        def is_early(role: str, child: Term) -> bool:
            is_word = is_bare(child) and child.kind in (
                kinds.ADJECTIVE,
                kinds.ADVERB,
                kinds.NOUN,
                kinds.DETERMINER,
            )
            if not (is_word and role_of(role).is_modifier) or (
                term.kind == kinds.NOUN and child.kind == kinds.ADJECTIVE
            ):
                return False
            if (
                role == "degree"
                and term.kind == kinds.ADJECTIVE
                or child.word == "only"
                and term.kind == kinds.NOUN
            ):
                return False
            is_comment = (
                role in ("mod", "time")
                and child.kind == kinds.ADJECTIVE
                and term.kind == kinds.EVENT
            )
            return adverb(child.word) in EARLY_ADVERBS or (
                is_comment and adverb(child.word).endswith("ly")
            )

        found = [child for _, child in self.take_if(term, is_early)]
        self.said.update(found)
        return [adverb(child.word) for child in found]

    def _verb_phrase(self, term: Term, clause: Clause) -> Words:
        clause.verb = term.word
        verb, _, particle = term.word.partition(" ")
        if particle in word_list("grammar.particles") and not clause.is_passive:
            clause.verb, term.features["particle"] = verb, particle
        if clause.is_passive and valency.is_feeling(term):
            graded = self.graded(term, [""])  # "is very tired"
            clause.adverbs += graded[: graded.index("")] if "" in graded else []
            stranded = graded[graded.index("") + 1 :] if "" in graded else graded
        else:
            stranded = valency.preposition(term, "arg1").split() * (
                clause.is_passive and bool(term.child("arg1"))
            )
        heading = (
            self.take_if(term, _is_heading)
            if valency.is_intransitive(term) or not term.child("arg1")
            else []
        )
        return (
            stranded + self.adjunct_list(term, heading) + self.arguments(term) + self.adjuncts(term)
        )

    def _predicate(self, term: Term, clause: Clause) -> Words:
        """What follows "be"."""
        if term.kind == kinds.ADJECTIVE:
            is_top = any(degree.word in ("most", "least") for degree in term.children("degree"))
            measure = next(
                (
                    c
                    for r, c in self.edges(term)
                    if c.kind == kinds.UNKNOWN
                    and r in ("arg2", "arg3", "quant")
                    and valency.argument(term, r).function in ("EXT", "")
                ),
                None,
            )
            if measure:
                self.take_if(term, lambda _, child: child is measure)
                self.said.add(measure)
            words = ["the"] * is_top + ["how"] * bool(measure) + self.adjective(term)
            return self.moved(measure or term, words) + self.arguments(term) + self.adjuncts(term)
        is_existential = clause.subject is not None and clause.subject.words == ["there"]
        settings = self.take_if(
            term,
            lambda role, _: (
                role in ("location", "time", "cause", "condition", "concession")
                and (is_existential or role != "location")
            ),
        )
        if (
            clause.subject
            and clause.subject.is_plural
            and term.kind == kinds.NOUN
            and not nouns.is_mass(term.word)
        ):
            term.features.setdefault("plural", "+")
        is_unique = self.subject is not None and self.subject.kind == kinds.UNKNOWN
        is_absent = (
            is_existential
            and is_negated(term)
            and not term.child("quant")
            and "modals" not in term.features
        )
        clause.is_negated &= not is_absent
        phrase = self.own_phrase(term, OBJECT, KNOWN if is_unique else NEW, negate=is_absent)
        if clause.subject and (is_existential or is_unique):
            clause.subject.is_plural = phrase.is_plural
        return self.moved(term, phrase.words) + self.adjunct_list(term, settings)

    def relative_clause(self, head: Term, role: str, event: Term) -> Words:
        is_stated = is_clause(event) or role == "domain" or event.kind == kinds.ADJECTIVE
        if event in self.said or event.kind in kinds.VALUES or not is_stated:
            self.guess(f"there is no rule for :{role.upper()}-of '{event.word or event.concept}'")
            return ["with" if role == "poss" else "of", *self.words(event)]
        with self.island():
            opening = self._open_relative(head, role, event)
            is_gap = self.gap is not None
            is_reduced = self._is_reduced(head, role, event)
            words = (
                self._agent_passive(head, event) if is_reduced else self.clause_words(event, FINITE)
            )
            if self.gap is not None:
                self.guess(f"there is no rule for this relative clause on '{head.word}'")
                opening = ["such", "that"]
            is_subject = subject_of(event) is head
        if is_reduced:
            return words
        is_plain = (
            opening in (["that"], ["who"])
            and is_gap
            and not is_subject
            and words[0].lower() in nouns.PRONOUN_FORMS
        )
        return (
            ([] if is_plain and self.choices.choose("that", True) else opening)
            + words
            + [","] * (opening[:1] == [","])
        )

    def _open_relative(self, head: Term, role: str, event: Term) -> Words:
        """Gives the clause its head, as a gap or in the words that open it."""
        is_person = (
            nouns.is_person(head.word)
            or "person" in head.features
            or head.word in ("i", "you", "he", "she", "we")
        )
        opening = ["who" if is_person else "that"]
        if (
            is_clause(head)
            and head.kind != kinds.NOUN
            or (head.child("name") and "phrase" not in head.features)
        ):
            opening = [",", "who" if is_person else "which"]
        found = [r for r, child in self.edges(event) if child is head] if role == "relative" else []
        if found and found[0] in _RELATIVE_WORDS:
            role = found[0]
            self.take_if(event, lambda _, child: child is head)
        if role_of(role).is_core or role in ("domain", "relative"):
            self.gap = head
            members = (
                kinds.operands(event)
                if event.kind == kinds.CONJUNCTION and role != "domain"
                else [event]
            )
            for member in members * (role != "relative"):
                member.edges.insert(0, (role, head))
                self.edges(member).insert(0, (role, head))
        else:
            opening = (
                _RELATIVE_WORDS.get(role)
                or f"{'in' if role == 'manner' else role_of(role).preposition or 'for'} which"
            ).split()
        return head.features["opening"].split() if "opening" in head.features else opening

    def _is_reduced(self, head: Term, role: str, event: Term) -> bool:
        """ "The letter written by Ann"."""
        agent = event.child("arg0")
        is_plain = role == "arg1" and event.kind == kinds.EVENT and not event.features
        if (
            not is_plain
            or head.kind != kinds.NOUN
            or "opening" in head.features
            or event.word in ("have", "be")
        ):
            return False
        if not agent:
            return not valency.is_intransitive(event) and len(event.edges) > 1
        is_heavy = agent.kind == kinds.NOUN and agent not in self.said and bool(agent.edges)
        return self.choices.choose(
            "passive", is_heavy and not any(map(is_clause, event.children("arg2")))
        )

    def _agent_passive(self, head: Term, event: Term) -> Words:
        self.edges(event)[:] = [("prep-by" if r == "arg0" else r, c) for r, c in self.edges(event)]
        clause = self.clause(event, head, SMALL)
        return replace(clause, is_passive=True).words(SMALL)


def is_predicated(conjunction: Term) -> bool:
    """Whether it is one clause, and not a list of them."""
    return "modals" in conjunction.features or bool(conjunction.child("domain"))


def _is_heading(role: str, term: Term) -> bool:
    return role == "direction" and term.kind == kinds.ADVERB and is_bare(term)


def articles_agree(term: Term) -> bool:
    return term.features.get("plural") == "+"


def _postpones(term: Term, subject: Term, is_passive: bool) -> bool:
    """Whether "it" stands in for a clause as subject."""
    if subject.kind == kinds.CONJUNCTION and term.kind == kinds.EVENT and not is_passive:
        return False
    return is_passive or term.kind == kinds.ADJECTIVE or term.word in ("seem", "appear", "happen")
