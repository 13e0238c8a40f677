"""Rules for noun phrases: pronouns, names, and what goes before and after a noun."""

from dataclasses import dataclass, field

from amrnlg.grammar import articles, kinds, valency
from amrnlg.grammar.adjectives import AdjectiveRules, subject_of
from amrnlg.grammar.articles import is_measure, is_one, is_plural
from amrnlg.grammar.kinds import is_bare, is_clause, is_light, is_negated
from amrnlg.grammar.phrases import GERUND, NounPhrase, Verbatim, Words, listed
from amrnlg.grammar.rules import ANYONE, KNOWN, MANY, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import PLURAL_DETERMINERS, opposite
from amrnlg.lexicon.nouns import OBJECT, POSSESSIVE, PRONOUN_FORMS, SUBJECT
from amrnlg.lexicon.wordlists import MONTHS, word_list, word_map
from amrnlg.text.tokens import letters

_PERSONS = {"i": 1, "we": 1, "you": 2}
_PROPER = word_list("closed.weekdays") | {m.lower() for m in MONTHS.values()} - {"may", "march"}
_ONE = ("one", "one", "one's", "oneself")
_MIXED = {"and", "or"}
_DEEPEST = 60  # beyond it a re-entrancy waits for its own place, so that recursion stays bounded


@dataclass
class _Modifiers:
    """In the order in which they are said. The head comes before `labels`."""

    focus: Words = field(default_factory=list)
    determiner: Words = field(default_factory=list)
    count: Words = field(default_factory=list)
    adjectives: Words = field(default_factory=list)
    compound: Words = field(default_factory=list)
    labels: Words = field(default_factory=list)
    late: Words = field(default_factory=list)


class NounRules(AdjectiveRules):
    def noun_phrase(self, term: Term, case: int = OBJECT, hint: int = KNOWN) -> NounPhrase:
        if term is self.gap:
            self.gap = None
            return self.unsaid(term)
        if self.is_mentioned(term) or (self.depth > _DEEPEST and term in self.meaning.shared):
            if is_clause(term) or term.kind not in (kinds.NOUN, kinds.PRONOUN, kinds.CONJUNCTION):
                self.guess(f"'{term.word or term.concept}' is referred to again, and only by 'it'")
            return self._name_again(term) or self.pronoun(term, case)
        if is_clause(term):
            subject = subject_of(term)
            is_supplied = subject in self.said and subject is self.subject
            is_open = term.kind == kinds.EVENT and not term.child("arg0") and case == SUBJECT
            with self.island():
                unsaid = subject if is_supplied else ANYONE if is_open else None
                return NounPhrase(self.clause_words(term, GERUND, unsaid))
        return self.own_phrase(term, case, hint)

    def unsaid(self, term: Term) -> NounPhrase:
        """No words, but the term's number and person."""
        phrase = self.pronoun(term, SUBJECT)
        is_single = term.kind == kinds.NOUN and not is_plural(term) and term not in self.persons
        return NounPhrase([], phrase.is_plural and not is_single, phrase.person)

    def own_phrase(self, term: Term, case: int, hint: int, negate: bool = True) -> NounPhrase:
        self.said.add(term)
        self.depth += 1
        is_denied = negate and is_negated(term)
        if term.kind == kinds.NOUN:
            phrase = self._free_relative(term) or self._common(term, hint, is_denied)
        elif term.kind == kinds.CONJUNCTION:
            phrase = self._list(term, case, hint, is_denied)
        else:
            phrase = self._other(term, case)
            phrase.words = ["not"] * is_denied + phrase.words
        after = self.arguments(term) + self.adjuncts(term)
        phrase.words = phrase.words + after
        self.depth -= 1
        return phrase

    def _other(self, term: Term, case: int) -> NounPhrase:
        if term.kind == kinds.PRONOUN:
            return self._modified_pronoun(term, case)
        if term.kind in kinds.VALUES:
            return NounPhrase([Verbatim(term.word)], term.kind == kinds.NUMBER and not is_one(term))
        if term.kind == kinds.UNKNOWN:
            return NounPhrase([self._question_word(term)])
        if term.kind == kinds.RELATION:
            return NounPhrase(self.relation(term))
        if term.kind in (kinds.QUANTITY, kinds.BOUND):
            focus = self._focus(term)
            with self.island():
                phrase = self.quantity(term) if term.kind == kinds.QUANTITY else self.bound(term)
            return NounPhrase(focus + phrase.words, phrase.is_plural)
        return NounPhrase(self.adjective(term), term.word in PLURAL_DETERMINERS)

    def _list(self, term: Term, case: int, hint: int, is_denied: bool) -> NounPhrase:
        members = self.take_operands(term)
        is_nested = _mark_choices(term, members)
        with self.island():
            parts = [
                self.noun_phrase(member, case, MANY if term.child("quant") else hint)
                for member in members
            ]
        word = "nor" if is_denied and term.word == "or" else term.word or "and"
        counts = [w for _, c in self.take_all(term, "quant") for w in self._count(c, term)]
        opening = (
            counts + ["not"] * is_denied + [term.concept] * (term.concept in ("either", "both"))
        )
        opening = (["neither"] if word == "nor" else opening) + [word] * (len(parts) == 1)
        words = listed([part.words for part in parts], word, comma=is_nested)
        is_list = word in ("and", "or", "nor")
        many = is_list and (parts[-1].is_plural or (word == "and" and len(parts) > 1))
        return NounPhrase(opening + words, many)

    def _name_again(self, term: Term) -> NounPhrase | None:
        """Where a pronoun could be someone else."""
        if term.word in ("no one", "nobody", "nothing"):
            return NounPhrase([term.word])
        if term.kind != kinds.NOUN or term in self.persons or term is self.subject:
            return None
        pronoun, name = self.pronoun(term, SUBJECT).words, term.child("name")
        alike = [
            other
            for other in self.meaning.terms
            if other in self.said and other.kind == kinds.NOUN and other not in self.persons
            if self.pronoun(other, SUBJECT).words == pronoun
        ]
        if name and name.kind == kinds.NAME and pronoun == ["they"] and len(alike) > 1:
            return NounPhrase([Verbatim(name.word)])
        # Of two who are both referred to again, the first keeps the pronoun.
        first = next((other for other in alike if other in self.meaning.shared), term)
        is_taken = first is not term and first.word != term.word and pronoun in (["he"], ["she"])
        return NounPhrase(["the", term.word]) if is_taken else None

    def _question_word(self, term: Term) -> str:
        parent, role = self.meaning.parents.get(term, (term, ""))
        if role_of(role).is_core and parent.kind == kinds.EVENT:
            thematic = valency.argument(parent, role).thematic
            is_thing = parent.word in word_list("grammar.impersonal")
            is_agent = role == "arg0" and not is_thing and thematic not in ("stimulus", "causer")
            is_party = (
                thematic in ("recipient", "co-agent", "experiencer") or parent.word == "marry"
            )
            return "who" if is_agent or is_party else "what"
        if role == "source" and parent.word in ("be", "come"):
            return "where"
        subject = term.child("domain") or (parent if role == "domain" else term)
        is_holder = kinds.is_person(subject) or subject.word in ("i", "you", "he", "she")
        return "who" if is_holder or role in ("beneficiary", "accompanier", "poss") else "what"

    def pronoun(self, term: Term, case: int) -> NounPhrase:
        if term in self.persons or term.kind == kinds.PRONOUN:
            word = self.persons.get(term, term.word)
        elif term.kind == kinds.CONJUNCTION and not is_clause(term):
            members = {member.word for member in kinds.operands(term)}
            word = "we" if members & {"i", "we"} else "you" if "you" in members else "they"
        elif term.kind == kinds.NOUN:
            word = "they" if is_plural(term) else nouns.pronoun_for(term.word)
            word = "they" if word == "it" and kinds.is_person(term) else word
        else:
            word = "it"
        if (word, case) == ("you", nouns.REFLEXIVE) and (kinds.operands(term) or is_plural(term)):
            return NounPhrase(["yourselves"], True, 2)
        forms = _ONE if term.word == "one" and is_bare(term) else PRONOUN_FORMS[word]
        return NounPhrase([forms[case]], word in ("we", "they"), _PERSONS.get(word, 3))

    def _modified_pronoun(self, term: Term, case: int) -> NounPhrase:
        """ "Only she", "all of us"."""
        focus = self._focus(term)
        counts = self.take_if(term, lambda r, c: r == "quant" or c.word in ("all", "both", "each"))
        count = [word for _, child in counts for word in self.words(child, NEW)]
        phrase = self.pronoun(term, OBJECT if count else case)
        if count:
            many = term.word != "it" and count[0] not in ("1", "each")
            return NounPhrase([*focus, *count, "of", *phrase.words], many)
        return NounPhrase(focus + phrase.words, phrase.is_plural, phrase.person)

    def _focus(self, term: Term) -> Words:
        focusing = word_list("modifiers.focusing")
        edges = self.take_if(term, lambda r, c: r == "mod" and c.word in focusing and not c.edges)
        return [word for _, child in edges for word in self.words(child)]

    def _free_relative(self, term: Term) -> NounPhrase | None:
        """ "What the girl found", "where he lives"."""
        is_vague = term.word in word_list("grammar.free_heads") and not term.features
        if not is_vague or len(self.edges(term)) != 1:
            return None
        role, event = self.edges(term)[0]
        inverse = role_of(role).inverse_of
        if not inverse or not self.is_new_clause(event) or term.child("domain"):
            return None
        if inverse in kinds.QUESTION_WORDS and term.word not in ("time", "place", "reason"):
            term.features["opening"] = kinds.QUESTION_WORDS[inverse]
        elif term.word == "thing" and (role_of(inverse).is_core or role == kinds.RELATIVE):
            term.features["opening"] = "what"
        else:
            return None
        self.edges(term).clear()
        return NounPhrase(self.relative_clause(term, inverse, event))

    def _common(self, term: Term, hint: int, is_denied: bool) -> NounPhrase:
        articles.settle_number(term, hint, self.choices)
        whole = self._whole(term)
        with self.island():
            parts = self._modifiers(term, is_denied)
            name = self.words(self.take(term, "name"))
        many = is_plural(term)
        if whole:
            return self._share(whole, parts, is_denied, many)
        if in_pieces := _is_in_pieces(term):
            many = not is_one(term.children("quant")[0])
            parts.count += ["pieces" if many else "piece", "of"]
        head = self._head(term, name, parts, many and not in_pieces)
        is_pronoun = term.word in nouns.INDEFINITE_PRONOUNS and term.word != "one"
        if is_pronoun:
            parts.late[:0], parts.adjectives = parts.adjectives, []  # "something useful"
        if is_denied:
            is_marked = any([parts.determiner, parts.count, parts.labels, name, is_pronoun])
            parts.determiner.insert(0, "not" if is_marked or "definite" in term.features else "no")
        if parts.determiner in ([], ["not"]):
            parts.determiner += self._article(term, hint, parts, name, head)
        elif parts.determiner[-1] == "such" and not (many or nouns.is_mass(term.word)):
            parts.determiner.append("a")
        before = [*parts.focus, *parts.determiner, *parts.count, *parts.adjectives, *parts.compound]
        if before[:2] == ["a", "other"]:
            before[:2] = ["another"]
        words = [*before, *head, *parts.labels, *name, *parts.late]
        return NounPhrase(words, many and (in_pieces or term.word not in nouns.UNCOUNTABLE))

    def _article(self, term: Term, hint: int, parts: _Modifiers, name: Words, head: Words) -> Words:
        is_plain = not (parts.adjectives or parts.compound)
        if name and not head and is_plain and not parts.count:
            return ["the"] * _name_has_article(term, name[0])
        is_proper = bool(head) and head[0] == head[0].capitalize() and head[0][0].isalpha()
        if (is_plain and (parts.labels or _is_code(name))) or is_proper:
            return []
        if parts.count:
            is_definite = term.features.get("definite") == "+" or term.child("ord", "poss")
            is_top = parts.count[-1] in ("most", "fewest") and articles.is_restricted(term)
            return ["the"] * bool((is_definite or is_top) and parts.count[-1] not in ("the", "of"))
        return articles.article(term, hint, is_plural(term), self.choices).split()

    def _head(self, term: Term, name: Words, parts: _Modifiers, many: bool) -> Words:
        """Nothing, if the name says enough."""
        word = "thing" if term.concept in word_list("grammar.placeholders") else term.word
        if name and "title" not in term.features:
            is_kind = term.word in word_list("nouns.named_kinds")
            is_enough = term.word in ("person", "entity") or " " in term.word or not _is_code(name)
            is_enough &= not (many or parts.labels)
            if (is_kind and is_enough) or letters(word) in letters("".join(name)):
                return []  # not "the area Castro Area"
        head = nouns.plural(word) if many else word
        if nouns.has_inner_head(word.split(" ")) and " per " not in word:
            head = head.replace(" ", "-")
        is_title = name and word in word_list("nouns.titles") and not parts.determiner
        return [head.capitalize() if word in _PROPER or is_title else head]

    def _whole(self, term: Term) -> Term | None:
        """That of which the term is only a number or a share."""
        whole = term.child("subset-of")
        if not whole or term.child("name") or is_clause(whole):
            return None
        is_alike = whole.word == term.word or term.word in ("thing", "person", "one")
        return self.take(term, "subset-of") if is_alike or whole.kind == kinds.PRONOUN else None

    def _share(self, whole: Term, parts: _Modifiers, is_denied: bool, many: bool) -> NounPhrase:
        """ "3 of the students", "the tallest of them"."""
        if not nouns.is_mass(whole.word):
            whole.features.setdefault("plural", "+")
        whole.features.setdefault("definite", "+")
        count = " ".join(parts.count).removesuffix(" the").removesuffix(" of").split()
        count = [Verbatim(word) if word[0].isdigit() else word for word in count]
        qualities = [*parts.adjectives, *parts.compound]
        part = [*parts.determiner, *count]
        if qualities:
            part = [*(part or ["the"]), *qualities, "ones" if many else "one"]
        part = ["not", *part] if is_denied and part else part or ["none" if is_denied else "one"]
        with self.island():
            words = [*parts.focus, *part, "of", *self.words(whole), *parts.labels, *parts.late]
        return NounPhrase(words, many)

    def _modifiers(self, term: Term, is_denied: bool) -> _Modifiers:
        if not self.edges(term):
            return _Modifiers()
        parts = _Modifiers(focus=[] if term.child("domain") else self._focus(term))
        order = word_map("modifiers.adjective_order")
        edges = self.take_all(term, "mod", "quant", "ord", "age", "duration", "extent")
        for role, child in sorted(edges, key=lambda edge: order.get(edge[1].word, "5")):
            if self.is_mentioned(child) or is_clause(child):
                is_said = False
            elif role in ("age", "duration", "extent") and child.edges:
                is_said = self._measure(role, child, parts)
            else:
                is_said = self._determine(term, role, child, parts) or self._qualify(child, parts)
            if not is_said:
                self.edges(term).append((role, child))
        if not is_denied:
            self._own(term, parts)
        return parts

    def _own(self, term: Term, parts: _Modifiers) -> None:
        """ "Her book", "some of her books"."""
        owner = next((c for r, c in self.edges(term) if r in ("poss", "part-of")), None)
        is_open = parts.determiner in ([], ["all"], ["both"], ["some"])
        if not (owner and is_open and (words := self._possessor(term, owner))):
            return
        self.take(term, "poss", "part-of")
        if parts.count[-1:] in (["of"], ["the"], ["many"], ["most"], ["1"]):
            parts.determiner += [*(word for word in parts.count if word not in ("of", "the")), "of"]
            term.features["plural"], parts.count = "-+"[not nouns.is_mass(term.word)], []
        parts.determiner += ["of"] * (parts.determiner == ["some"]) + words

    def _measure(self, role: str, amount: Term, parts: _Modifiers) -> bool:
        """Says "5-year-old" or "2-week", if the amount is that simple."""
        count, unit = amount.child("quant"), amount.child("unit")
        if not (count and unit and len(amount.edges) == 2 and is_bare(count) and is_bare(unit)):
            return False
        if count.kind != kinds.NUMBER or is_negated(amount):
            return False
        self.said.update([amount, count, unit])
        parts.adjectives.append(Verbatim(f"{count.word}-{unit.word}{'-old' * (role == 'age')}"))
        return True

    def _determine(self, term: Term, role: str, child: Term, parts: _Modifiers) -> bool:
        """Says a determiner, a count or a rank, if the child is one."""
        is_mass = nouns.is_mass(term.word) and not is_plural(term)
        if child.kind == kinds.UNKNOWN and is_bare(child):
            self.said.add(child)
            is_open = term.word in word_list("grammar.asked_by_what")
            how = ["how", "much" if is_mass else "many"]
            parts.determiner[:0] = how if role == "quant" else ["what" if is_open else "which"]
        elif role == "ord" and not is_negated(child):
            parts.adjectives[:0] = self.ordinal(child)
            parts.late += self.adjuncts(child)
        elif child.word in word_list("grammar.sorts") and child.kind == kinds.NOUN and child.edges:
            parts.determiner += [*self.words(child, NEW), "of"]
            if is_plural(child) and not is_mass:
                term.features.setdefault("plural", "+")
        elif child.kind == kinds.DETERMINER:
            self._determiner(term, child, parts, is_mass)
        elif role == "quant":
            parts.count += ["and"] * bool(parts.count) + self._count(child, term)
        else:
            return False
        return True

    def _determiner(self, noun: Term, term: Term, parts: _Modifiers, is_mass: bool) -> None:
        term.word = "much" if is_mass and term.word == "many" else term.word
        words = ["not"] * is_negated(term) + self.adjective(term)
        if term.word in ("this", "that") and is_plural(noun):
            words[-1] = nouns.plural(term.word)
        if term.word == "few" and not term.child("degree") and not is_negated(term):
            words.insert(-1, "a")
        if term.word in word_list("grammar.counting"):
            parts.count += words
        elif term.word in ("all", "both"):
            parts.determiner[:0] = words
        else:
            parts.determiner += words
        parts.late += self.adjuncts(term)

    def _qualify(self, child: Term, parts: _Modifiers) -> bool:
        """Says a word or a short phrase that can stand beside the noun, if the child is one."""
        if child.kind in kinds.VALUES and is_bare(child):
            is_label = child.kind == kinds.NUMBER or _is_code([child.word])
            (parts.labels if is_label else parts.compound).extend(self.words(child))
        elif child.kind == kinds.ADVERB and is_bare(child):
            is_early = child.word in ("only", "very", "just")
            (parts.adjectives if is_early else parts.late).extend(self.words(child))
        elif kinds.is_asked(child) and is_light(child):  # "how big a box", "which age group"
            parts.determiner[:0] = self.words(child) + ["a"] * (child.kind == kinds.ADJECTIVE)
        elif _is_attributive(child):
            self._attribute(child, parts)
        elif (nationality := _nationality(child)) and child not in self.meaning.shared:
            self.said.add(child)
            parts.adjectives.append(nationality)
        elif child.kind in (kinds.NOUN, kinds.QUANTITY) and _is_compound(child):
            words = self.bare(child)
            parts.compound += words[words[0] == "the" :]
        else:
            return False
        return True

    def _attribute(self, term: Term, parts: _Modifiers) -> None:
        """ "Unstable", "such a big", "red and white"."""
        if term.kind == kinds.CONJUNCTION:
            parts.adjectives += self.words(term)
            return
        if kinds.take_negation(term):
            term.word = opposite(term.word)
        for _, such in self.take_if(term, lambda _, c: c.word in ("so", "such") and is_bare(c)):
            self.said.add(such)
            parts.determiner.append("such")
        parts.adjectives += self.adjective(term)
        parts.late += self.adjuncts(term)

    def _possessor(self, term: Term, owner: Term) -> Words:
        if owner is self.gap:
            return []
        if self.is_mentioned(owner) or (owner.kind == kinds.PRONOUN and is_bare(owner)):
            self.said.add(owner)
            again = self._name_again(owner)
            return [*again.words, "'s"] if again else self.pronoun(owner, POSSESSIVE).words
        if owner.kind == kinds.UNKNOWN and is_bare(owner):
            self.said.add(owner)
            return ["whose"]
        if owner.kind != kinds.NOUN or not is_light(owner) or owner.word in ("this", "that"):
            return []
        is_animate = kinds.is_person(owner) or (owner.child("name") and owner is term.child("poss"))
        if not self.choices.choose("possessive", bool(is_animate)):
            return []
        phrase = self.noun_phrase(owner, SUBJECT)
        return [*phrase.words, "'" if phrase.is_plural and phrase.words[-1][-1] == "s" else "'s"]

    def _count(self, count: Term, noun: Term) -> Words:
        if count.word == "little" and is_bare(count):
            self.said.add(count)
            return ["a", "little"]
        if count.kind in (kinds.NUMBER, kinds.NAME, kinds.ADJECTIVE, kinds.ADVERB):
            return self.words(count) + ["of", "the"] * ("/" in count.word or count.word == "half")
        words = self.words(count, NEW)
        if words[:2] == ["less", "than"] and is_plural(noun) and not is_measure(count):
            words[0] = "fewer"
        if count.concept == "percentage-entity" or count.word == "half":
            return [*words[words[:2] == ["a", "half"] :], "of", "the"]
        return [*words, "of"] if is_measure(count) or count.concept == "multiple" else words


def _mark_choices(term: Term, members: list[Term]) -> bool:
    """Where "and" and "or" meet, "either" shows which is inside. Whether a comma must too."""
    inner = [m for m in members if m.kind == kinds.CONJUNCTION and {m.word, term.word} == _MIXED]
    for choice in [term, *inner] if inner else ():
        if choice.concept == "or" and not is_negated(choice):
            choice.concept = "either"
    return any(member in inner for member in members[:-1])


def _is_in_pieces(term: Term) -> bool:
    """ "3 pieces of furniture"."""
    count = term.child("quant")
    if not count or term.word not in word_list("grammar.in_pieces") or term.child("poss"):
        return False
    is_number = count.kind in (kinds.NUMBER, kinds.BOUND) and not is_measure(count)
    return is_number or (count.word in ("few", "several") and is_bare(count))


def _nationality(place: Term) -> str:
    name = place.child("name") if len(place.edges) == 1 and not place.features else None
    return word_map("nouns.nationalities").get(name.word, "") if name else ""


def _name_has_article(term: Term, name: str) -> bool:
    is_marked = not word_list("nouns.names_with_article").isdisjoint(name.split(" "))
    is_marked &= term.word not in word_list("grammar.named_without_article")
    is_marked |= term.word in word_list("nouns.named_with_article")
    return is_marked and not name.lower().startswith("the ")


def _is_code(name: Words) -> bool:
    return len(name) == 1 and " " not in name[0] and any(map(str.isdigit, name[0]))


def _is_compound(term: Term) -> bool:
    if term.kind == kinds.QUANTITY:
        return term.concept == "date-entity" and len(term.edges) == 1
    has_determiner = any(child.kind == kinds.DETERMINER for child in term.children("mod"))
    return is_light(term) and not term.child("poss") and not has_determiner


def _is_attributive(term: Term) -> bool:
    """Whether it can stand before a noun, with at most a comparison left for after it."""
    if term.kind == kinds.CONJUNCTION:
        return all(part.kind == kinds.ADJECTIVE and is_bare(part) for _, part in term.edges)
    is_simple = term.kind == kinds.ADJECTIVE and all(
        (
            role in ("degree", "compared-to", "superset", "result", "purpose")
            and child.word != "equal"
        )
        or (role == "mod" and child.kind in (kinds.ADJECTIVE, kinds.ADVERB))
        for role, child in term.edges
    )
    return is_simple and (not is_negated(term) or bool(not term.edges and opposite(term.word)))
