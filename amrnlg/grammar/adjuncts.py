"""Rules for the roles that follow a noun or a verb, each with its preposition or conjunction."""

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.adjectives import subject_of
from amrnlg.grammar.kinds import is_bare, is_clause, is_negated
from amrnlg.grammar.nouns import NounRules
from amrnlg.grammar.phrases import FINITE, GERUND, INFINITIVE, Words
from amrnlg.grammar.quantities import POINTERS, time_preposition
from amrnlg.grammar.rules import ANYONE, KNOWN, MANY, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import INTERJECTIONS, adverb
from amrnlg.lexicon.wordlists import MONTHS, word_list, word_map

# The order of phrases. Any other role goes at the gap.
_ORDER = """degree prep-of poss part-of quant-of consist-of direction extent manner source path
    destination compared-to superset - mod location duration frequency time prep-except purpose
    cause result condition concession""".split()
_RANKS = {role: rank for rank, role in enumerate(_ORDER)}
_HINTS = {
    **dict.fromkeys(["instrument", "part", "prep-like", "prep-as", "manner", "duration"], NEW),
    **dict.fromkeys(["example", "consist-of", "quant-of"], MANY),
    "purpose": NEW,
}
_PERIODS = word_list("modifiers.periods")
_SPANS = _PERIODS | {month.lower() for month in MONTHS.values()}
_COMPARISONS = {"equal": "as", "times": "as", "most": "of", "least": "of", "too": "for"}
_OF_VERBS = {"equal": "as much", "most": "the most"} | {
    w: f"{w} much" for w in ("very", "so", "too")
}
_BEFORE_GERUND = {"manner": "by", "instrument": "by", "time": "when"}
_AGAIN = {"location": "there", "destination": "there", "time": "then"}
_PLAIN = {
    "name": "named",
    "value": "of",
    "quant-of": "of",
    "location-of": "with",
    "poss-of": "with",
}


class AdjunctRules(NounRules):
    def adjuncts(self, term: Term) -> Words:
        if not self.edges(term):
            return []
        edges = sorted(self.take_if(term, lambda *_: True), key=_rank)
        if is_clause(term):
            return self.adjunct_list(term, edges)
        with self.island():
            return self.adjunct_list(term, edges)

    def adjunct_list(self, term: Term, edges: list[tuple[str, Term]]) -> Words:
        words: Words = []
        previous = ""
        for role, child in edges:
            if role_of(role).is_operand and role_of(previous).is_operand:
                words += ["and", *self.words(child)]
            else:
                more = self._adjunct(term, role, child)
                is_same = role == previous and (role == "manner" or more[:1] in (["who"], ["that"]))
                words += ["and"] * (is_same and bool(more)) + more
            previous = role
        return words

    def _adjunct(self, term: Term, name: str, child: Term) -> Words:
        role = role_of(name)
        if not role.is_known and not name.startswith(("relative", "result")):
            label = [word for word in name.replace("_", "-").split("-") if word]
            return ["with", *label, *self.bare(child)]
        if role.inverse_of and not role.preposition and (is_clause(child) or name not in _PLAIN):
            return self.relative_clause(term, role.inverse_of, child)
        if _is_misplaced(term, name, child):
            self.guess(f"there is no rule for '{child.word}' as :{name} of '{term.word}'")
        if child is self.gap:
            return self._preposition(term, name, child).split() + self.words(child)
        if self.is_mentioned(child):
            if name in _AGAIN and not (child.kind == kinds.PRONOUN or nouns.is_person(child.word)):
                return [_AGAIN[name]]
        elif is_clause(child):
            with self.island():
                return self._adverbial_clause(term, name, child)
        elif (words := self._adverbial(term, name, child)) is not None:
            return words
        return self._prepositional(term, name, child)

    def _adverbial(self, term: Term, name: str, child: Term) -> Words | None:
        """For a phrase that needs no preposition."""
        if child.kind == kinds.UNKNOWN and name in kinds.QUESTION_WORDS and not child.edges:
            self.said.add(child)
            return self.moved(
                child, ["not"] * is_negated(child) + kinds.QUESTION_WORDS[name].split()
            )
        if name == "vocative" or (name == "mod" and child.word in INTERJECTIONS):
            return [",", *self.bare(child), ","]
        is_nominal = term.kind in (kinds.NOUN, kinds.PRONOUN) and not is_clause(term)
        if name == "mod" and is_nominal and child.kind in (kinds.ADJECTIVE, kinds.CONJUNCTION):
            return self.relative_clause(term, "domain", child)
        is_degree = name == "degree" or (name == "quant" and child.word in ("lot", "little", "bit"))
        if is_degree and child.kind != kinds.QUANTITY and not is_negated(child):
            return self._degree_of_verb(child)
        if child.kind == kinds.ADJECTIVE and (
            role_of(name).is_modifier or name in ("duration", "extent")
        ):
            return self._adverb(name, child)
        return self._counted(term, name, child)

    def _adverb(self, name: str, term: Term) -> Words:
        if name == "duration" and term.word in ("long", "short") and not kinds.is_asked(term):
            return ["for", "a", *self.adjective(term), "time", *self.adjuncts(term)]
        words = ["not"] * is_negated(term) + self.adjective(term, name != "direction")
        return self.moved(term, words) + self.arguments(term) + self.adjuncts(term)

    def _counted(self, term: Term, name: str, child: Term) -> Words | None:
        """ "For the first time", "twice", "5 years old", "all day"."""
        if name == "ord" and not is_negated(child):
            return ["for", "the", *self.ordinal(child), "time", *self.adjuncts(child)]
        if name == "frequency" and child.kind in (kinds.NUMBER, kinds.BOUND, kinds.DETERMINER):
            return self.times(child)
        if name == "age" and is_clause(term) and child.kind in (kinds.QUANTITY, kinds.BOUND):
            return [*self.words(child), "old"]
        if name == "frequency" and is_bare(child) and child.word in _PERIODS:
            return ["every", *self.bare(child)]
        is_whole = [part.word for _, part in child.edges] == ["all"]
        if name in ("duration", "time") and is_whole and child.word in _PERIODS:
            child.features["plural"] = "-"
            return self.words(child)
        return None

    def _degree_of_verb(self, degree: Term) -> Words:
        if degree.kind in kinds.VALUES or kinds.operands(degree):
            return self.words(degree)
        self.said.add(degree)
        word = _OF_VERBS.get(degree.word) or adverb(degree.word)
        return self.graded(degree, [word]) + self.adjuncts(degree)

    def _prepositional(self, term: Term, name: str, child: Term) -> Words:
        link, is_new = self._preposition(term, name, child).split(), child not in self.said
        if is_new and is_negated(child) and link == ["with"]:
            return ["without", *self.own_phrase(child, nouns.OBJECT, NEW, negate=False).words]
        if is_new and (means := _means(term, name, child)):
            return [means, *self.bare(child)]
        if is_new and _needs_no_article(name, child, link):
            return [*link, *self.bare(child)]
        if name == "time" and child.child("season") and len(child.edges) == 1:
            link.append("the")
        if name == "superset" and is_new and (place := self._place_of_rivals(term, child)):
            return place
        if child is self.subject and name in ("beneficiary", "topic") and is_clause(term):
            return link + self.pronoun(child, nouns.REFLEXIVE).words
        phrase = self.words(child, _HINTS.get(name, KNOWN))
        if child.kind == kinds.RELATION or name in ("location", "time", "cause", "duration"):
            return self.moved(child, link + phrase)
        return link + self.moved(child, phrase)

    def _place_of_rivals(self, quality: Term, rivals: Term) -> Words:
        """ "The tallest boy on the team" says "boy" once."""
        owner = self.meaning.parents.get(quality, (quality, ""))[0]
        if rivals.kind != kinds.NOUN or rivals.child("name"):
            return []
        if rivals.child("prep-from"):
            self.edges(rivals)[:] = [
                (r.replace("prep-from", "location"), c) for r, c in rivals.edges
            ]
        is_plain = not rivals.child("quant", "mod", "poss") and not rivals.features
        subject = quality.child("domain")
        is_alike = rivals.word == (subject or owner).word
        if is_alike and is_plain and (not subject or (rivals.edges and not subject.child("name"))):
            self.said.add(rivals)
            return self.adjuncts(rivals) or ["of", "all"]
        if not (is_alike or _is_one_of(subject, rivals)):
            return []
        if subject and is_plain:
            return self.bare(rivals)
        rivals.features.setdefault("plural", "+")
        return ["of", *self.words(rivals)]

    def unsaid_subject(self, clause: Term, controllers: list[Term | None]) -> Term | None:
        """The subject that an infinitive or a gerund need not say."""
        subject = subject_of(clause)
        if subject and any(_is_same(subject, other) for other in controllers):
            return subject
        first = kinds.operands(clause)[0] if clause.kind == kinds.CONJUNCTION else clause
        is_passive = valency.subject_role(first)[1]
        return ANYONE if is_passive or not (subject or "subject" in first.features) else None

    def _adverbial_clause(self, term: Term, name: str, child: Term) -> Words:
        if name == "result" or (name == "purpose" and term.child("degree")):
            owner = self.meaning.parents.get(term, (term, ""))[0]
            return self._result(term, child, term.child("domain", "arg1") or owner)
        users = [user for user in term.children("arg1") if name == "purpose" and user in self.said]
        unsaid = self.unsaid_subject(child, [self.subject, term, *users])
        if name == "purpose" and unsaid and "modals" not in child.features:
            return self.clause_words(child, INFINITIVE, unsaid)
        if name == "compared-to" and unsaid is ANYONE and term.child("domain"):
            return [*_comparison(term).split(), *self.clause_words(child, GERUND, unsaid)]
        conjunction = {"prep-like": "as if", "compared-to": _comparison(term)}.get(name)
        is_finite = subject_of(child) or child.features.keys() & {"subject", "modals"}
        if is_finite or child.word in kinds.WEATHER:
            if conjunction := conjunction or role_of(name).conjunction:
                return [*conjunction.split(), *self.clause_words(child, FINITE)]
        return self._gerund(name, child, unsaid)

    def _gerund(self, name: str, clause: Term, unsaid: Term | None) -> Words:
        link = _BEFORE_GERUND.get(name, role_of(name).preposition)
        if name in ("manner", "prep-with") and kinds.take_negation(clause):
            link = "without"
        if name == "mod" or not link:
            self.guess(f"there is no rule for a clause under :{name}")
        return [*(link or "with").split(), *self.clause_words(clause, GERUND, unsaid)]

    def _result(self, quality: Term, event: Term, owner: Term) -> Words:
        """ "So tired that she slept", "too hot to serve", "too heavy for him to lift"."""
        degree = quality.child("degree")
        if degree and degree.word in ("so", "such"):
            return ["that", *self.clause_words(event, FINITE)]
        modals = event.features.get("modals")
        if modals == "can":
            del event.features["modals"]  # "too" and "enough" say it
        is_object = owner is not event.child("arg0") and (
            event.child("arg0") or not valency.is_intransitive(event)
        )
        self.gap = owner if is_object and owner in self.said else None
        unsaid = self.unsaid_subject(event, [self.subject, owner] * (not self.gap))
        return ["for"] * (not unsaid) + self.clause_words(event, INFINITIVE, unsaid)

    def _preposition(self, term: Term, name: str, child: Term) -> str:
        role = role_of(name)
        if child.kind == kinds.CONJUNCTION and not self.is_mentioned(child):
            child = kinds.operands(child)[0]
        if name == "topic" and term.word in word_list("grammar.depictions"):
            return "of"
        if name == "compared-to":
            return _comparison(term)
        if child.kind == kinds.RELATION or child.concept.endswith("-interval"):
            return "from" if name == "source" and child.word not in ("from", "out", "off") else ""
        if child.kind == kinds.ADVERB:
            is_kept = name in ("source", "poss", "topic", "purpose") or name.startswith("prep-")
            return role.preposition if is_kept else ""
        if name in ("location", "time", "manner", "mod", "direction"):
            return _circumstance(term, name, child)
        if name in _PLAIN or role.preposition or name in ("frequency", "extent", "degree", "quant"):
            return _PLAIN.get(name, role.preposition)
        if name != "result":
            self.guess(f"there is no rule for :{name} under '{term.word or term.concept}'")
        return "for" if name == "result" else "of"


def _comparison(term: Term) -> str:
    degree = term.child("degree")
    return _COMPARISONS.get(degree.word, "than") if degree else "compared with"


def _is_one_of(subject: Term | None, rivals: Term) -> bool:
    """Whether the rivals name its kind, and not a group that it is in."""
    is_named = subject and (subject.kind != kinds.NOUN or subject.word == "person")
    is_kind = bool(is_named) or nouns.is_person(rivals.word)
    return is_kind and rivals.word not in word_list("grammar.groups")


def _is_misplaced(term: Term, name: str, child: Term) -> bool:
    """Whether it would only be set down beside its head, with nothing to say how they relate."""
    if name == "mod" and term.concept == "date-entity":
        return child.kind == kinds.ADJECTIVE
    if name == "mod":
        return child.kind == kinds.NOUN and term.kind != kinds.NOUN and bool(child.edges)
    is_phrase = child.kind in (kinds.NOUN, kinds.CONJUNCTION) and bool(child.edges)
    return name == "quant" and term.kind == kinds.ADJECTIVE and is_phrase


def _circumstance(term: Term, name: str, child: Term) -> str:
    is_amount = child.kind in (kinds.QUANTITY, kinds.NUMBER)
    if name == "location":
        return "at" if is_amount else nouns.place_preposition(child.word)
    if name == "time":
        return _time_preposition(child)
    if name == "manner":
        return "at" if is_amount else "in" if child.word in ("way", "manner", "style") else "with"
    if name == "direction":
        return "to" if child.word in ("left", "right") else "toward"
    if term.kind == kinds.NOUN and child.kind in (kinds.NOUN, kinds.QUANTITY, kinds.PRONOUN):
        return "of"
    return "as" if child.kind == kinds.NOUN and child.edges else ""


def _time_preposition(time: Term) -> str:
    if time.concept == "date-entity":
        return time_preposition(time)
    is_pointed = any(mod.word in (*POINTERS, "1") for mod in time.children("mod", "quant"))
    if (time.word in _PERIODS and is_pointed) or time.concept.startswith("rate"):
        return ""
    if time.word in word_list("grammar.days"):
        return "on"
    is_span = time.word in _SPANS or time.kind == kinds.QUANTITY
    is_point = time.word in word_list("grammar.moments")
    is_point |= time.word in word_list("nouns.bare") or time.kind in kinds.VALUES
    return "at" if is_point else "in" if is_span else "during"


def _means(term: Term, name: str, child: Term) -> str:
    """The preposition of "by train", "by email" or "on foot"."""
    if name not in ("instrument", "manner") or not is_bare(child) or "definite" in child.features:
        return ""
    is_way = name == "manner" or term.word in word_list("grammar.travelling")
    found = "by" if child.word in nouns.VEHICLES else word_map("grammar.means").get(child.word, "")
    return found if is_way and child.kind == kinds.NOUN else ""


def _needs_no_article(name: str, child: Term, link: Words) -> bool:
    if child.kind != kinds.NOUN or "definite" in child.features:
        return False
    if name == "time":
        return not link or (child.word == "night" and is_bare(child))
    is_place = name in ("location", "destination") and child.word in word_list("nouns.institutions")
    return is_bare(child) and (is_place or name in ("mod", "medium") and not link)


def _is_same(term: Term, other: Term | None) -> bool:
    is_speaker = term.word in ("i", "you", "we") and term.kind == kinds.PRONOUN and not term.edges
    return term is other or bool(other and is_speaker and other.word == term.word)


def _rank(edge: tuple[str, Term]) -> tuple[bool, int]:
    """Clauses come last, since what follows one would seem to belong to it."""
    role, child = edge
    is_relative = role.endswith("-of") and role not in _RANKS and not role.startswith("prep-")
    is_long = kinds.is_long(child) or is_relative
    return is_long, _RANKS.get("-" if is_long and role == "purpose" else role, _RANKS["-"])
