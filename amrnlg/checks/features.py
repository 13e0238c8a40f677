"""What the forms of words must show: mood, number, definiteness and tense."""

import re
from collections.abc import Iterator

from amrnlg.checks.fault import COUNT, FORM, MOOD, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, NUMBER, UNKNOWN, WORD, Term
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.nouns import plural
from amrnlg.lexicon.wordlists import word_list
from amrnlg.text.numbers import parse_number
from amrnlg.text.tokens import Span

_PAST = frozenset(["was", "were", "did", "had", "could", "would"])


def feature_faults(sentence: Sentence) -> Iterator[Fault]:
    yield from _question_faults(sentence)
    for term in sentence.terms:
        spans = [] if term in sentence.unsure else sentence.mentions[term]
        for rule in _RULES.get(term.kind, ()) if spans else ():
            faults = [rule(sentence, term, span) for span in spans]
            if all(faults) and faults[0]:
                yield faults[0]


def _asks(term: Term) -> bool:
    is_choice = term.concept == "amr-choice"
    return is_choice or term.kind == UNKNOWN or term.features.get("mode") == "interrogative"


def _is_reported(term: Term) -> bool:
    """ "Knows where he lives"."""
    parent = term.parent
    return bool(
        parent
        and (parent.word in word_list("check.inquiring") and term.is_clause or _is_reported(parent))
    )


def _question_faults(sentence: Sentence) -> Iterator[Fault]:
    root, asking = sentence.terms[0], list(filter(_asks, sentence.terms))
    if sentence.is_question:
        is_request = any(
            "polite" in t.features or t.word == "request confirmation" for t in sentence.terms
        )
        if (
            not asking
            and not is_request
            and not any(t.word == "truth value" for t in sentence.terms)
        ):
            yield fault_at(root, MOOD, "asked", "the statement about {} is said as a question")
    elif not all(map(_is_reported, asking)):
        is_inverted = re.search('(^|[,"CR?])P?(W|[BHOM]X?[IYAD])', sentence.tags) or sentence.at(
            0
        ) in word_list("closed.auxiliaries") | {"when"}
        has_stop = sentence.tags.rstrip('"').endswith(".")
        if not is_inverted and (has_stop or "W" not in sentence.tags):
            yield fault_at(root, MOOD, "unasked", "the question about {} is said as a statement")


def _order(sentence: Sentence, event: Term, span: Span) -> Fault | None:
    """An order has a bare verb and no subject, and a statement has not."""
    form, before = sentence.tags[span.start], sentence.tags[: span.start]
    if event.features.get("mode") == "imperative":
        has_subject = re.search(r"(?:^|\.)[IY][MOX]*$", before) and "let" not in sentence.words
        if (has_subject and not sentence.is_question) or (form in "sde" and "B" not in before):
            return fault_at(event, MOOD, "unordered", "the order {} is said as a statement")
    elif form == "v" and re.fullmatch("(OX)?", before) and event.parent is None:
        if event.get("arg0", "arg1") and event.word != "thank" and not event.features.get("mode"):
            return fault_at(event, MOOD, "ordered", "the statement {} is said as an order")
    return None


def _number(sentence: Sentence, noun: Term, span: Span) -> Fault | None:
    """ "1 boxes" and "3 box"."""
    count = (noun.parent if noun.role == "unit" and noun.parent else noun).get("quant")
    wanted = noun.features.get("plural", "")
    if not wanted and count and count.kind == NUMBER:
        is_next = any(
            mention.end <= span.start <= mention.end + 2 for mention in sentence.mentions[count]
        )
        if is_next and "of" not in sentence.words[span.start - 2 : span.start]:
            value = abs(parse_number(count.word) or 0)
            wanted = "-" if value == 1 else "+" * (value > 1 and "NOUN" in word_classes(noun.word))
    if not wanted or sentence.tags[span.end : span.end + 1] in ("N", "?"):  # "a 3 day trip"
        return None
    forms = {"+": plural(noun.word).lower().replace("-", " "), "-": noun.word}
    said = " ".join(sentence.words[slice(*span)])
    if said == forms[wanted] or said not in forms.values():
        return None
    return fault_at(
        noun, COUNT, "number", "{} should be " + ("plural" if wanted == "+" else "singular")
    )


def _article(sentence: Sentence, noun: Term, span: Span) -> Fault | None:
    wanted = noun.features.get("definite")
    phrase = wanted and re.search("A[NR?]*$", sentence.tags[: span.start])
    if (
        not phrase
        or (sentence.words[phrase.start()] == "the") == (wanted == "+")
        or noun.get("ord", "poss")
    ):
        return None
    return fault_at(
        noun, FORM, "article", "{} should be " + ("definite" if wanted == "+" else "indefinite")
    )


def _tense(sentence: Sentence, term: Term, span: Span) -> Fault | None:
    wanted, form = term.features.get("tense"), sentence.tags[span.start]
    if not wanted or term.features.get("mode") == "imperative":
        return None
    group = set(sentence.auxiliaries(span.start))
    if group & word_list("closed.future") or ("to" in group and "going" in sentence.words):
        said = ["future"]
    elif "to" in group or group & word_list("closed.modals") or form == "M":
        return None
    elif group:
        said = ["past"] if group & _PAST else ["present", "past" * bool(group & {"has", "have"})]
    else:
        said = {"v": ["present"], "s": ["present"], "d": ["past"], "e": ["past"]}.get(
            form, [wanted]
        )
        said += [wanted] * (
            form == "e" and term.role.endswith("-of") or (form, wanted) == ("u", "past")
        )
    return (
        None
        if wanted in said
        else fault_at(term, FORM, "tense", f"{{}} is not in the {wanted} tense")
    )


_RULES = {WORD: (_number, _article, _tense), EVENT: (_order, _tense)}
