"""Records among the inputs: in a row, on a line of their own, or passed to a function."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from amrnlg.corpus import json_rows
from amrnlg.corpus.comments import content_lines
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, read_graph
from amrnlg.graph.tree import Node
from amrnlg.records.acts import is_record_text, read_text
from amrnlg.records.objects import plain_value, read_object
from amrnlg.records.record import Record, from_graph

logger = logging.getLogger(__name__)

Input = str | Mapping[str, object]
# FewShotWOZ writes `inform ( name = x ) & the sentence`.
_SENTENCE_MARK = re.compile(r"(?<=[)\]])\s+&\s+(?!\??\w+\()")

# Its makers cut each line at the first "&", even inside a value.
_CUT_OFF = re.compile(r"\w+ \( \w+ = [^()]*\w")


@dataclass
class RecordBlock(Block):
    """`record` is an object, or text in one of the notations of `records.acts`."""

    record: Input = ""
    beside: Sequence[str] = ()  # keys that are not part of it
    is_row: bool = True
    no_sentence: str = "record has no sentence"

    def read(self, warn: bool = True) -> Record:
        given, slips = self.record, []
        if self.beside:
            keys = ", ".join(map(repr, self.beside))
            slips.append(f"{keys} is outside 'record', so it is not said")
        if isinstance(given, str) and _CUT_OFF.fullmatch(given.strip()):
            given, self.repaired = f"{given} )", True
            slips.append("the act has no ')', so it may have been cut short")
        for slip in slips if warn else ():
            logger.warning("%s", self.error(slip))
        try:
            return read_text(given) if isinstance(given, str) else read_object(given)
        except InputError as error:
            raise self.error(error.reason) from None


def read_block(block: Block, warn: bool = True) -> Node | Record:
    """The one place where an input is found to be a graph or a record."""
    if isinstance(block, RecordBlock):
        return block.read(warn)
    return _decided(block.parse(warn))


def _decided(graph: Node) -> Node | Record:
    """`amrnlg data graph` writes a record in PENMAN notation, and that is still the record."""
    return from_graph(graph) or graph


def as_record(value: object) -> Input | None:
    """The record that a cell or a JSON value holds, if it is one."""
    if isinstance(value, str) and json_rows.is_start(value):
        try:
            value = json_rows.DECODER.decode(value)
        except (ValueError, RecursionError):
            return None
    if isinstance(value, str):
        return value if is_record_text(value) else None
    return value if isinstance(value, Mapping) else None


def record_in(row: Mapping[str, object], sentence_key: str) -> tuple[Input, list[str]]:
    """That under `record`, and the keys beside it; or else all but the sentence are fields."""
    names = {name: name.strip().lower() if isinstance(name, str) else "?" for name in row}
    # csv.DictReader gives a row's number, or an empty last cell, under an empty name.
    unnamed = [k for k, v in row.items() if not names[k] and _is_blank_or_count(v)]
    own = {k: v for k, v in row.items() if names[k] != sentence_key.lower() and k not in unnamed}
    for name, value in own.items():
        if names[name] == "record" and (record := as_record(value)) is not None:
            return record, [other for other in own if names[other] not in ("record", "id")]
    return own, []


def _is_blank_or_count(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, str | None) and (value or "0").isdecimal())


def read_record_lines(lines: Iterable[str | None], source: str) -> Iterator[Block | None]:
    return (numbered and _line_block(*numbered, source) for numbered in content_lines(lines))


def _line_block(number: int, line: str, source: str) -> Block:
    record, *sentence = _SENTENCE_MARK.split(line, maxsplit=1)
    metadata = {"snt": sentence[0]} if sentence else {}
    hint = "record has no sentence; put ' & ' and the sentence after it"
    return RecordBlock(source, number, metadata=metadata, no_sentence=hint, record=record)


def read_one(given: Input, source: str) -> Node | Record:
    """A graph in PENMAN text, or a record in any notation."""
    record = as_record(plain_value(given))
    if isinstance(record, Mapping) and isinstance(record.get("amr"), str):
        return read_one(str(record["amr"]), source)
    if isinstance(record, Mapping):
        record, beside = record_in(record, "sentence")
        return RecordBlock(source, record=record, beside=beside).read()
    if record is not None:
        return RecordBlock(source, record=record).read()
    if not isinstance(given, str):
        raise InputError(f"expected a graph or a record, not {type(given).__name__}", source)
    return _decided(read_graph(given, source))
