"""`amrnlg study`: the naturalness study of Section V-C."""

import json
import logging
from pathlib import Path
from typing import Any

import click

from amrnlg.atomic import require_not_input
from amrnlg.cli import options
from amrnlg.corpus.rows import Keys

logger = logging.getLogger(__name__)


@click.group("study")
def command() -> None:
    """Have people rate how natural the sentences are.

    \b
    Example:
      amrnlg study export --system give give.h5 --system give gre.h5 -o study
      amrnlg study analyse ratings-*.csv --key study/key.csv
    """


@command.command("export")
@click.option(
    "--system",
    "systems",
    type=(str, options.FILE),
    multiple=True,
    required=True,
    metavar="DOMAIN MODEL",
    help="A model, and the domain whose test rows it words. Repeat it.",
)
@click.option(
    "--size", type=click.IntRange(1), default=120, show_default=True, help="Sentences a system."
)
@click.option(
    "--page-size",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    help="Sentences that the page draws for each rater.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the rows and order.")
@click.option(
    "-o",
    "--output",
    type=options.FOLDER,
    required=True,
    help="The folder for sentences.csv, rate.html and key.csv.",
)
@options.force
@options.keys
def export(
    systems: tuple[tuple[str, Path], ...],
    size: int,
    page_size: int,
    seed: int,
    output: Path,
    force: bool,
    keys: Keys,
) -> None:
    """Write blind, shuffled sentences to rate, with each domain's human ones among them.

    \b
    Example:
      amrnlg study export --system give give.h5 --system give gre.h5 -o study
    """
    from amrnlg.reproduction.study.files import SIGNATURES, write_study
    from amrnlg.reproduction.study.sample import sample_study

    for name in SIGNATURES:
        require_not_input(output / name, [path for system in systems for path in system])
    sentences = sample_study(systems, size, seed, keys)
    write_study(sentences, output, page_size, force)
    logger.info("wrote %d sentences in %s; keep key.csv from the raters", len(sentences), output)


@command.command("analyse")
@click.argument("ratings", nargs=-1, required=True, type=options.FILE)
@click.option("--key", type=options.FILE, required=True, help="From 'amrnlg study export'.")
@click.option("--id-column", default="id", show_default=True, help="Holds the sentence's id.")
@click.option("--rating-column", default="rating", show_default=True, help="Holds 1 to 5.")
@click.option("--rater-column", default="rater", show_default=True, help="Tells the raters apart.")
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    help="Also write JSON; resources/results/naturalness.json fills Table II.",
)
@options.force
@options.skip_bad
@options.as_json
def analyse(
    ratings: tuple[Path, ...],
    key: Path,
    id_column: str,
    rating_column: str,
    rater_column: str,
    output: Path | None,
    force: bool,
    skip_bad: bool,
    as_json: bool,
) -> None:
    """Means, medians and Wilcoxon signed-rank tests for the CSV files of RATINGS.

    \b
    Example:
      amrnlg study analyse ratings-*.csv --key study/key.csv
    """
    from amrnlg.reproduction.json_files import require_result_or_nothing, write_json
    from amrnlg.reproduction.study.analysis import analyse_study
    from amrnlg.reproduction.study.files import read_key
    from amrnlg.reproduction.study.ratings import read_ratings

    if output:
        require_not_input(output, [key, *ratings])
        require_result_or_nothing(output, ("raters", "unrated_sentences"), force)
    sentences, columns = read_key(key), (id_column, rating_column, rater_column)
    result = analyse_study(sentences, read_ratings(ratings, sentences, columns, skip_bad))
    if output:
        write_json(output, result)
    click.echo(json.dumps(result, indent=2, ensure_ascii=False) if as_json else _table(result))


def _table(result: dict[str, Any]) -> str:
    from amrnlg.reproduction.systems import Row

    def name(entry: dict[str, Any]) -> str:
        return f"{entry['system']}: {Row(entry['setting'], entry['domain'], entry['source']).label}"

    totals = "Ratings: {ratings:,}. Raters: {raters:,}. Sentences not rated: {unrated_sentences:,}."
    lines = [totals.format(**result), "", "mean  median  ratings  system"]
    for entry in result["systems"]:
        lines.append(
            f"{entry['mean']:4.2f}{entry['median']:8g}{entry['ratings']:9,}  {name(entry)}"
        )
    if result["tests"]:
        lines += ["", "difference      p  pairs  two-tailed Wilcoxon signed-rank test"]
    for test in result["tests"]:
        figures = f"{test['mean_difference']:+10.2f}{test['p']:7.3f}{test['pairs']:7,}"
        lines.append(f"{figures}  {name(test)}, against {test['against']}")
    return "\n".join(lines)
