"""Corpus files: PENMAN with `# ::snt`, the author's `===` rows, JSON Lines, CSV and TSV."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from amrnlg.amr.dialect import ROW_REPAIRS
from amrnlg.amr.records import Record, read_records
from amrnlg.corpus import spreadsheets
from amrnlg.corpus.examples import Corpus, Example, sentence_fault
from amrnlg.errors import InputError
from amrnlg.lines import read_lines

logger = logging.getLogger(__name__)

_FIELD_SEPARATOR = re.compile("={3,}")
_ROW = re.compile(r"===\s*\(")
_COLUMNS = ("sentence", "amr")


def read_corpus(path: Path, skip_bad: bool = False) -> Corpus:
    """A user's corpus. A bad record is an error, or with `skip_bad` a warning."""
    return _collect(str(path), [path], skip_bad, quiet=False)


def read_published(name: str, paths: Sequence[Path]) -> Corpus:
    """A published corpus. Its faults are not the user's to mend, so they are only counted."""
    return _collect(name, paths, skip_bad=True, quiet=True)


def _collect(name: str, paths: Sequence[Path], skip_bad: bool, quiet: bool) -> Corpus:
    examples, repaired, skipped = [], 0, 0
    for record in chain.from_iterable(map(corpus_records, paths)):
        try:
            examples.append(to_example(record, warn=not quiet))
            repaired += isinstance(record, Record) and record.repaired
        except InputError as error:
            skipped += 1
            if not quiet:
                error.raise_or_report(skip_bad)
    if not examples:
        raise InputError("no examples in this file", name)
    return Corpus(name, tuple(examples), repaired, skipped)


def corpus_records(path: Path) -> Iterator[Record | InputError]:
    """Each record of a file in any format, its sentence under `snt`, or why it is unreadable."""
    lines, source = read_lines(path), str(path)
    content = [line.strip() for line in lines if line.strip() and line.lstrip()[0] != "#"]
    if path.suffix.lower() in spreadsheets.SUFFIXES:
        for number, cells in spreadsheets.read_columns(lines, source, _COLUMNS):
            yield cells if isinstance(cells, InputError) else _row(source, number, *cells)
    elif path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        yield from _json_records(lines, source)
    elif any(_ROW.search(line) and line[0] not in "(:" for line in content[:20]):
        yield from _field_records(lines, source)
    else:
        yield from filter(None, read_records(lines, source))


def to_example(record: Record | InputError, warn: bool = True) -> Example:
    if isinstance(record, InputError):
        raise record
    graph = record.parse(warn)
    if "snt" not in record.metadata:
        raise record.error("graph has no sentence; put '# ::snt ...' on the line above it")
    if fault := sentence_fault(record.metadata["snt"]):
        raise record.error(fault)
    return Example(" ".join(record.metadata["snt"].split()), graph, record.line, record.metadata)


def _row(source: str, number: int, sentence: str, graph: str) -> Record:
    return Record(source, number, graph, {"snt": sentence})


def _json_records(lines: Sequence[str], source: str) -> Iterator[Record | InputError]:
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


def _field_records(lines: Sequence[str], source: str) -> Iterator[Record | InputError]:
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
            yield Record(source, number, row[first + 1], {"snt": row[first]}, ROW_REPAIRS)
        else:
            reason = f"row has {len(row)} field(s) separated by '===', and the others have {width}"
            yield InputError(reason, source, number)
