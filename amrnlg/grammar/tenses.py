"""A clause's tense and aspect, which a graph seldom states."""

from amrnlg.grammar import kinds
from amrnlg.graph.terms import Term
from amrnlg.lexicon.usage import usage
from amrnlg.lexicon.wordlists import word_list

_LAST_PAST_YEAR = 2024  # fixed, so that a graph's sentence does not change with the calendar


def shown_tense(term: Term) -> str:
    """As stated, or else as its time or its aspect suggests."""
    if "tense" in term.features:
        return term.features["tense"]
    cue = next(filter(None, map(_cue, term.children("time"))), "")
    if "modals" in term.features and cue == "future":
        return "present"
    is_over = term.concept == "bear-02" or term.features.get("aspect") in (
        "performance",
        "endeavor",
    )
    return cue or ("past" if is_over else "")


def _cue(time: Term) -> str:
    words = {time.word, *(child.word for child in time.children("mod"))}
    objects = [part.word for part in kinds.operands(time)]
    if time.word in ("before", "after") and objects in (["now"], []):
        return "past" if time.word == "before" else "future" if objects else ""
    if not words.isdisjoint(word_list("modifiers.past_times")) or "last" in words:
        return "past" if time.word != "once" or not objects else ""
    if not words.isdisjoint(word_list("modifiers.future_times")) or "next" in words - {time.word}:
        return "future"
    year = time.child("year", "decade")
    is_past = year and year.word.isdecimal() and int(year.word[:9]) <= _LAST_PAST_YEAR
    return (
        "past" if is_past or time.child("century", "era") else "present" if "now" in words else ""
    )


def is_told_as_past(term: Term) -> bool:
    """Whether English so seldom has this verb in the simple present that it would sound odd."""
    if (
        term.kind != kinds.EVENT
        or term.child("frequency", "condition")
        or "modals" in term.features
    ):
        return False
    if any(
        time.word in ("always", "ever", "sometimes", "often")
        for time in term.children("time", "mod")
    ):
        return False
    uses = usage(term.word.split(" ")[0])
    return term.word not in word_list("grammar.stative") and uses["past"] > PAST * (
        uses["present"] + 1
    )


PAST = 6


def is_perfect(term: Term) -> bool:
    """ "Has already left", "have you ever flown?"."""
    times = {child.word for child in term.children("time", "mod")}
    is_dynamic = term.kind == kinds.EVENT and term.word not in word_list("grammar.stative")
    is_lived = "ever" in times and term.features.get("mode") == "interrogative"
    is_cued = "since" in times or is_lived or (is_dynamic and bool(times & {"already", "yet"}))
    is_open = not term.features.keys() & {"tense", "modals"} and not shown_tense(term)
    return term.features.get("aspect") == "perfect" or (is_cued and is_open)


def is_progressive(term: Term) -> bool:
    is_dynamic = term.kind == kinds.EVENT and term.word not in word_list("grammar.stative")
    is_now = any(child.word in ("now", "current", "currently") for child in term.children("time"))
    return is_dynamic and is_now and "modals" not in term.features and "tense" not in term.features
