"""The figures, row labels and footnote marks that the tables share."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from amrnlg.corpus.examples import AUTOMATIC_WARNING
from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.results import AS_WRITTEN, Results
from amrnlg.reproduction.systems import IN_DOMAIN, OUT_OF_DOMAIN, Row

NOT_RUN, NO_FIGURE = "not run", "-"
SIGNIFICANT = 0.05
_WHOLE_SHARE = 0.9  # of the paper's rows; a corpus with fewer is "a part"
_SIGNATURES = "BLEU {bleu}, chrF {chrf}"
_RESPACED = (
    "Scored by sacrebleu, ignoring case, after amrnlg had tokenised and rejoined both sides. The "
    "text as written may score otherwise, so these figures have no signature."
)

SPREAD_NOTE = (
    "With several seeds: their mean, and in round brackets the lowest and highest. With one run: "
    "in square brackets, the 95% bootstrap interval over test rows."
)


def number(value: float, metric: str) -> str:
    if metric == "fallback_rate":
        return f"{value:.1%}"
    return format(value, "z.1f" if metric.endswith(("bleu", "chrf")) else "z.3f")


def spread(values: Sequence[float], metric: str) -> str:
    mean, low, high = (number(value, metric) for value in (fmean(values), min(values), max(values)))
    return mean if len(values) == 1 else f"{mean} ({low} to {high})"


def score_cell(runs: Sequence[Record], metric: str, part: str = "all") -> str:
    """As SPREAD_NOTE says."""
    if runs and not runs[0][part]:
        return NO_FIGURE
    scores = [run[part][metric] for run in runs if metric in run[part]]
    if len(scores) == 1:
        value, low, high = (number(scores[0][key], metric) for key in ("value", "low", "high"))
        return f"{value} [{low} to {high}]"
    return spread([score["value"] for score in scores], metric) if scores else NOT_RUN


def published(figures: Record | None, metric: str) -> str:
    if figures is None:
        return NO_FIGURE
    return format(figures[metric], ".2f" if round(figures[metric], 2) == figures[metric] else ".3f")


def bleu4(run: Record) -> float:
    return run["all"]["paper_bleu4"]["value"]


class Marks:
    """Labels the rows of one table, and keeps a footnote for each mark that it has used."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._notes: set[str] = set()

    @property
    def notes(self) -> list[str]:
        return sorted(self._notes)

    def label(self, row: Row, runs: Iterable[Record] = ()) -> str:
        marks = self._data_marks(row.domain)
        for run in (run for run in runs if "model" in run):
            made = run["model"]["provenance"]
            if (rows := made["domains"][0]["rows"]) == made["limit"]:
                note = f"{row.label}, {run['system']} model: trained on {rows:,} rows only."
                marks += self._mark("§", note)
            source = made if row.setting == OUT_OF_DOMAIN else made["prior"]
            if row.setting != IN_DOMAIN and source["domains"][0]["split"] != "none":
                note = f"The {run['system']} model of the source had only its training part."
                marks += self._mark("¶", note)
        return f"{row.label} {''.join(dict.fromkeys(marks))}".strip()

    def scoring(self, domain: str, runs: Iterable[Record]) -> str:
        """Notes how the runs' BLEU and chrF were computed, and marks those of respaced text."""
        mark = ""
        for run in runs:
            if run.get("text") == AS_WRITTEN:
                self._notes.add(f"sacrebleu on {domain}: {_SIGNATURES.format(**run['signatures'])}")
            else:
                mark = self._mark("°", _RESPACED)
        return f" {mark}".rstrip()

    def is_automatic(self, domain: str) -> bool:
        record = self._results.corpora.get(domain) or self._results.tests.get(domain, {})
        return bool(record.get("automatic"))

    def is_partial(self, domain: str) -> bool:
        ours, theirs = self._results.corpora.get(domain), self._results.paper.corpus(domain)
        return bool(ours and theirs and ours["examples"] < _WHOLE_SHARE * theirs["examples"])

    def _data_marks(self, domain: str) -> str:
        ours, theirs = self._results.corpora.get(domain), self._results.paper.corpus(domain)
        marks = ""
        if self.is_automatic(domain):
            marks += self._mark("†", f"{AUTOMATIC_WARNING.capitalize()}.")
        elif ours and theirs and self.is_partial(domain):
            counts = f"{ours['examples']:,} of the paper's {theirs['examples']:,}"
            marks += self._mark("‡", f"{domain} is a part of the data: {counts} examples.")
        if domain in self._results.mixed_domains():
            marks += self._mark("!", f"The results for {domain} differ in their data hash.")
        return marks

    def _mark(self, mark: str, note: str) -> str:
        self._notes.add(f"{mark} {note}")
        return mark
