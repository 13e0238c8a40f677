"""The author's files: a row a line, with `===` between its fields."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from amrnlg.corpus.comments import has_content
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block
from amrnlg.graph.dialect import ROW_REPAIRS

_FIELD_SEPARATOR = re.compile("={3,}")
_ROW = re.compile(r"===\s*\(")


def is_row(line: str) -> bool:
    return bool(_ROW.search(line)) and line.strip()[0] not in "(:#"


def read_rows(lines: Iterable[str], source: str) -> Iterator[Block | InputError]:
    rows = {
        number: _FIELD_SEPARATOR.split(line)
        for number, line in enumerate(lines, 1)
        if has_content(line) or _ROW.search(line)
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
