"""The public corpus files: fetched from pinned commits, and checked against their SHA-256."""

import csv
import hashlib
import logging
import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from amrnlg.corpus.archives import content_hash
from amrnlg.errors import AmrnlgError

logger = logging.getLogger(__name__)

DEFAULT_HOST, ARCHIVE_HOST = "https://raw.githubusercontent.com", "https://codeload.github.com"


@dataclass(frozen=True)
class Source:
    """A row of data/sources.tsv. An archive has several paths, and the hash is of their files."""

    file: str
    github_repository: str
    commit: str
    path_in_repository: str
    sha256: str

    @property
    def is_archive(self) -> bool:
        return self.file.endswith(".tar.gz")

    def url(self, mirror: str | None) -> str:
        host = mirror or (ARCHIVE_HOST if self.is_archive else DEFAULT_HOST)
        path = f"{self.commit}/{quote(self.path_in_repository)}"
        path = f"tar.gz/{self.commit}" if self.is_archive else path
        return f"{host.rstrip('/')}/{self.github_repository}/{path}"

    def matches(self, path: Path) -> bool:
        if self.is_archive:
            return content_hash(path, self.path_in_repository.split()) == self.sha256
        return file_hash(path) == self.sha256


@cache
def sources() -> dict[str, Source]:
    with (Path(__file__).parent / "data" / "sources.tsv").open(encoding="utf-8") as file:
        return {row["file"]: Source(**row) for row in csv.DictReader(file, delimiter="\t")}


def cache_folder() -> Path:
    """Where downloads and the domains built from them are kept."""
    import pooch

    return Path(os.environ.get("AMRNLG_CACHE") or pooch.os_cache("amrnlg"))


def data_folder() -> Path:
    return Path(os.environ.get("AMRNLG_DATA") or cache_folder() / "corpora")


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_present(file: str) -> bool:
    path = data_folder() / file
    return path.is_file() and sources()[file].matches(path)


def locate(file: str) -> Path:
    """A checked copy of a corpus file. Only the user cache is filled without being asked."""
    path = data_folder() / file
    if is_present(file):
        return path
    if os.environ.get("AMRNLG_DATA"):
        fault = "is not the published file (its SHA-256 differs)" if path.exists() else "is missing"
        raise AmrnlgError(f"{path} {fault}; run 'amrnlg data fetch', or unset AMRNLG_DATA")
    return fetch(file)


def fetch(file: str, mirror: str | None = None) -> Path:
    """Download unless present. A private temporary file is checked before it takes the name."""
    import pooch

    source, path = sources()[file], data_folder() / file
    if is_present(file):
        return path
    url = source.url(mirror or os.environ.get("AMRNLG_MIRROR"))
    logger.info("fetching %s", url)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            temporary = Path(folder) / path.name
            download = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=60)
            download(url, temporary, None)
            if not source.matches(temporary):
                raise AmrnlgError(f"{url} is not the published file: its SHA-256 differs")
            temporary.replace(path)
    except OSError as error:
        hint = "try --mirror, or set AMRNLG_DATA to a folder with the corpora"
        cause = error.strerror or str(error)[:200]
        raise AmrnlgError(f"cannot fetch {url} into {path.parent}: {cause}; {hint}") from error

    return path
