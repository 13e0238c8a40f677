"""Replacing a file whole or not at all, and only a file that may be replaced."""

import mmap
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path

from amrnlg.errors import AmrnlgError


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write `content` (text as UTF-8) so that a kill or a full disk leaves the old file whole."""
    _replace(path, content, lambda: True)


def update_atomically(path: Path, updated: Callable[[], str]) -> None:
    """`updated` reads the file and gives its new text. It runs again if the file is saved over."""
    while True:
        before = _content(path)
        if _replace(path, updated(), lambda: _content(path) == before):  # noqa: B023
            return


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _replace(path: Path, content: bytes | str, is_still_wanted: Callable[[], bool]) -> bool:
    target = path.resolve()
    temporary = target.with_name(f".amrnlg-{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)  # first, as the content may be private
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if not is_still_wanted():
            return False
        temporary.replace(target)
        return True
    except OSError as error:
        raise AmrnlgError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if temporary.exists():
            temporary.unlink()


def require_writable(path: Path) -> None:
    """Refuse an output path now, rather than after the work that fills it."""
    _require_regular(path)
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise AmrnlgError(f"cannot write {path}: {error.strerror}") from error


def require_not_input(
    path: Path, inputs: Iterable[Path | str | None], what: str = "an input"
) -> None:
    """Under any of its names. Nothing overrides this."""
    for source in filter(None, inputs):
        if path.exists() and Path(source).exists() and path.samefile(source):
            raise AmrnlgError(f"{path} is {what}; choose another output")


def require_replaceable(path: Path, signature: bytes, what: str, force: bool = False) -> None:
    """Refuse a file with content, unless it is `what`: its start matches the regex `signature`."""
    _require_regular(path)
    if not force and path.exists() and path.stat().st_size and not has_signature(path, signature):
        raise AmrnlgError(
            f"{path} is not {what}, so it is left as it is; choose another output, or give --force"
        )


def has_signature(path: Path, signature: bytes) -> bool:
    """The file must not be empty. It is mapped, as a foreign one may be of any size."""
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return bool(re.match(signature, data, re.DOTALL))
    except OSError as error:
        raise AmrnlgError(f"cannot write {path}: {error.strerror}") from error


def _require_regular(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise AmrnlgError(f"cannot write {path}: it is not a regular file")
