"""Rules for noun phrases, adjective phrases and relations."""

from abc import abstractmethod

from amrnlg.grammar import kinds
from amrnlg.grammar.kinds import is_clause, is_negated
from amrnlg.grammar.phrases import FINITE, GERUND, NounPhrase, Verbatim, Words, listed
from amrnlg.grammar.quantities import QuantityRules
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.modifiers import ADVERBS, PLURAL_DETERMINERS, SUBORDINATORS, graded
from amrnlg.lexicon.nouns import OBJECT, POSSESSIVE, PRONOUN_FORMS, SUBJECT
from amrnlg.lexicon.units import WEEKDAYS
from amrnlg.lexicon.wordlists import MONTHS
from amrnlg.text.tokens import letters

_PERSONS = {"i": 1, "we": 1, "you": 2}
_PROPER = WEEKDAYS | {month.lower() for month in MONTHS.values()} - {"may", "march"}
_BEFORE_RELATION = frozenset(["next", "close", "closer", "closest", "adjacent", "nearest", "away"])
_RELATION_WORDS = {"out": "out of", "left of": "to the left of", "right of": "to the right of"}
_RELATION_WORDS |= {"next": "next to", "away": "away from", "ahead": "ahead of", "far": "far from"}
_GIVING = ("give", "hand", "lend", "offer", "pay", "sell", "send", "show", "tell", "write")
_NAMES_WITH_ARTICLE = ("Netherlands", "Philippines", "United ")
_DEEPEST = 60  # beyond it a re-entrancy waits for its own place, so that recursion stays bounded


class NounRules(QuantityRules):
    depth = 0

    @abstractmethod
    def embedded(self, term: Term, form: int) -> Words:
        """A clause inside a phrase."""

    @abstractmethod
    def relative_clause(self, head: Term, role: str, event: Term) -> Words: ...

    def is_mentioned(self, term: Term) -> bool:
        return term in self.said and term.kind not in kinds.VALUES

    def noun_phrase(self, term: Term, case: int = OBJECT, indefinite: bool = False) -> NounPhrase:
        if self.is_mentioned(term) or (self.depth > _DEEPEST and term in self.meaning.shared):
            return self._name_again(term) or self.pronoun(term, case)
        if is_clause(term):
            return NounPhrase(self.embedded(term, GERUND))
        return self.own_phrase(term, case, indefinite)

    def own_phrase(
        self, term: Term, case: int, indefinite: bool, negate: bool = True
    ) -> NounPhrase:
        self.said.add(term)
        self.depth += 1
        negation = ["not"] if negate and is_negated(term) else []
        if term.kind == kinds.NOUN:
            phrase, negation = self._common(term, indefinite, bool(negation)), []
        elif term.kind in kinds.VALUES:
            phrase = NounPhrase(
                [Verbatim(term.word)], term.kind == kinds.NUMBER and not _is_one(term)
            )
        elif term.kind == kinds.PRONOUN:
            phrase = self.pronoun(term, case)
        elif term.kind == kinds.CONJUNCTION:
            parts = [self.noun_phrase(part, case, indefinite) for part in self.take_operands(term)]
            words = listed([part.words for part in parts], term.word or "and")
            many = parts[-1].is_plural or (term.word == "and" and len(parts) > 1)
            phrase = NounPhrase([term.word] * (len(parts) == 1) + words, many)
        elif term.kind == kinds.QUANTITY:
            phrase = self.quantity(term)
        elif term.kind == kinds.BOUND:
            phrase = self.bound(term)
        elif term.kind == kinds.RELATION:
            phrase = NounPhrase(self._relation(term))
        elif term.kind == kinds.UNKNOWN:
            phrase = NounPhrase([self.question_word(term)])
        else:
            phrase = NounPhrase(self.adjective(term), term.word in PLURAL_DETERMINERS)
        phrase.words = [*negation, *phrase.words, *self.adjuncts(term)]
        self.depth -= 1
        return phrase

    def _name_again(self, term: Term) -> NounPhrase | None:
        """Where "they" could be someone else."""
        name = term.child("name")
        if not name or name.kind != kinds.NAME or self.pronoun(term, SUBJECT).words != ["they"]:
            return None
        others = (other for other in self.said if other is not term and other.kind == kinds.NOUN)
        is_unclear = any(self.pronoun(other, SUBJECT).words == ["they"] for other in others)
        return NounPhrase([Verbatim(name.word)]) if is_unclear else None

    def question_word(self, term: Term) -> str:
        parent, role = self.meaning.parents.get(term, (term, ""))
        is_agent = role == "arg0" and parent.word not in ("cause", "contain", "include", "block")
        is_receiver = role == "arg2" and parent.word in _GIVING
        is_holder = role == "domain" and nouns.is_person(parent.word)
        is_person = is_agent or is_receiver or is_holder
        return "who" if is_person or role in ("beneficiary", "accompanier", "poss") else "what"

    def pronoun(self, term: Term, case: int) -> NounPhrase:
        if term.kind == kinds.PRONOUN:
            word = term.word
        elif is_plural(term) or (term.kind == kinds.CONJUNCTION and not is_clause(term)):
            word = "they"
        else:
            word = nouns.pronoun_for(term.word) if term.kind == kinds.NOUN else "it"
        return NounPhrase(
            [PRONOUN_FORMS[word][case]], word in ("we", "they"), _PERSONS.get(word, 3)
        )

    def adjective(self, term: Term, as_adverb: bool = False) -> Words:
        """The word with its degree. The rest of its edges, such as "than ...", are left."""
        self.said.add(term)
        word = term.word
        if as_adverb and term.kind == kinds.ADJECTIVE and word not in ADVERBS:
            word = {"little": "a little", "long": "long", "much": "much"}.get(word) or inflect(
                word, "ly"
            )
        words = [word]
        while degree := self.take(term, "degree"):
            if degree.kind == kinds.UNKNOWN:
                self.said.add(degree)
                words.insert(0, "how")
            elif is_negated(degree) or is_clause(degree) or self.is_mentioned(degree):
                words = self.words(degree) + words
            else:
                self.said.add(degree)
                extent = self.bare(self.take(degree, "quant", "degree"))
                if degree.word in ("more", "most") and len(words) == 1:
                    words = graded(word, degree.word)
                elif degree.word == "enough":
                    words.append("enough")
                else:
                    words = [*_degree_words(degree), *words]
                words = [*extent, *words, *self.adjuncts(degree)]
        return words

    def _relation(self, term: Term) -> Words:
        extent, side = self.words(self.take(term, "quant")), self.take(term, "direction")
        objects = self.take_operands(term)
        words = (_RELATION_WORDS.get(term.word, term.word) if objects else term.word).split(" ")
        if side and term.concept == "relative-position":
            words = [*self.bare(side), "from" if side.word in _BEFORE_RELATION else "of"]
        elif side and side.word in _BEFORE_RELATION:
            words = self.bare(side) + words
        elif side:
            article = ["the"] * (side.word not in ("top", "front"))
            words += [*article, *self.bare(side), *["of"] * bool(objects)]
        if extent and term.word in ("before", "after") and [o.word for o in objects] == ["now"]:
            if not objects[0].edges and not objects[0].features:
                self.said.add(objects[0])
                return [*extent, "ago"] if term.word == "before" else ["in", *extent]
        parts = [
            self.embedded(part, FINITE)
            if term.word in SUBORDINATORS and is_clause(part) and not self.is_mentioned(part)
            else self.words(part)
            for part in objects
        ]
        return [*extent, *words, *listed(parts, "and")]

    def _common(self, term: Term, indefinite: bool, negated: bool) -> NounPhrase:
        many, word = is_plural(term), term.word
        whole = self._whole(term)
        determiner, count, adjectives, labels, late = self._modifiers(term)
        if whole and count:  # "3 of the students"
            whole.features = {"plural": "+"} | whole.features
            self.take(term, "subset-of")
            count = count[:-2] if count[-2:] == ["of", "the"] else count
            words = [*["not"] * negated, *determiner, *adjectives, *count, "of", *self.words(whole)]
            return NounPhrase([*words, *labels, *late], many)
        name = self.words(self.take(term, "name"))
        head = nouns.plural(word) if many else word
        if nouns.has_inner_head(word.split(" ")):
            head = head.replace(" ", "-")
        if word in _PROPER:
            head = head.capitalize()
        elif term.concept in kinds.PLACEHOLDERS and term.concept != "event":
            head = "things" if many else "thing"
        elif word == "person" and not name and (doer := self._doer(term)):
            head = nouns.plural(doer) if many else doer
        is_plain = not (determiner or count or adjectives or labels)
        if name and letters(word) in letters("".join(name)):
            head = ""  # not "the area Castro Area"
        elif (
            name
            and is_plain
            and word in nouns.NAMED_KINDS
            and (word in ("person", "entity") or not _is_code(name))
        ):
            head = ""
        is_labelled = bool(labels) or (_is_code(name) and bool(head)) or (name and not head)
        needs_none = word in nouns.BARE or word in nouns.INDEFINITE_PRONOUNS or word in _PROPER
        if is_plain and word in nouns.INDEFINITE_PRONOUNS and negated:
            determiner = ["not"]
        elif negated:
            is_marked = (
                determiner or count or name or labels or term.features.get("definite") == "+"
            )
            determiner = ["not", *determiner] if is_marked else ["no"]
        definite = term.features.get("definite", "-" if indefinite else "")
        is_ranked = any(w in ("most", "least", "last") or w.endswith("est") for w in adjectives)
        if determiner in ([], ["not"]) and "article" not in term.features:
            is_ranked |= bool(term.child("ord"))
            if definite == "+" or is_ranked:
                determiner += ["the"] * (count[-1:] != ["the"])
            elif not (count or (is_labelled and not adjectives) or (needs_none and not adjectives)):
                is_counted = not many and word not in nouns.MASS
                determiner += ["a"] * is_counted if definite == "-" else ["the"]
        if adjectives[:1] in (["only"], ["even"], ["just"]) and not term.child("domain", "arg0-of"):
            determiner.insert(0, adjectives.pop(0))  # "only the owner", but "is the only owner"
        if not (head or determiner) and name and name[0].startswith(_NAMES_WITH_ARTICLE):
            determiner = ["the"] * (word == "country")
        words = [*determiner, *count, *adjectives, *[head] * bool(head), *labels, *name, *late]
        return NounPhrase(words, many and word not in nouns.MASS)

    def _whole(self, term: Term) -> Term | None:
        whole = term.child("subset-of")
        is_alike = whole and (whole.word == term.word or term.word in ("thing", "person"))
        return whole if is_alike and whole not in self.said and not term.child("name") else None

    def _doer(self, term: Term) -> str:
        """ "Teacher" for a person who teaches."""
        event = term.child("arg0-of")
        if event and event.kind == kinds.EVENT and not (event.edges or event.features):
            stem = inflect(event.word, "ing", is_verb=True)[:-3]
            for doer in (f"{stem}er", f"{stem}or") if event not in self.meaning.shared else ():
                if "NOUN" in word_classes(doer):
                    self.said.add(event)
                    self.edges(term).remove(("arg0-of", event))
                    return doer
        return ""

    def _modifiers(self, term: Term) -> tuple[Words, Words, Words, Words, Words]:
        """What goes around the head: determiner, count, adjectives, labels, and what comes late."""
        determiner: Words = []
        count: Words = []
        adjectives: Words = []
        compound: Words = []
        labels: Words = []
        late: Words = []
        owners = [child for role, child in self.edges(term) if role in ("poss", "part-of")]
        for role, child in list(self.edges(term)):
            is_word = not child.edges and not is_negated(child)
            if role not in ("mod", "quant", "ord") or self.is_mentioned(child):
                continue
            if child.kind == kinds.UNKNOWN and is_word:
                self.said.add(child)
                how = ["how", "much" if term.word in nouns.MASS else "many"]
                determiner[:0] = how if role == "quant" else ["which"]
            elif role == "ord" and not is_negated(child) and not is_clause(child):
                adjectives[:0] = self.ordinal(child)
                late += self.adjuncts(child)
            elif child.kind == kinds.DETERMINER and not is_clause(child):
                words = ["not"] * is_negated(child) + self.adjective(child)
                if child.word in ("this", "that") and is_plural(term):
                    words[-1] = nouns.plural(child.word)
                determiner = (
                    words + determiner if child.word in ("all", "both") else determiner + words
                )
                late += self.adjuncts(child)
            elif role == "quant" and not is_clause(child):
                count += ["and"] * bool(count) + self._count(child, term)
            elif child.kind in kinds.VALUES and is_word:
                is_label = child.kind == kinds.NUMBER or _is_code([child.word])
                (labels if is_label else compound).extend(self.words(child))
            elif child.kind == kinds.ADVERB and is_word:
                is_early = child.word in ("only", "just", "even", "almost")
                (adjectives if is_early else late).extend(self.words(child))
            elif _is_attributive(child):
                adjectives += self.adjective(child)
                late += self.adjuncts(child)
            elif child.kind == kinds.NOUN and not is_negated(child) and self._is_compound(child):
                self.said.add(child)
                name = self.words(self.take(child, "name"))
                before = [word for part in child.children("mod") for word in self.bare(part)]
                self.edges(child).clear()
                compound += [*before, *(name or [child.word])]
            else:
                continue
            self.edges(term).remove((role, child))
        if owners and determiner in ([], ["all"], ["both"]) and not is_negated(term):
            determiner += self._possessor(term, owners[0])
        return determiner, count, adjectives + compound, labels, late

    def _is_compound(self, term: Term) -> bool:
        if term.child("name") and (term.word not in nouns.NAMED_KINDS or len(term.edges) > 1):
            return False
        return term not in self.meaning.shared and all(
            role in ("mod", "name")
            and not (child.edges or child.features or child in self.meaning.shared)
            and child.kind in (kinds.NOUN, kinds.ADJECTIVE, kinds.NAME)
            for role, child in term.edges
        )

    def _possessor(self, term: Term, owner: Term) -> Words:
        is_word = not self.edges(owner) and not is_negated(owner)
        is_named = owner.kind == kinds.NOUN and [role for role, _ in owner.edges] == ["name"]
        if self.is_mentioned(owner) or (owner.kind == kinds.PRONOUN and is_word):
            self.said.add(owner)
            words = self.pronoun(owner, POSSESSIVE).words
        elif owner.kind == kinds.UNKNOWN and is_word:
            self.said.add(owner)
            words = ["whose"]
        elif owner.kind == kinds.NOUN and nouns.is_person(owner.word) and not is_negated(owner):
            if not (is_word or is_named or [role for role, _ in owner.edges] == ["poss"]):
                return []
            phrase = self.noun_phrase(owner, SUBJECT)
            is_regular = phrase.is_plural and phrase.words[-1].endswith("s")
            words = [*phrase.words, "'" if is_regular else "'s"]
        else:
            return []
        self.take(term, "poss", "part-of")
        return words

    def _count(self, count: Term, noun: Term) -> Words:
        if count.kind in (kinds.NUMBER, kinds.NAME, kinds.ADJECTIVE, kinds.ADVERB):
            return [*self.words(count), *["of", "the"] * ("/" in count.word)]
        words = self.noun_phrase(count, indefinite=True).words
        if words[:2] == ["less", "than"] and is_plural(noun) and not _is_measure(count):
            words[0] = "fewer"
        if count.concept == "percentage-entity":
            return [*words, "of", "the"]
        return [*words, "of"] if _is_measure(count) else words


def _is_one(term: Term) -> bool:
    return term.word in ("1", "one", "-1")


def _is_code(name: Words) -> bool:
    return len(name) == 1 and " " not in name[0] and any(map(str.isdigit, name[0]))


def _is_measure(count: Term) -> bool:
    parts = kinds.operands(count) or [count]
    return parts[-1].kind in (kinds.QUANTITY, kinds.NOUN)


def is_plural(term: Term) -> bool:
    if "plural" in term.features:
        return term.features["plural"] == "+"
    for role, child in term.edges:
        if role == "quant" and child.kind in (
            kinds.NUMBER,
            kinds.BOUND,
            kinds.CONJUNCTION,
            kinds.RELATION,
        ):
            if not _is_measure(child):
                return not _is_one((kinds.operands(child) or [child])[-1])
        if role in ("quant", "mod") and term.word not in nouns.MASS:
            is_many = role == "quant" and child.word not in (
                "each",
                "every",
                "much",
                "another",
                "only",
            )
            if (is_many and child.kind != kinds.NAME) or child.word in PLURAL_DETERMINERS:
                return True
    return term.kind == kinds.NOUN and nouns.is_plural(term.word)


def _is_attributive(term: Term) -> bool:
    """Whether it can stand before a noun, with at most a comparison left for after it."""
    roles = {role for role, _ in term.edges}
    is_simple = roles <= {"degree", "compared-to", "superset", "purpose"} and not is_negated(term)
    return term.kind == kinds.ADJECTIVE and is_simple and not any(role_of(r).is_core for r in roles)


def _degree_words(degree: Term) -> Words:
    if degree.kind == kinds.ADJECTIVE and "ADV" not in word_classes(degree.word):
        return ["as"] if degree.word == "equal" else [inflect(degree.word, "ly")]
    if degree.word == "equal":
        return ["as"]
    word = Verbatim(degree.word) if degree.kind in kinds.VALUES else degree.word
    return ["a"] * (degree.word in ("little", "bit")) + [word]
