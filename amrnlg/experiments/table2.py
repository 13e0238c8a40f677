"""Table II, its companion on real words, and how each of their models was trained."""

from amrnlg.checkpoint.architecture import ATTENTION, PAPER
from amrnlg.experiments.cells import (
    NO_FIGURE,
    NOT_RUN,
    PAPER_METRICS,
    SIGNIFICANT,
    Marks,
    interval,
    published,
)
from amrnlg.experiments.markup import Table
from amrnlg.experiments.paper import Paper
from amrnlg.experiments.records import Record
from amrnlg.experiments.results import Results
from amrnlg.experiments.systems import HUMAN, IN_DOMAIN, LOOK_UP, OUT_OF_DOMAIN, PRIOR, Row

_INTERVALS = "In brackets: the 95% bootstrap interval over test rows."
_COMPARED = {LOOK_UP: "Look-up", PAPER: "Paper model", ATTENTION: "Attention model"}


def score_tables(results: Results, paper: Paper) -> list[Table]:
    return [_table2(results, paper, system) for system in (PAPER, ATTENTION, LOOK_UP)]


def companion_tables(results: Results, paper: Paper) -> list[Table]:
    return [
        _companion(results, paper, "all", "all test rows"),
        _companion(results, paper, "unseen", "test rows whose graph is not in the training part"),
    ]


def training_tables(results: Results, paper: Paper) -> list[Table]:
    marks, rows = Marks(results, paper), []
    for arch in (PAPER, ATTENTION):
        for row in results.plan.rows(IN_DOMAIN, PRIOR):
            for run in results.runs(arch, row):
                model = run["model"]
                settings, made = model["settings"], model["provenance"]
                data = made["domains"][0]
                shape = f"{settings['layers']} x {settings['units']}"
                shape += f", {settings['members']} members" * (settings["members"] > 1)
                shape += ", peepholes" * settings["peepholes"] + ", reversed" * settings["reverse"]
                shape += ", all wordings" * made["all_wordings"]
                counts = (made["seed"], data["rows"], made["epochs"], made["steps"])
                rows.append(
                    [arch, marks.label(row, [run]), shape, data["split"], data["data_hash"][:12]]
                    + [*(f"{count:,}" for count in counts), f"{made['learning_rate']:g}"]
                )
    header = [
        "Model",
        "System",
        "Settings",
        "Split",
        "Data hash",
        "Seed",
        "Rows",
        "Epochs",
        "Steps",
    ]
    notes = [*marks.notes, "An out-of-domain row uses its source's model."]
    return [Table("How each model was trained", [*header, "Rate"], rows, "lllll", notes)]


def _table2(results: Results, paper: Paper, system: str) -> Table:
    """The paper model's is Table II proper. The others have only its model rows and scores."""
    marks, rows, seeds = Marks(results, paper), [], results.seeds(system)
    is_main = system == PAPER
    for row in results.plan.rows(*(() if is_main else (IN_DOMAIN, OUT_OF_DOMAIN, PRIOR))):
        name, theirs = HUMAN if row.setting == HUMAN else system, paper.scores(row)
        runs: list[Record | None] = [*results.runs(name, row)] or [None]
        for run in runs:
            seed = run.get("seed") if run and len(seeds) > 1 else None
            cells = [row.setting, marks.label(row, [run], seed)]
            for metric in PAPER_METRICS:
                cells.append(interval(run["all"], metric) if run else NOT_RUN)
                cells.append(published(theirs, metric))
            if is_main:
                cells += [_our_rating(results, name, row), _published_rating(theirs)]
            rows.append(cells)
    header = ["Setting", "System"]
    for name in [*PAPER_METRICS.values(), *["Naturalness"] * is_main]:
        header += [name, "Published"]
    notes = [*marks.notes, _INTERVALS]
    if is_main:
        notes.append(
            "Naturalness is the mean rating from 1 to 5, with the median in brackets. A * marks "
            f"p < {SIGNIFICANT} against out-of-domain (two-tailed Wilcoxon signed-rank test)."
        )
        return Table("Table II: the paper model", header, rows, "ll", notes)
    return Table(f"The same measures: {_COMPARED[system].lower()}", header, rows, "ll", notes)


def _our_rating(results: Results, system: str, row: Row) -> str:
    if not (rated := results.ratings.get((system, row))):
        return "not collected"
    test = results.rating_tests.get((system, row))
    return _rating(rated["mean"], rated["median"], bool(test and test["p"] < SIGNIFICANT))


def _published_rating(figures: Record | None) -> str:
    if figures is None:
        return NO_FIGURE
    return _rating(
        figures["naturalness_mean"], figures["naturalness_median"], figures["significant"]
    )


def _rating(mean: float, median: float, is_significant: bool) -> str:
    return f"{mean:.2f} ({median:g})" + " *" * is_significant


def _companion(results: Results, paper: Paper, part: str, description: str) -> Table:
    marks, rows, seeds = Marks(results, paper), [], results.seeds(*_COMPARED)
    for row in results.plan.rows(IN_DOMAIN, OUT_OF_DOMAIN, PRIOR):
        test = results.tests.get(row.domain)
        size = f"{test['test_rows' if part == 'all' else 'unseen_rows']:,}" if test else NOT_RUN
        for seed in seeds:
            runs = [results.run(system, row, seed) for system in _COMPARED]
            cells = [row.setting, marks.label(row, runs, seed if len(seeds) > 1 else None), size]
            cells += [_score(run, part, metric) for metric in ("bleu", "chrf") for run in runs]
            rows.append(cells + [_fallbacks(run, part) for run in runs[1:]])
    header = [f"{metric}: {name}" for metric in ("BLEU", "chrF") for name in _COMPARED.values()]
    header += [f"Rule-based: {_COMPARED[arch]}" for arch in (PAPER, ATTENTION)]
    signatures = sorted({text for t in results.tests.values() for text in t["signatures"].values()})
    notes = [
        *marks.notes,
        _INTERVALS,
        "Rule-based: the share of rows where the network's sentence failed the output check. BLEU "
        "and chrF score the rule-based sentence that a user then gets.",
        *(f"sacrebleu: {signature}" for signature in signatures),
    ]
    title = f"BLEU and chrF on real words: {description}"
    return Table(title, ["Setting", "System", "Rows", *header], rows, "ll", notes)


def _score(run: Record | None, part: str, metric: str) -> str:
    if run is None:
        return NOT_RUN
    return interval(run[part], metric) if run[part] else NO_FIGURE


def _fallbacks(run: Record | None, part: str) -> str:
    if run is None:
        return NOT_RUN
    return f"{run[part]['fallback_rate']['value']:.1%}" if run[part] else NO_FIGURE
