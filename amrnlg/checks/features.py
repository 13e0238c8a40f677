"""What the forms of words must show: mood, number, definiteness and tense."""

import re
from collections.abc import Iterator

from amrnlg.checks.fault import COUNT, FORM, MOOD, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, NUMBER, UNKNOWN, WORD, Term
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.nouns import plural
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.text.numbers import parse_number

_TENSES = {"v": "present", "s": "present", "d": "past", "e": "past"}


def feature_faults(sentence: Sentence) -> Iterator[Fault]:
    yield from _question_faults(sentence)
    for term in sentence.terms:
        spans = [] if term in sentence.unsure else sentence.mentions[term]
        for rule in _RULES.get(term.kind, ()) if spans else ():
            faults = [rule(sentence, term, span.start) for span in spans]
            if all(faults) and faults[0]:
                yield faults[0]


def _asks(term: Term) -> bool:
    is_polar = term.features.get("mode") == "interrogative"
    return is_polar or term.kind == UNKNOWN or term.concept == "amr-choice"


def _is_reported(term: Term) -> bool:
    """ "Knows where he lives"."""
    if not term.parent:
        return False
    is_content = term.is_clause and term.parent.word in word_list("check.inquiring")
    return is_content or _is_reported(term.parent)


def _question_faults(sentence: Sentence) -> Iterator[Fault]:
    root, tags = sentence.terms[0], sentence.tags.rstrip('"')
    asking = [*filter(_asks, sentence.terms)]
    if not (asking or sentence.is_question):
        return
    is_open = re.match("P?W|S[BHOM]", tags) and not sentence.terms_in(0, 1 + (tags[0] == "P"))
    if (
        asking == [root]
        and root.kind != UNKNOWN
        and (is_open and sentence.at(0) != "that" or re.match("[?]?[vN]A", tags))
    ):
        yield fault_at(root, MOOD, "inverted", "{} is not said as a yes-no question")
    elif not sentence.is_question:
        # Speech that is written down may have no marks.
        is_unmarked = not tags.endswith(".") and re.search(r"[WS]|[BHOM]X?[IYADQ?]|^[BHOMvd]", tags)
        if not is_unmarked and not all(map(_is_reported, asking)):
            yield fault_at(root, MOOD, "unasked", "the question about {} is said as a statement")
    elif not asking:
        if not any(
            "polite" in t.features or t.word in word_list("check.asking") for t in sentence.terms
        ):
            yield fault_at(root, MOOD, "asked", "the statement about {} is said as a question")


def _order(sentence: Sentence, event: Term, place: int) -> Fault | None:
    """An order has a bare verb and no subject, and a statement has not."""
    form, mode = sentence.tags[place], event.features.get("mode")
    if mode == "imperative":
        has_subject = sentence.before(place, "[.][IY][MOX]*") and not sentence.is_question
        if has_subject or (form in "sde" and "B" not in sentence.tags[:place]):
            return fault_at(event, MOOD, "unordered", "the order {} is said as a statement")
    elif not (mode or event.parent) and form == "v" and sentence.tags[:place] in ("", "OX"):
        if event.get("arg0", "arg1") and event.word != "thank":
            return fault_at(event, MOOD, "ordered", "the statement {} is said as an order")
    return None


def _number(sentence: Sentence, noun: Term, place: int) -> Fault | None:
    """ "1 boxes" and "3 box", but "a 3 day trip"."""
    count = (noun.parent if noun.role == "unit" and noun.parent else noun).get("quant")
    wanted = noun.features.get("plural")
    if not wanted and count and count.kind == NUMBER and "NOUN" in word_classes(noun.word):
        if count in sentence.terms_in(place - (run := len(sentence.before(place, "N+"))), run):
            value = abs(float(parse_number(count.word) or 0))
            wanted = "-" if value == 1 else "+" * (value > 1)
    if wanted not in ("+", "-") or sentence.after(place, "[N?]"):
        return None
    forms = {"+": plural(noun.word), "-": noun.word}
    if sentence.words[place] == forms[wanted] or sentence.words[place] not in forms.values():
        return None
    name = "plural" if wanted == "+" else "singular"
    return fault_at(noun, COUNT, "number", f"{{}} should be {name}")


def _article(sentence: Sentence, noun: Term, place: int) -> Fault | None:
    wanted = noun.features.get("definite")
    phrase = wanted and not noun.get("ord", "poss") and sentence.before(place, "A[NR?]*")
    if not phrase or (sentence.words[place - len(phrase)] == "the") == (wanted == "+"):
        return None
    name = "definite" if wanted == "+" else "indefinite"
    return fault_at(noun, FORM, "article", f"{{}} should be {name}")


def _tense(sentence: Sentence, term: Term, place: int) -> Fault | None:
    wanted, form = term.features.get("tense"), sentence.tags[place]
    if wanted not in ("past", "present", "future") or term.features.get("mode") == "imperative":
        return None
    if group := sentence.auxiliaries(place):
        said = word_map("check.tenses").get(group[-1], wanted)
        is_open = "to" in group or (group[-1] in ("has", "have") and wanted == "past")
    else:  # a participle has no tense, and "will eat and drink" one for both
        is_shared = bool(sentence.before(place, "[BHOM].*[C,]R?"))
        said, is_open = _TENSES.get(form, wanted), is_shared or (form == "e" and "-of" in term.role)
    if said == wanted or is_open:
        return None
    return fault_at(term, FORM, "tense", f"{{}} is not in the {wanted} tense")


_RULES = {WORD: (_number, _article, _tense), EVENT: (_order, _tense)}
