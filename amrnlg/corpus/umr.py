"""The sentence graphs of a UMR file. Its glosses, alignments and document graphs are not used."""

import re
from collections.abc import Iterable, Iterator

from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block

_SENTENCE = re.compile(r"#\s*::\s*(snt\d+)\b(.*)")
_HEADING = re.compile(r"#\s*(?:(sentence[ -]level graph)|alignments?\b|document[ -]level)", re.I)
_WORDS = re.compile(r"(Words|Sentence|tx)(?::|\s)(.*)")


def is_umr(line: str) -> bool:
    heading = _HEADING.match(line.strip())
    return bool(heading and heading[1]) or bool(re.match(r"# :: snt\d", line))


def read_umr(lines: Iterable[str], source: str) -> Iterator[Block | InputError]:
    record, part = None, "words"
    for number, line in enumerate(map(str.strip, lines), 1):
        start, heading = _SENTENCE.match(line), _HEADING.match(line)
        if start or (heading and heading[1] and (record is None or part != "words")):
            if record:
                yield record
            metadata = {"id": start[1], "tok": start[2].strip()} if start else {}
            record = Block(source, number, "", metadata, no_sentence="UMR graph has no 'Words:'")
            part = "words"
        if heading:
            part = "graph" if heading[1] else "unused"
        elif part == "words" and re.match(r"\(\s*\w+\s*/", line):
            yield InputError("UMR graph has no '# sentence level graph:' above it", source, number)
            record, part = None, "unused"
        elif record:
            _add_line(record, part, number, line)
    if record:
        yield record


def _add_line(record: Block, part: str, number: int, line: str) -> None:
    if part == "graph" and (record.text or line):
        record.line = record.line if record.text else number
        record.text += "\n" if line.startswith("#") else f"{line}\n"
    elif part == "words" and (words := _WORDS.match(line)):
        key = "snt" if words[1] == "Sentence" else "tok"
        record.metadata[key] = record.metadata.get(key) or words[2].strip()
