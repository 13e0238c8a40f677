"""`amrnlg similarity`."""

import json
from dataclasses import asdict

import click

from amrnlg.cli import options
from amrnlg.corpus.rows import Keys


@click.command("similarity")
@click.argument("target")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@options.as_json
@options.skip_bad
@options.keys
def command(
    target: str, sources: tuple[str, ...], as_json: bool, skip_bad: bool, keys: Keys
) -> None:
    """Rank source domains for TARGET by the overlap of their abstract patterns.

    Each is a name or a path. Scores run from 0 to 1; train the prior for 'amrnlg transfer' on
    the first source.

    \b
    Example:
      amrnlg similarity new.amr gre give sfxr
    """
    from amrnlg.analysis.similarity import rank_sources
    from amrnlg.corpus.examples import AUTOMATIC_WARNING
    from amrnlg.domains import load_domain

    corpus = load_domain(target, skip_bad, keys)
    ranking = rank_sources(corpus, (load_domain(name, skip_bad, keys) for name in sources))
    if as_json:
        rows = [{**asdict(row), "target_automatic": corpus.automatic} for row in ranking]
        click.echo(json.dumps(rows, indent=2))
        return
    click.echo(f"score  patterns  edges  covered  source for {corpus.name}{'*' * corpus.automatic}")
    for row in ranking:
        shares = f"{row.score:5.3f}  {row.pattern_overlap:8.3f}  {row.edge_overlap:5.3f}"
        click.echo(f"{shares}  {row.covered:7.1%}  {row.source}{'*' * row.automatic}")
    if corpus.automatic or any(row.automatic for row in ranking):
        click.echo(f"* {AUTOMATIC_WARNING}")
