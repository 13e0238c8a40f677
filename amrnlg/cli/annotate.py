"""`amrnlg annotate`."""

import logging
from pathlib import Path

import click

from amrnlg.cli import options
from amrnlg.corpus.rows import Keys

logger = logging.getLogger(__name__)


@click.command("annotate")
@click.argument("sentences", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    help="The PENMAN file to write; its corrections are kept. Default: standard output.",
)
@click.option(
    "--examples",
    multiple=True,
    metavar="NAME|PATH",
    help="An annotated corpus to follow; repeatable. Default: the shipped templates.",
)
@click.option(
    "--names",
    type=options.FILE,
    help="Names to keep whole, one a line; a tab and a concept may follow each.",
)
@click.option("--column", help="The CSV or TSV column with the sentences. Default: sentence.")
@click.option("--review", is_flag=True, help="Correct the doubtful patterns in $EDITOR.")
@options.force
@options.skip_bad
@options.keys
def command(
    sentences: Path,
    output: Path | None,
    examples: tuple[str, ...],
    names: Path | None,
    column: str | None,
    review: bool,
    force: bool,
    skip_bad: bool,
    keys: Keys,
) -> None:
    """Propose a graph for each sentence, ready for 'amrnlg train'.

    SENTENCES has one sentence a line, or is a CSV or TSV file; '-' is standard input. With
    --review and no --output it is an .amr file that this command wrote, to be corrected in place.

    \b
    Example:
      amrnlg annotate sentences.txt --examples give -o new.amr
      amrnlg annotate new.amr --review
    """
    from tqdm import tqdm

    from amrnlg.annotation.annotator import Annotator
    from amrnlg.annotation.worksheet.file import WorksheetFile
    from amrnlg.annotation.worksheet.review import review_patterns
    from amrnlg.annotation.worksheet.sentences import read_names, read_sentences
    from amrnlg.annotation.worksheet.sheet import Worksheet
    from amrnlg.atomic import require_not_input
    from amrnlg.domains import load_domain

    known_names = read_names(names) if names else []
    if review and output in (None, sentences):
        if examples or column or sentences.suffix != ".amr" or not sentences.is_file():
            raise click.UsageError(
                "--review needs --output, or else only an .amr file that annotate wrote"
            )
        file = WorksheetFile(sentences)
        file.resume(known_names)
    else:
        rows = read_sentences(sentences, column, skip_bad)
        if output:
            # A worksheet may be its own examples; only --force could replace any other corpus.
            require_not_input(output, [sentences, names, *(examples if force else ())])
            file = WorksheetFile(output, force)
        given = [row for name in examples for row in load_domain(name, skip_bad, keys).examples]
        annotator = Annotator(given or None, known_names)
        for row in tqdm(rows, unit=" sentences", delay=2, disable=None, leave=False):
            annotator.annotate(row.text)  # the slow part, done before the file is read
        if not output:
            sheet = Worksheet.annotate(rows, annotator)
            click.echo(sheet.text().encode(), nl=False)
            logger.info("%s", sheet.summary())
            return
        file.annotate(rows, annotator)
    if review:
        review_patterns(file, _edit)
    logger.info("%s", file.sheet.summary())


def _edit(text: str) -> str | None:
    try:
        return click.edit(text, extension=".amr")
    except UnicodeDecodeError:
        raise click.ClickException("the editor did not save the graph as UTF-8") from None
