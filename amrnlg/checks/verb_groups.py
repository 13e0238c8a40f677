"""Whether each clause has one finite verb, in the place that its mood calls for."""

from collections.abc import Iterator
from itertools import pairwise

from amrnlg.checks.fault import FORM, MOOD, Fault, fault_at
from amrnlg.checks.positions import heads, is_main
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds
from amrnlg.checks.terms.nouns import is_plural, plural
from amrnlg.checks.terms.verbs import TAKES_THAT
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    GET,
    MODALS,
    PLAIN_PREPOSITIONS,
    STOPS,
    WH_WORDS,
)
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.wordlists import word_set

_FINITE = word_set("am is are was were do does did")
_OWN_SUBJECTS = word_set("that which who there it")  # "that is red" needs no node for its verb
_DAYS = word_set("today tomorrow tonight yesterday")
_ALSO_INFINITIVE = word_set("claim check fear mean see write")


def verb_group_faults(reading: Reading) -> Iterator[Fault]:
    root = reading.meaning.root
    if _has_stray_auxiliary(reading):
        yield fault_at(root, FORM, "auxiliary", "there is a verb too many for {}")
    if _has_broken_off(reading):
        yield fault_at(root, FORM, "broken", "a piece of {} stands by itself, with no verb")
    if root.features.get("mode") == "interrogative" and not _is_inverted(reading):
        yield fault_at(root, MOOD, "inverted", "{} is not said as a yes-no question")
    for term, spans in reading.mentions.items():
        if (
            term in reading.loose
            or not 0 < len(spans) < 5
            or term.kind not in (kinds.EVENT, kinds.ADJECTIVE)
        ):
            continue
        for rule in _VERB_RULES if term.kind == kinds.EVENT else (_lacks_copula,):
            if all(rule(reading, term, span.start) for span in spans):
                yield fault_at(
                    term, FORM, "verb", "the verb of {} is missing or has the wrong form"
                )


def _has_stray_auxiliary(reading: Reading) -> bool:
    """ "Is the door is open?"."""
    finite = [
        position
        for position, owners in enumerate(reading.owners)
        if reading.at(position) in _FINITE
        and not owners
        and reading.at(position - 1) not in _OWN_SUBJECTS
    ]
    terms = reading.meaning.terms
    clauses = (
        sum(
            kinds.is_clause(t)
            or kinds.is_negated(t)
            and t.kind != kinds.NOUN
            or is_main(reading, t)
            for t in terms
            if t.kind != kinds.CONJUNCTION or kinds.is_negated(t)
        )
        if len(finite) > 1
        else 1
    )
    return len(finite) > clauses or any(
        reading.at(p) in DO and reading.at(p + 1) in ARTICLES and not reading.is_question and p > 0
        for p in finite
    )


def _has_broken_off(reading: Reading) -> bool:
    """ "Anna lifted the crate. Not heavy."."""
    root, words = reading.meaning.root, reading.words
    if not kinds.is_clause(root) or root.kind == kinds.CONJUNCTION or '"' in words:
        return False
    stops = [
        p for p in range(len(words) - 1) if reading.at(p) in (".", "?") and len(words[p - 1]) > 2
    ]
    for start, end in pairwise([*stops, len(words)]):
        terms = [term for owners in reading.owners[start:end] for term in owners]
        piece = [word for word in words[start:end] if word.isalpha()]
        if piece and not terms and PLAIN_PREPOSITIONS.issuperset(piece):
            return True
        if terms and AUXILIARIES.isdisjoint(words[start:end]):
            if not any(term.kind == kinds.EVENT for term in terms):
                return True
    return False


def _is_inverted(reading: Reading) -> bool:
    root = reading.meaning.root
    if any(term.kind == kinds.UNKNOWN for term in reading.meaning.terms) or not kinds.is_clause(
        root
    ):
        return True
    if reading.at(0) in WH_WORDS and not reading.owners[0]:
        return False
    starts = [
        0,
        *(p + 1 for p, word in enumerate(reading.words) if word in (",", "and", "but", *STOPS)),
    ]
    return any(reading.at(start) in AUXILIARIES | MODALS for start in starts)


def _before(reading: Reading, position: int) -> int:
    return position - 1 - (reading.at(position - 1) == "not")


def _lacks_finite_verb(reading: Reading, event: Term, position: int) -> bool:
    """ "The lock the door", "the robot carrying a box", "knows to smoke"."""
    before, word, parent = (
        _before(reading, position),
        reading.words[position],
        reading.parent_of(event),
    )
    if parent and parent.word in TAKES_THAT - _ALSO_INFINITIVE and event.child("arg0"):
        # It needs a subject of its own, not "knows to smoke" or "knows does smoke".
        while before > 0 and reading.at(before) in DO | PLAIN_PREPOSITIONS | {"not"}:
            before -= 1
        is_next = before >= 0 and parent in reading.owners[before]
        return reading.role_of(event) == "arg1" and is_next and word == event.word.split(" ")[0]
    if not event.edges or not is_main(reading, event) or event.word == "be":
        return False
    if reading.at(before) in ARTICLES or reading.at(before) == "to":
        return reading.at(before - 1) not in ("going", "have", "has", "had")
    is_participle = word.endswith("ing") and word != event.word and "mode" not in event.features
    return is_participle and bool(event.child("arg0")) and AUXILIARIES.isdisjoint(reading.words)


def _has_wrong_form(reading: Reading, event: Term, position: int) -> bool:
    """After its auxiliary: "is unplug", "did not carried"."""
    place, word, verb = (
        _before(reading, position),
        reading.words[position],
        event.word.split(" ")[0],
    )
    before = reading.at(place)
    if (
        word in AUXILIARIES
        or event.concept in kinds.MODALS
        or (before in DO | BE and reading.owners[place])
    ):
        return False
    forms = [inflect(verb, form, True) for form in ("en", "ing", "s", "ed")]
    if before in BE - {"'s"}:
        return word == verb and word not in forms and {"ADJ", "NOUN"}.isdisjoint(word_classes(word))
    is_tensed = word != verb and word in forms
    if reading.is_question:  # "did she stole"
        auxiliaries = [earlier for earlier in reading.words[:position] if earlier in AUXILIARIES]
        is_root = event is reading.meaning.root and reading.at(0) in DO
        return is_tensed and is_root and len(auxiliaries) == 1
    return is_tensed and (before in DO or before in MODALS or before == "will")


def _is_bare_after_article(reading: Reading, event: Term, position: int) -> bool:
    """ "Knows the repair 2 blankets", "knew from see the mirror"."""
    before, theme = reading.at(position - 1), event.child("arg1")
    if reading.words[position] != event.word or before == "to" or not theme:
        return False
    is_next = reading.at(position + 1) in ARTICLES or any(
        term.kind == kinds.NUMBER and reading.is_below(term, theme)
        for owners in reading.owners[position + 1 : position + 2]
        for term in owners
    )
    is_subject = bool(reading.owners[position - 1])  # "passers-by carry"
    return is_next and before in ARTICLES | PLAIN_PREPOSITIONS and not is_subject


def _has_needless_do(reading: Reading, event: Term, position: int) -> bool:
    """ "What did fall?", "Did she did not go?"."""
    place = _before(reading, position)
    if not reading.is_question or reading.at(place) not in DO or reading.owners[place]:
        return False
    is_doubled = place > 1 and reading.at(0) in DO and event is reading.meaning.root
    return is_doubled or place == position - 1


def _is_parted_from_subject(reading: Reading, event: Term, position: int) -> bool:
    """ "The ferry did not today arrive", "the dryer until 9:30 ran"."""
    subjects = [p for subject in event.children("arg0", "arg1") for p in heads(reading, subject)]
    if not is_main(reading, event) or not subjects or reading.at(position - 1) == ",":
        return False
    return any(
        (places := heads(reading, time)) and all(min(subjects) < p < position for p in places)
        for time in event.children("time", "duration")
        if time.kind in (kinds.QUANTITY, kinds.RELATION) or time.word in _DAYS
    )


def _lacks_ending(reading: Reading, event: Term, position: int) -> bool:
    """ "The clerk scanned the label and seal the box", "the box that Ann draw"."""
    subject, verb = event.child("arg0"), event.word.split(" ")[0]
    is_relative = reading.role_of(event) == "arg1-of"
    if not subject or reading.words[position] != verb or inflect(verb, "ed", True) == verb:
        return False
    if not (is_relative or is_main(reading, event)) or "mode" in event.features:
        return False
    said = [reading.words[span.end - 1] for span in reading.mentions.get(subject, ())]
    is_single = subject.word == "person" and bool(subject.child("name")) and not said
    is_single |= said == [subject.word] != [plural(subject.word)] and not is_plural(subject.word)
    earlier = reading.words[
        min(heads(reading, subject), default=0) if is_relative else 0 : position
    ]
    is_governed = not (AUXILIARIES | {"to", "please", "let"}).isdisjoint(earlier)
    is_order = any(term.features.get("mode") == "imperative" for term in reading.meaning.terms)
    return is_single and subject.kind == kinds.NOUN and not (is_governed or is_order)


def _lacks_copula(reading: Reading, quality: Term, position: int) -> bool:
    """ "The belt slow"."""
    if not quality.child("domain") or not is_main(reading, quality):
        return False
    for earlier in reversed(range(position)):
        word, owners = reading.at(earlier), reading.owners[earlier]
        if (
            word in BE
            or word in GET
            or (not owners and word not in AUXILIARIES and word_classes(word) == ("VERB",))
        ):
            return False
        if word in STOPS and (len(before := reading.words[earlier - 1]) > 2 or before in BE):
            break
    return (
        BE.isdisjoint(reading.words[position:])
        or quality is not reading.meaning.root
        or not reading.is_question
    )


_VERB_RULES = (
    _lacks_finite_verb,
    _has_wrong_form,
    _is_bare_after_article,
    _has_needless_do,
    _lacks_ending,
    _is_parted_from_subject,
)
