"""Rules for the numbered arguments that follow a verb, a noun or an adjective."""

from amrnlg.grammar import articles, kinds, valency
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.adjuncts import AdjunctRules
from amrnlg.grammar.categories import is_quoted
from amrnlg.grammar.kinds import is_bare, is_clause, is_negated
from amrnlg.grammar.phrases import BARE, FINITE, GERUND, INFINITIVE, SMALL, Words
from amrnlg.grammar.quantities import time_preposition
from amrnlg.grammar.rules import ANYONE, KNOWN, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames, nouns
from amrnlg.lexicon.usage import usage
from amrnlg.lexicon.wordlists import word_list

_PLACES = ("in", "on", "at")
Edge = tuple[str, Term]


class ArgumentRules(AdjunctRules):
    def arguments(self, term: Term) -> Words:
        edges = self.take_if(term, lambda role, _: role_of(role).is_core)
        if not edges:
            return term.features.pop("particle", "").split()
        edges.sort(key=lambda edge: edge[0])
        if is_clause(term):
            return self._argument_list(term, edges)
        with self.island():
            return self._argument_list(term, edges)

    def _argument_list(self, term: Term, edges: list[Edge]) -> Words:
        clauses = [
            e for e in edges if e[1] not in self.said and (is_clause(e[1]) or is_quoted(term, *e))
        ]
        phrases = [edge for edge in edges if edge not in clauses]
        links = self._links(term, phrases, bool(clauses))
        if "to" in links.values() and (source := self.take(term, "source")):
            phrases.append(("source", source))
            links["source"] = "from"
        parts = [
            self._argument(term, role, child, links[role])
            for role, child in sorted(phrases, key=lambda edge: _rank(term, edge[0], links))
        ]
        words = _with_particle(parts, term.features.pop("particle", "").split())
        controllers = [self.subject, term.child("domain", "poss"), *(c for _, c in phrases)]
        for role, child in clauses:
            words += self._complement(term, role, child, [c for c in controllers if c in self.said])
        return words

    def _links(self, term: Term, phrases: list[Edge], has_clause: bool) -> dict[str, str]:
        links = {role: valency.preposition(term, role) for role, _ in phrases}
        if term.kind == kinds.EVENT and "arg2" in links and term.child("arg1"):
            links |= self._object_links(term, links, has_clause)
        said = [link for link in links.values() if link]
        if len(set(said)) < len(said):
            self.guess(f"two arguments of {term.concept} have the same preposition")
        return links

    def _object_links(self, verb: Term, links: dict[str, str], has_clause: bool) -> dict[str, str]:
        """A verb has two bare objects only if the first receives the second, or is called it."""
        second, other = valency.argument(verb, "arg2"), verb.children("arg2")[0]
        if second.function != "GOL" and second.thematic != "recipient":
            is_doubled = links.get("arg1") == links["arg2"] == "" and second.prepositions
            is_thing = other.kind in (kinds.NOUN, kinds.PRONOUN)
            if is_doubled and is_thing and second.function not in ("PRD", "EXT", "DIR"):
                return {"arg2": second.prepositions.most_common(1)[0][0]}
        elif has_clause:
            is_asked = valency.OBJECT_AND_INFINITIVE in valency.clause_forms(verb, "arg1")
            return {"arg2": ""} if (second.can_be_object or is_asked) and verb.word != "say" else {}
        elif links["arg2"] in ("", "to") and not links.get("arg1"):
            return self._dative(verb, links)
        return {}

    def _dative(self, verb: Term, links: dict[str, str]) -> dict[str, str]:
        """ "Gives me the book", or "gives it to me"."""
        theme, other = verb.children("arg1")[0], verb.children("arg2")[0]
        if "arg1" not in links:
            return {"arg2": "to"}
        if verb.word in ("help", "assist"):
            return {"arg1": "with"}
        if not (valency.argument(verb, "arg2").can_be_object or usage(verb.word)["OBJ OBJ"] > 2):
            return {}
        is_light = other.kind == kinds.PRONOUN or self.is_mentioned(other) or not links["arg2"]
        is_moved = other is self.gap or other.kind == kinds.UNKNOWN
        is_first = is_light and not is_moved and theme.kind != kinds.PRONOUN
        return {"arg2": "" if self.choices.choose("dative", is_first) else "to"}

    def _argument(self, term: Term, role: str, child: Term, link: str) -> Words:
        is_new = child not in self.said
        if is_new and _needs_no_link(role, child, link):
            return self.moved(child, self.words(child))
        if valency.argument(term, role).is_guess and term.word != "be":
            self.guess(f"the preposition for :{role.upper()} of {term.concept} is a guess")
        link = _fitted_link(term, role, child, link)
        if child is self.subject and child is not self.gap and is_clause(term):
            return [*link.split(), *self.pronoun(child, nouns.REFLEXIVE).words]
        if is_new and is_bare(child):
            if child.kind == kinds.UNKNOWN and (word := _asking(term, role, link)):
                self.said.add(child)
                return self.moved(child, word.split())
            if link and child.word in word_list("nouns.institutions") and not child.features:
                return [link, *self.bare(child)]
        hint = self._hint(term, role, child, link)
        return [*link.split(), *self.moved(child, self.words(child, hint))]

    def _hint(self, term: Term, role: str, child: Term, link: str) -> int:
        if role == "arg1" and term.kind == kinds.EVENT and not link:
            return articles.object_hint(term, self.subject, child)
        function = valency.argument(term, role).function
        is_predicate = link in ("as", "into", "like") and function != "GOL"
        return NEW if is_predicate or function == "PRD" else KNOWN

    def _complement(
        self, term: Term, role: str, child: Term, controllers: list[Term | None]
    ) -> Words:
        if is_quoted(term, role, child):
            before = self.adjunct_list(term, self.take_if(term, lambda _, c: not is_clause(c)))
            return [*before, ",", *self.quotation(term, child)]
        mode = child.features.get("mode")
        # An order may hold a question: "tell me where you live".
        is_inquiry = kinds.is_order(term) or term.word in word_list("grammar.inquiring")
        if mode in ("whether", "interrogative") or (is_inquiry and _holds_question(child)):
            if not is_inquiry and mode != "whether":
                self.guess(f"there is no rule for a question as an argument of '{term.word}'")
            return self._short_adjuncts(term) + self.indirect_question(child)
        if child.word in kinds.WEATHER and not kinds.core_roles(child):
            child.features["subject"] = "it"
        unsaid, subject = self.unsaid_subject(child, controllers), subject_of(child)
        link, form = _complement_form(term, role, child, unsaid)
        if form == FINITE and _takes_no_clause(term, role):
            self.guess(f"no example has a clause as :{role.upper()} of {term.concept}")
        if form == FINITE:
            return self._short_adjuncts(term) + self._finite(term, link, child)
        if link == "from" and subject and not unsaid:  # "stops the fox from entering"
            return [*self.words(subject), link, *self.clause_words(child, GERUND, subject)]
        if unsaid is ANYONE and subject and _keeps_passive(term, role, form):
            unsaid = None
        return link.split() + self.clause_words(child, form, unsaid)

    def _short_adjuncts(self, term: Term) -> Words:
        """After a finite clause they would seem to belong to it."""
        return self.adjunct_list(term, self.take_if(term, _is_short))

    def _finite(self, term: Term, link: str, clause: Term) -> Words:
        subject = subject_of(clause)
        if subject and (subject is self.gap or kinds.is_asked(subject)):
            link = ""
        elif subject and link == "that":
            is_light = subject.kind == kinds.PRONOUN or subject in self.said
            is_usual = (
                (term.word in word_list("grammar.without_that") and is_light)
                or subject.word == "that"
                or bool(self.gap)
            )
            link = "" if self.choices.choose("that", is_usual) else link
        if term.word == "wish":
            clause.features.setdefault("tense", "past")  # "I wish I could"
        return link.split() + self.clause_words(clause, FINITE)


def _controlled_form(term: Term, role: str, link: str, has_subject: bool) -> tuple[str, int]:
    forms = valency.clause_forms(term, role)
    infinitive = forms[frames.INFINITIVE] + forms[valency.OBJECT_AND_INFINITIVE]
    if term.word == "prefer" and term.child("arg2"):
        return link, GERUND  # "prefers walking to driving"
    is_said = term.word in kinds.SPEECH and not infinitive
    is_fact = is_said or forms[frames.FINITE] > max(2 * infinitive, forms[frames.GERUND])
    if has_subject and is_fact and (role == "arg1" or not link or term.kind != kinds.EVENT):
        return "that", FINITE
    if term.kind == kinds.ADJECTIVE:
        is_gerund = term.word in word_list("modifiers.before_gerund")
        return (link, GERUND) if is_gerund else ("", INFINITIVE)
    is_goal = not forms[frames.GERUND] and link in ("", "to") and role != "arg1"
    return (
        ("", INFINITIVE)
        if is_goal or infinitive >= max(forms[frames.GERUND], 1)
        else (link, GERUND)
    )


def _takes_no_clause(verb: Term, role: str) -> bool:
    is_listed = verb.word in kinds.LINKING or verb.word in kinds.SPEECH
    is_seen = valency.clause_forms(verb, role) or usage(verb.word)[frames.FINITE]
    return verb.kind == kinds.EVENT and not (is_listed or is_seen)


def _keeps_passive(term: Term, role: str, form: int) -> bool:
    """ "Wants the car to be washed" does not say who washes it."""
    takes_object = valency.OBJECT_AND_INFINITIVE in valency.clause_forms(term, role)
    return (
        role == "arg1"
        and not term.child("arg2")
        and (form in (BARE, SMALL) or (takes_object and term.word not in ("like", "love", "help")))
    )


def _holds_question(clause: Term) -> bool:
    return any(
        kinds.is_asked(child) or kinds.asks(child) and not is_clause(child)
        for _, child in clause.edges
    )


def _asking(term: Term, role: str, link: str) -> str:
    """The question word that stands for a preposition too."""
    found = valency.argument(term, role)
    if link in ("to", *_PLACES) and (
        found.function == "LOC" or role == "arg4" or found.thematic == "destination"
    ):
        return "where"
    if term.word in word_list("grammar.measuring") and not link and found.function != "GOL":
        return "how much"
    return {"last": "how long", "feel": "how", "look": "how" * (not link)}.get(term.word, "")


def _rank(term: Term, role: str, links: dict[str, str]) -> tuple[bool, bool]:
    """Bare objects come first. Then the recipient leads, and "from" comes before "to"."""
    is_recipient = role == "arg2" and valency.argument(term, role).function in ("GOL", "DIR")
    is_leading = is_recipient and (not links[role] or links.get("arg1") == "about")
    is_source = links[role] == "from" and "to" in links.values() and not links.get("arg1")
    return bool(links[role]), not (is_leading or is_source)


def _is_short(role: str, child: Term) -> bool:
    is_word = child.kind in (kinds.ADVERB, kinds.ADJECTIVE, kinds.UNKNOWN, kinds.DETERMINER)
    is_setting = role in ("time", "location", "duration", "frequency", "direction", "destination")
    is_long = kinds.is_long(child) or role_of(role).inverse_of
    return (is_word or is_setting) and not is_long


def _with_particle(phrases: list[Words], particle: Words) -> Words:
    """ "Turns off the lamp", but "turns it off"."""
    is_light = any(" ".join(first) in word_list("grammar.light_objects") for first in phrases[:1])
    phrases.insert(is_light, particle)
    return [word for phrase in phrases for word in phrase]


def _needs_no_link(role: str, term: Term, link: str) -> bool:
    is_place = (
        term.kind in (kinds.RELATION, kinds.ADVERB) and (role != "arg1" or link) and link != "from"
    )
    return bool(is_place) or (term.kind == kinds.ADJECTIVE and link != "as")


def _listed_form(
    verb: Term, role: str, clause: Term, unsaid: Term | None
) -> tuple[str, int] | None:
    """The word that introduces a clause, and its form, after a verb of one of the small classes."""
    if verb.kind != kinds.EVENT or clause.features.keys() & {"tense", "aspect"}:
        return None
    word, is_state = verb.word, kinds.is_state(clause)
    if word == "be":
        return ("", INFINITIVE) if unsaid else ("that", FINITE)
    if word in ("look", "sound", "feel", "seem") and not (unsaid and is_state):
        return "that" if word in ("feel", "seem") else "as if", FINITE
    if "modals" in clause.features:
        return None
    is_linking = unsaid and word in kinds.LINKING
    if is_state and (is_linking or word in word_list("grammar.small_clause")):
        return "", SMALL
    if word in word_list("grammar.hindering") and role == "arg1" and not unsaid:
        return "from", GERUND
    return _bare_form(verb, clause, is_state)


def _bare_form(verb: Term, clause: Term, is_state: bool) -> tuple[str, int] | None:
    """ "Sees him leave", "has it repaired"."""
    is_perceived = verb.word not in ("let", "make", "have")
    is_fact = is_state or is_negated(clause) or not subject_of(clause)
    if verb.word not in word_list("grammar.bare_infinitive") or (is_perceived and is_fact):
        return None
    is_passive = (
        clause.kind == kinds.EVENT and valency.subject_role(clause, {*kinds.core_roles(clause)})[1]
    )
    return "", SMALL if is_passive and verb.word != "let" else BARE


def _complement_form(term: Term, role: str, clause: Term, unsaid: Term | None) -> tuple[str, int]:
    """By the verb's class, or else by the lexicon's counts."""
    if listed := _listed_form(term, role, clause, unsaid):
        return listed
    forms, link = valency.clause_forms(term, role), valency.preposition(term, role)
    finite, infinitive = forms[frames.FINITE], forms[frames.INFINITIVE]
    has_subject = subject_of(clause) is not None or "subject" in clause.features
    is_marked = clause.features.keys() & {"tense", "aspect"} or (
        "modals" in clause.features and finite
    )
    if is_marked and (has_subject or finite):
        return "that", FINITE
    if unsaid and not (unsaid is ANYONE and has_subject and finite > infinitive):
        return _controlled_form(term, role, link, has_subject)
    return _own_subject_form(term, role, link)


def _own_subject_form(term: Term, role: str, link: str) -> tuple[str, int]:
    """For a clause that says its subject."""
    forms = valency.clause_forms(term, role)
    finite, infinitive = forms[frames.FINITE], forms[frames.INFINITIVE]
    is_verb = term.kind == kinds.EVENT
    if is_verb and finite and role == "arg1" and term.child("arg2"):  # the hearer is the object
        return "that", FINITE
    if link and term.word in word_list("modifiers.before_gerund") and not finite:
        return link, GERUND
    if forms[valency.OBJECT_AND_INFINITIVE] > finite or (
        infinitive > finite and link in ("", "for")
    ):
        return "for" * (link == "for" or not is_verb), INFINITIVE
    is_fact = term.kind == kinds.ADJECTIVE or (is_verb and not link and not forms[frames.GERUND])
    return ("that", FINITE) if finite or is_fact else (link, GERUND)


def _fitted_link(term: Term, role: str, child: Term, link: str) -> str:
    """Some prepositions depend on their object: "puts it in the box", "sounds like a plan"."""
    function = valency.argument(term, role).function
    if link in _PLACES and function in ("LOC", "GOL") and role != "arg1":
        return nouns.place_preposition(child.word, link)
    if child.concept == "date-entity" and link in (*_PLACES, "as") and role != "arg1":
        return "for" if link == "as" else time_preposition(child)
    is_likened = term.word in ("sound", "seem", "look") and function == "PRD"
    return "like" if is_likened and child.kind == kinds.NOUN else link
