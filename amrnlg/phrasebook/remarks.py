"""Later sentences that have no value in them, and say no choice."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from amrnlg.phrasebook.conditions import Pattern
from amrnlg.phrasebook.evidence import LIKELY, SURE, Evidence, surprise
from amrnlg.phrasebook.facts import Condition

_USUAL = 0.8  # of the rows that meet a remark's conditions, those that must have a remark


def say_bands(key: str, remarks: Sequence[Pattern], evidence: Evidence) -> bool:
    """Marks the remarks that say a number that no row copies, as "Winds are light" does."""
    given = evidence.given[key]
    bands = {each: evidence.span(key, each.rows) for each in remarks if not each.rows & ~given}
    weights = {p: surprise(p.rows, evidence.meeting(band), given) for p, band in bands.items()}
    telling = [each for each in bands if weights[each] > 1.5]
    covered = reduce(or_, (each.rows for each in telling), 0)
    is_usual = covered.bit_count() >= _USUAL * given.bit_count()
    if not is_usual or sum(weights[each] for each in telling) < 3 * SURE:
        return False
    for remark in telling:
        remark.says, remark.fields = {key}, frozenset([key])
        remark.needs, remark.prefers = bands[remark], []
    return True


def usual_remarks(remarks: Sequence[Pattern], evidence: Evidence) -> list[Pattern]:
    """Sentences that say no field, but that rows do not go without: "Take an umbrella"."""
    kept, merged = [], set()
    for remark in (remark for remark in remarks if remark not in merged):
        variants = []
        # One that never stands beside it, and has the same cause, is another way to say it.
        rows, reasons = remark.rows, evidence.reasons(remark.rows, evidence.all)
        for other in remarks:
            wider = () if other.rows & rows else evidence.reasons(rows | other.rows, evidence.all)
            is_better = wider and (not reasons or wider[0].weight > reasons[0].weight)
            if is_better and _is_variant(remark, other, wider[0].condition, evidence):
                rows, reasons = rows | other.rows, wider
                variants.append(other)
        needs = [reason.condition for reason in reasons if reason.weight > LIKELY]
        meeting = evidence.meeting(needs)
        is_usual = rows.bit_count() >= max(2, _USUAL * meeting.bit_count())
        if is_usual and (not needs or reasons[0].weight >= SURE):
            remark.needs, remark.prefers = needs, []
            merged.update(variants)
            kept.append(remark)
    return kept


def _is_variant(remark: Pattern, other: Pattern, cause: Condition, evidence: Evidence) -> bool:
    """Whether their rows are mixed together, and not on two sides of some condition."""
    pair, both = (remark, other), remark.rows | other.rows
    first, second = ([p.row.facts.number(cause.subject) or 0 for p in r.pieces] for r in pair)
    is_apart = cause.sign and (max(first) < min(second) or max(second) < min(first))
    reasons = (reason for each in pair for reason in evidence.reasons(each.rows, both))
    return not is_apart and all(reason.weight < SURE / 2 for reason in reasons)
