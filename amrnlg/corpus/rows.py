"""A JSON object or a row of a table, as a graph or a record with its sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from amrnlg.corpus.headers import field_name
from amrnlg.corpus.record_blocks import RecordBlock, as_record, record_in
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, leading_metadata

KEYS_HINT = "name others with --sentence-key and --graph-key"


@dataclass(frozen=True)
class Keys:
    """The JSON keys or the columns that hold the sentence and the graph.

    `fields` are the labels of a model's fields, by which a sheet's header is known.
    """

    sentence: str = "sentence"
    graph: str = "amr"
    fields: tuple[str, ...] = ()


DEFAULT_KEYS = Keys()
_E2E_KEYS = Keys("ref", "mr")
_GRAPH_START = re.compile(
    r"\s*(?:# ::|\(\s*(?:<pointer:|[a-zA-Z][\w.]*\s*/\s*[^\s()]+\s*(?::|\)\s*$)))"
)


def row_block(row: Mapping[str, object], keys: Keys, source: str, line: int) -> Block | InputError:
    """A row without a sentence is still an input to generate from."""
    cells = {field_name(key): value for key, value in row.items() if isinstance(key, str)}
    keys = _E2E_KEYS if _is_e2e(cells) and replace(keys, fields=()) == DEFAULT_KEYS else keys
    graph, sentence = cells.get(field_name(keys.graph)), cells.get(field_name(keys.sentence))
    found = _keys_found(tuple(name for name in row if isinstance(name, str)))
    expected = f"expected an object with text in '{keys.sentence}' and '{keys.graph}'"
    if field_name(keys.graph) in cells:
        record, beside = as_record(graph), list[str]()
    elif keys.graph != DEFAULT_KEYS.graph or any(map(_is_graph, row.values())):
        return InputError(f"{expected}, but {found}", source, line)
    else:
        record, beside = record_in(row, keys.sentence)
    if (record is None and not _is_text(graph)) or not (sentence is None or _is_text(sentence)):
        return InputError(expected, source, line)
    metadata = _metadata(str(graph) if record is None else "", sentence, cells.get("id"))
    no_sentence = "record has no sentence"
    if field_name(keys.sentence) not in cells:
        no_sentence = f"{expected}, but" if record is None else f"no '{keys.sentence}':"
        no_sentence += f" {found}"
    if record is None:
        return Block(source, line, str(graph), metadata, is_row=True, no_sentence=no_sentence)
    return RecordBlock(
        source, line, metadata=metadata, no_sentence=no_sentence, record=record, beside=beside
    )


def _metadata(graph: str, sentence: object, name: object) -> dict[str, str]:
    metadata = leading_metadata(graph)
    if sentence is not None:
        metadata["snt"] = str(sentence)
    if (isinstance(name, int) and name.bit_length() < 1000) or (_is_text(name) and name):
        metadata["id"] = " ".join(str(name).split())
    return metadata


@lru_cache(maxsize=64)
def _keys_found(names: tuple[str, ...]) -> str:
    return f"its keys are {ascii(list(names))[1:-1][:200] or 'none'}; {KEYS_HINT}"


def _is_e2e(cells: Mapping[str, object]) -> bool:
    return cells.keys().isdisjoint(("amr", "sentence")) and as_record(cells.get("mr")) is not None


def _is_graph(value: object) -> bool:
    return isinstance(value, str) and bool(_GRAPH_START.match(value))


def _is_text(value: object) -> bool:
    """JSON can hold half a surrogate pair, which no file can."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value
