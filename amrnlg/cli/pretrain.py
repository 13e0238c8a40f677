from pathlib import Path

import click

from amrnlg.cli import options


@click.command("pretrain")
@click.option("-o", "--output", type=options.FILE, required=True, help="The weight file.")
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/english",
    show_default=True,
    help="Keeps the parses, the training files and the unfinished network.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    help="Of the first round; the second has 0.3 times as many.  [default: as the shipped model]",
)
def command(output: Path, work: Path, seed: int, epochs: int | None) -> None:
    """Rebuild the model of general English from the open corpora. It takes over an hour.

    Repeat the command to go on after a stop. docs/english.md says what it needs.

    \b
    Example:
      amrnlg pretrain -o english.h5
    """
    from amrnlg.cli.progress import progress_display
    from amrnlg.pretraining.build import EPOCHS, build_english

    with progress_display("Repeat the command to go on.") as report:
        build_english(work, output, seed, epochs or EPOCHS, report)
