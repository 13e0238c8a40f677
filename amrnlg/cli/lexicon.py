from pathlib import Path

import click

from amrnlg.cli import options


@click.command("lexicon")
@click.option("-o", "--output", type=options.FILE, required=True, help="The table of frames.")
def command(output: Path) -> None:
    """Rebuild the shipped lexicon from PropBank and WordNet.

    \b
    Example:
      amrnlg lexicon -o amrnlg/lexicon/data/frames.tsv
    """
    from amrnlg.corpus.download import locate
    from amrnlg.pretraining.frames import build_frames
    from amrnlg.pretraining.open_text import files_of

    text = build_frames(locate("propbank/propbank-frames.tar.gz"), files_of("wordnet"))
    output.write_text(text, "utf-8")
