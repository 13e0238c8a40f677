"""A record's text as its user left it: comments, metadata lines and the graph as written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from amrnlg.annotation.worksheet.provenance import CHECKSUM_KEY, METHOD_KEY, REVIEW_KEY
from amrnlg.corpus.comments import has_content
from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node

_METADATA = re.compile(r"\s*#+\s*(?=::)")
_FIELD = re.compile(r"::snt(?:\s.*|$)|::.*?(?=\s+::|$)", re.IGNORECASE)
# An id that is no line number is the user's.
_OWN_FIELD = re.compile(
    rf"::(snt|{METHOD_KEY}|{REVIEW_KEY}|{CHECKSUM_KEY}|id(?=\s+\d+\s*$))(?!\S)", re.IGNORECASE
)
_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|(^[ \t]*#.*|(?<=[\s)])#[ \t].*)', re.MULTILINE)


@dataclass(frozen=True)
class Layout:
    """The lines before and after a graph. `body` is how `graph` was written."""

    header: tuple[str, ...] = ()
    body: str = ""
    graph: Node | None = None
    tail: tuple[str, ...] = ()

    @property
    def has_notes(self) -> bool:
        is_noted = any(line.strip() and not _has_own(line) for line in self._one_field_a_line())
        return is_noted or bool(self.tail or self._comments())

    def with_note(self, note: str) -> "Layout":
        return replace(self, tail=(*self.tail, f"# {note}"))

    def text(self, graph: Node, own: Mapping[str, str]) -> str:
        """With `own` in place of annotate's earlier fields. No value can start another line."""
        unused = {key: f"# ::{key} {' '.join(value.split())}" for key, value in own.items()}
        lines = []
        for line in self._one_field_a_line():
            key = _fields(line)[0].split()[0][2:].lower() if _fields(line) else ""
            fresh = unused.pop(key, "")
            if fresh or not _has_own(line):
                lines.append(fresh if _has_own(line) else line)
        lines += unused.values()
        if graph == self.graph:
            lines.append(self.body)
        else:
            lines += [*self._comments(), format_graph(graph, indent=True)]
        return "\n".join([*lines, *self.tail]) + "\n"

    def _one_field_a_line(self) -> list[str]:
        """A line that mixes the user's fields with annotate's is split; others stay as they are."""
        lines = []
        for line in self.header:
            lines += [f"# {field}" for field in _fields(line)] if _has_own(line) else [line]
        return lines

    def _comments(self) -> list[str]:
        return [comment.strip() for comment in _COMMENT.findall(self.body) if comment]


def read_layouts(lines: Sequence[str], examples: Sequence[Example]) -> tuple[str, list[Layout]]:
    """The comments that open the file, and the layout of each of its examples."""
    starts = [example.line - 1 for example in examples]
    opening = range(next((n for n in range(starts[0]) if _has_own(lines[n])), starts[0]))
    position = max((n + 1 for n in opening if not lines[n].strip()), default=0)
    preamble, layouts = _trimmed(lines[:position]), []
    for example, start, limit in zip(examples, starts, [*starts[1:], len(lines)]):
        end = 1 + max(n for n in range(start, limit) if has_content(lines[n]))
        # Comments are the next record's, unless they touch this graph and a gap follows them.
        gap = next((n for n in range(end, limit) if not lines[n].strip()), end)
        after = end if any(map(_has_own, lines[end:gap])) else gap
        after = limit if limit == len(lines) else after
        body, tail = "\n".join(lines[start:end]), "\n".join(lines[end:after]).rstrip()
        header = _trimmed(lines[position:start])
        layouts.append(Layout(header, body, example.graph, tuple(tail.split("\n")) if tail else ()))
        position = after
    return "".join(f"{line}\n" for line in preamble), layouts


def _trimmed(lines: Sequence[str]) -> tuple[str, ...]:
    written = [number for number, line in enumerate(lines) if line.strip()]
    return tuple(lines[written[0] : written[-1] + 1]) if written else ()


def _fields(line: str) -> list[str]:
    match = _METADATA.match(line)
    return _FIELD.findall(line, match.end()) if match else []


def _has_own(line: str) -> bool:
    return any(map(_OWN_FIELD.match, _fields(line)))
