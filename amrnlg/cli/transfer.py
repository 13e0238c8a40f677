from pathlib import Path
from typing import Any

import click

from amrnlg.cli.options import MODEL, training_options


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
def command(
    prior: Path, target: str, output: Path | None, resume: bool, force: bool, **choices: Any
) -> None:
    """Train on a new domain, starting from a prior's weights.

    \b
    Example:
      amrnlg transfer --prior gre.h5 --target give -o give.h5
    """
    from amrnlg.cli.progress import progress_display
    from amrnlg.training.options import Options
    from amrnlg.training.run import run_training

    output = output or Path(f"{Path(target).stem}.h5")
    with progress_display() as report:
        run_training([target], prior, output, Options.of_user(**choices), resume, report, force)
