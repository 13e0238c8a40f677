"""Whether each modifier, relation and adjunct is said of the right thing."""

from collections.abc import Iterator

from amrnlg.checks.fault import COUNT, ROLE, Fault, fault_at
from amrnlg.checks.positions import heads, markers, noun_run
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds, nouns
from amrnlg.checks.terms.kinds import is_asked
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import ARTICLES, AUXILIARIES, PLAIN_PREPOSITIONS, POSSESSIVES
from amrnlg.lexicon.units import CURRENCY_SIGNS
from amrnlg.lexicon.wordlists import word_set
from amrnlg.text.spans import Span

# These come between a cause or a concession and what follows from it.
_RESULTS = {
    "cause": word_set("so therefore thus hence cause causes caused causing why"),
    "concession": word_set("but yet however still"),
}
_OWNED = word_set("of for at in")


def attachment_faults(reading: Reading) -> Iterator[Fault]:
    for owner in (term for term in reading.meaning.terms if term in reading.meaning.shared):
        for thing in reading.meaning.terms:
            if (
                thing.kind == kinds.NOUN
                and thing.children("poss") == [owner]
                and thing is not owner
            ):
                if not _has_owner(reading, thing):
                    yield fault_at(thing, ROLE, "poss", "the owner of {} is not said")
    for child, (parent, role) in reading.meaning.parents.items():
        if child in reading.loose:
            continue
        if child in reading.meaning.shared or parent in reading.meaning.shared and role != "quant":
            continue
        if (
            role == "quant"
            and child.kind == kinds.QUANTITY
            and parent.kind in (kinds.NOUN, kinds.RELATION)
        ):
            is_right = _measures(reading, parent, child)
        elif role in ("mod", "quant", "ord", "name") and parent.kind in (
            kinds.NOUN,
            kinds.QUANTITY,
        ):
            is_right = _modifies(reading, parent, child)
        elif role == "poss" and parent.kind == kinds.NOUN:
            is_right = _owns(reading, parent, child)
        elif role == "op1" and parent.kind in (kinds.RELATION, kinds.BOUND):
            is_right = _follows(reading, parent, child)
        elif role == "domain" and parent.kind == kinds.ADJECTIVE:
            is_right = _is_described(reading, parent, child)
        elif role == "time" and child.concept == "date-entity" and parent.kind == kinds.EVENT:
            is_right = _is_dated(reading, child)
        else:
            is_right = not role_of(role).markers or _is_introduced(reading, parent, role, child)
        if not is_right:
            is_count = role == "quant" or parent.kind == kinds.BOUND
            shown = child.child("value", "quant") if child.kind == kinds.QUANTITY else None
            message = f"{{}} does not read as the :{role} of '{parent.word}'"
            fault = fault_at(shown or child, COUNT if is_count else ROLE, role, message)
            fault._habit = f"{role}|{parent.word.lower()}"
            yield fault


def _modifies(reading: Reading, parent: Term, child: Term) -> bool:
    """Unless every mention of the modifier stands by another noun."""
    own = [parent, *parent.children("unit", "scale", "name", "subset-of")]
    if child.kind in (kinds.BOUND, kinds.QUANTITY):
        child = (kinds.operands(child) or child.children("value") or [child])[-1]
    spans = reading.mentions.get(child, ())
    if not any(reading.mentions.get(noun) for noun in own) or child.edges or len(spans) > 4:
        return True

    def is_rival(term: Term) -> bool:
        is_related = reading.is_below(term, parent) or reading.role_of(term) in ("mod", "quant")
        return term.kind == kinds.NOUN and not is_related

    def fits(span: Span) -> bool:
        before = reading.owners[span.start - 1] if span.start else []
        after = noun_run(reading, span.end)
        is_leading = child.kind == kinds.UNKNOWN or child.word in ("this", "that", "every", "any")
        if is_leading and child.kind not in kinds.VALUES and parent.kind == kinds.NOUN:
            is_next = reading.at(span.end) not in (
                ARTICLES | AUXILIARIES if child.kind == kinds.UNKNOWN else ARTICLES
            )  # not "what the doctor"
            own_spans = [mention for noun in own for mention in reading.mentions.get(noun, ())]
            if not is_next or all(mention.start < span.start for mention in own_spans):
                return False
        if any(noun in after or noun in before for noun in own) or len(before) == 8:
            return True
        if child.kind in kinds.VALUES and reading.role_of(child) in ("name", "mod"):
            return not (before and all(is_rival(t) and t.child("name", "mod") for t in before))
        if child.kind == kinds.NUMBER and reading.at(span.end) in PLAIN_PREPOSITIONS - {"of", "to"}:
            return parent.kind != kinds.NOUN or any(
                s.start < span.start for s in reading.mentions[parent]
            )
        return not any(map(is_rival, after)) or any(t.word == parent.word for t in after)

    return not spans or any(map(fits, spans))


def _measures(reading: Reading, parent: Term, amount: Term) -> bool:
    """It comes first: "2 liters of water", "3 days before the exam"; but "in 3 days"."""
    spans, places = reading.mentions.get(parent, ()), heads(reading, amount)
    is_from_now = parent.word == "after" and [part.word for part in kinds.operands(parent)] == [
        "now"
    ]
    if is_from_now or not spans or not places:
        return True
    last = max(span.start for span in spans)
    between = reading.words[max(places) + 1 : last]
    is_measure = parent.kind == kinds.NOUN and "the" in between[:2] and "of" not in between
    return min(places) < last and between[:1] not in (["to"], ["in"], [","]) and not is_measure


def _is_dated(reading: Reading, date: Term) -> bool:
    """A weekday may stand bare, but a time of day needs its preposition."""
    places = heads(reading, date) if date.child("time") else []
    return not places or any(
        not PLAIN_PREPOSITIONS.isdisjoint(markers(reading, date, p)) for p in places
    )


def _has_owner(reading: Reading, thing: Term) -> bool:
    """For an owner that is named elsewhere: "packs her suitcase"."""
    signs = POSSESSIVES | {"'s", "'", "of", "has", "have"}
    spans = reading.mentions[thing]
    return not spans or any(
        not signs.isdisjoint(reading.words[max(s.start - 8, 0) :]) for s in spans
    )


def _owns(reading: Reading, parent: Term, owner: Term) -> bool:
    if not reading.mentions.get(parent) or kinds.is_clause(owner) or is_asked(owner):
        return True
    if owner.kind not in (kinds.NOUN, kinds.PRONOUN) or len(reading.mentions[parent]) > 4:
        return True

    def fits(head: int) -> bool:
        end = head + 1
        while end < len(reading.words) and any(
            reading.is_below(t, owner) for t in reading.owners[end]
        ):
            end += 1
        is_genitive = reading.words[head] in POSSESSIVES or reading.at(end) in ("'s", "'")
        following = noun_run(reading, end + (reading.at(end) in ("'s", "'")))
        if is_genitive:
            return parent in following or not any(t.kind == kinds.NOUN for t in following)
        has_verb = reading.at(end) in ("has", "have", "had", "owns")
        if owner.kind == kinds.PRONOUN or nouns.is_person(owner.word):
            following = []  # "the hotel lobby", but not "Anna scooter"
        return (
            parent in following or has_verb or not _OWNED.isdisjoint(markers(reading, owner, head))
        )

    places = heads(reading, owner)
    return not places or any(map(fits, places))


def _follows(reading: Reading, relation: Term, target: Term) -> bool:
    """Whether it is the object of this preposition, or the number of this bound."""
    spans, places = reading.mentions.get(relation, ()), heads(reading, target)
    if (
        not spans
        or not places
        or len(spans) > 4
        or target.word == "now"
        or relation in reading.loose
    ):
        return True
    if is_asked(target) or kinds.is_clause(target):
        return True

    def is_own(position: int) -> bool:
        owners = reading.owners[position]
        is_free = not owners or reading.at(position) in CURRENCY_SIGNS.values()
        return is_free or any(
            t in reading.meaning.shared or reading.is_below(t, relation) for t in owners
        )

    return any(
        all(map(is_own, range(span.end, head)))
        if head >= span.start
        else relation.kind == kinds.BOUND
        and reading.words[span.start] == "or"
        and span.start < head + 4
        for span in spans
        for head in places
    )


def _is_described(reading: Reading, quality: Term, subject: Term) -> bool:
    spans, places = reading.mentions.get(quality, ()), heads(reading, subject)
    if not spans or not places or kinds.is_clause(subject) or is_asked(quality):
        return True
    if len(quality.children("domain")) > 1 or role_of(reading.role_of(quality)).inverse_of:
        return True
    return any(
        head < span.start or subject in noun_run(reading, span.end) or not _has_rival(reading, span)
        for span in spans
        for head in places
    )


def _has_rival(reading: Reading, span: Span) -> bool:
    """Whether some noun or name comes before a predicate, to be read as its subject."""
    earlier = reading.owners[max(span.start - 5, 0) : span.start]
    return any(term.kind in (kinds.NOUN, kinds.NAME, kinds.PRONOUN) for t in earlier for term in t)


def _is_introduced(reading: Reading, parent: Term, name: str, child: Term) -> bool:
    role, places = role_of(name), heads(reading, child)
    first = kinds.operands(child)[0] if child.kind == kinds.CONJUNCTION else child
    if (
        not places
        or is_asked(child)
        or first.kind in (kinds.RELATION, kinds.ADVERB, kinds.CONJUNCTION)
    ):
        return True
    if first.concept.endswith("-interval") or (
        name == "location" and first.word in ("left", "right")
    ):
        return True
    last_words = [*role.preposition.split()[-1:], *role.conjunction.split()[-1:]]
    allowed = {*last_words, *role.markers.split(), "without"}
    own = heads(reading, parent)
    for head in places:
        found = markers(reading, child, head)
        if not allowed.isdisjoint(found):
            return True
        if any(reading.at(p) in _RESULTS.get(name, ()) for p in range(head, max(own, default=0))):
            return True
        if parent in noun_run(reading, head):  # "the kitchen door"
            return True
        is_free = parent.kind == kinds.EVENT and not parent.child("arg1")
        is_object = role.is_spatial and is_free and any(p < head < p + 5 for p in own)
        if is_object and not {"from", "to"} & set(found):  # "enters the hall"
            return True
    return False
