"""The public corpus files: fetched from pinned commits, and checked against their SHA-256."""

import csv
import hashlib
import logging
import os
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from amrnlg.corpus.archives import content_hash
from amrnlg.errors import AmrnlgError

logger = logging.getLogger(__name__)

DEFAULT_HOST, ARCHIVE_HOST = "https://raw.githubusercontent.com", "https://codeload.github.com"
PAUSES = (1, 3, 9)  # seconds before each further attempt
TIMEOUT = 60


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
    from platformdirs import user_cache_dir

    return Path(os.environ.get("AMRNLG_CACHE") or user_cache_dir("amrnlg"))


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
    source, path = sources()[file], data_folder() / file
    if is_present(file):
        return path
    url = source.url(mirror or os.environ.get("AMRNLG_MIRROR"))
    logger.info("fetching %s", url)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        temporary = Path(folder) / path.name
        pauses = list(PAUSES)
        while failure := _download(source, url, temporary):
            if not (pauses and failure.is_transient):
                hint = "try --mirror, or set AMRNLG_DATA to a folder with the corpora"
                raise AmrnlgError(f"cannot fetch {url}: {failure.cause}; {hint}")
            logger.warning("%s; trying again in %g s", failure.cause, pauses[0])
            time.sleep(pauses.pop(0))
        return temporary.replace(path)


class _Failure(NamedTuple):
    cause: str
    is_transient: bool


def _download(source: Source, url: str, path: Path) -> _Failure | None:
    import requests
    from tqdm import tqdm

    try:
        with requests.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
            if (status := response.status_code) != 200:
                is_busy = status >= 500 or status in (408, 429)
                return _Failure(f"the server answered {status} {response.reason}", is_busy)
            size = response.raw.length_remaining or 0
            with tqdm(total=size or None, unit="B", unit_scale=True, disable=None) as bar:
                for chunk in response.iter_content(1 << 16):
                    file.write(chunk)
                    bar.update(response.raw.tell() - bar.n)
    except requests.RequestException as error:
        return _explain(error)
    if source.matches(path):
        return None
    if size or response.raw.chunked:
        return _Failure("it is not the published file (its SHA-256 differs)", False)
    # With no length and no last chunk, a cut looks like the end of the file.
    cut = f"the connection was cut after {path.stat().st_size:,} bytes"
    return _Failure(f"{cut}, or the server has another file", True)


def _explain(error: Exception) -> _Failure:
    """By the first error of the chain, since each library wraps it in one of its own."""
    from ssl import SSLEOFError

    from requests.exceptions import ChunkedEncodingError

    first: BaseException = error
    while earlier := first.__cause__ or first.__context__:
        first = earlier
    if isinstance(first, TimeoutError):
        return _Failure(f"the server sent nothing for {TIMEOUT:g} s", True)
    cuts = (ConnectionResetError, ConnectionAbortedError, BrokenPipeError, SSLEOFError)
    if isinstance(error, ChunkedEncodingError) or isinstance(first, cuts):
        return _Failure("the connection was cut", True)
    return _Failure(getattr(first, "strerror", None) or str(first), False)
