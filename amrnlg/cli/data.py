import click

from amrnlg.cli import stats
from amrnlg.corpus import download
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.examples import AUTOMATIC_WARNING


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


command.add_command(stats.command, "stats")
