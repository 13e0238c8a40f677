"""From results to the files of a tables folder."""

import logging
from pathlib import Path

from amrnlg.atomic import require_replaceable, write_atomically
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
_SIGNATURES = {
    ".md": rb"## [^\n]*\n\n\| [^\n]*\n\|---\||\s*\Z",
    ".tex": rb"% Needs \\usepackage",
    ".png": rb"\x89PNG.{8}IHDR.{21}pHYs\0\0\x12t",  # no software is named, and 120 dpi
}


def render_tables(results: Results, output: Path, only: str | None, force: bool) -> None:
    targets = [only] if only else list(_FILES)
    files: dict[Path, str | bytes] = {}
    for target in targets:
        for name, build in _FILES[target].items():
            tables = build(results)
            files[output / f"{name}.md"] = to_markdown(tables)
            files[output / f"{name}.tex"] = to_latex(tables)
    if "curves" in targets and results.plan.curves:
        files[output / "curves.png"] = plot_curves(results)
    for path in files:
        require_replaceable(path, _SIGNATURES[path.suffix], "a file of this command", force)
    output.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_atomically(path, content)
    logger.info("wrote %s in %s", ", ".join(n for t in targets for n in _FILES[t]), output)
