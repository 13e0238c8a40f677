"""Cutting a stream of lines into records: PENMAN blocks with their metadata, or a graph a line."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from amrnlg.errors import InputError
from amrnlg.graph.dialect import GRAPH_REPAIRS, Repair, repair
from amrnlg.graph.notation import MAX_CHARACTERS, bracket_balance, format_graph, parse_graph
from amrnlg.graph.tree import Node

logger = logging.getLogger(__name__)

_METADATA = re.compile(r"#+\s*::")
_RECORD_KEYS = frozenset(["id", "snt", "tok"])
_ENDS_WITH_ROLE = re.compile(r":[\w.~,-]+\s*$")


@dataclass
class Block:
    """One graph's text and where it came from. `line` is the graph's first line.

    `is_row`: the lines of `text` are not the file's. `no_sentence` is the error for a corpus, in
    the terms of the file's format, if there is no sentence.
    """

    source: str
    line: int = 0
    text: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
    repairs: Sequence[Repair] = GRAPH_REPAIRS
    repaired: bool = False
    is_row: bool = False
    no_sentence: str = "graph has no sentence; put '# ::snt ...' on the line above it"

    def error(self, reason: str, line_in_graph: int = 1) -> InputError:
        line = self.line if self.is_row else self.line + max(line_in_graph, 1) - 1
        return InputError(reason, self.source, line, self.metadata.get("id", ""))

    def parse(self, warn: bool = True) -> Node:
        if not self.text.strip():
            raise self.error("record has no graph")
        redeclared: list[str] = []
        try:
            graph = parse_graph(self.text, redeclared.append)
        except InputError as error:
            try:
                graph = parse_graph(repair(self.text, self.repairs))
            except InputError:
                raise self.error(error.reason, error.line) from None
            self.repaired = True
            if warn:
                logger.warning("%s; read as %s", self.error(error.reason), format_graph(graph))
        for variable in dict.fromkeys(redeclared) if warn else ():
            uses = re.finditer(rf"\(\s*{re.escape(variable)}\s*/", self.text)
            line = max((self.text.count("\n", 0, use.start()) + 1 for use in uses), default=1)
            reason = f"variable '{variable}' is declared twice; both nodes are kept"
            logger.warning("%s", self.error(reason, line))
        return graph


def read_blocks(lines: Iterable[str | None], source: str) -> Iterator[Block | None]:
    """Yield records in order, well-formed or not, so that a bad one never shifts the others.

    None among the lines marks a pause in a pipe: a graph that is complete is yielded at once,
    and the None is passed on.
    """
    record, number, depth, previous = Block(source), 0, 0, ""
    for line in lines:
        stripped = (line or "").strip()
        number += line is not None
        metadata = _parse_metadata(stripped) if _METADATA.match(stripped) else {}
        if record.text:
            ended = _ends(record, depth, previous, line)
        else:
            ended = any(key in record.metadata and key in metadata for key in _RECORD_KEYS)
        if ended:
            yield record
            record, depth = Block(source), 0
        if line is None:
            yield None
        elif stripped and not stripped.startswith("#"):
            if not record.text:
                record.line = number
            if len(record.text) <= MAX_CHARACTERS:
                record.text += line + "\n"
            depth, previous = depth + bracket_balance(line), line
        elif record.text and len(record.text) <= MAX_CHARACTERS:
            record.text += "\n"  # keeps the line numbers of errors right
        elif metadata:
            record.line = number
            record.metadata.update(metadata)
    if record.text or record.metadata.keys() & _RECORD_KEYS:
        yield record


def read_graph(text: str, source: str = "") -> Node:
    """The one graph in `text`, read as it would be from a file."""
    if not isinstance(text, str):
        raise InputError(f"expected a graph as a string, not {type(text).__name__}", source)
    records = list(filter(None, read_blocks(text.removeprefix("\ufeff").split("\n"), source)))
    if len(records) != 1:
        raise InputError(f"expected one graph, but found {len(records)} records", source)
    return records[0].parse()


def leading_metadata(text: str) -> dict[str, str]:
    """Of the `# ::` lines above a graph."""
    lines = filter(_METADATA.match, map(str.strip, text.split("\n")))
    return {key: value for line in lines for key, value in _parse_metadata(line).items()}


def format_block(graph: Node, metadata: Mapping[str, str]) -> str:
    """A PENMAN block. No value can start another line, and `snt` cannot start another key."""
    header = "".join(f"# ::{key} {' '.join(value.split())}\n" for key, value in metadata.items())
    return f"{header}{format_graph(graph, indent=True)}\n"


def _ends(record: Block, depth: int, previous: str, line: str | None) -> bool:
    if line is None or not line.strip():
        return depth <= 0
    if line.lstrip().startswith("#"):
        return bool(_METADATA.match(line.lstrip()))
    if depth > 0:  # a bracket is missing, and the next graph has begun
        return line.startswith("(") and not _ENDS_WITH_ROLE.search(previous[-200:])
    return not record.metadata and not line.lstrip().startswith((":", ")"))


def _parse_metadata(line: str) -> dict[str, str]:
    """`# ::id a ::date b`. A sentence runs to the end of its line, whatever it holds."""
    metadata = {}
    fields = iter(re.split(r" ::(?=\w)", " ".join(line[line.index("::") + 2 :].split())))
    for text in fields:
        key, _, value = text.partition(" ")
        if key.lower() == "snt":
            value = " ::".join([value, *fields])
        metadata[key.lower()] = value.strip()
    return metadata
