"""Each claim of the paper, with the evidence and a verdict that follows from a stated rule."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite

import numpy as np

from amrnlg.evaluation.paper_bleu import ONE_REFERENCE, PROTOCOLS, WHOLE_FILE, bleu_key
from amrnlg.reproduction.intervals import Interval, seed_interval
from amrnlg.reproduction.published import published_protocol
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.systems import IN_DOMAIN, OUT_OF_DOMAIN, PAPER, PRIOR, Row
from amrnlg.reproduction.tables.cells import NO_FIGURE, NOT_RUN, SIGNIFICANT, Marks
from amrnlg.reproduction.tables.markup import Table

HOLDS, FAILS, INCONCLUSIVE = "holds", "does not hold", "inconclusive"
_ROUNDING = 0.005  # the paper prints two decimals
_MIXED, _SLOTS = "as published", "our slots"
_RULES = [
    "In brackets: the 95% interval over test rows and seeds. A row holds if all of its interval "
    "meets the claim, does not hold if none of it does, and is otherwise inconclusive.",
    "A share or a gain is paired, with one protocol on both sides. The published ones set a score "
    "with one reference against a score with whole-file references.",
]


@dataclass(frozen=True)
class Evidence:
    """One row's part in a claim, which it meets at `threshold` or above; `style` formats it.

    `by_protocol` has our figure under each protocol, of which `protocol` decides.
    """

    row: Row
    published: float
    threshold: float
    by_protocol: dict[str, Interval | None]
    protocol: str
    style: str = ".2f"
    lower_is_better: bool = False

    def verdict(self, protocol: str = "") -> str:
        if not (ours := self.by_protocol[protocol or self.protocol]):
            return NOT_RUN
        above, below = ours.low > self.threshold, ours.high < self.threshold
        if not above and not below:
            return INCONCLUSIVE
        return HOLDS if above != self.lower_is_better else FAILS

    def text(self, protocol: str = "") -> str:
        if not (ours := self.by_protocol[protocol or self.protocol]):
            return NOT_RUN
        value, low, high = (format(bound, self.style) for bound in ours)
        return f"{value} ({low} to {high})" if isfinite(ours.low) else value


def claim_tables(results: Results) -> list[Table]:
    lowest = results.paper.claims["lowest_out_of_domain_share"]
    claims = {
        f"No target data keeps {lowest:.0%} of BLEU-4": list(_shares(results, lowest)),
        "A prior gains BLEU-4": list(_gains(results)),
        "Out-of-domain BLEU-4": list(_figures(results, OUT_OF_DOMAIN)),
        "BLEU-4 with a prior": list(_figures(results, PRIOR)),
        "In-domain BLEU-4": list(_figures(results, IN_DOMAIN)),
        "In-domain semantic error": list(_semantic_errors(results)),
    }
    return [
        _summary(results, claims),
        _evidence(results, claims, automatic=False),
        _evidence(results, claims, automatic=True),
        _protocols(results, claims),
        _naturalness(results),
    ]


def overall(whole: Sequence[str], partial: Sequence[str] = ()) -> str:
    """From the verdicts of rows with all of the paper's data, and of those with a part of it."""
    if FAILS in whole:
        return FAILS
    return HOLDS if {*whole, *partial} == {HOLDS} else INCONCLUSIVE


def _interval(
    results: Results, combine: Callable[..., np.ndarray], *sides: tuple[Row, str]
) -> Interval | None:
    """Over the seeds that every side has."""
    found = [
        {run["seed"]: run for run in results.runs(PAPER, row) if "blocks" in run}
        for row, _ in sides
    ]
    if not (seeds := sorted(set.intersection(*map(set, found)))):
        return None
    runs = [[by_seed[seed] for seed in seeds] for by_seed in found]
    return seed_interval([(side, metric) for side, (_, metric) in zip(runs, sides)], combine)


def _score(results: Results, row: Row, metric: str, highest: float = 1.0) -> Interval | None:
    found = _interval(results, np.asarray, (row, metric))
    if found and isfinite(found.low):
        return Interval(found.value, max(found.low, 0), min(found.high, highest))
    return found


def _against_in_domain(
    results: Results, setting: str, combine: Callable
) -> Iterator[tuple[Row, float, dict[str, Interval | None]]]:
    """Each row with the published comparison, and ours under each protocol."""
    pairings = {name: (name, name) for name in PROTOCOLS} | {_MIXED: (ONE_REFERENCE, WHOLE_FILE)}
    for row in results.plan.rows(setting):
        base = Row(IN_DOMAIN, row.domain)
        if (theirs := results.paper.scores(row)) and (their_base := results.paper.scores(base)):
            ours = {
                name: _interval(results, combine, (row, bleu_key(4, a)), (base, bleu_key(4, b)))
                for name, (a, b) in pairings.items()
            }
            yield row, combine(theirs["paper_bleu4"], their_base["paper_bleu4"]), ours


def _shares(results: Results, lowest: float) -> Iterator[Evidence]:
    for row, theirs, ours in _against_in_domain(results, OUT_OF_DOMAIN, operator.truediv):
        if round(20 * theirs) / 20 >= lowest:  # the claim is for similar domains only
            yield Evidence(row, theirs, lowest, ours, ONE_REFERENCE, "z.0%")


def _gains(results: Results) -> Iterator[Evidence]:
    for row, theirs, ours in _against_in_domain(results, PRIOR, operator.sub):
        yield Evidence(row, theirs, 0, ours, ONE_REFERENCE, "+z.3f")


def _figures(results: Results, setting: str) -> Iterator[Evidence]:
    for row in results.plan.rows(setting):
        if theirs := results.paper.scores(row):
            ours = {name: _score(results, row, bleu_key(4, name)) for name in PROTOCOLS}
            figure = theirs["paper_bleu4"]
            yield Evidence(row, figure, figure - _ROUNDING, ours, published_protocol(setting))


def _semantic_errors(results: Results) -> Iterator[Evidence]:
    for row in results.plan.rows(IN_DOMAIN):
        if theirs := results.paper.scores(row):
            figure = theirs["semantic_error"]
            ours = {_SLOTS: _score(results, row, "semantic_error", np.inf)}
            yield Evidence(row, figure, figure, ours, _SLOTS, ".3f", lower_is_better=True)


def _summary(results: Results, claims: dict[str, list[Evidence]]) -> Table:
    marks, rows = Marks(results), []
    for claim, evidence in claims.items():
        whole: list[str] = []
        partial: list[str] = []
        for entry in evidence:
            if not marks.is_automatic(entry.row.domain):
                verdicts = partial if marks.is_partial(entry.row.domain) else whole
                verdicts.append(entry.verdict())
        counts = [str([*whole, *partial].count(v)) for v in (HOLDS, FAILS, INCONCLUSIVE)]
        rows.append([claim, overall(whole, partial), *counts])
    rule = (
        "Only rows on the author's own graphs count. A claim holds if every row does. It does not "
        "hold if a row with all of the paper's data does not: a part of the data cannot refute it."
    )
    header = ["Claim", "Verdict", "Rows that hold", "Do not hold", "Inconclusive"]
    return Table("Verdicts on the paper model", header, rows, "ll", [rule])


def _evidence(results: Results, claims: dict[str, list[Evidence]], automatic: bool) -> Table:
    marks, rows = Marks(results), []
    for claim, evidence in claims.items():
        shown = [entry for entry in evidence if marks.is_automatic(entry.row.domain) == automatic]
        for entry in shown:
            names = [claim if entry is shown[0] else "", marks.label(entry.row)]
            figures = [format(entry.published, entry.style), entry.text()]
            rows.append([*names, *figures, entry.protocol, entry.verdict()])
    title = "Automatic graphs, which decide nothing" if automatic else "The author's own graphs"
    header = ["Claim", "System", "The paper", "Ours", "Protocol", "Verdict"]
    return Table(title, header, rows, "llrrll", marks.notes + ([] if automatic else _RULES))


def _protocols(results: Results, claims: dict[str, list[Evidence]]) -> Table:
    marks, rows, names = Marks(results), [], [*PROTOCOLS, _MIXED]
    for claim, evidence in claims.items():
        for entry in (entry for entry in evidence if entry.protocol in PROTOCOLS):
            cells = {
                name: f"{entry.text(name)}, {entry.verdict(name)}" if ours else NOT_RUN
                for name, ours in entry.by_protocol.items()
            }
            rows.append([claim, marks.label(entry.row), *(cells.get(n, NO_FIGURE) for n in names)])
    header = ["Claim", "System", *map(str.capitalize, names)]
    note = "As published: one reference for the row, and whole-file references for in-domain."
    return Table("The same under each protocol", header, rows, "llllll", [*marks.notes, note])


def _naturalness(results: Results) -> Table:
    marks, rows = Marks(results), []
    for row in results.plan.rows(PRIOR):
        if (theirs := results.paper.scores(row)) and theirs["significant"]:
            cells = ["not collected", "not collected", INCONCLUSIVE]
            if test := results.rating_tests.get((PAPER, row)):
                verdict = HOLDS if test["mean_difference"] > 0 else FAILS
                cells = [f"{test['mean_difference']:+.2f}", f"{test['p']:.3f}"]
                cells.append(verdict if test["p"] < SIGNIFICANT else INCONCLUSIVE)
            rows.append([marks.label(row), *cells])
    rule = f"Rule: the mean rating is higher, with p < {SIGNIFICANT} (Wilcoxon signed-rank test)."
    title = "In navigation, a prior is rated more natural than out-of-domain training"
    header = ["System", "Difference", "p", "Verdict"]
    return Table(title, header, rows, "lrrl", [*marks.notes, rule])
