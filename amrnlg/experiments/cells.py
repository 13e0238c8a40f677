"""The figures, row labels and footnote marks that the tables share."""

from collections.abc import Iterable

from amrnlg.corpus.examples import AUTOMATIC_WARNING
from amrnlg.experiments.paper import Paper
from amrnlg.experiments.records import Record
from amrnlg.experiments.results import Results
from amrnlg.experiments.systems import Row

NOT_RUN, NO_FIGURE = "not run", "-"
PAPER_METRICS = {
    "paper_bleu3": "Paper BLEU-3",
    "paper_bleu4": "Paper BLEU-4",
    "semantic_error": "Semantic error",
}
SIGNIFICANT = 0.05
_WHOLE_SHARE = 0.9  # of the paper's rows; a corpus with fewer is "a part"


def number(value: float, metric: str, sign: str = "") -> str:
    return format(value, sign + ("z.1f" if metric in ("bleu", "chrf") else "z.3f"))


def interval(scores: Record, metric: str, sign: str = "") -> str:
    value, low, high = (number(scores[metric][k], metric, sign) for k in ("value", "low", "high"))
    return f"{value} ({low} to {high})"


def published(figures: Record | None, metric: str) -> str:
    if figures is None:
        return NO_FIGURE
    return format(figures[metric], ".2f" if round(figures[metric], 2) == figures[metric] else ".3f")


def bleu4(run: Record) -> float:
    return run["all"]["paper_bleu4"]["value"]


class Marks:
    """Labels the rows of one table, and keeps a footnote for each mark that it has used."""

    def __init__(self, results: Results, paper: Paper) -> None:
        self._results, self._paper = results, paper
        self._notes: dict[str, None] = {}

    @property
    def notes(self) -> list[str]:
        return sorted(self._notes)

    def label(self, row: Row, runs: Iterable[Record | None] = (), seed: int | None = None) -> str:
        """`seed` is shown if it is given."""
        marks = self._data_marks(row.domain)
        for run in runs:
            if run and "model" in run and (limit := run["model"]["provenance"]["limit"]):
                rows = run["model"]["provenance"]["domains"][0]["rows"]
                if rows == limit:
                    marks += self._mark(
                        "§", f"{row.label}, {run['system']} model: trained on {rows:,} rows only."
                    )
        text = row.label if seed is None else f"{row.label}, seed {seed}"
        return f"{text} {''.join(dict.fromkeys(marks))}".strip()

    def _data_marks(self, domain: str) -> str:
        ours, theirs = self._results.corpora.get(domain), self._paper.corpus(domain)
        marks = ""
        if (ours or self._results.tests.get(domain, {})).get("automatic"):
            marks += self._mark("†", f"{AUTOMATIC_WARNING.capitalize()}.")
        elif ours and theirs and ours["examples"] < _WHOLE_SHARE * theirs["examples"]:
            counts = f"{ours['examples']:,} of the paper's {theirs['examples']:,}"
            marks += self._mark("‡", f"{domain} is a part of the data: {counts} examples.")
        if domain in self._results.mixed_domains():
            marks += self._mark("!", f"The results for {domain} differ in their data hash.")
        return marks

    def _mark(self, mark: str, note: str) -> str:
        self._notes[f"{mark} {note}"] = None
        return mark
