"""What the forms of words show: number, definiteness, tense, mood, agreement and case."""

from collections.abc import Iterator

from amrnlg.checks.arguments import auxiliary_before
from amrnlg.checks.fault import COUNT, FORM, MOOD, Fault, fault_at
from amrnlg.checks.positions import is_main
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds, nouns
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import (
    AUXILIARIES,
    BE,
    FUTURE,
    PLAIN_PREPOSITIONS,
    POSSESSIVES,
    STOPS,
    WH_WORDS,
)
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.wordlists import word_set
from amrnlg.text.spans import Span, number_of

_PAST = word_set("was were did had could would")
_SINGULAR_VERBS, _PLURAL_VERBS = word_set("is was has does"), word_set("are were")
_SUBJECT_FORMS, _OBJECT_FORMS = word_set("i he she we they"), word_set("me him us them")


def inflection_faults(reading: Reading) -> Iterator[Fault]:
    yield from _question_faults(reading)
    for term, spans in reading.mentions.items():
        if not 0 < len(spans) < 5 or term in reading.loose:
            continue
        for rule in _RULES.get(term.kind, ()):
            faults = [rule(reading, term, span) for span in spans]
            if all(faults) and faults[0]:
                yield faults[0]


def _question_faults(reading: Reading) -> Iterator[Fault]:
    root, asking = reading.meaning.root, any(map(kinds.asks, reading.meaning.terms))
    is_unpunctuated = reading.at(len(reading.words) - 1) not in STOPS
    opens_question = reading.at(0) in AUXILIARIES or reading.at(0) in WH_WORDS
    if asking and not reading.is_question and not (is_unpunctuated and opens_question):
        yield fault_at(root, MOOD, "unasked", "the question about {} is said as a statement")
    elif reading.is_question and not asking:
        yield fault_at(root, MOOD, "asked", "the statement about {} is said as a question")


def _number(reading: Reading, noun: Term, span: Span) -> Fault | None:
    """ "1 boxes" and "3 box"."""
    owner = reading.parent_of(noun) if reading.role_of(noun) == "unit" else noun
    counts = owner.children("quant") if owner else []
    value = (
        number_of(counts[0].word) if len(counts) == 1 and counts[0].kind == kinds.NUMBER else None
    )
    wanted = noun.features.get("plural") or (
        "" if value is None else "-" if abs(value) == 1 else "+"
    )
    said, plural = " ".join(reading.words[span.start : span.end]), nouns.plural(noun.word)
    plural, singular = plural.lower().replace("-", " "), noun.word.lower()
    if (
        not wanted
        or plural == singular
        or noun.child("subset-of")
        or said not in (plural, singular)
    ):
        return None
    following = reading.owners[span.end] if span.end < len(reading.words) else []
    is_modifier = owner is not noun and any(
        t.kind in (kinds.NOUN, kinds.ADJECTIVE) for t in following
    )
    if (
        (said == plural) == (wanted == "+")
        or is_modifier
        or reading.at(span.start - 1) in ("per", "every")
    ):
        return None
    return fault_at(
        noun, COUNT, "number", "{} should be " + ("plural" if wanted == "+" else "singular")
    )


def _article(reading: Reading, noun: Term, span: Span) -> Fault | None:
    wanted = noun.features.get("definite")
    if wanted not in ("+", "-") or noun.child("poss", "part-of", "name", "ord", "subset-of"):
        return None
    position = span.start - 1
    while position >= 0 and any(reading.is_below(t, noun) for t in reading.owners[position]):
        if any(t.kind in (kinds.DETERMINER, kinds.UNKNOWN) for t in reading.owners[position]):
            return None
        position -= 1
    word = reading.at(position)
    is_definite = word in ("the", "this", "that", "these", "those") or word in POSSESSIVES
    if (
        is_definite == (wanted == "+")
        or word in ("of", "no")
        or reading.at(position + 1).endswith("st")
    ):
        return None
    return fault_at(
        noun, FORM, "article", "{} should be " + ("definite" if wanted == "+" else "indefinite")
    )


def _tense(reading: Reading, term: Term, span: Span) -> Fault | None:
    wanted, word = term.features.get("tense"), reading.words[span.start]
    if not wanted or not kinds.is_clause(term) or term.features.get("mode") == "imperative":
        return None
    verb, group = term.word.split(" ")[0], []
    position = span.start
    for position in range(span.start, max(span.start - 25, -1), -1):
        before = reading.at(position)
        if before in STOPS or (
            before == "to" and reading.at(position - 1) != "going" and position > span.start - 4
        ):
            if before == "to":
                return None
            break
        group += [before] * (before in AUXILIARIES or before == "going")
        is_far = reading.is_question or term.kind != kinds.EVENT or kinds.modal_event(term)
        if position < span.start and any(t.kind == kinds.NOUN for t in reading.owners[position]):
            if group or not is_far:
                break
    if not FUTURE.isdisjoint(group) or "going" in group[word == "going" :]:
        said = {"future"}
    elif (
        not _PAST.isdisjoint(group)
        or (word in ("been", inflect(verb, "en", True)) or "been" in group)
        and {"has", "have", "'ve"} & {*group}
    ):
        said = {"past", "present"} if {"has", "have", "'ve"} & {*group} else {"past"}
    elif group and {*group} != {"being"}:
        said = {"present"}
    elif word.endswith("ing") or group or term.kind != kinds.EVENT:
        return None
    else:
        said = {"present"} if word in (verb, inflect(verb, "s", True)) else {"past"}
        said |= {"past"} if word == inflect(verb, "ed", True) else set()
    return (
        None
        if wanted in said
        else fault_at(term, FORM, "tense", f"{{}} is not in the {wanted} tense")
    )


def _order(reading: Reading, event: Term, span: Span) -> Fault | None:
    """An order has a bare verb and no subject, and a statement has not."""
    word, before = reading.words[span.start], reading.at(span.start - 1)
    is_bare = word == event.word.split(" ")[0].lower()
    if not is_main(reading, event) or event.word == "be" or event.concept in kinds.MODALS:
        return None
    if event.features.get("mode") == "imperative":
        has_subject = before in ("you", "we") and (
            span.start < 2 or reading.at(span.start - 2) == "."
        )
        has_subject |= [s.word for s in event.children("arg0")] == [
            "we"
        ] and "let" not in reading.words
        is_tensed = auxiliary_before(reading, span.start) in ("did", "does", *FUTURE)
        if (
            has_subject
            or is_tensed
            or not (is_bare or word in BE or word not in _forms(event.word))
        ):
            return fault_at(event, MOOD, "unordered", "the order {} is said as a statement")
    elif is_bare and not any("mode" in term.features for term in reading.meaning.terms):
        start = span.start
        while start and reading.at(start - 1) in ("please", "not", "do"):
            start -= 1
        if start and reading.at(start - 1) not in STOPS:
            return None
        if event.child("arg0", "arg1") and event.word != "thank":
            return fault_at(event, MOOD, "ordered", "the statement {} is said as an order")
    return None


def _forms(verb: str) -> list[str]:
    return [inflect(verb, form, True).split(" ")[0] for form in ("s", "ed", "en", "ing")]


def _agreement(reading: Reading, subject: Term, span: Span) -> Fault | None:
    """For a subject that stands right before its verb: "I is", "3 dogs barks", "him runs"."""
    predicate, word, verb = (
        reading.parent_of(subject),
        reading.words[span.end - 1],
        reading.at(span.end),
    )
    if not predicate or reading.role_of(subject) not in ("arg0", "arg1", "domain"):
        return None
    is_subject = (
        is_main(reading, predicate)
        and reading.role_of(subject)
        == kinds.subject_role(predicate, {role for role, _ in predicate.edges})[0]
    )
    if (
        not is_subject
        or reading.is_question
        or "mode" in predicate.features
        or subject.child("subset-of")
    ):
        return None
    if (
        verb == ","
        and span.end + 1 < len(reading.words)
        and predicate in reading.owners[span.end + 1]
    ):
        return fault_at(subject, FORM, "comma", "a comma parts {} from its verb")
    if subject.kind == kinds.PRONOUN:
        is_singular = word in ("he", "she", "it")
        if word in _OBJECT_FORMS and span.start == 0:
            return fault_at(subject, FORM, "case", "{} has the wrong case")
    else:
        said = " ".join(reading.words[span.start : span.end])
        is_singular = said == subject.word.lower() and not nouns.is_plural(subject.word)
        is_clear = nouns.plural(subject.word) != subject.word and subject.word not in nouns.MASS
        if not is_clear or subject.child("name") or (is_singular and subject.child("quant", "mod")):
            return None
    is_own = (
        predicate.kind == kinds.EVENT
        and span.end < len(reading.words)
        and predicate in reading.owners[span.end]
    )
    stem = predicate.word.split(" ")[0]
    is_third = verb in _SINGULAR_VERBS or (is_own and verb == inflect(stem, "s", True) != stem)
    is_other = verb in _PLURAL_VERBS or (is_own and verb == stem != inflect(stem, "ed", True))
    if word == "i":
        is_wrong = (is_third and verb != "was") or verb == "are"
    else:
        is_wrong = is_other if is_singular else is_third
    return (
        fault_at(subject, FORM, "agreement", f"{{}} does not agree with '{verb}'")
        if is_wrong
        else None
    )


def _joint_agreement(reading: Reading, subject: Term, span: Span) -> Fault | None:
    """ "The loaf and the violin is old"."""
    predicate, last = reading.parent_of(subject), kinds.operands(subject)[-1]
    if subject.word != "and" or not predicate or kinds.is_clause(subject):
        return None
    verbs = {reading.at(mention.end) for mention in reading.mentions.get(last, ())}
    is_subject = reading.role_of(subject) in ("arg0", "domain") and is_main(reading, predicate)
    if is_subject and verbs and verbs <= _SINGULAR_VERBS and not last.child("arg0-of", "arg1-of"):
        return fault_at(subject, FORM, "agreement", "what {} joins takes a plural verb")
    return None


def _case(reading: Reading, pronoun: Term, span: Span) -> Fault | None:
    """ "Helped we", "to I"."""
    before, after = reading.at(span.start - 1), reading.at(span.end)
    follows_verb = bool(span.start) and reading.parent_of(pronoun) in reading.owners[span.start - 1]
    is_governed = (
        before in PLAIN_PREPOSITIONS - {"as", "than", "for"} or follows_verb
    ) and before not in AUXILIARIES
    is_last = after in STOPS or after in PLAIN_PREPOSITIONS or span.end == len(reading.words)
    if (
        reading.words[span.start] in _SUBJECT_FORMS
        and is_governed
        and is_last
        and '"' not in reading.words
    ):
        return fault_at(pronoun, FORM, "case", "{} has the wrong case")
    return None


_RULES = {
    kinds.NOUN: (_number, _article, _agreement, _tense),
    kinds.PRONOUN: (_agreement, _case),
    kinds.EVENT: (_tense, _order),
    kinds.ADJECTIVE: (_tense,),
    kinds.CONJUNCTION: (_joint_agreement,),
}
