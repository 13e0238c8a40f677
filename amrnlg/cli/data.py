import io
from pathlib import Path

import click

from amrnlg.cli import options, stats
from amrnlg.corpus import download
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.examples import AUTOMATIC_WARNING
from amrnlg.corpus.reader import read_input
from amrnlg.corpus.record_blocks import read_block
from amrnlg.corpus.rows import Keys
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, format_block
from amrnlg.lines import stream_lines
from amrnlg.records.record import Record, to_graph
from amrnlg.records.schema import Schema


@click.group("data")
def command() -> None:
    """List, fetch and describe corpora.

    \b
    Example:
      amrnlg data list
    """


@command.command("list")
def list_domains() -> None:
    """Show the named domains, whether they are here, and their credit and terms.

    \b
    Example:
      amrnlg data list
    """
    click.echo(f"Folder: {download.data_folder()}")
    for name, domain in CATALOGUE.items():
        state = "present" if all(map(download.is_present, domain.files)) else "not fetched"
        click.echo(f"\n{name} ({state if domain.files else 'shipped'}): {domain.description}")
        click.echo(f"  Credit: {domain.credit}\n  Terms:  {domain.terms}")
        if domain.automatic:
            click.echo(f"  Note:   {AUTOMATIC_WARNING}")


@command.command("fetch")
@click.argument("names", nargs=-1, type=click.Choice(list(CATALOGUE)), metavar="[DOMAIN]...")
@click.option("--mirror", metavar="URL", help=f"Use this in place of {download.DEFAULT_HOST}.")
def fetch(names: tuple[str, ...], mirror: str | None) -> None:
    """Download the corpora, or only these domains', into the user cache or AMRNLG_DATA.

    \b
    Example:
      amrnlg data fetch gre give
    """
    files = [file for name in names for file in CATALOGUE[name].files]
    for file in files if names else download.sources():
        click.echo(download.fetch(file, mirror))


@command.command("graph")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--model", type=options.MODEL, help="As this model reads its fields.")
@options.skip_bad
@options.keys
def graph(file: io.BufferedIOBase, model: Path | None, skip_bad: bool, keys: Keys) -> None:
    """Print the graph that each record in FILE or on standard input becomes.

    \b
    Example:
      echo 'inform(name=Bix;kidsallowed=no)' | amrnlg data graph
    """
    from amrnlg.neural.checkpoint import load_checkpoint

    schema = load_checkpoint(model).schema if model else Schema()
    source = getattr(file, "name", "<stdin>")
    for block in filter(None, read_input(stream_lines(file, source), source, keys)):
        try:
            if isinstance(block, InputError):
                raise block
            given = read_block(block)
            if isinstance(given, Record):
                given = to_graph(schema.for_network(_typed(given, schema, block)))
            click.echo(format_block(given, block.metadata))
        except InputError as error:
            error.raise_or_report(skip_bad)


def _typed(record: Record, schema: Schema, block: Block) -> Record:
    try:
        return schema.read(record)
    except InputError as error:
        raise block.error(error.reason) from None


command.add_command(stats.command, "stats")
