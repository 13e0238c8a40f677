from pathlib import Path
from typing import Any

import click

from amrnlg.cli.options import training_options


@click.command("train")
@click.option(
    "--domain",
    "domains",
    multiple=True,
    required=True,
    metavar="NAME|PATH",
    help="A name from 'amrnlg data list', a corpus file, or a file of phrases. Repeat it to train "
    "on many.",
)
@click.option(
    "--arch",
    metavar="NAME",
    help="'paper' is the paper's model, 'attention' a better network, and 'phrasebook' needs "
    "none.  [default: paper for graphs, phrasebook for records]",
)
@click.option("--units", type=int, help="Units in each LSTM.  [default: 50; attention: 64]")
@click.option("--layers", type=int, help="Decoder layers.  [default: 4; attention: 2]")
@click.option(
    "--members", type=int, help="Attention model: networks in its ensemble.  [default: 3]"
)
@click.option("--peepholes/--no-peepholes", default=None, help="[default: on for the paper model]")
@click.option(
    "--reverse/--no-reverse", default=None, help="Paper model: reverse the input.  [default: on]"
)
@click.option(
    "--whole", is_flag=True, help="Train on every row: none is kept for testing or validation."
)
@click.option(
    "--exclude", metavar="NAME|PATH", help="Leave out the rows of this domain's random test part."
)
@training_options
def command(domains: tuple[str, ...], **choices: Any) -> None:
    """Train a model from scratch.

    \b
    Example:
      amrnlg train --domain gre
      amrnlg train --domain bank.xlsx -o bank.h5
      amrnlg train --domain my.amr --arch attention --split none -o my.h5
    """
    shape = ("arch", "units", "layers", "members", "peepholes", "reverse")
    start = {name: choices.pop(name) for name in shape}
    train(domains, start, **choices)


def train(domains: tuple[str, ...], start: Path | dict[str, Any], **choices: Any) -> None:
    """`choices` are the values of `training_options`."""
    from amrnlg.cli.progress import progress_display
    from amrnlg.training.options import Options
    from amrnlg.training.run import run_training

    output, resume, force = (choices.pop(name) for name in ("output", "resume", "force"))
    output = output or Path(f"{Path(domains[0]).stem}.h5" if len(domains) == 1 else "prior.h5")
    with progress_display() as report:
        run_training(domains, start, output, Options(**choices), resume, report, force)
