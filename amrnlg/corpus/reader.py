"""The one reader of inputs: PENMAN, the author's `===` rows, JSON Lines, CSV and TSV."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from amrnlg.corpus import spreadsheets
from amrnlg.corpus.examples import Corpus, Example, sentence_fault
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, read_blocks
from amrnlg.graph.dialect import ROW_REPAIRS
from amrnlg.lines import read_lines

logger = logging.getLogger(__name__)

_FIELD_SEPARATOR = re.compile("={3,}")
_ROW = re.compile(r"===\s*\(")
_OPENING_LINES = 20
_COLUMNS = ("sentence", "amr")


def read_corpus(path: Path, skip_bad: bool = False) -> Corpus:
    """A user's corpus. A bad record is an error, or with `skip_bad` a warning."""
    return _collect(str(path), [path], skip_bad, quiet=False)


def read_published(name: str, paths: Sequence[Path]) -> Corpus:
    """A published corpus. Its faults are not the user's to mend, so they are only counted."""
    return _collect(name, paths, skip_bad=True, quiet=True)


def _collect(name: str, paths: Sequence[Path], skip_bad: bool, quiet: bool) -> Corpus:
    examples, repaired, skipped = [], 0, 0
    for record in chain.from_iterable(map(file_blocks, paths)):
        try:
            examples.append(to_example(record, warn=not quiet))
            repaired += isinstance(record, Block) and record.repaired
        except InputError as error:
            skipped += 1
            if not quiet:
                error.raise_or_report(skip_bad)
    if not examples:
        raise InputError("no examples in this file", name)
    return Corpus(name, tuple(examples), repaired, skipped)


def file_blocks(path: Path) -> Iterator[Block | InputError]:
    return filter(None, read_input(read_lines(path), str(path)))


def read_input(lines: Iterable[str | None], source: str) -> Iterator[Block | InputError | None]:
    """Each record in any format, its sentence under `snt`, or why it is unreadable.

    None among the lines marks a pause in a pipe. PENMAN is read as it arrives, and passes it on.
    """
    lines, suffix = iter(lines), Path(source).suffix.lower()
    opening = _opening(lines)
    lines = chain(opening, lines)
    whole = (line for line in lines if line is not None)
    if suffix in spreadsheets.SUFFIXES:
        for number, cells in spreadsheets.read_columns(list(whole), source, _COLUMNS):
            yield cells if isinstance(cells, InputError) else _row(source, number, *cells)
    elif suffix in (".jsonl", ".ndjson", ".json"):
        yield from _json_records(whole, source)
    elif any(line and _ROW.search(line) and line.strip()[0] not in "(:#" for line in opening):
        yield from _field_records(whole, source)
    else:
        yield from read_blocks(lines, source)


def _opening(lines: Iterator[str | None]) -> list[str | None]:
    """Enough lines to tell the format by, without waiting for a pipe that has sent some."""
    opening, content = [], 0
    for line in lines:
        opening.append(line)
        content += bool(line and line.strip() and line.lstrip()[0] != "#")
        if content == _OPENING_LINES or (content and line is None):
            break
    return opening


def to_example(record: Block | InputError, warn: bool = True) -> Example:
    if isinstance(record, InputError):
        raise record
    graph = record.parse(warn)
    if "snt" not in record.metadata:
        raise record.error("graph has no sentence; put '# ::snt ...' on the line above it")
    if fault := sentence_fault(record.metadata["snt"]):
        raise record.error(fault)
    return Example(" ".join(record.metadata["snt"].split()), graph, record.line, record.metadata)


def _row(source: str, number: int, sentence: str, graph: str) -> Block:
    return Block(source, number, graph, {"snt": sentence})


def _json_records(lines: Iterable[str], source: str) -> Iterator[Block | InputError]:
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            row = json.loads(line.strip())
            fields = {key.strip().lower(): value for key, value in row.items()}
            sentence, graph = (fields[key].encode().decode() for key in _COLUMNS)
        except json.JSONDecodeError as error:
            yield InputError(f"not a line of JSON Lines: {error.msg}", source, number)
        except (AttributeError, KeyError, ValueError, RecursionError):
            yield InputError("expected an object with text in 'sentence' and 'amr'", source, number)
        else:
            yield _row(source, number, sentence, graph)


def _field_records(lines: Iterable[str], source: str) -> Iterator[Block | InputError]:
    rows = {
        number: _FIELD_SEPARATOR.split(line)
        for number, line in enumerate(lines, 1)
        if line.strip() and (_ROW.search(line) or not line.lstrip().startswith("#"))
    }
    width = Counter(len(row) for row in rows.values() if len(row) > 1).most_common(1)[0][0]
    regular = [row for row in rows.values() if len(row) == width]
    # The author's files hold abstract copies beside the real pair, in an order that differs by
    # file. Abstraction only removes words, so the real sentences have the largest vocabulary.
    first = max(
        range(0, width - 1, 2),
        key=lambda i: (len({word for row in regular for word in row[i].split()}), i),
    )
    for number, row in rows.items():
        if len(row) == width:
            yield Block(source, number, row[first + 1], {"snt": row[first]}, ROW_REPAIRS)
        else:
            reason = f"row has {len(row)} field(s) separated by '===', and the others have {width}"
            yield InputError(reason, source, number)
