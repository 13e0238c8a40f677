"""Replacing a file whole or not at all."""

import os
import tempfile
import uuid
from pathlib import Path

from amrnlg.errors import AmrnlgError


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write `content` (text as UTF-8) so that a kill or a full disk leaves the old file whole."""
    target = path.resolve()
    temporary = target.with_name(f".amrnlg-{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise AmrnlgError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if temporary.exists():
            temporary.unlink()


def require_writable(path: Path) -> None:
    """Refuse an output path now, rather than after the work that fills it."""
    if path.exists() and not path.is_file():
        raise AmrnlgError(f"cannot write {path}: it is not a regular file")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise AmrnlgError(f"cannot write {path}: {error.strerror}") from error
