"""Reading the sentences to annotate, and the names to keep whole."""

import io
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from amrnlg.annotation.tagging.tokens import UNTYPED
from amrnlg.corpus import spreadsheets
from amrnlg.corpus.examples import sentence_fault
from amrnlg.errors import InputError
from amrnlg.lines import read_lines, stream_lines
from amrnlg.text.tokens import letters

logger = logging.getLogger(__name__)

DEFAULT_COLUMN = "sentence"
_COMMENT = re.compile(r"\s*#(\s|$)")
_GRAPH = re.compile(r"\s*(#+\s*::snt\s|\(\s*\w+\s+/\s+[\w-]+\s*(:|\)\s*$|$))")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    line: int


def read_sentences(path: Path, column: str | None = None, skip_bad: bool = False) -> list[Sentence]:
    """One sentence a line; or a column, if one is named or the file is a .csv or .tsv.

    The path `-` is standard input.
    """
    if path == Path("-"):
        source = "<stdin>"
        stream = io.BytesIO(sys.stdin.buffer.read())
        lines = [line for line in stream_lines(stream, source) if line is not None]
    else:
        source, lines = str(path), read_lines(path)
    rows = _lines(lines, source)
    if column is not None or path.suffix.lower() in spreadsheets.SUFFIXES:
        table = spreadsheets.read_columns(lines, source, [column or DEFAULT_COLUMN])
        rows = ((n, cells if isinstance(cells, InputError) else cells[0]) for n, cells in table)
    sentences = []
    for number, row in rows:
        if isinstance(row, InputError):
            row.raise_or_report(skip_bad)
        elif fault := sentence_fault(row):
            InputError(fault, source, number).raise_or_report(skip_bad)
        else:
            sentences.append(Sentence(" ".join(row.split()), number))
    if not sentences:
        raise InputError("no sentences in this file", source)
    return sentences


def read_names(path: Path) -> list[tuple[str, str]]:
    """A name a line, and after a tab the concept of what it names, if that is known."""
    names = []
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not _COMMENT.match(line):
            name, _, kind = (part.strip() for part in line.strip().partition("\t"))
            if not letters(name) or not re.fullmatch(r"([^\W\d][\w-]*)?", kind):
                reason = "expected a name, and perhaps a tab and a one-word concept"
                raise InputError(reason, str(path), number)
            names.append((name, kind or UNTYPED))
    return names


def _lines(lines: Sequence[str], source: str) -> Iterator[tuple[int, str | InputError]]:
    comments = 0
    for number, line in enumerate(lines, 1):
        if _GRAPH.match(line):
            raise InputError("expected plain sentences, but this file has graphs", source, number)
        if _COMMENT.match(line):
            comments += 1
        elif line.strip():
            yield number, line
    if comments:
        logger.info("%s: %d line(s) that start with '# ' are comments", source, comments)
