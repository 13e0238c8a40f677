"""Concepts with no word, and words with no concept."""

from collections.abc import Iterator

from amrnlg.checks.fault import ADDED, MISSING, Fault, fault_at
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds, nouns
from amrnlg.checks.terms.verbs import preposition_for
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import FREE, NEGATORS, REFLEXIVES, THIRD_PERSON, WH_WORDS
from amrnlg.lexicon.synonyms import stems, synonyms
from amrnlg.lexicon.wordlists import word_set

# Words that a role, a concept or a feature brings with it, besides the role's own prepositions.
_BROUGHT = {
    key: word_set(words)
    for key, words in {
        "location": "locate situate lie find",
        "time": "when while during o clock",
        "duration": "during last",
        "frequency": "time",
        "ord": "time ordinal",
        "cause": "so therefore thus hence cause due result why reason",
        "concession": "spite even still",
        "condition": "case when unless",
        "instrument": "use",
        "accompanier": "accompany together along",
        "manner": "way",
        "age": "old age year",
        "consist-of": "make consist",
        "poss": "belong",
        "compared-to": "compare",
        "subset-of": "among",
        "quant": "total",
        "degree": "much",
        "direction": "towards",
        "date-entity": "date month quarter century year am pm",
        "ordinal-entity": "ordinal",
        "percentage-entity": "% percent per cent",
        "temperature-quantity": "degree °",
        "rate-entity-91": "per every each time",
        "date-interval": "until till between through",
        "value-interval": "until between",
        "imperative": "let",
        "whether": "if",
        "scale": "scale",
        "name": "name call",
        "between": "between",
        "event": "go",
    }.items()
}
_RELATIVE = word_set("where when why how what")


def missing_terms(reading: Reading) -> Iterator[Fault]:
    for term, spans in reading.mentions.items():
        if not spans and not is_optional(reading, term):
            is_counted = any(reading.mentions.get(count) for count in term.children("quant"))
            is_owner = term.kind == kinds.PRONOUN and (
                term in reading.meaning.shared
                or reading.role_of(term) != "arg0"
                or reading.is_question
            )
            rule = "counted" if is_counted else "pronoun" if is_owner else "missing"
            yield fault_at(term, MISSING, rule, "{} is missing")
    for term in reading.meaning.terms:
        if term.concept == "percentage-entity" and (value := term.child("value")):
            ends = [span.end for span in reading.mentions.get(value, ())]
            if ends and value.kind == kinds.NUMBER and not value.edges:
                if not any(reading.at(end) in ("%", "percent", "per") for end in ends):
                    yield Fault("'percent' is missing", MISSING, "percent", term.variable)


def is_optional(reading: Reading, term: Term) -> bool:
    """Whether English usually leaves it unsaid."""
    if term.kind in kinds.VALUES:
        return term.word == "1" and reading.role_of(term) == "quant" and _is_rate(reading, term)
    if term.child("name") or term.concept in kinds.PLACEHOLDERS or term.word == "be":
        return True
    if term.concept == "relative-position":
        return True
    if term.kind == kinds.CONJUNCTION:
        return term.word in ("", "and") or len(kinds.operands(term)) == 1
    if term.word in ("person", "thing", "therefore", "however") or term.child("subset-of"):
        return term.kind != kinds.NOUN or any(role.endswith("-of") for role, _ in term.edges)
    if term.word == "you":  # an order leaves it out, but not as an owner or an object
        terms = reading.meaning.terms
        uses = [(t, role) for t in terms for role, child in t.edges if child is term]
        is_subject = all(
            role in ("arg0", "domain")
            or (role == "arg1" and not user.child("arg0"))
            or user.concept in kinds.MODALS
            for user, role in uses
        )
        return is_subject and any(t.features.get("mode") == "imperative" for t in terms)
    return False


def _is_rate(reading: Reading, count: Term) -> bool:
    quantity = reading.parent_of(count)
    rate = quantity and reading.parent_of(quantity)
    return bool(rate and rate.concept == "rate-entity-91")


def added_words(reading: Reading) -> Iterator[Fault]:
    allowed = None
    for position, word in enumerate(reading.words):
        if reading.owners[position] or word in FREE or word in NEGATORS:
            continue
        if not any(map(str.isalnum, word)) and word not in "$£€¥%":
            continue
        allowed = _allowed(reading) if allowed is None else allowed
        is_asking = reading.is_question and reading.at(position - 1) in ("", ".", "?", "!")
        if stems(word).isdisjoint(allowed) or (is_asking and word in WH_WORDS):
            written = reading.written(position)
            yield Fault(f"'{written}' is not in the graph", ADDED, written, habit=word)


def _allowed(reading: Reading) -> set[str]:
    allowed: set[str] = set()
    for term in reading.meaning.terms:
        for key in (term.concept, term.features.get("mode", "")):
            allowed |= _BROUGHT.get(key, frozenset())
        allowed.update(term.features.get("link", "").split())
        if term.kind == kinds.QUANTITY:
            allowed.update(term.word.lower().split())
        if term.kind == kinds.CONJUNCTION and kinds.is_negated(term):
            allowed.add("true")
        if term.kind == kinds.RELATION:
            allowed.update(("away", "side"))
        if term.kind == kinds.ADJECTIVE:
            allowed.add("about")
        if term in reading.meaning.shared and term.kind != kinds.PRONOUN:
            pronoun = nouns.pronoun_for(term.word)
            is_gendered = pronoun in ("he", "she")
            allowed |= (
                synonyms(pronoun) | synonyms("they") if is_gendered else THIRD_PERSON | REFLEXIVES
            )
        for name, _ in term.edges:
            role = role_of(name)
            allowed |= _BROUGHT.get(name, frozenset())
            allowed.update(f"{role.preposition} {role.conjunction} {role.markers}".split())
            if role.is_core and term.kind == kinds.EVENT:
                allowed.add(preposition_for(term.word, name))
            if not role.is_known:
                allowed.update(name.replace("_", "-").split("-"))
            if role.inverse_of:
                allowed |= _RELATIVE | set(role_of(role.inverse_of).preposition.split())
                allowed.update(
                    preposition_for(e.word, role.inverse_of) for e in term.children(name)
                )
    return allowed
