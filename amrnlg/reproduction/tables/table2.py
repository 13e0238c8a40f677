"""Table II, its companion on real words, and how each of their models was trained."""

from itertools import chain

from amrnlg.evaluation.paper_bleu import PROTOCOLS, bleu_key
from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.published import published_protocol
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.systems import (
    ATTENTION,
    HUMAN,
    IN_DOMAIN,
    LOOK_UP,
    MODEL_SETTINGS,
    PAPER,
    Row,
)
from amrnlg.reproduction.tables.cells import (
    NO_FIGURE,
    NOT_RUN,
    SIGNIFICANT,
    SPREAD_NOTE,
    Marks,
    number,
    published,
    score_cell,
)
from amrnlg.reproduction.tables.markup import Table

_COMPARED = {LOOK_UP: "Look-up", PAPER: "Paper model", ATTENTION: "Attention model"}


def score_tables(results: Results) -> list[Table]:
    return [
        _table2(results, PAPER, 4),
        _table2(results, PAPER, 3),
        _highest_scores(results),
        _table2(results, LOOK_UP, 4),
        _table2(results, ATTENTION, 4),
    ]


def companion_tables(results: Results) -> list[Table]:
    return [
        _companion(results, "all", "all test rows"),
        _companion(results, "unseen", "test rows whose graph is not in the training part"),
    ]


def training_tables(results: Results) -> list[Table]:
    marks, rows = Marks(results), []
    for arch in (PAPER, ATTENTION):
        for row in results.plan.rows(*MODEL_SETTINGS):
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
    header = ["Model", "System", "Settings", "Split", "Data hash"]
    header += ["Seed", "Rows", "Epochs", "Steps", "Rate"]
    notes = [*marks.notes, "An out-of-domain row's model is also the prior of that pair."]
    return [Table("How each model was trained", header, rows, "lllll", notes)]


def _table2(results: Results, system: str, order: int) -> Table:
    """The paper model's BLEU-4 is Table II proper. The others have only its first columns."""
    title, notes = f"{_COMPARED[system]}: BLEU-{order}", [SPREAD_NOTE]
    header = ["Setting", "System", "Seeds"]
    header += [f"Paper BLEU-{order}: {protocol}" for protocol in PROTOCOLS]
    header += ["Published", "Its protocol", *["Semantic error", "Published"] * (order == 4)]
    if (system, order) == (PAPER, 4):
        title = "Table II: the paper model"
        header += ["Naturalness", "Published"]
        notes.append(
            "Naturalness is the mean rating from 1 to 5, with the median in brackets. A * marks "
            f"p < {SIGNIFICANT} against out-of-domain (two-tailed Wilcoxon signed-rank test)."
        )
    marks, rows = Marks(results), []
    for row in results.plan.rows(*MODEL_SETTINGS, *[HUMAN] * (system == PAPER)):
        name, theirs = HUMAN if row.setting == HUMAN else system, results.paper.scores(row)
        runs = results.runs(name, row)
        seeds = str(len(runs)) if runs and "seed" in runs[0] else NO_FIGURE
        cells = [row.setting, marks.label(row, runs), seeds]
        cells += [score_cell(runs, bleu_key(order, protocol)) for protocol in PROTOCOLS]
        cells.append(published(theirs, f"paper_bleu{order}"))
        cells.append(published_protocol(row.setting) if row.setting != HUMAN else NO_FIGURE)
        cells += [score_cell(runs, "semantic_error"), published(theirs, "semantic_error")]
        cells += [_our_rating(results, name, row), _published_rating(theirs)]
        rows.append(cells[: len(header)])
    return Table(title, header, rows, "ll", marks.notes + notes)


def _highest_scores(results: Results) -> Table:
    marks, rows, keys = Marks(results), [], [bleu_key(4, name) for name in PROTOCOLS]
    for row in results.plan.rows(IN_DOMAIN):
        highest = results.tests.get(row.domain, {}).get("highest_possible")
        rows.append(
            [marks.label(row), *(number(highest[k], k) if highest else NOT_RUN for k in keys)]
        )
    note = (
        "A row scores 0, whatever the output, if all its references are one word. With one "
        "reference, rows that share a graph differ, so no generator reaches the figure."
    )
    header = ["Test set", *map(str.capitalize, PROTOCOLS)]
    return Table(
        "The highest BLEU-4 that the scorer allows", header, rows, "l", [*marks.notes, note]
    )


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


def _companion(results: Results, part: str, description: str) -> Table:
    marks, rows = Marks(results), []
    for row in results.plan.rows(*MODEL_SETTINGS):
        test = results.tests.get(row.domain)
        size = f"{test['test_rows' if part == 'all' else 'unseen_rows']:,}" if test else NOT_RUN
        runs = {system: results.runs(system, row) for system in _COMPARED}
        label = marks.label(row, [*runs[PAPER], *runs[ATTENTION]])
        cells = [row.setting, label + marks.scoring(row.domain, chain(*runs.values())), size]
        for metric in ("bleu", "chrf"):
            for system, found in runs.items():
                cells.append(score_cell(found, "network_" * (system == PAPER) + metric, part))
        rows.append([*cells, score_cell(runs[ATTENTION], "fallback_rate", part)])
    header = [f"{metric}: {name}" for metric in ("BLEU", "chrF") for name in _COMPARED.values()]
    notes = [
        *marks.notes,
        SPREAD_NOTE,
        "The paper model's scores are of the network's own sentences. The attention model's are of "
        "what a user gets, and the last column is the share of that which comes from the fallback.",
    ]
    title = f"BLEU and chrF on real words: {description}"
    header = ["Setting", "System", "Rows", *header, "Attention model's fallbacks"]
    return Table(title, header, rows, "ll", notes)
