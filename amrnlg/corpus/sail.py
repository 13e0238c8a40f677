"""The files of the SAIL corpus."""

import re
from pathlib import Path

from amrnlg.lines import read_lines


def sentences(path: Path) -> list[str]:
    """A block has an id, a line of metadata, and then sentences and action traces in turn."""
    blocks = re.split(r"\n\s*\n", "\n".join(read_lines(path)).strip())
    return [sentence for block in blocks for sentence in block.split("\n")[2::2]]
