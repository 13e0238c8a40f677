"""Each claim of the paper, with the evidence and a verdict that follows from a stated rule."""

from collections.abc import Iterator, Sequence

from amrnlg.checkpoint.architecture import ATTENTION, PAPER
from amrnlg.experiments.cells import (
    NO_FIGURE,
    NOT_RUN,
    PAPER_METRICS,
    SIGNIFICANT,
    Marks,
    bleu4,
    interval,
    number,
    published,
)
from amrnlg.experiments.markup import Table
from amrnlg.experiments.paper import Paper
from amrnlg.experiments.records import Record
from amrnlg.experiments.results import Results
from amrnlg.experiments.systems import HUMAN, IN_DOMAIN, LOOK_UP, OUT_OF_DOMAIN, PRIOR, Row

HOLDS, FAILS, UNTESTED, OUTSIDE = "holds", "does not hold", "cannot be tested", "outside the claim"
_CHRF_NOTE = "chrF scores the final text, which is rule-based where the network's failed the check."


def claim_tables(results: Results, paper: Paper) -> list[Table]:
    """A summary, then the evidence. In each table of evidence the last column is the verdict."""
    evidence = [
        *(_transfer(results, paper, arch) for arch in (PAPER, ATTENTION)),
        *(_prior(results, paper, arch) for arch in (PAPER, ATTENTION)),
        _in_domain(results, paper),
        _naturalness(results, paper),
    ]
    rows = [[table.title, *overall([row[-1] for row in table.rows])] for table in evidence]
    note = (
        "A claim does not hold if it fails in any row; it holds if it holds in every row. The "
        "paper's claims are about the paper model: the attention model is shown for comparison."
    )
    return [Table("Verdicts", ["Claim", "Verdict", "Rows"], rows, "pll", [note]), *evidence]


def overall(verdicts: Sequence[str]) -> tuple[str, str]:
    counted = [verdict for verdict in verdicts if verdict != OUTSIDE]
    held = sum(verdict.startswith(HOLDS) for verdict in counted)
    failed = sum(verdict.startswith(FAILS) for verdict in counted)
    untested = len(counted) - held - failed
    tally = f"{held} hold, {failed} do not" + (f", {untested} not tested" if untested else "")
    return FAILS if failed else HOLDS if held and not untested else UNTESTED, tally


def prior_verdict(difference: Record) -> str:
    if difference["low"] > 0:
        return HOLDS
    return f"{FAILS}: {'worse' if difference['high'] < 0 else 'no clear difference'}"


def figure_verdict(ours: Record, theirs: float, metric: str) -> str:
    if metric == "semantic_error":
        reached, within = ours["value"] <= theirs, ours["low"] <= theirs
    else:
        reached, within = ours["value"] >= theirs, ours["high"] >= theirs
    return HOLDS if reached else f"{HOLDS} within the interval" if within else FAILS


def _compared(
    results: Results, marks: Marks, arch: str, setting: str
) -> Iterator[tuple[Row, str, tuple[Record, Record] | None]]:
    """Each row and seed: its label, and its run with the in-domain one, if both exist."""
    seeds = results.seeds(arch)
    for row in results.plan.rows(setting):
        for seed in seeds:
            run, base = (results.run(arch, r, seed) for r in (row, Row(IN_DOMAIN, row.domain)))
            label = marks.label(row, [run], seed if len(seeds) > 1 else None)
            yield row, label, (run, base) if run and base else None


def _published_bleu4(paper: Paper, row: Row) -> tuple[float, float] | None:
    """For the row, and for its in-domain one."""
    figures, base = paper.scores(row), paper.scores(Row(IN_DOMAIN, row.domain))
    return (figures["paper_bleu4"], base["paper_bleu4"]) if figures and base else None


def _share(part: float, whole: float, style: str = ".0%") -> str:
    return format(part / whole, style) if whole else NO_FIGURE


def _transfer(results: Results, paper: Paper, arch: str) -> Table:
    marks, rows, lowest = Marks(results, paper), [], paper.claims["lowest_out_of_domain_share"]
    for row, label, runs in _compared(results, marks, arch, OUT_OF_DOMAIN):
        theirs = _published_bleu4(paper, row)
        cells, verdict = [NOT_RUN] * 4, NOT_RUN
        if runs:
            out, within = map(bleu4, runs)
            chrf, chrf_within = (run["all"]["chrf"]["value"] for run in runs)
            cells = [f"{within:.3f}", f"{out:.3f}", _share(out, within, ".1%")]
            cells.append(_share(chrf, chrf_within, ".1%"))
            verdict = UNTESTED if not within else HOLDS if out / within >= lowest else FAILS
        if theirs and round(20 * theirs[0] / theirs[1]) / 20 < lowest:
            verdict = OUTSIDE
        rows.append([label, *cells, _share(*theirs) if theirs else NO_FIGURE, verdict])
    header = ["System", "In-domain", "Out-of-domain", "Share", "Share by chrF", "Published share"]
    rule = (
        f"Rule: out-of-domain paper BLEU-4 is at least {lowest:.0%} of in-domain. The paper claims "
        "this for similar domains only, so a pair is outside the claim if its published share, to "
        f"the nearest 5%, is under {lowest:.0%}."
    )
    title = f"With no target data, {lowest:.0%} or more of in-domain performance: {arch} model"
    return Table(title, [*header, "Verdict"], rows, "lrrrrrl", [*marks.notes, rule, _CHRF_NOTE])


def _prior(results: Results, paper: Paper, arch: str) -> Table:
    marks, rows = Marks(results, paper), []
    for row, label, runs in _compared(results, marks, arch, PRIOR):
        theirs = _published_bleu4(paper, row)
        cells, verdict = [NOT_RUN] * 6, NOT_RUN
        if runs:
            (prior, within), gain = map(bleu4, runs), runs[0]["minus_in_domain"]
            cells = [f"{within:.3f}", f"{prior:.3f}", interval(gain, "paper_bleu4", "+")]
            cells += [f"{gain['paper_bleu4']['p']:.3f}", _share(prior - within, within, "+z.1%")]
            cells.append(interval(gain, "chrf", "+"))
            verdict = prior_verdict(gain["paper_bleu4"])
        their_gain = _share(theirs[0] - theirs[1], theirs[1], "+z.1%") if theirs else NO_FIGURE
        rows.append([label, *cells, their_gain, verdict])
    header = ["System", "In-domain", "Prior", "Difference", "p", "Gain", "Difference in chrF"]
    rule = (
        "Rule: the 95% paired bootstrap interval of the difference in paper BLEU-4 is above zero. "
        "It covers the choice of test rows, not the choice of seed. The paper claims gains of up "
        f"to {paper.claims['highest_prior_gain']:.0%}; the size of a gain is not judged."
    )
    title = f"A prior is consistently better than in-domain training: {arch} model"
    header += ["Published gain", "Verdict"]
    return Table(title, header, rows, "lrrrrrrrl", [*marks.notes, rule, _CHRF_NOTE])


def _in_domain(results: Results, paper: Paper) -> Table:
    marks, rows, seeds = Marks(results, paper), [], results.seeds(PAPER)
    for row in results.plan.rows(IN_DOMAIN):
        theirs = paper.scores(row)
        baselines = results.run(HUMAN, Row(HUMAN, row.domain)), results.run(LOOK_UP, row)
        for seed in seeds:
            run = results.run(PAPER, row, seed)
            label = marks.label(row, [run], seed if len(seeds) > 1 else None)
            for metric, name in PAPER_METRICS.items():
                verdict = UNTESTED if run else NOT_RUN
                if run and theirs:
                    verdict = figure_verdict(run["all"][metric], theirs[metric], metric)
                ours = interval(run["all"], metric) if run else NOT_RUN
                others = [
                    number(b["all"][metric]["value"], metric) if b else NOT_RUN for b in baselines
                ]
                rows.append([label, name, ours, published(theirs, metric), *others, verdict])
    header = ["Domain", "Measure", "Ours", "Published", "Human", "Look-up", "Verdict"]
    rule = (
        "Rule: our figure, or else its 95% interval, is as good as the published one. For a marked "
        "domain the verdict is about the data that we have, which is not the paper's."
    )
    title = "The in-domain figures of Table II: paper model"
    return Table(title, header, rows, "llrrrrl", [*marks.notes, rule])


def _naturalness(results: Results, paper: Paper) -> Table:
    marks, rows = Marks(results, paper), []
    for row in results.plan.rows(PRIOR):
        if (theirs := paper.scores(row)) and theirs["significant"]:
            cells = ["not collected", "not collected", UNTESTED]
            if test := results.rating_tests.get((PAPER, row)):
                holds = test["p"] < SIGNIFICANT and test["mean_difference"] > 0
                cells = [f"{test['mean_difference']:+.2f}", f"{test['p']:.3f}"]
                cells.append(HOLDS if holds else FAILS)
            rows.append([marks.label(row), *cells])
    rule = f"Rule: the mean rating is higher, with p < {SIGNIFICANT} (Wilcoxon signed-rank test)."
    title = "In navigation, a prior is rated more natural than out-of-domain training"
    header = ["System", "Difference", "p", "Verdict"]
    return Table(title, header, rows, "lrrl", [*marks.notes, rule])
