"""Options that several commands take."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.corpus.splits import SPLITS

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
MODEL = click.Path(path_type=Path)  # `english` is a model even beside a folder of that name

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
skip_bad = click.option("--skip-bad", is_flag=True, help="Report each bad record and carry on.")
force = click.option(
    "--force", is_flag=True, help="Replace an output file that this command did not write."
)
free = click.option(
    "--free", is_flag=True, help="Let a network word records that the phrasebook cannot vouch for."
)
beam = click.option(
    "--beam", type=int, help="Beam width.  [default: 4; for the paper model 1, which is greedy]"
)


def keys(command: Callable[..., Any]) -> Callable[..., Any]:
    """Two options, which reach the command as one `keys`."""

    @click.option(
        "--sentence-key",
        default=DEFAULT_KEYS.sentence,
        show_default=True,
        help="The JSON key or the column with a corpus's sentences.",
    )
    @click.option(
        "--graph-key",
        default=DEFAULT_KEYS.graph,
        show_default=True,
        help="The JSON key or the column with its graphs.",
    )
    @wraps(command)
    def with_keys(*arguments: Any, sentence_key: str, graph_key: str, **choices: Any) -> Any:
        return command(*arguments, keys=Keys(sentence_key, graph_key), **choices)

    return with_keys


def training_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options: list[Callable[..., Any]] = [
        click.option("-o", "--output", type=FILE, help="The weight file.  [default: DOMAIN.h5]"),
        click.option(
            "--split",
            type=click.Choice(SPLITS),
            help="Hold out a fifth for testing: random rows, unseen graphs, or nothing.  "
            "[default: random, but a phrasebook has every row]",
        ),
        click.option("--epochs", type=int, help="Run exactly this many epochs."),
        click.option(
            "--seed", type=int, default=0, show_default=True, help="Never moves the split."
        ),
        click.option("--learning-rate", type=float, help="Adam's highest rate."),
        click.option("--limit", type=int, help="Train on only this many rows of each domain."),
        click.option(
            "--all-wordings",
            is_flag=True,
            help="Paper model: learn every sentence of a graph, not just its most typical one.",
        ),
        skip_bad,
        keys,
        click.option("--show-dropped", is_flag=True, help="List each row not trained on, and why."),
        click.option("--resume", is_flag=True, help="Go on from where this command was stopped."),
        force,
    ]
    for option in reversed(options):
        command = option(command)
    return command
