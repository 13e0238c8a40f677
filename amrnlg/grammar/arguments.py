"""Rules for the numbered arguments that follow a verb, a noun or an adjective."""

from amrnlg.grammar import articles, kinds, valency
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.adjuncts import AdjunctRules
from amrnlg.grammar.categories import is_quoted
from amrnlg.grammar.kinds import is_bare, is_clause, is_negated
from amrnlg.grammar.phrases import BARE, FINITE, GERUND, INFINITIVE, SMALL, Words
from amrnlg.grammar.rules import ANYONE, KNOWN, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames, nouns
from amrnlg.lexicon.usage import usage
from amrnlg.lexicon.wordlists import word_list

_WITHOUT_THAT = ("think", "guess", "hope", "wish", "bet", "suppose", "sure", "glad", "afraid")
_PLACES = ("in", "on", "at")
Edge = tuple[str, Term]


class ArgumentRules(AdjunctRules):
    def arguments(self, term: Term) -> Words:
        edges = sorted(
            self.take_if(term, lambda role, _: role_of(role).is_core), key=lambda e: e[0]
        )
        if not edges or is_clause(term):
            return self._argument_list(term, edges)
        with self.island():
            return self._argument_list(term, edges)

    def _argument_list(self, term: Term, edges: list[Edge]) -> Words:
        clauses = [e for e in edges if self.is_new_clause(e[1]) or is_quoted(term, *e)]
        clauses = [edge for edge in clauses if edge[1] not in self.said]
        phrases = [edge for edge in edges if edge not in clauses]
        links = self._links(term, phrases, clauses)
        if "to" in links.values() and (source := self.take(term, "source")):
            phrases.append(("source", source))
            links["source"] = "from"
        words: Words = []
        for role, child in sorted(phrases, key=lambda edge: _rank(term, edge[0], links)):
            words += self._argument(term, role, child, links[role])
        words = self._with_particle(term, words, phrases, links)
        if clauses:  # a short phrase after a clause would seem to belong to it
            short = self.take_if(term, lambda role, child: _is_short(role, child))
            words += self.adjunct_list(term, short)
        controllers = [self.subject, term.child("domain", "poss"), *(c for _, c in phrases)]
        for role, child in clauses:
            words += self._complement(term, role, child, controllers)
        return words

    def _links(self, term: Term, phrases: list[Edge], clauses: list[Edge]) -> dict[str, str]:
        """Each role's preposition. A verb has two bare objects at most."""
        links = {role: valency.preposition(term, role) for role, _ in phrases}
        if term.kind != kinds.EVENT:
            return links
        theme, other, second = (
            term.child("arg1"),
            term.child("arg2"),
            valency.argument(term, "arg2"),
        )
        if "arg2" not in links or not other or not theme:
            return links
        is_recipient = second.function == "GOL" or second.thematic == "recipient"
        if clauses:
            is_hearer = (
                second.can_be_object
                or valency.OBJECT_AND_INFINITIVE in valency.clause_forms(term, "arg1")
            )
            links["arg2"] = (
                "" if is_hearer and is_recipient and term.word != "say" else links["arg2"]
            )
        elif links.get("arg1", "") == "" and is_recipient and links["arg2"] in ("", "to"):
            is_dative = second.can_be_object or usage(term.word)["OBJ OBJ"] > 2
            is_light = other.kind == kinds.PRONOUN or self.is_mentioned(other) or not links["arg2"]
            is_first = (
                is_light
                and "arg1" in links
                and not (
                    theme.kind == kinds.PRONOUN or other is self.gap or other.kind == kinds.UNKNOWN
                )
            )
            if term.word in ("help", "assist") and "arg1" in links:
                links["arg1"] = "with"
            elif is_dative and "arg1" in links:
                links["arg2"] = "" if self.choices.choose("dative", is_first) else "to"
            elif "arg1" not in links:
                links["arg2"] = "to"
        elif links.get("arg1") == links["arg2"] == "" and second.function not in (
            "PRD",
            "EXT",
            "DIR",
        ):
            if other.kind in (kinds.NOUN, kinds.PRONOUN) and second.prepositions:
                links["arg2"] = second.prepositions.most_common(1)[0][0]
        return links

    def _argument(self, term: Term, role: str, child: Term, link: str) -> Words:
        found, is_new = valency.argument(term, role), child not in self.said
        is_placed = child.kind in (kinds.RELATION, kinds.ADVERB) and role != "arg1"
        if is_new and (
            is_placed and link != "from" or child.kind == kinds.ADJECTIVE and link != "as"
        ):
            return self.moved(child, self.words(child))
        if found.is_guess and term.word != "be":
            self.guess(f"the preposition for :{role.upper()} of {term.concept} is a guess")
        if (
            link in _PLACES
            and found.function in ("LOC", "GOL")
            and child.kind == kinds.NOUN
            and role != "arg1"
        ):
            link = nouns.place_preposition(child.word, link)
        if child is self.subject and child is not self.gap and is_clause(term):
            return [*link.split(), *self.pronoun(child, nouns.REFLEXIVE).words]
        if (
            is_new
            and child.kind == kinds.UNKNOWN
            and is_bare(child)
            and (word := _asking(term, role, link))
        ):
            self.said.add(child)
            return self.moved(child, word.split())
        if is_new and link in ("to", *_PLACES) and is_bare(child) and child.kind == kinds.NOUN:
            if child.word in word_list("nouns.institutions") and "definite" not in child.features:
                return [link, *self.bare(child)]
        is_object = role == "arg1" and term.kind == kinds.EVENT and not link
        hint = articles.object_hint(term, self.subject) if is_object else KNOWN
        is_predicate = (
            link in ("as", "into", "like") and found.function != "GOL" or found.function == "PRD"
        )
        return [*link.split(), *self.moved(child, self.words(child, NEW if is_predicate else hint))]

    def _with_particle(
        self, term: Term, words: Words, phrases: list[Edge], links: dict[str, str]
    ) -> Words:
        """ "Turns it off", "gives her back the book"."""
        particle = term.features.pop("particle", "")
        is_light = bool(words) and words[0] in ("it", "them", "him", "me", "us", "you")
        is_light |= words[:1] == ["her"] and any(
            c.word == "she" or c in self.meaning.shared for _, c in phrases[:1]
        )
        return [*words[:is_light], *particle.split(), *words[is_light:]]

    def _complement(
        self, term: Term, role: str, child: Term, controllers: list[Term | None]
    ) -> Words:
        if is_quoted(term, role, child):
            return [",", *self.quotation(term, child)]
        is_reported = child.features.get("mode") in ("whether", "interrogative")
        if is_reported or (
            term.word in word_list("grammar.inquiring")
            and _holds_question(child)
            and self.is_indirect(term)
        ):
            return self.indirect_question(child)
        unsaid = self.unsaid_subject(child, [c for c in controllers if c in self.said])
        link, form = _complement_form(term, role, child, unsaid)
        if form == FINITE:
            subject = subject_of(child)
            is_plain = bool(subject and (subject.kind == kinds.PRONOUN or subject in self.said))
            is_moving = subject is not None and (subject is self.gap or kinds.is_asked(subject))
            is_dropped = is_moving or (
                link == "that"
                and self.choices.choose("that", term.word in _WITHOUT_THAT and is_plain)
            )
            return link.split() * (not is_dropped) + self.clause_words(child, FINITE)
        if term.word in word_list("grammar.hindering") and not unsaid and not link:
            if (subject := subject_of(child)) and form == GERUND and child.kind == kinds.EVENT:
                return [*self.words(subject), "from", *self.clause_words(child, GERUND, subject)]
        if unsaid is ANYONE and subject_of(child) and _keeps_passive(term, role, form):
            unsaid = None
        return link.split() + self.clause_words(child, form, unsaid)

    def is_indirect(self, verb: Term) -> bool:
        """ "I know where she works" asks nothing, but "where do you think she works?" does."""
        return verb.word not in ("see", "learn") or not verb.child("arg0") or is_negated(verb)


def _complement_form(term: Term, role: str, child: Term, unsaid: Term | None) -> tuple[str, int]:
    """The word that introduces a clause, and its form."""
    forms, link = valency.clause_forms(term, role), valency.preposition(term, role)
    is_verb, is_state = term.kind == kinds.EVENT, child.kind not in (kinds.EVENT, kinds.CONJUNCTION)
    finite, infinitive = forms[frames.FINITE], forms[frames.INFINITIVE]
    has_subject = subject_of(child) is not None or "subject" in child.features
    if term.concept == "be":
        return ("", INFINITIVE) if unsaid else ("that", FINITE)
    if is_verb and term.word in ("look", "sound", "feel", "seem") and not (unsaid and is_state):
        return "that" if term.word in ("feel", "seem") else "as if", FINITE
    is_marked = child.features.keys() & {"tense", "aspect"} or (
        "modals" in child.features and finite
    )
    if is_marked and (has_subject or finite):
        return "that", FINITE
    if (
        is_verb
        and is_state
        and (
            term.word in ("make", "keep", "find", "leave")
            or (unsaid and term.word in word_list("grammar.linking"))
        )
    ):
        return "", SMALL
    if is_verb and term.word in word_list("grammar.bare_infinitive") and not (is_state and finite):
        if not (is_negated(child) and finite) and (has_subject or term.word in ("let", "make")):
            return "", BARE
    if is_verb and term.word in word_list("grammar.hindering") and role == "arg1" and not unsaid:
        return "", GERUND
    if unsaid and not (unsaid is ANYONE and has_subject and finite > infinitive):
        return _controlled_form(term, role, link, forms, has_subject)
    if forms[valency.OBJECT_AND_INFINITIVE] > finite or (
        infinitive > finite and is_verb and not link
    ):
        return "", INFINITIVE
    if infinitive > finite and link == "for":
        return "for", INFINITIVE
    is_reporting = is_verb and not link and not forms[frames.GERUND]
    return (
        ("that", FINITE)
        if finite or is_reporting or term.kind == kinds.ADJECTIVE
        else (link, GERUND)
    )


def _controlled_form(
    term: Term, role: str, link: str, forms: dict[str, int], has_subject: bool
) -> tuple[str, int]:
    infinitive = forms[frames.INFINITIVE] + forms[valency.OBJECT_AND_INFINITIVE]
    gerund, finite = forms[frames.GERUND], forms[frames.FINITE]
    if (
        has_subject
        and finite > max(2 * infinitive, gerund)
        or (
            has_subject
            and term.word in word_list("grammar.speech")
            and not infinitive
            and role == "arg1"
        )
    ):
        return "that", FINITE
    if term.kind == kinds.ADJECTIVE:
        return (
            (link, GERUND)
            if term.word in word_list("modifiers.before_gerund")
            else ("", INFINITIVE)
        )
    if infinitive >= max(gerund, 1) or (not gerund and link in ("", "to") and role != "arg1"):
        return "", INFINITIVE
    return link, GERUND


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
    if term.word in ("cost", "weigh", "pay", "spend") and not link and found.function != "GOL":
        return "how much"
    return {"last": "how long", "feel": "how", "look": "how" * (not link)}.get(term.word, "")


def _rank(term: Term, role: str, links: dict[str, str]) -> tuple[bool, bool, bool]:
    """Bare objects come first, the recipient before the other, and "from" before "to"."""
    is_recipient = role == "arg2" and valency.argument(term, role).function in ("GOL", "DIR")
    is_source = links[role] == "from" and "to" in links.values()
    return (
        bool(links[role]),
        not (
            is_recipient
            and links[role] in ("", "to")
            and links.get("arg1") in ("", "about")
            and (not links[role] or links.get("arg1") == "about")
        ),
        not (is_source or role == "arg1"),
    )


def _is_short(role: str, child: Term) -> bool:
    is_word = child.kind in (kinds.ADVERB, kinds.ADJECTIVE, kinds.UNKNOWN, kinds.DETERMINER)
    is_setting = role in ("time", "location", "duration", "frequency", "direction", "destination")
    return (
        not is_clause(child)
        and (is_word or is_setting)
        and not any(map(is_clause, kinds.operands(child)))
        and not role_of(role).inverse_of
    )
