from pathlib import Path

import click

from amrnlg.cli import options


@click.command("pretrain")
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    help="The weight file. Without it, only the pairs are made.",
)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/english",
    show_default=True,
    help="Keeps the parses, the pairs and the unfinished network.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    help="[default: as the shipped model]",
)
def command(output: Path | None, work: Path, seed: int, epochs: int | None) -> None:
    """Rebuild the model of general English from the open corpora. It takes about an hour.

    Repeat the command to go on after a stop. docs/english.md says what it needs.

    \b
    Example:
      amrnlg pretrain -o english.h5
    """
    from amrnlg.cli.progress import progress_display
    from amrnlg.pretraining.build import EPOCHS, build_english
    from amrnlg.pretraining.pairs import pairs_file

    with progress_display("Repeat the command to go on.") as report:
        if output:
            build_english(work, output, seed, epochs or EPOCHS, report)
        else:
            click.echo(pairs_file(work, seed))
