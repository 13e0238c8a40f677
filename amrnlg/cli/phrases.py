"""`amrnlg phrases`."""

from pathlib import Path

import click

from amrnlg.atomic import require_not_input, require_writable, write_atomically
from amrnlg.cli import options
from amrnlg.errors import AmrnlgError
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.phrasebook.book import Phrasebook
from amrnlg.phrasebook.file import format_phrases


def load_phrasebook(model: Path) -> Phrasebook:
    if book := load_checkpoint(model).phrasebook:
        return book
    raise AmrnlgError(f"{model} has no phrasebook; `amrnlg train` on a sheet of records makes one")


@click.command("phrases")
@click.argument("model", type=options.MODEL)
@click.option("-o", "--output", type=options.FILE, help="Write here, not to standard output.")
@click.option("--force", is_flag=True, help="Replace an output file that has other content.")
def command(model: Path, output: Path | None, force: bool) -> None:
    """Write a model's phrasebook as text, to edit and give back to `train --domain`.

    \b
    Example:
      amrnlg phrases bank.h5 -o bank.phrases
    """
    text = format_phrases(load_phrasebook(model))
    if not output:
        click.echo(text, nl=False)
        return
    require_not_input(output, [model], "the model")
    require_writable(output)
    if not force and output.exists() and output.read_bytes() not in (b"", text.encode()):
        raise AmrnlgError(
            f"{output} may hold edits of yours; choose another output, or give --force"
        )
    write_atomically(output, text)
