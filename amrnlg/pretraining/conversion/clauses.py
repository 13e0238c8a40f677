"""Clauses: arguments, modals, adverbials and the copula."""

from amrnlg.graph.terms import Term
from amrnlg.lexicon import verbs
from amrnlg.lexicon.modifiers import ADJECTIVE_LINKS, ADVERBS
from amrnlg.lexicon.nouns import is_person
from amrnlg.lexicon.wordlists import word_set
from amrnlg.pretraining.conversion.nouns import RELATIVES, NounRules
from amrnlg.pretraining.conversion.prepositions import Edge, adjunct, argument_role, is_time
from amrnlg.pretraining.conversion.values import Unconvertible, constant, negated, node
from amrnlg.pretraining.parses import Token

_MODALS = dict.fromkeys(["can", "could", "may", "might"], "possible-01")
_MODALS |= {"must": "obligate-01", "should": "recommend-01", "ought": "recommend-01"}
_SPELT = {"ca": "can", "wo": "will", "'ll": "will", "shall": "will", "'d": "would"}
_ADVERB_ROLES = {
    adverb: role
    for role, adverbs in {
        "time": """already always early ever first last late later next now once soon still then
            today tomorrow tonight when yesterday yet""",
        "frequency": "often seldom sometimes twice usually",
        "location": "abroad everywhere here inside nearby outside somewhere there where",
        "direction": "ahead around away back down forward left out right straight up",
        "manner": "alone fast hard how together well",
        "degree": "much",
        "destination": "home",
    }.items()
    for adverb in word_set(adverbs)
}
_MARKS = {"if": "condition", "although": "concession", "though": "concession", "to": "purpose"}
_MARKS |= {"when": "time", "while": "time", "as": "time", "so": "purpose", "because": "cause"}
_REIFICATIONS = {"location": "be-located-at-91", "time": "be-temporally-at-91"}
_REIFICATIONS |= {"source": "be-from-91"}
_INFLUENCING = verbs.TAKES_OBJECT_AND_INFINITIVE | word_set("promise show")
_LINKING = word_set("appear become get grow look remain seem smell sound taste turn")


class ClauseRules(NounRules):
    def clause(self, token: Token, subject: Term | None = None) -> Term:
        """`subject` is supplied by the words around it, unless it has its own."""
        parts, word = self.conjuncts(token)
        terms = []
        for part in parts:
            if own := part.take("nsubj nsubjpass csubj"):
                subject = self.phrase(own)
            self.subjects += [subject] if subject else []
            terms.append(self._with_auxiliaries(part, subject))
        return self.joined(terms, word)

    def _with_auxiliaries(self, token: Token, subject: Term | None) -> Term:
        is_passive = bool(token.take_all("auxpass") or token.find("agent"))
        is_passive |= token.label == "acl" and token.tag == "VBN"
        auxiliaries = token.take_all("aux")
        words = [_SPELT.get(word.word.lower(), word.word.lower()) for word in auxiliaries]
        negation = token.take("neg")
        modal = next((word for word in words if word in _MODALS), "")
        is_unreal = ("would" in words and token.lemma != "like") or (modal and "have" in words)
        if is_unreal:
            raise Unconvertible("would")
        term = self._predicate(token, subject, is_passive)
        first = (auxiliaries or [token])[0]
        if not (modal or is_passive or "would" in words) and first.tag in ("VBD", "VBZ", "VBP"):
            term.features["tense"] = "past" if first.tag == "VBD" else "present"
        elif "will" in words:
            term.features["tense"] = "future"
        concept = _MODALS.get(modal, "")
        if modal == "may" and subject and subject.concept in ("i", "you"):
            concept = "permit-01"
        outer = Term(concept, [("arg2" if modal == "must" else "arg1", term)]) if modal else term
        if negation:
            negated(outer if modal in ("can", "could") or concept == "permit-01" else term)
            term.edges += [("time", node("ever"))] * (negation.lemma == "never")
        return outer

    def _predicate(self, token: Token, subject: Term | None, is_passive: bool) -> Term:
        if not token.tag.startswith("VB") and token.lemma != "ought":
            raise Unconvertible(token.tag)
        if token.lemma in ("have", "ought", "go") and not token.find("dobj"):
            if (token.lemma != "go" or token.tag == "VBG") and (inner := token.take("xcomp")):
                event = self.clause(inner, subject)
                wrapped = {"have": node("obligate-01", arg2=event), "go": event}
                self._adverbials(token, event, subject)
                return wrapped.get(token.lemma, node("recommend-01", arg1=event))
        if token.lemma == "be":
            term = self._copula(token, subject)
        else:
            term = self._verb(token, subject, is_passive)
        self._adverbials(token, term, subject)
        return term

    def _verb(self, token: Token, subject: Term | None, is_passive: bool) -> Term:
        verb = token.lemma
        if not verb.isalpha():
            raise Unconvertible(verb)
        particle = token.take("prt")
        if particle and particle.children:
            raise Unconvertible("particle")
        name = f"{verb}-{particle.lemma}-02" if particle else f"{verb}-01"
        term = node("have-03" if name == "have-01" else name)
        if agent := token.take("agent"):
            term.edges.append(("arg0", self.phrase(self.object_of(agent))))
        if receiver := token.take("dative"):
            is_marked = receiver.lemma in ("to", "for")
            found = self.phrase(self.object_of(receiver) if is_marked else receiver)
            term.edges.append(("beneficiary" if receiver.lemma == "for" else "arg2", found))
        thing = self.phrase(direct) if (direct := token.take("dobj")) else None
        complement = self._complement(token, thing or subject)
        state = token.take("acomp attr oprd")
        is_heard = verb in verbs.RECIPIENT_FIRST and not term.child("arg2")
        if thing and complement and not (is_heard := is_heard or verb in _INFLUENCING):
            raise Unconvertible("control")
        is_measured = not verbs.preposition_for(verb, "arg2") and verbs.is_intransitive(verb)
        if thing:
            term.edges.append(("arg2" if is_heard or is_measured else "arg1", thing))
        if complement:
            term.edges.append(("arg2" if is_passive else "arg1", complement))
        if state:
            term.edges.append(("arg1" if verb == "feel" else "arg2", self.phrase(state)))
        is_undergoer = verbs.is_intransitive(verb) and not verbs.preposition_for(verb, "arg1")
        is_undergoer &= is_measured or self.chance(0.6)
        is_theme = is_passive or is_undergoer or bool(state and verb in _LINKING)
        if subject and not (subject.concept == "it" and verb in verbs.WEATHER):
            term.edges.insert(
                0, ("arg1" if is_theme and not term.child("arg1") else "arg0", subject)
            )
        for link in token.take_all("prep"):
            word, found = self.preposition(link)
            role = argument_role(verb, word, {role for role, _ in term.edges})
            is_argument = role and not is_time(found) and (role == "arg1" or self.chance(0.8))
            term.edges.append((role, found) if is_argument else adjunct(word, found, False))
        return term

    def _complement(self, token: Token, controller: Term | None) -> Term | None:
        inner = token.take("xcomp ccomp")
        if not inner or inner.index < token.index:
            token.children += [inner] if inner else []
            return None
        is_asked = inner.take("mark", "if whether")
        inner.take("mark", "that")
        if not inner.tag.startswith("VB") and (owner := inner.take("nsubj")):  # "made her happy"
            return self._described(self.phrase(inner), self.phrase(owner))
        term = self.clause(inner, controller)
        if is_asked and self.chance(0.5):
            return node("truth-value", polarity_of=term)
        term.edges += [("mode", constant("interrogative"))] * bool(is_asked)
        return term

    def _described(self, term: Term, subject: Term) -> Term:
        if term.is_constant or term.concept in ("i", "you", "he", "she", "it", "we", "they"):
            raise Unconvertible("identity")
        term.edges.append(("domain", subject))
        return term

    def _copula(self, token: Token, subject: Term | None) -> Term:
        if token.take("expl") and (thing := token.take("attr")):
            return self.phrase(thing)
        if not subject:
            raise Unconvertible("be")
        if noun := token.take("attr"):
            term = self.phrase(noun)
            frame = term.child("arg0-of")
            if frame and frame.concept == "have-rel-role-91" and len(term.edges) == 1:
                frame.edges.insert(0, ("arg0", subject))
                return frame
            is_office = is_person(term.concept) and term.concept not in RELATIVES
            if is_office and (employer := term.pop("poss")):
                return node("have-org-role-91", arg0=subject, arg1=employer, arg2=term)
            return self._described(term, subject)
        if quality := token.take("acomp"):
            return self._state(quality, token, subject)
        place = token.take("prep") or token.take("advmod", "here there where when")
        if not place:
            raise Unconvertible("be")
        role, term = self.prepositional(place, False) if place.children else self._adverb(place)
        if role not in _REIFICATIONS:
            raise Unconvertible(role)
        return node(_REIFICATIONS[role], arg1=subject, arg2=term)

    def _state(self, quality: Token, copula: Token, subject: Term) -> Term:
        inner = quality.take("xcomp ccomp") or copula.take("xcomp ccomp")
        links = [c for c in quality.children if c.label == "prep" and c.lemma not in ("than", "as")]
        quality.children = [child for child in quality.children if child not in links]
        if inner:
            inner.take("mark", "that for")
            is_dummy = subject.concept == "it"
            event = self.clause(inner, None if is_dummy else subject)
            if quality.lemma == "able":
                return node("possible-01", arg1=event)
            subject, inner = (event, None) if is_dummy else (subject, inner)
        term = self.phrase(quality)
        if term.child("degree") and not (inner or links) and (frame := self.degree_frame(term)):
            frame.edges.insert(0, ("arg1", subject))
            return frame
        has_object = bool(inner or links)
        if (has_object or self.chance(0.4)) and self.with_sense(term):
            term.edges.insert(0, ("arg1", subject))
        else:
            self._described(term, subject)
        term.edges += [("arg2", event)] if inner else []
        for link in links:
            word, found = self.preposition(link)
            is_own = word == ADJECTIVE_LINKS.get(quality.lemma, "for")
            term.edges.append(("arg2", found) if is_own else adjunct(word, found, False))
        return term

    def _adverbials(self, token: Token, term: Term, subject: Term | None) -> None:
        if term.is_constant:
            raise Unconvertible(term.concept)
        if token.take("intj", "please"):
            term.edges.append(("polite", constant("+")))
        term.edges += [self.prepositional(link, False) for link in token.take_all("prep")]
        term.edges += [self._adverb(adverb) for adverb in token.take_all("advmod")]
        for noun in token.take_all("npadvmod"):
            found = self.phrase(noun)
            if not (is_time(found) or found.concept.endswith("-quantity")):
                raise Unconvertible(found.concept)
            is_span = found.concept == "temporal-quantity"
            term.edges.append(
                ("time" if is_time(found) else "duration" if is_span else "extent", found)
            )
        term.edges += [self._subordinate(inner, subject) for inner in token.take_all("advcl")]
        self.finished(token, term)

    def _adverb(self, token: Token) -> Edge:
        word = token.word.lower()
        if word == "why":
            return "arg1-of", node("cause-01", arg0=node("amr-unknown"))
        if token.tag == "WRB":
            return _ADVERB_ROLES.get(word, "mod"), self.finished(token, node("amr-unknown"))
        if word == "ago" and (span := token.take("npadvmod")):
            return "time", node("before", op1=node("now"), quant=self.phrase(span))
        if word == "next" and token.find("prep"):
            return self.prepositional(token, False)
        term = self.adjective(token)
        is_manner = term.concept != word and word not in ADVERBS
        if word in ADVERBS and word != "well":
            term.concept = word
        return _ADVERB_ROLES.get(word, "manner" if is_manner else "mod"), term

    def _subordinate(self, token: Token, subject: Term | None) -> Edge:
        mark = token.take("mark") or token.take("advmod", "when") or token.find("aux")
        word = mark.lemma if mark else ""
        token.take_all("mark")  # the second word of "so that"
        inner = self.clause(token, subject)
        if word in ("after", "before", "since", "till", "until"):
            return "time", node(word, op1=inner)
        if word == "because" and self.chance(0.8):
            return "arg1-of", node("cause-01", arg0=inner)
        if word == "unless":
            return "condition", negated(inner)
        if word not in _MARKS:
            raise Unconvertible(word)
        return _MARKS[word], inner

    def relative_clause(self, token: Token, head: Term) -> Edge:
        if token.take("advmod", "where"):
            return "location-of", self.clause(token)
        if token.label == "relcl" and not token.find("nsubj", "nsubjpass"):
            return "purpose", self.clause(token)
        is_subject = token.take("nsubj nsubjpass", "that who which") or token.label == "acl"
        token.take("dobj mark", "that who whom which")
        term = self.clause(token, head if is_subject else None)
        if not is_subject and not term.child("arg1") and term.child("arg0"):
            return "arg1-of", term
        edge = next((edge for edge in term.edges if edge[1] is head), None)
        if not edge:
            raise Unconvertible("gap")
        term.edges.remove(edge)
        return "mod" if edge[0] == "domain" else f"{edge[0]}-of", term
