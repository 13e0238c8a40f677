from pathlib import Path

import click

from amrnlg.cli import options


@click.command("pretrain-large")
@click.option("-o", "--output", type=options.FILE, required=True, help="The weight file.")
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/english",
    show_default=True,
    help="Keeps the parses, the pairs and the unfinished adapter.",
)
@click.option("--base", help="google-t5/t5-small (the default) or google/flan-t5-small.")
@click.option("--rank", type=int, help="Of the adapter.  [default: 32]")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--epochs", type=click.IntRange(1), default=1, show_default=True)
@click.option("--learning-rate", type=float, help="[default: 0.003]")
@click.option(
    "--limit", type=click.IntRange(1), help="The most pairs of a source; narrow ones give fewer."
)
def command(
    output: Path,
    work: Path,
    base: str | None,
    rank: int | None,
    seed: int,
    epochs: int,
    learning_rate: float | None,
    limit: int | None,
) -> None:
    """Rebuild the adapter of english-large. It takes an hour or two on one core.

    The example makes the shipped adapter. Repeat the command to go on after a stop.
    docs/english-large.md says what it needs.

    \b
    Example:
      amrnlg pretrain-large --limit 25000 -o english-large.h5
    """
    from amrnlg.cli.progress import progress_display
    from amrnlg.neural.architecture import choose_settings
    from amrnlg.pretraining.large import build_large
    from amrnlg.pretraining.pairs import pairs_file
    from amrnlg.training.options import Options

    settings = choose_settings("large", base=base, units=rank)
    choices = Options(seed=seed, epochs=epochs, learning_rate=learning_rate, limit=limit)
    with progress_display("Repeat the command to go on.") as report:
        build_large(pairs_file(work, seed), output, settings, choices, report)
