"""`amrnlg tables`: the steps that `make tables` chains."""

from pathlib import Path
from typing import Any

import click

from amrnlg.cli.options import FILE, FOLDER, MODEL, force, keys

_paper = click.option(
    "--paper", type=FILE, required=True, help="The paper's figures: resources/paper.json."
)


@click.group("tables")
def command() -> None:
    """Rebuild the paper's tables. 'make tables' runs these steps in order.

    \b
    Example:
      amrnlg tables score give give.h5 gre.h5 --paper resources/paper.json -o results/seed0
    """


@command.command("score")
@click.argument("domain")
@click.argument("models", nargs=-1, required=True, type=FILE)
@_paper
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for result JSON.")
@click.option("--no-baselines", is_flag=True, help="Score only the models.")
@click.option("--write", type=FOLDER, help="A folder for the scored text, as in 'evaluate'.")
@force
@keys
def score(paper: Path, no_baselines: bool, **choices: Any) -> None:
    """Score MODELS, the human sentences and the look-up baseline on DOMAIN.

    Whether a model is in-domain, out-of-domain or has a prior is read from its file.

    \b
    Example:
      amrnlg tables score give give.h5 gre.h5 --paper resources/paper.json -o results/seed0
    """
    from amrnlg.reproduction.published import read_paper
    from amrnlg.reproduction.scoring import score_domain

    score_domain(graphs=read_paper(paper).graphs, baselines=not no_baselines, **choices)


@command.command("curve")
@click.argument("target")
@click.option("--prior", type=MODEL, required=True, help="A model trained on another domain.")
@click.option(
    "--size",
    "sizes",
    type=click.IntRange(1),
    multiple=True,
    help="A number of training rows; repeat it. 'All rows' is always added.",
)
@click.option("--weights", type=FOLDER, required=True, help="Where models are kept and reused.")
@click.option(
    "--full-size",
    type=FILE,
    nargs=2,
    help="Two models for 'all rows': scratch, and with the prior.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Also picks the rows.")
@click.option("--epochs", type=int, help="Run exactly this many epochs.")
@click.option("--learning-rate", type=float, help="Adam's highest rate.")
@click.option("-o", "--output", type=FILE, required=True, help="The result JSON.")
@force
@keys
def curve(
    target: str,
    prior: Path,
    sizes: tuple[int, ...],
    weights: Path,
    full_size: tuple[Path, Path] | None,
    output: Path,
    force: bool,
    **choices: Any,
) -> None:
    """Train and score one seed of a learning curve. A stopped run goes on.

    \b
    Example:
      amrnlg tables curve give --prior gre.h5 --size 25 --size 100 --weights w -o curve.json
    """
    from amrnlg.atomic import require_not_input
    from amrnlg.reproduction.curves import run_curve
    from amrnlg.reproduction.json_files import require_result_or_nothing, write_json
    from amrnlg.training.options import Options

    require_not_input(output, [target, prior, *(full_size or ())])
    require_result_or_nothing(output, ("data_hash", "points"), force)
    options = Options(**choices)
    write_json(output, run_curve(target, prior, sizes, options, weights, full_size or (), force))


@command.command("render")
@click.argument("results", type=FOLDER)
@_paper
@click.option("--domains", required=True, help="The human and in-domain rows, between spaces.")
@click.option("--pairs", default="", help="The out-of-domain and prior rows, as SOURCE+TARGET.")
@click.option("--curves", default="", help="The learning curves, as SOURCE+TARGET.")
@click.option(
    "--only",
    type=click.Choice(["table1", "table2", "table3", "curves"]),
    help="Write one table, with those that go with it.",
)
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for the tables.")
@force
def render(
    results: Path, paper: Path, domains: str, pairs: str, curves: str, **choices: Any
) -> None:
    """Write Markdown, LaTeX and the plot from the result JSON in RESULTS.

    \b
    Example:
      amrnlg tables render results --paper resources/paper.json -o tables \\
        --domains 'gre give' --pairs gre+give
    """
    from amrnlg.reproduction.published import read_paper
    from amrnlg.reproduction.results import Plan, Results
    from amrnlg.reproduction.tables.render import render_tables

    plan = Plan.parse(domains, pairs, curves)
    render_tables(Results(results, plan, read_paper(paper)), **choices)
