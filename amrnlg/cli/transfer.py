from pathlib import Path
from typing import Any

import click

from amrnlg.cli.options import MODEL, training_options
from amrnlg.cli.train import train


@click.command("transfer")
@click.option(
    "--prior",
    type=MODEL,
    required=True,
    help="A weight file, which is never changed, 'english' or 'english-large'.",
)
@click.option(
    "--target",
    required=True,
    metavar="NAME|PATH",
    help="A name from 'amrnlg data list', or a corpus file.",
)
@training_options
def command(prior: Path, target: str, **choices: Any) -> None:
    """Train on a new domain, starting from a prior's weights.

    \b
    Example:
      amrnlg transfer --prior gre.h5 --target give -o give.h5
    """
    train((target,), prior, **choices)
