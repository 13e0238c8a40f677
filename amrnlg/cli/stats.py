"""`amrnlg data stats`."""

import json

import click

from amrnlg.cli import options
from amrnlg.corpus.rows import Keys


@click.command("stats")
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@options.as_json
@options.skip_bad
@options.keys
def command(corpora: tuple[str, ...], as_json: bool, skip_bad: bool, keys: Keys) -> None:
    """Count the columns of the paper's Table I in each corpus (a name or a path).

    \b
    Example:
      amrnlg data stats demo-source demo-target
    """
    from amrnlg.analysis.statistics import COLUMNS, corpus_statistics, format_figures
    from amrnlg.corpus.examples import AUTOMATIC_WARNING
    from amrnlg.domains import load_domain

    rows = [corpus_statistics(load_domain(name, skip_bad, keys)) for name in corpora]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    names = [row["name"] + "*" * row["automatic"] for row in rows]
    widths = [max(len(name), 9) + 2 for name in names]
    for label, *cells in [["", *names], *zip(COLUMNS.values(), *map(format_figures, rows))]:
        click.echo(label.ljust(20) + "".join(map(str.rjust, cells, widths)))
    if any(row["automatic"] for row in rows):
        click.echo(f"* {AUTOMATIC_WARNING}")
