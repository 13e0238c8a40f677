"""A JSON object or a row of a table, as a graph with its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass

from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block, leading_metadata

KEYS_HINT = "name others with --sentence-key and --graph-key"


@dataclass(frozen=True)
class Keys:
    """The JSON keys or the columns that hold the sentence and the graph."""

    sentence: str = "sentence"
    graph: str = "amr"


DEFAULT_KEYS = Keys()


def field_name(name: str) -> str:
    """Case and spacing do not count."""
    return " ".join(name.lower().split())


def row_block(row: Mapping[str, object], keys: Keys, source: str, line: int) -> Block | InputError:
    """A row without a sentence is still a graph to generate from."""
    fields = {field_name(name): value for name, value in row.items()}
    graph, sentence = fields.get(field_name(keys.graph)), fields.get(field_name(keys.sentence))
    expected = f"expected an object with text in '{keys.sentence}' and '{keys.graph}'"
    no_key = f"{expected}, but its keys are {ascii(list(row))[1:-1][:200] or 'none'}; {KEYS_HINT}"
    if field_name(keys.graph) not in fields:
        return InputError(no_key, source, line)
    if not _is_text(graph) or not (sentence is None or _is_text(sentence)):
        return InputError(expected, source, line)
    metadata = leading_metadata(str(graph))
    if sentence is not None:
        metadata["snt"] = str(sentence)
    if isinstance(name := fields.get("id"), int) or (name and _is_text(name)):
        metadata["id"] = " ".join(str(name).split())
    no_sentence = "record has no sentence" if field_name(keys.sentence) in fields else no_key
    return Block(source, line, str(graph), metadata, is_row=True, no_sentence=no_sentence)


def _is_text(value: object) -> bool:
    """JSON can hold half a surrogate pair, which no file can."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value
