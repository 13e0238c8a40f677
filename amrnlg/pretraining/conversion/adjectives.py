"""Adjectives and adverbs, with their degrees."""

import re
from collections.abc import Sequence

from amrnlg.graph.terms import Term, node
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, OBJECT, SUBJECT, VERB
from amrnlg.lexicon.inflection import lemmas, word_classes
from amrnlg.lexicon.wordlists import word_list
from amrnlg.pretraining.conversion.prepositions import adjunct
from amrnlg.pretraining.conversion.rules import DEGREES, EXTREMES, Rules
from amrnlg.pretraining.conversion.senses import Phrase
from amrnlg.pretraining.conversion.trees import Token
from amrnlg.pretraining.conversion.values import finished, negated


class AdjectiveRules(Rules):
    def described(self, token: Token, subject: Term | None, extra: Sequence[Phrase] = ()) -> Term:
        """An adjective or an adverb, with its degree and its arguments."""
        word = self.lemma(token)
        word = _adjective_of(word) if token.tag.startswith("RB") else word
        degree = self._degree(token)
        standard = token.take("prep", "than as") if degree else None
        phrases = [*extra, *(self.preposition(link) for link in token.take_all("prep"))]
        term = self._quality(token, word, [use for use, _ in phrases])
        if span := token.take("npadvmod"):
            term.add("quant", self.phrase(span))
        compared = self.preposition(standard)[1] if standard else None
        finished(token, term)
        if degree and degree.concept in EXTREMES and self.chance(0.75):
            return self._graded(token, term, degree, subject, compared, phrases)
        term.edges += [(r, t) for r, t in (("degree", degree), ("compared-to", compared)) if t]
        self._complete(token, term, [(SUBJECT, subject), *phrases] if subject else phrases)
        return term

    def _quality(self, token: Token, word: str, uses: Sequence[str]) -> Term:
        stem = re.sub("^(un|in(?=[acdesfv])|im(?=p)|ir(?=r)|il(?=l))", "", word)
        is_opposite = stem != word and len(stem) > 3 and "ADJ" in word_classes(stem)
        if is_opposite and word not in word_list("conversion.not_derived") and self.chance(0.8):
            term = self._quality(token, stem, uses)
            negated(term.child("arg1-of") or term)
            return term
        stems = (word[:-4], f"{word[:-4]}e") if word.endswith("able") and len(word) > 7 else ()
        verb = next((found for stem in stems for found in frames.frames_of(stem, VERB)), None)
        if verb and word not in word_list("conversion.not_derived") and self.chance(0.6):
            return node(verb.name, arg1_of=node("possible-01"))
        if token.tag in ("RB", "RP", "IN") and word == token.word.lower():
            return node(word)
        frame = self.frame(token, word, ADJECTIVE, uses)
        if not frame and word.endswith(("ed", "ing")) and (verbs := lemmas(word, "VERB")):
            frame = self.frame(token, verbs[0], VERB, ())
        return node(frame.name if frame else word)

    def _complete(self, token: Token, term: Term, phrases: Sequence[Phrase]) -> None:
        frame, word = frames.frame(term.concept), token.word.lower()
        is_cause = word.endswith(("ing", "ive")) and token.index != self.gold.predicate
        if frame and "arg0" in frame.roles and is_cause and phrases and phrases[0][0] == SUBJECT:
            term.add("arg2" if word == "interesting" else "arg0", phrases[0][1])
            phrases = phrases[1:]
        for use, part in self.attach(token, term, ADJECTIVE, phrases):
            term.edges.append(("domain", part) if use in (SUBJECT, OBJECT) else adjunct(use, part))

    def _degree(self, token: Token) -> Term | None:
        is_graded = token.tag in DEGREES and token.word.lower() not in EXTREMES
        degree = node(DEGREES[token.tag]) if is_graded and token.word != "later" else None
        token.take("det", "the a")
        for child in reversed(token.take_all("advmod")):
            concept = {"how": "amr-unknown", "as": "equal"}.get(child.lemma)
            token.children += child.take_all("prep xcomp")
            found = finished(child, node(concept)) if concept else self.phrase(child)
            if degree:
                degree.add("quant" if found.concept == "much" else "mod", found)
            degree = degree or found
        return degree

    def _graded(
        self,
        token: Token,
        quality: Term,
        degree: Term,
        subject: Term | None,
        compared: Term | None,
        phrases: Sequence[Phrase],
    ) -> Term:
        """AMR 3's way with a comparison."""
        term = node("have-degree-91", arg2=quality, arg3=degree)
        term.edges += [(role, t) for role, t in (("arg1", subject), ("arg4", compared)) if t]
        for use, part in phrases:
            if degree.concept in ("too", "enough") and use in (frames.INFINITIVE, "for"):
                term.add("arg6", part)
            elif degree.concept in ("most", "least") and use in ("of", "in"):
                term.add("arg5", part)
            else:
                self._complete(token, quality, [(use, part)])
        return term


def _adjective_of(adverb: str) -> str:
    if adverb in word_list("conversion.unchanged_adverbs"):
        return adverb
    endings = (("ily$", "y"), ("ally$", "al"), ("ly$", ""), ("ly$", "le"), ("ally$", ""))
    stems = (re.sub(old, new, adverb) for old, new in endings)
    return next((s for s in stems if s != adverb and "ADJ" in word_classes(s)), adverb)
