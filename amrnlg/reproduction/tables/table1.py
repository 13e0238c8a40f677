"""Table I: the corpora."""

from amrnlg.analysis.statistics import COLUMNS
from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.published import Paper
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.systems import IN_DOMAIN
from amrnlg.reproduction.tables.cells import NOT_RUN, Marks
from amrnlg.reproduction.tables.markup import Table

_DIFFERENCES = [
    "Examples: ours are the readable rows of the released files; the sfxr file has more rows than "
    "the paper reports. The paper's graphs for refcoco, and for most of SAIL and SFXH, were not "
    "released, so refcoco, sail-full and sfxh-full are built from the original corpora, whose "
    "sizes are not those that the paper gives.",
    "Vocabulary and length: ours count lower-case words, without punctuation, and a name as its "
    "several words. The paper does not say how it counted.",
    "Constructions: ours are counted in the graphs, by the rules in docs/annotation.md. The paper "
    "gives no rules, so only the broad pattern can be compared. What a graph leaves out is not "
    "counted: the released sail graphs mark no imperatives.",
]


def corpus_tables(results: Results, paper: Paper) -> list[Table]:
    marks, rows = Marks(results, paper), []
    for row in results.plan.rows(IN_DOMAIN):
        rows.append([marks.label(row), "ours", *_cells(results.corpora.get(row.domain))])
        if theirs := paper.corpus(row.domain):
            rows.append(["", "published", *_cells(theirs)])
    header = [
        "Corpus",
        "Count",
        *(name.removesuffix(" clauses").removesuffix(" size") for name in COLUMNS.values()),
    ]
    return [Table("Table I: the corpora", header, rows, "ll", marks.notes + _DIFFERENCES)]


def _cells(counts: Record | None) -> list[str]:
    if counts is None:
        return [NOT_RUN] * len(COLUMNS)
    return [format(counts[key], ".2f" if key == "average_length" else ",") for key in COLUMNS]
