"""Whether the small words are in their places: articles, prepositions, "not" and "please"."""

from collections.abc import Iterator
from itertools import pairwise

from amrnlg.checks.fault import FORM, MISSING, ROLE, Fault, fault_at
from amrnlg.checks.positions import heads, is_main, noun_run
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds
from amrnlg.checks.terms.kinds import time_preposition
from amrnlg.checks.terms.verbs import preposition_for
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import (
    ARTICLES,
    BEFORE_NOUN,
    DO,
    PLAIN_PREPOSITIONS,
)
from amrnlg.lexicon.wordlists import word_set

_NEVER_AFTER_ARTICLE = word_set("""i me you he him she her it we us they them my your his its our
    their this that these those all each every any some today tomorrow yesterday tonight now here
    there and or but not if do does did where""")
_OBJECT_PREPOSITIONS = word_set("for at on of with")  # "wait for", "look at"
_SEPARATORS = word_set(", and or but nor ; . & as / plus then")
_TIME_PREPOSITIONS = word_set("at on in by for of from upon")
_PLANNING = word_set("arrange book expect forecast order plan reschedule reserve schedule set")
_SIDES = word_set("left right side north south east west front back rear")
_NEAR = word_set("next close closest near nearest adjacent")


def syntax_faults(reading: Reading) -> Iterator[Fault]:
    for position, owners in enumerate(reading.owners):
        word = reading.at(position)
        if owners:
            continue
        if word in ARTICLES:
            yield from _article(reading, position)
        elif word in PLAIN_PREPOSITIONS:
            yield from _preposition(reading, position)
        elif word == "'s" and position and _is_false_owner(reading, position):
            owner = reading.owners[position - 1][0]
            yield fault_at(owner, ROLE, "genitive", "{} is said as an owner")
        elif word == "not" and not _has_auxiliary(reading, position):
            yield Fault("'not' lacks the right verb before it", FORM, word)
    if any(t.features.get("polite") == "+" and "mode" in t.features for t in reading.meaning.terms):
        if {"please", "kindly"}.isdisjoint(reading.words):
            yield Fault("'please' is missing", MISSING, "please")
    for term in reading.mentions:
        if term.kind == kinds.CONJUNCTION and not _is_listed(reading, term):
            yield fault_at(term, FORM, "list", "the members of {} are not said as a list")


def _is_false_owner(reading: Reading, position: int) -> bool:
    """ "We's", "the noisy's shelf", or "the bridge's garden" for a bridge in a garden."""
    owners, owned = reading.owners[position - 1], noun_run(reading, position + 1)
    if reading.at(position - 1) in ("i", "we", "you", "they"):
        return bool(owners)

    def is_false(term: Term) -> bool:
        if term.kind == kinds.ADJECTIVE:
            return bool(owned) and reading.role_of(term) == "mod"
        event = reading.parent_of(term)
        if event and event.kind == kinds.EVENT and is_main(reading, event):
            return reading.at(position + 1) == event.word.split(" ")[0]
        return any(child in owned and role_of(name).is_spatial for name, child in term.edges)

    return bool(owners) and all(map(is_false, owners))


def _has_auxiliary(reading: Reading, position: int) -> bool:
    """Not "that not stable", "does not stable", "with not key" or "please not unplug"."""
    before, after = reading.at(position - 1), reading.at(position + 1)
    owners = reading.owners[position + 1] if after else []
    if before in DO and owners and not reading.is_question:
        return not all(
            term.kind == kinds.ADJECTIVE
            and term.child("domain")
            or reading.role_of(term) == "mod"
            and term.kind == kinds.ADJECTIVE
            and kinds.is_negated(term)
            for term in owners
        )
    if before in PLAIN_PREPOSITIONS and owners and all(t.kind == kinds.NOUN for t in owners):
        return any(term.edges or "definite" in term.features for term in owners)
    is_bare = any(term.kind == kinds.EVENT and term.word == after for term in owners)
    follows_subject = (
        is_bare
        and position > 0
        and not reading.is_question
        and any(
            is_main(reading, event) and event.child("arg0") in reading.owners[position - 1]
            for event in owners
        )
    )
    return before not in ("that", "which", "who") and not (
        before == "please" and is_bare or follows_subject
    )


def _is_listed(reading: Reading, conjunction: Term) -> bool:
    """Between any two of its nouns there is a comma or a conjunction."""
    parts = kinds.operands(conjunction)
    if (
        kinds.is_clause(conjunction)
        or len(parts) > 12
        or not reading.meaning.shared.isdisjoint(parts)
    ):
        return True
    places = [reading.mentions.get(part.child("name") or part, []) for part in parts]
    if any(len(spans) != 1 for spans in places):
        return True
    ordered = sorted({spans[0] for spans in places})
    return all(
        not _SEPARATORS.isdisjoint(reading.words[first.end : second.start])
        or first.end > second.start
        for first, second in pairwise(ordered)
    )


def _article(reading: Reading, position: int) -> Iterator[Fault]:
    following = reading.at(position + 1)
    owners = reading.owners[position + 1] if following else []
    is_relation = bool(owners) and all(t.kind == kinds.RELATION and t.child("op1") for t in owners)
    is_verb = bool(owners) and all(t.kind in (kinds.EVENT, kinds.ADJECTIVE) for t in owners)
    is_noun = any(term.kind == kinds.NOUN for term in owners)
    if (
        (following in _NEVER_AFTER_ARTICLE and not is_noun)
        or (is_relation and not owners[0].word.endswith(" of") and following not in _SIDES)
        or is_verb
        and reading.at(position + 2) in BEFORE_NOUN - {"that"}
    ):
        yield Fault(f"'{following}' cannot follow '{reading.words[position]}'", FORM, following)


def _preposition(reading: Reading, position: int) -> Iterator[Fault]:
    """It must suit the role of the phrase that it opens."""
    word, start = reading.words[position], position + 1
    while reading.at(start) in BEFORE_NOUN and not reading.owners[start]:
        start += 1
    owners = reading.owners[start] if start < len(reading.words) else []
    if (
        owners
        and len(owners) < 8
        and not any(_suits(reading, word, term, start) for term in owners)
    ):
        fault = fault_at(owners[0], ROLE, "", f"'{word}' does not suit the role of {{}}")
        parent = reading.parent_of(owners[0])
        fault._habit = f"{word} {reading.role_of(owners[0])}|{(parent or owners[0]).word.lower()}"
        yield fault


def _suits(reading: Reading, word: str, term: Term, start: int) -> bool:
    """For `term`, or for any phrase that may begin with it."""
    while True:
        parent, role = reading.meaning.parents.get(term, (None, ""))
        if term in reading.meaning.shared or term in reading.loose or kinds.is_clause(term):
            return True
        if parent is None:
            return term.kind == kinds.QUANTITY or word == "of"
        if parent.concept == "date-entity" and role != "time" and word != "of":
            term = parent
            continue
        if _fits(reading, word, parent, role, term):
            return True
        own = [span.start for span in reading.mentions.get(parent, ())]
        is_first = not own or max(own) >= start or role == "name"
        if parent.kind == kinds.CONJUNCTION:  # "in Rome and in Paris"
            is_first = (
                term is kinds.operands(parent)[0]
                or reading.at(start - 2) != ""
                and (word in reading.words[: start - 2] or not heads(reading, parent))
            )
        if not is_first or (parent.kind == kinds.EVENT and own):
            is_relative = role_of(role_of(reading.role_of(parent)).inverse_of).is_core
            return (
                is_first and not is_main(reading, parent) and not (is_relative and role == "arg0")
            )
        term = parent


def _fits(reading: Reading, word: str, parent: Term, name: str, term: Term) -> bool:
    role = role_of(name)
    if name == "arg0" and parent.kind == kinds.EVENT:
        is_relative = bool(role_of(reading.role_of(parent)).inverse_of)
        is_infinitive = word == "for" or (word == "to" and not is_relative)
        return word in ("by", "of") or (is_infinitive and not is_main(reading, parent))
    if role.is_core and parent.kind == kinds.EVENT:
        if term.kind == kinds.RELATION:
            return word == "from" or term.word.endswith(" of")
        expected = preposition_for(parent.word, name)
        if term.kind == kinds.QUANTITY and not expected:
            return word in ("to", "at", "of") or term.concept == "temporal-quantity"
        is_bare = all(reading.at(s.start - 1) == word for s in reading.mentions.get(term, ()))
        is_usual = word in _OBJECT_PREPOSITIONS or (word == "in" and not is_bare)
        return name != "arg1" or word == expected or is_usual
    if name == "location" and word in ("to", "into") and term.word not in _SIDES:
        return term.word.endswith(" of") or not _NEAR.isdisjoint(reading.words)
    if term.kind == kinds.RELATION:
        return word in ("from", "to") or term.word.endswith(" of") or bool(term.child("direction"))
    if name == "time":
        is_clock = [role for role, _ in term.edges] == ["time"] or parent.concept == "date-entity"
        if term.concept == "date-entity" and word == "on" and time_preposition(term) == "in":
            return False
        owner = reading.parent_of(parent) if parent.concept == "date-entity" else parent
        is_planned = not owner or owner.kind != kinds.EVENT or owner.word in _PLANNING
        is_date = "date-entity" in (term.concept, parent.concept)
        if word == "for" and is_date and not is_planned:
            return False
        return word in _TIME_PREPOSITIONS and not (is_clock and word in ("in", "on"))
    if (
        name in ("mod", "quant", "ord", "name", "value", "unit", "degree", "domain")
        or role.is_operand
    ):
        is_plain = term.kind in (kinds.ADJECTIVE, kinds.PRONOUN) and parent.kind == kinds.NOUN
        if role.is_operand and parent.kind == kinds.RELATION:
            return word in ("of", "to", "from") or parent in reading.loose
        is_end = role.is_operand and parent.kind in (kinds.QUANTITY, kinds.BOUND)
        is_named = name in ("name", "value", "domain") and word in ("of", "as", "for", "at")
        is_described = name == "mod" and not is_plain or (name == "ord" and word == "for")
        return (
            is_end
            or is_named
            or is_described
            or word in ("of", "as")
            or (is_plain and word == "in")
        )
    return True
