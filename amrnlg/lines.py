"""Reading lines of UTF-8 text, from a file or from a pipe as they arrive."""

import io
from collections.abc import Iterator
from pathlib import Path

from amrnlg.errors import InputError

MAX_LINE_BYTES = 1_000_000
MAX_JSON_LINE_BYTES = 100_000_000  # `json.dump` writes a whole array as one line
_CHUNK_BYTES = 1 << 16
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def stream_lines(stream: io.BufferedIOBase, source: str) -> Iterator[str | None]:
    """Yield each line without its ending, and None whenever the next read may have to wait."""
    pending, number = bytearray(), 0
    while True:
        chunk = stream.read1(_CHUNK_BYTES)
        pending += chunk
        lines = []
        if not chunk or b"\n" in chunk or b"\r" in chunk:
            lines = pending.splitlines(keepends=True)
            pending = lines.pop() if chunk and not lines[-1].endswith(b"\n") else bytearray()
        for line in lines:
            number += 1
            _require_short(line, source, number)
            try:
                yield line.decode("utf-8-sig").rstrip("\r\n")
            except UnicodeDecodeError:
                is_packed = number == 1 and line.startswith(_WORKBOOK_STARTS)
                advice = "give a workbook by a name that ends in .xlsx, or " * is_packed
                reason = f"not UTF-8 text; {advice}save the file as UTF-8"
                raise InputError(reason, source, number) from None
        _require_short(pending, source, number + 1)
        if not chunk:
            return
        if len(chunk) < _CHUNK_BYTES and not stream.seekable():
            yield None


def _require_short(line: bytearray, source: str, number: int) -> None:
    limit = MAX_JSON_LINE_BYTES if source.lower().endswith(".json") else MAX_LINE_BYTES
    if len(line) > limit and len(line.rstrip(b"\r\n")) > limit:
        raise InputError(f"line is longer than {limit:,} bytes", source, number)


def read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as stream:
            return [line for line in stream_lines(stream, str(path)) if line is not None]
    except OSError as error:
        raise InputError(error.strerror or str(error), str(path)) from error
