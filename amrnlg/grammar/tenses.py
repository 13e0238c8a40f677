"""A clause's tense and aspect, which a graph seldom states."""

from amrnlg.grammar import kinds
from amrnlg.grammar.categories import is_quoted
from amrnlg.graph.terms import Term
from amrnlg.lexicon.usage import usage
from amrnlg.lexicon.wordlists import word_list

_HABITUAL = ("always", "ever", "sometimes", "often", "usual", "usually")
_COMPLETED = ("performance", "endeavor")
_LAST_PAST_YEAR = 2024  # fixed, so that a graph's sentence does not change with the calendar


def shown_tense(term: Term) -> str:
    """As stated, or else as its time or its aspect suggests."""
    if "tense" in term.features:
        return term.features["tense"]
    cue = next(filter(None, map(_cue, term.children("time"))), "")
    if "modals" in term.features and cue == "future":
        return "present"
    is_over = term.concept == "bear-02" or term.features.get("aspect") in _COMPLETED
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
    """Reported speech is, and so is a question about a deed: "who wrote it?"."""
    if term.kind == kinds.CONJUNCTION:
        parts = [part for part in kinds.operands(term) if part.kind != kinds.CONJUNCTION]
        return any(map(is_told_as_past, parts)) and all(map(_is_dynamic, parts))
    if any(is_quoted(term, *edge) for edge in term.edges):
        return True
    if not _is_dynamic(term) or not all(map(kinds.is_asked, term.children("time"))):
        return False
    if term.word in kinds.SPEECH and any(map(kinds.is_clause, term.children("arg1"))):
        return any(speaker.word not in ("i", "you", "we") for speaker in term.children("arg0"))
    uses = usage(term.word.split(" ")[0])
    is_inquiry = any(kinds.is_asked(child) for _, child in term.edges)
    if any(child.child("name") for child in term.children("arg1")) and term.child("arg0"):
        return is_inquiry and uses["past"] + uses["passive"] > uses["present"]
    return is_inquiry and uses["past"] > 2.5 * (uses["present"] + 2)


def _is_dynamic(term: Term) -> bool:
    return term.kind == kinds.EVENT and term.word not in word_list("grammar.stative")


def is_perfect(term: Term) -> bool:
    """ "Has already left", "have you ever flown?"."""
    times = {child.word for child in term.children("time", "mod")}
    is_lived = "ever" in times and term.features.get("mode") == "interrogative"
    is_lasting = any(child.kind == kinds.UNKNOWN for child in term.children("duration"))
    is_lasting &= bool(term.child("arg0")) and term.word != "be"
    is_cued = "since" in times or is_lived or is_lasting
    is_cued |= _is_dynamic(term) and bool(times & {"already", "yet"})
    is_open = is_cued and not term.features.keys() & {"tense", "modals"} and not shown_tense(term)
    return term.features.get("aspect") == "perfect" or is_open


def is_progressive(term: Term) -> bool:
    is_now = any(child.word in ("now", "current", "currently") for child in term.children("time"))
    return is_now and _is_dynamic(term) and not term.features.keys() & {"tense", "modals"}


def may_be_past(term: Term) -> bool:
    """Whether nothing ties it to the present."""
    if term.kind == kinds.CONJUNCTION:
        return all(
            part.kind != kinds.CONJUNCTION and may_be_past(part) for part in kinds.operands(term)
        )
    is_habit = any(time.word in _HABITUAL for time in term.children("time", "mod"))
    is_open = "modals" in term.features or term.child("frequency", "condition")
    is_present = is_habit or is_open or kinds.is_order(term) or is_perfect(term)
    return kinds.is_clause(term) and not is_present
