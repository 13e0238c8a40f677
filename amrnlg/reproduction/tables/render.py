"""From results to the files of a tables folder."""

import logging
from pathlib import Path

from amrnlg.atomic import write_atomically
from amrnlg.reproduction.published import Paper
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.tables.claims import claim_tables
from amrnlg.reproduction.tables.curve_plot import curve_tables, plot_curves
from amrnlg.reproduction.tables.markup import to_latex, to_markdown
from amrnlg.reproduction.tables.similarity_table import similarity_tables
from amrnlg.reproduction.tables.table1 import corpus_tables
from amrnlg.reproduction.tables.table2 import companion_tables, score_tables, training_tables
from amrnlg.reproduction.tables.table3 import pattern_tables

logger = logging.getLogger(__name__)

# For each Make target: its files, and what fills them.
_FILES = {
    "table1": {"table1": corpus_tables},
    "table2": {
        "table2": score_tables,
        "companion": companion_tables,
        "training": training_tables,
        "similarity": similarity_tables,
        "claims": claim_tables,
    },
    "table3": {"table3": pattern_tables},
    "curves": {"curves": curve_tables},
}


def render_tables(results: Results, paper: Paper, folder: Path, only: str | None = None) -> None:
    targets = [only] if only else list(_FILES)
    folder.mkdir(parents=True, exist_ok=True)
    for target in targets:
        for name, build in _FILES[target].items():
            tables = build(results, paper)
            write_atomically(folder / f"{name}.md", to_markdown(tables))
            write_atomically(folder / f"{name}.tex", to_latex(tables))
    if "curves" in targets and results.plan.curves:
        write_atomically(folder / "curves.png", plot_curves(results))
    logger.info("wrote %s in %s", ", ".join(n for t in targets for n in _FILES[t]), folder)
