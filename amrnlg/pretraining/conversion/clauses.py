"""Clauses: arguments, modals, adverbials, the copula and relative clauses."""

from amrnlg.graph.terms import Edge, Term, constant, node
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import FINITE, GERUND, INFINITIVE, OBJECT, QUESTION, SUBJECT, VERB
from amrnlg.lexicon.wordlists import word_list, word_map, word_table
from amrnlg.pretraining.conversion.nouns import NounRules
from amrnlg.pretraining.conversion.prepositions import RELATIONS, adjunct, is_time
from amrnlg.pretraining.conversion.rules import conjoined, inverted
from amrnlg.pretraining.conversion.senses import Phrase, is_human
from amrnlg.pretraining.conversion.trees import Token
from amrnlg.pretraining.conversion.values import Unconvertible, finished, negated

_MODALS, _ADVERB_ROLES = word_map("conversion.modals"), word_map("conversion.adverb_roles")
_CLAUSE_ROLES = word_map("conversion.clause_roles")
_ADVERB_FRAMES, _WEATHER = word_map("conversion.adverb_frames"), word_list("conversion.weather")
_SPELT = {"ca": "can", "wo": "will", "'ll": "will", "shall": "will", "'d": "would"}
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_REIFICATIONS = {"location": "be-located-at-91", "time": "be-temporally-at-91"}
_REIFICATIONS |= {"source": "be-from-91", "purpose": "have-purpose-91", "topic": "concern-02"}
_REIFICATIONS |= {"accompanier": "accompany-01", "direction": "be-located-at-91"}
_REIFICATIONS |= {"destination": "be-located-at-91", "path": "be-located-at-91"}
_PARTICIPLES = dict.fromkeys(["advcl", "ccomp", "oprd"], ("VBN",)) | {"acl": ("VBN", "VBD")}
_FRONTED = ("dobj", "dep", "advmod", "pobj", "attr")
_FREE_RELATIVES = {"who": "person", "whom": "person", "where": "location", "when": "time"}


class ClauseRules(NounRules):
    def clause(self, token: Token, subject: Term | None = None) -> Term:
        return conjoined(*self._clauses(token, subject))

    def _clauses(self, token: Token, subject: Term | None) -> tuple[list[Term], str]:
        """`subject` is supplied by the words around it, unless it has its own."""
        parts, word = self.conjuncts(token)
        terms: list[Term] = []
        lent = [child for child in token.children if child.label in ("aux", "auxpass")]
        for part in parts:
            if terms and (link := part.take("advmod mark", "so")):
                word = link.lemma
            if own := part.take("nsubj nsubjpass csubj csubjpass"):
                subject = self.phrase(own)
            elif terms and part.tag == token.tag and not part.find("aux auxpass"):
                part.children += lent
            self.subjects += [subject] if subject else []
            terms.append(self._with_auxiliaries(part, subject))
            self.places.setdefault(terms[-1], part.index)
        return terms, word

    def _with_auxiliaries(self, token: Token, subject: Term | None) -> Term:
        is_passive = bool(token.take_all("auxpass") or token.find("agent"))
        is_passive |= token.tag in _PARTICIPLES.get(token.label, ()) and not token.find("aux")
        auxiliaries = token.take_all("aux")
        words = [_SPELT.get(word.word.lower(), word.word.lower()) for word in auxiliaries]
        advice = token.find("advmod", "well better")
        if advice and advice.index < token.index and words in (["had"], ["would"]):
            token.children.remove(advice)
            words = ["better"]
        negation = token.take("neg")
        modal = next((word for word in words if word in _MODALS), "")
        if _is_unreal(token, words):
            raise Unconvertible("would")
        term = self._predicate(token, subject, is_passive)
        if "would" in words and token.lemma == "like":
            term.concept = "like-02"
        if tense := _tense((auxiliaries or [token])[0], words):
            term.features["tense"] = tense
        outer = self._modal(modal, term, subject) if modal else term
        if negation:
            is_wide = modal in ("can", "could") or outer.concept == "permit-01"
            negated(finished(negation, outer if is_wide else term))
            term.edges += [("time", node("ever"))] * (negation.lemma == "never")
        return outer

    def _modal(self, word: str, event: Term, subject: Term | None) -> Term:
        if word == "may" and subject and subject.concept in ("i", "you"):
            return node("permit-01", arg1=event)
        if word != "must":
            return node(_MODALS[word], arg1=event)
        obliged = {"arg1": subject} if subject and self.chance(0.4) else {}
        return node("obligate-01", **obliged, arg2=event)

    def _predicate(self, token: Token, subject: Term | None, is_passive: bool) -> Term:
        is_going = token.word == "going" and not token.find("prep advmod")
        is_auxiliary = token.lemma in ("have", "ought") or is_going or token.word == "used"
        inner = token.find("xcomp")
        if is_auxiliary and inner and inner.find("aux") and not (token.find("dobj") or is_passive):
            token.children.remove(inner)
            term = self.clause(inner, subject)
            term.features |= {"tense": "future"} if is_going else {}
            term.edges += [("time", node("use-03"))] * (token.word == "used")
            self._adverbials(token, term, subject)
            word = {"have": "must", "ought": "ought"}.get(token.lemma)
            return self._modal(word, term, subject) if word else term
        if token.lemma == "be":
            term = self._copula(token, subject)
        elif token.tag.startswith("VB"):
            term = self._verb(token, subject, is_passive)
        else:
            raise Unconvertible("no verb")
        self._adverbials(token, term, subject)
        return term

    def _verb(self, token: Token, subject: Term | None, is_passive: bool) -> Term:
        is_dummy = subject and subject.concept == "it" and token.lemma in _WEATHER
        phrases = [(OBJECT if is_passive else SUBJECT, subject)] if subject and not is_dummy else []
        if agent := token.take("agent"):
            phrases.insert(0, (SUBJECT, self.preposition(agent)[1]))
        verb = self._with_particle(token)
        _unstrand(token)
        light = self._light_verb(token)
        phrases += self._objects(token, subject)
        self.objects[:0] = [part for use, part in phrases if use == OBJECT]
        uses = [use for use, _ in phrases if use != SUBJECT]
        frame = light or self.frame(token, verb, VERB, uses)
        if not (frame or verb.replace(" ", "").isalpha()):
            raise Unconvertible("verb")
        term = node(frame.name if frame else f"{verb}-01")
        for use, part in self.attach(token, term, VERB, phrases):
            if use.isupper() and use != INFINITIVE:
                raise Unconvertible(f"no role for {use}")
            term.edges.append(adjunct(use, part))
        return term

    def _with_particle(self, token: Token) -> str:
        for child in token.children:
            found = frames.frames_of(verb := f"{token.lemma} {child.lemma}", VERB)
            if not found or child.label not in ("prt", "advmod", "prep"):
                continue
            is_fixed = child.index == token.index + 1 and child.lemma in ("after", "across")
            if is_fixed and (thing := child.take("pobj")):  # "looks after him"
                thing.label = "dobj"
                token.children.append(thing)
            if not child.children:
                token.children.remove(child)
                return verb
        return token.lemma

    def _light_verb(self, token: Token) -> frames.Frame | None:
        """ "Take a walk" is walk-01. The noun's other phrases become the verb's."""
        noun = token.find("dobj")
        found = frames.frames_of(f"{token.lemma} {noun.lemma}", frames.PHRASE) if noun else []
        if not noun or not found or token.index == self.gold.predicate:
            return None
        if any(c.label != "prep" and c.lemma not in ("a", "an") for c in noun.children):
            return None
        token.children.remove(noun)
        token.children += noun.take_all("prep")
        noun.take("det")
        if noun.index == self.gold.predicate:
            token.index = noun.index
            return frames.frame(self.gold.frame)
        return found[0]

    def _objects(self, token: Token, subject: Term | None) -> list[Phrase]:
        phrases: list[Phrase] = []
        direct = token.take("dobj attr")
        if receiver := token.take("dative"):
            is_marked = receiver.lemma in ("to", "for")
            phrases.append(
                self.preposition(receiver) if is_marked else ("to", self.phrase(receiver))
            )
        if direct:
            phrases.append((OBJECT, self.phrase(direct)))
        controller = phrases[-1][1] if direct and token.lemma not in ("promise", "use") else subject
        for state in token.take_all("acomp oprd"):
            is_verb = state.tag.startswith("VB")
            found = self.clause(state, controller) if is_verb else self.phrase(state)
            phrases.append((OBJECT, found))
        phrases += [self.complement(inner, controller) for inner in token.take_all("xcomp ccomp")]
        links = token.take_if(lambda child: child.label == "prep" and child.find("pobj pcomp"))
        return phrases + [self.preposition(link) for link in links]

    def complement(self, token: Token, controller: Term | None) -> Phrase:
        is_asked = token.take("mark", "if whether")
        token.take("mark", "that for")
        if not token.tag.startswith("VB") and (owner := token.take("nsubj")):  # "made her happy"
            use, term = FINITE, self._said_of(token, self.phrase(owner))
        elif is_asked:
            if token.take("cc", "or") and not token.take("conj neg", "not"):
                raise Unconvertible("whether")
            use, term = QUESTION, node("truth-value", polarity_of=self.clause(token, controller))
        elif (word := _question_word(token)) and not word.term:
            term = word.term = node(_FREE_RELATIVES.get(word.lemma, "thing"))
            term.edges.append(inverted(self.clause(token, controller), term))
            use = QUESTION
        else:
            is_infinitive = token.tag == "VB" or token.find("aux", "to")
            use = FINITE if token.find("nsubj nsubjpass expl") else GERUND
            use = INFINITIVE if is_infinitive and not token.find("aux", "will can would") else use
            term = self.clause(token, controller)
        self.places.setdefault(term, token.index)
        return use, term

    def _said_of(self, token: Token, subject: Term, extra: tuple[Phrase, ...] = ()) -> Term:
        """An adjective or a noun as a predicate."""
        if token.lemma == "old" and (age := token.take("npadvmod") or token.take("advmod", "how")):
            years = node("amr-unknown") if age.lemma == "how" else self.phrase(age)
            return node("age-01", arg1=subject, arg2=years)
        if token.tag[:2] in ("JJ", "RB", "VB") and not token.is_name:
            parts, word = self.conjuncts(token)
            return conjoined([self.described(part, subject, extra) for part in parts], word)
        term = self.phrase(token)
        role = term.child("arg0-of")
        if role and role.concept.endswith("-role-91") and len(term.edges) == 1:
            role.edges.insert(0, ("arg0", subject))
            return role
        if term.is_constant or term.concept in (*word_table("conversion.pronouns"), "amr-unknown"):
            term, subject = subject, term
        if term.is_constant or term is subject or extra:
            raise Unconvertible("identity")
        return term.add("domain", subject)

    def _copula(self, token: Token, subject: Term | None) -> Term:
        if token.take("expl") and ((thing := token.take("attr")) or subject):
            subject = self.phrase(thing) if thing else subject
            if subject and not (token.find("prep", "in on at under") and self.chance(0.5)):
                return subject
        if not subject:
            raise Unconvertible("be without subject")
        _unstrand(token)
        if said := token.take("attr acomp"):
            return self._state(said, token, subject)
        if inner := token.take("ccomp xcomp"):
            if is_human(subject):
                raise Unconvertible("be to")
            return self.complement(inner, None)[1].add("domain", subject)
        place = token.take("advmod", "here there") or token.take("prep") or token.take("advmod")
        if not place:
            raise Unconvertible("be without predicate")
        return self._placed(place, subject)

    def _placed(self, place: Token, subject: Term) -> Term:
        """An adverb or a prepositional phrase as a predicate."""
        role, term = self._adverbial(place, subject)
        if role == "arg1-of":
            return term.add("arg1", subject)
        if place.lemma == "in" and (state := frames.frame(term.concept)) and state.roles:
            return term.add(min(state.roles), subject)  # "in love"
        if role in ("mod", "manner"):
            return term.add("domain", subject)
        if role not in _REIFICATIONS:
            raise Unconvertible(f"be {role}")
        first, second = ("arg0", "arg1") if role in ("topic", "accompanier") else ("arg1", "arg2")
        return node(_REIFICATIONS[role]).add(first, subject).add(second, term)

    def _state(self, said: Token, copula: Token, subject: Term) -> Term:
        inner = said.take("xcomp ccomp") or copula.take("xcomp ccomp")
        if not inner:
            return self._said_of(said, subject)
        is_dummy = subject.concept == "it"
        phrase = self.complement(inner, None if is_dummy else subject)
        if said.lemma in ("able", "unable") and not said.children:
            able = node("possible-01", arg1=phrase[1])
            return negated(able) if said.lemma == "unable" else able
        if is_dummy:
            return self._said_of(said, phrase[1])
        return self._said_of(said, subject, (phrase,))

    def _adverbials(self, token: Token, term: Term, subject: Term | None) -> None:
        if term.is_constant:
            raise Unconvertible("constant")
        for child in token.take_all("prep advmod prt npadvmod advcl intj"):
            term.edges.append(self._adverbial(child, subject))
        finished(token, term)

    def _adverbial(self, token: Token, subject: Term | None) -> Edge:
        if token.label == "advcl":
            return self._subordinate(token, subject)
        if token.tag == "IN" and (inner := token.take("advcl acl ccomp")):  # "as soon as he came"
            token.label = "mark"
            inner.children.insert(0, token)
            return self._subordinate(inner, subject)
        if token.lemma == "please":
            return "polite", finished(token, constant("+"))
        if token.label == "intj":
            return "mod", node(token.word.lower())
        if token.lemma in _ADVERB_FRAMES and self.chance(0.6):
            return "arg1-of", node(_ADVERB_FRAMES[token.lemma])
        if token.label == "prep" and token.find("pobj pcomp"):
            return adjunct(*self.preposition(token))
        if token.label in ("prep", "prt") and token.lemma not in _ADVERB_ROLES:
            raise Unconvertible("stranded")
        return self._measure(token) if token.label == "npadvmod" else self._adverb(token)

    def _measure(self, token: Token) -> Edge:
        is_repeated, is_whole = token.find("det", "every each"), token.find("det", "all")
        if token.lemma == "time" and token.find("nummod") and len(token.children) == 1:
            return "frequency", self.phrase(token.children.pop())
        term = self.phrase(token)
        if is_time(term):
            is_span = term.concept == "temporal-quantity" or is_whole
            return "frequency" if is_repeated else "duration" if is_span else "time", term
        if term.concept in ("home", "way") or term.concept.endswith("-quantity"):
            return {"home": "destination", "way": "manner"}.get(term.concept, "extent"), term
        raise Unconvertible("bare noun")

    def _adverb(self, token: Token) -> Edge:
        word = token.word.lower()
        role = _ADVERB_ROLES.get(word, "manner" if word.endswith("ly") else "mod")
        if token.tag == "WRB" or token.term:
            term = finished(token, token.term or node("amr-unknown"))
            return ("arg1-of", node("cause-01", arg0=term)) if word == "why" else (role, term)
        if word in ("ago", "later") and (span := token.take("npadvmod")):
            term = node("before", op1=node("now")) if word == "ago" else node("after")
            term.add("quant", self.phrase(span))
            return "time", term
        if word in ("once", "twice") and token.index > 2 and not token.children:
            return "frequency", constant("1" if word == "once" else "2")
        if word == "long" and token.take("advmod", "how"):
            return "duration", node("amr-unknown")
        if token.tag in ("RBR", "RBS", "JJ") and word not in _ADVERB_ROLES:
            role = "manner"
        return self._manner(role, self.described(token, None))

    def _manner(self, role: str, term: Term) -> Edge:
        is_state = role == "manner" and frames.frame(term.concept) and self.chance(0.5)
        return "arg1-of" if is_state or term.concept == "have-degree-91" else role, term

    def _subordinate(self, token: Token, subject: Term | None) -> Edge:
        mark = token.take("mark") or token.take("advmod", "when whenever where once")
        word = mark.lemma if mark else "to" if token.find("aux", "to") else ""
        token.take("mark", "that for")
        inner = self.clause(token, subject)
        if mark:
            finished(mark, inner)
        if word == "because" or (word == "since" and self.chance(0.5)):
            return "arg1-of", node("cause-01", arg0=inner)
        if word in RELATIONS:
            return RELATIONS[word], node(word, op1=inner)
        if word == "unless":
            return "condition", negated(inner)
        if not word and token.tag in ("VBG", "VBN"):
            return "manner", inner
        if word not in _CLAUSE_ROLES:
            raise Unconvertible(f"conjunction {word}")
        return _CLAUSE_ROLES[word], inner

    def relative_clauses(self, token: Token, head: Term) -> list[Phrase]:
        """They go to `head`. What is returned are its complements: "a plan to leave"."""
        complements, outer = [], self.subjects[:]
        for inner in token.take_all("relcl acl"):
            is_whole = inner.label == "acl" and inner.find("mark aux", "that to whether")
            if is_whole or (inner.find("aux", "to") and not inner.find("nsubj")):
                complements.append(self.complement(inner, None))
                continue
            inner.take("mark", "that")
            subject = _fill_gap(inner, token, head)
            parts, word = self._clauses(inner, subject)
            for part in parts if word == "and" else [conjoined(parts, word)]:
                head.edges.append(inverted(part, head))
        self.subjects = outer
        return complements


def _tense(first: Token, auxiliaries: list[str]) -> str:
    """None for a modal or a present perfect."""
    if "will" in auxiliaries:
        return "future"
    is_simple = {"has", "have", "'ve", *_MODALS}.isdisjoint(auxiliaries)
    return _TENSES.get(first.tag, "") if is_simple else ""


def _is_unreal(verb: Token, auxiliaries: list[str]) -> bool:
    """No graph shows "could have", nor the "would" of a plain statement."""
    if "have" in auxiliaries and not {"would", *_MODALS}.isdisjoint(auxiliaries):
        return True
    is_plain = verb.label == "ROOT" and verb.lemma != "like" and not verb.find("advcl intj")
    return "would" in auxiliaries and is_plain


def _question_word(clause: Token) -> Token | None:
    """The word that opens the clause, or follows its opening preposition."""
    opening = sorted(clause.subtree(), key=lambda token: token.index)[:2]
    for token in opening:
        if token.tag.startswith("W") or (token.lemma == "that" and token.label != "det"):
            is_relative = clause.label == "relcl"
            return token if is_relative or token.tag in ("WP", "WRB") else None
        if token.tag != "IN":
            break
    return None


def _unstrand(verb: Token) -> None:
    """The question word of "What is it made of?" goes back below its preposition."""
    if not (stranded := _stranded(verb)):
        return
    for child in verb.children:
        is_fronted = child.label in _FRONTED and child.index < verb.index
        if is_fronted and any(token.tag.startswith("W") for token in child.subtree()):
            verb.children.remove(child)
            child.label = "pobj"
            stranded.children.append(child)
            return


def _stranded(verb: Token) -> Token | None:
    return next((c for c in verb.children if c.label == "prep" and not c.children), None)


def _fill_gap(clause: Token, noun: Token, head: Term) -> Term | None:
    """Put the head where the clause lacks it. It is returned if it is the missing subject."""
    if word := _question_word(clause):
        word.term = head
        return None
    if not clause.find("nsubj nsubjpass"):
        return head
    while not clause.find("dobj") and (inner := clause.find("xcomp")):
        clause = inner
    stranded = _stranded(clause)
    adverb = {"way": "how", "place": "where", "reason": "why"}.get(noun.lemma, "")
    adverb = "when" if is_time(head) else adverb
    label = "pobj" if stranded else "advmod" if adverb else "dobj"
    (stranded or clause).children.append(Token(noun.index, adverb, adverb, "", label, term=head))
    return None
