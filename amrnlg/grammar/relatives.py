"""Rules for relative clauses, which AMR writes with inverse roles."""

from dataclasses import replace

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.clauses import ClauseRules
from amrnlg.grammar.kinds import is_clause
from amrnlg.grammar.phrases import FINITE, INFINITIVE, SMALL, Words
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns

_OPENINGS = {"location": "where", "time": "when", "cause": "why", "manner": "in which"}


class RelativeRules(ClauseRules):
    def relative_clause(self, head: Term, role: str, event: Term) -> Words:
        """`role` is the head's in the clause."""
        is_stated = is_clause(event) or role == "domain" or event.kind == kinds.ADJECTIVE
        if event in self.said or event.kind in kinds.VALUES or not is_stated:
            self.guess(f"there is no rule for :{role}-of '{event.word or event.concept}'")
            return ["of", *self.words(event)]
        if head.kind not in (kinds.NOUN, kinds.CONJUNCTION, kinds.QUANTITY) and role != "arg0":
            self.guess(f"there is no rule for a relative clause on '{head.word}'")
        unsaid = self.unsaid_subject(event, [self.subject])
        if role in ("duration", "purpose") and unsaid and "opening" not in head.features:
            with self.island():  # "time to read"
                return self.clause_words(event, INFINITIVE, unsaid)
        with self.island():
            opening = self._open(head, role, event)
            if self._is_reduced(head, role, event):
                return self._reduced(head, event)
            words = self.clause_words(event, FINITE)
            if self.gap is not None:
                self.guess(f"there is no rule for this relative clause on '{head.word}'")
                opening = ["such", "that"]
        is_object = subject_of(event) is not head and words[0].lower() in nouns.PRONOUN_FORMS
        if opening in (["that"], ["who"]) and is_object and self.choices.choose("that", True):
            return words
        return opening + words + [","] * (opening[0] == ",")

    def _open(self, head: Term, role: str, event: Term) -> Words:
        """Gives the clause its head, as a gap or in the words that open it."""
        own = [name for name, child in self.edges(event) if child is head and role == "relative"]
        if own and own[0] in _OPENINGS:
            role = own[0]
            self.take_if(event, lambda _, child: child is head)
        if role_of(role).is_core or role in ("domain", "relative"):
            self.gap = head
            is_list = event.kind == kinds.CONJUNCTION and role != "domain"
            members = kinds.operands(event) if is_list else [event]
            for member in members if role != "relative" else ():
                self.supply(member, role, head)
            words = _pronoun(head)
        else:
            words = _OPENINGS.get(role) or f"{role_of(role).preposition or 'for'} which"
        return head.features.get("opening", words).split()

    def _is_reduced(self, head: Term, role: str, event: Term) -> bool:
        is_plain = role == "arg1" and event.kind == kinds.EVENT and not event.features
        is_passive = is_plain and event.word not in ("have", "be") and head.kind == kinds.NOUN
        if not is_passive or "opening" in head.features:
            return False
        if not (agent := event.child("arg0")):
            return not valency.is_intransitive(event) and len(event.edges) > 1
        is_heavy = agent.kind == kinds.NOUN and agent not in self.said and bool(agent.edges)
        has_clause = any(map(is_clause, event.children("arg2")))
        return self.choices.choose("passive", is_heavy and not has_clause)

    def _reduced(self, head: Term, event: Term) -> Words:
        """ "The letter written by Ann"."""
        self.edges(event)[:] = [("prep-by" if r == "arg0" else r, c) for r, c in self.edges(event)]
        return replace(self.clause(event, head, SMALL), is_passive=True).words(SMALL)


def _pronoun(head: Term) -> str:
    is_speaker = head.kind == kinds.PRONOUN and head.word != "it"
    is_person = is_speaker or kinds.is_person(head)
    is_known = head.child("name") or head.kind == kinds.PRONOUN
    if is_known or (head.kind != kinds.NOUN and is_clause(head)):
        return ", who" if is_person else ", which"
    return "who" if is_person else "that"
