"""Corpora of thousands of files, which come as one archive of their repository."""

import hashlib
import re
import tarfile
from collections.abc import Sequence
from pathlib import Path

# GitHub puts an archive's files in a folder named after the commit.
_TOP_FOLDER = re.compile(r"^[^/]+-[0-9a-f]{40}/")


def members(archive: Path, paths: Sequence[str]) -> dict[str, bytes]:
    """The files whose path starts with one of `paths`, sorted. Nothing is written to disk."""
    found = {}
    with tarfile.open(archive) as files:
        for member in files:
            name = _TOP_FOLDER.sub("", member.name)
            if member.isfile() and name.startswith(tuple(paths)):
                found[name] = files.extractfile(member).read()  # type: ignore[union-attr]
    return dict(sorted(found.items()))


def content_hash(archive: Path, paths: Sequence[str]) -> str:
    """SHA-256 of those files, since GitHub may pack the same commit into other bytes."""
    digest = hashlib.sha256()
    try:
        for name, content in members(archive, paths).items():
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
    except (tarfile.TarError, EOFError):
        return ""
    return digest.hexdigest()
