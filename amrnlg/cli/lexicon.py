from pathlib import Path

import click


@click.command("lexicon")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for frames.tsv and usage.tsv.",
)
def command(output: Path) -> None:
    """Rebuild the shipped lexicon from PropBank, WordNet and open text. It takes a minute.

    \b
    Example:
      amrnlg lexicon -o amrnlg/lexicon/data
    """
    from amrnlg.atomic import write_atomically
    from amrnlg.corpus.download import locate
    from amrnlg.pretraining.frames import OPEN_TEXT, build_lexicon
    from amrnlg.pretraining.open_text import files_of, sentences
    from amrnlg.pretraining.propbank import ARCHIVE

    output.mkdir(parents=True, exist_ok=True)
    propbank = locate(ARCHIVE)
    text = [sentence for source in OPEN_TEXT for sentence in sentences(source)]
    for name, table in build_lexicon(propbank, files_of("wordnet"), text).items():
        write_atomically(output / f"{name}.tsv", table)
