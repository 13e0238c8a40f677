"""Table I: the corpora."""

from amrnlg.analysis.statistics import COLUMNS, format_figures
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


def corpus_tables(results: Results) -> list[Table]:
    marks, rows = Marks(results), []
    for row in results.plan.rows(IN_DOMAIN):
        ours = results.corpora.get(row.domain)
        cells = format_figures(ours) if ours else [NOT_RUN] * len(COLUMNS)
        rows.append([marks.label(row), "ours", *cells])
        if theirs := results.paper.corpus(row.domain):
            rows.append(["", "published", *format_figures(theirs)])
    names = [name.removesuffix(" clauses").removesuffix(" size") for name in COLUMNS.values()]
    header = ["Corpus", "Count", *names]
    return [Table("Table I: the corpora", header, rows, "ll", marks.notes + _DIFFERENCES)]
