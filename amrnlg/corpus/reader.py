"""The one reader of inputs: it tells a file's format, and makes examples of its records."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from amrnlg.corpus import frames, json_rows, separated_rows, spreadsheets, umr, workbooks
from amrnlg.corpus.comments import has_content
from amrnlg.corpus.examples import Corpus, Example, sentence_fault
from amrnlg.corpus.headers import field_name
from amrnlg.corpus.record_blocks import as_record, read_block, read_record_lines
from amrnlg.corpus.rows import DEFAULT_KEYS, KEYS_HINT, Keys, row_block
from amrnlg.corpus.sfx import join_suffixes
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, read_blocks
from amrnlg.lines import read_lines
from amrnlg.records.acts import is_record_text
from amrnlg.records.objects import plain_value
from amrnlg.text.markup import join_tokens, strip_markup

logger = logging.getLogger(__name__)

_OPENING_LINES = 20

_Records = Iterator[Block | InputError | None]


def read_corpus(path: Path, skip_bad: bool = False, keys: Keys = DEFAULT_KEYS) -> Corpus:
    """A user's corpus. A bad record is an error, or with `skip_bad` a warning."""
    return _collect(str(path), file_blocks(path, keys), skip_bad)


def read_table(table: object, skip_bad: bool = False, keys: Keys = DEFAULT_KEYS) -> Corpus:
    """A DataFrame or an iterable of dicts, as `read_corpus` reads a file of the same rows."""
    rows = enumerate(frames.rows_of(table), 1)
    return _collect(frames.SOURCE, (_dict_block(row, keys, n) for n, row in rows), skip_bad)


def _dict_block(row: object, keys: Keys, number: int) -> Block | InputError:
    if not isinstance(row := plain_value(row), Mapping):
        return InputError(f"expected a dict, not {type(row).__name__}", frames.SOURCE, number)
    return row_block({k: plain_value(v) for k, v in row.items()}, keys, frames.SOURCE, number)


def read_published(name: str, paths: Sequence[Path]) -> Corpus:
    """A published corpus. Its faults are not the user's to mend, so they are only counted."""
    blocks = chain.from_iterable(map(file_blocks, paths))
    return replace(_collect(name, blocks, skip_bad=True, quiet=True), is_published=True)


def _collect(
    name: str, records: Iterable[Block | InputError], skip_bad: bool, quiet: bool = False
) -> Corpus:
    examples, repaired, skipped = [], 0, 0
    for record in records:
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


def file_blocks(path: Path, keys: Keys = DEFAULT_KEYS) -> Iterator[Block | InputError]:
    lines = () if path.suffix.lower() in workbooks.SUFFIXES else read_lines(path)
    return filter(None, read_input(lines, str(path), keys))


def read_input(lines: Iterable[str | None], source: str, keys: Keys = DEFAULT_KEYS) -> _Records:
    """Each record in any format, its sentence under `snt` or `tok`, or why it is unreadable.

    None among the lines marks a pause in a pipe. PENMAN and JSON Lines are read as they arrive,
    and pass it on. A workbook has no lines, and is opened by its name.
    """
    lines, suffix = iter(lines), Path(source).suffix.lower()
    if suffix in workbooks.SUFFIXES:
        yield from _workbook_records(source, keys)
        return
    opening = _opening(lines)
    lines = chain(opening, lines)
    whole = (line for line in lines if line is not None)
    content = [line for line in opening if line and has_content(line)]
    first = content[0] if content else ""
    if suffix in spreadsheets.SUFFIXES:
        yield from _table_records(list(whole), source, keys)
    elif suffix in json_rows.SUFFIXES:
        yield from _json_records(lines, content, source, keys)
    elif any(map(umr.is_umr, filter(None, opening))):
        yield from umr.read_umr(whole, source)
    elif any(map(separated_rows.is_row, content)):
        yield from separated_rows.read_rows(whole, source)
    elif json_rows.is_start(first):
        yield from _json_records(lines, content, source, keys)
    elif is_record_text(first):
        yield from read_record_lines(lines, source)
    elif spreadsheets.is_header(first, keys.graph) or spreadsheets.is_table(content):
        yield from _table_records(list(whole), source, keys)
    else:
        yield from read_blocks(lines, source)


def _opening(lines: Iterator[str | None]) -> list[str | None]:
    """Enough lines to tell the format by, without waiting for a pipe that has sent some."""
    opening, content = [], 0
    for line in lines:
        opening.append(line)
        content += has_content(line or "")
        if content == _OPENING_LINES or (content and line is None):
            break
    return opening


def _table_records(lines: Sequence[str], source: str, keys: Keys) -> _Records:
    is_named = any(spreadsheets.is_header(line, keys.graph) for line in lines[:_OPENING_LINES])
    table = spreadsheets.read_rows(lines, source, _wanted(keys, is_named))
    return _row_blocks(table, source, keys)


def _workbook_records(source: str, keys: Keys) -> _Records:
    sheets, graphs = workbooks.read_sheets(source), spreadsheets.Wanted([keys.graph])
    is_named = any(graphs.score(r) for sheet in sheets.values() for r in workbooks.opening(sheet))
    wanted = _wanted(keys, is_named)
    sheet, header = workbooks.choose_sheet(sheets, source, wanted)
    table = spreadsheets.named_rows(sheet, header, source, wanted, may_be_short=True)
    return _row_blocks(table, source, keys)


def _wanted(keys: Keys, has_graphs: bool) -> spreadsheets.Wanted:
    """A table of records has no column for a graph, and may have none for a sentence."""
    columns = [keys.graph] if has_graphs or keys.graph != DEFAULT_KEYS.graph else []
    return spreadsheets.Wanted(columns, [field_name(keys.sentence)], keys.fields, KEYS_HINT)


def _row_blocks(table: spreadsheets.NamedRows, source: str, keys: Keys) -> _Records:
    for number, row in table:
        yield row if isinstance(row, InputError) else row_block(row, keys, source, number)


def _json_records(
    lines: Iterable[str | None], opening: Sequence[str], source: str, keys: Keys
) -> _Records:
    for found in json_rows.read_values(lines, opening, source):
        if isinstance(found, tuple):
            number, value = found
            if isinstance(value, list) and len(value) > 1 and as_record(value[0]):
                value = {keys.graph: value[0], keys.sentence: value[1]}  # as in RNNLG's files
            row = value if isinstance(value, dict) else {keys.graph: value}
            yield row_block(row, keys, source, number)
        else:
            yield found


def plain_sentence(written: str) -> str:
    """Without markup, and with SFX's suffixes joined: nothing marks a file as cut from SFX."""
    return join_suffixes(strip_markup(written))


def to_example(record: Block | InputError, warn: bool = True) -> Example:
    if isinstance(record, InputError):
        raise record
    given, metadata = read_block(record, warn), record.metadata
    if not metadata.keys() & {"snt", "tok"}:
        raise record.error(record.no_sentence)
    written = " ".join(metadata.get("snt", "").split()) or join_tokens(metadata.get("tok", ""))
    if fault := sentence_fault(written) or sentence_fault(sentence := plain_sentence(written)):
        raise record.error(fault)
    marked_up = written if written != sentence else ""
    return Example(sentence, given, record.line, metadata, marked_up, record.source)
