"""From a domain's name or path to its corpus."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard

from amrnlg.annotation.worksheet.provenance import is_automatic
from amrnlg.corpus import download
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.examples import AUTOMATIC_WARNING, Corpus
from amrnlg.corpus.frames import is_frame
from amrnlg.corpus.reader import read_corpus, read_published, read_table
from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.errors import AmrnlgError

logger = logging.getLogger(__name__)

DomainName = str | os.PathLike[str]
Domain = DomainName | Corpus | Iterable[Any]  # the last is a DataFrame, or dicts
_PACKAGE_DATA = Path(__file__).parent / "corpus" / "data"


def as_domains(given: Any) -> list[Domain]:
    """One domain or a list of them, each name once. A list of dicts is one domain."""
    is_several = isinstance(given, list | tuple) and all(
        isinstance(part, str | os.PathLike | Corpus | list) or is_frame(part) for part in given
    )
    parts = given if is_several else [given]
    return list({part if is_named(part) else id(part): part for part in parts}.values())


def is_named(domain: object) -> TypeGuard[DomainName]:
    return isinstance(domain, str | os.PathLike)


def load_domain(domain: Domain, skip_bad: bool = False, keys: Keys = DEFAULT_KEYS) -> Corpus:
    """A named domain, fetched or built on first use, a corpus file, a DataFrame or dicts."""
    if isinstance(domain, Corpus):
        return domain
    corpus = (
        _load(domain, skip_bad, keys) if is_named(domain) else read_table(domain, skip_bad, keys)
    )
    counts = f"{len(corpus.examples):,} examples"
    if corpus.repaired or corpus.skipped:
        counts += f" ({corpus.repaired} malformed rows repaired, {corpus.skipped} skipped)"
    logger.info("%s: %s", corpus.name, counts)
    if corpus.automatic:
        logger.warning("%s: %s", corpus.name, AUTOMATIC_WARNING)
    return corpus


def domain_files(domain: DomainName) -> list[Path]:
    """The files that hold a domain's graphs. A domain that is built has none."""
    if isinstance(domain, str) and domain in CATALOGUE:
        if CATALOGUE[domain].automatic:
            return []
        files = [download.locate(file) for file in CATALOGUE[domain].files]
        return files or sorted(_PACKAGE_DATA.glob(f"{domain}.*"))
    if not Path(domain).exists():
        raise AmrnlgError(f"'{domain}' is neither a file nor a domain ({', '.join(CATALOGUE)})")
    return [Path(domain)]


def _load(domain: DomainName, skip_bad: bool, keys: Keys) -> Corpus:
    if isinstance(domain, str) and domain in CATALOGUE:
        if CATALOGUE[domain].automatic:
            from amrnlg.annotation.automatic import load_automatic

            return replace(load_automatic(domain), is_published=True)
        return read_published(domain, domain_files(domain))
    (path,) = domain_files(domain)
    published = {source.sha256 for source in download.sources().values()}
    if path.is_file() and download.file_hash(path) in published:
        return read_published(str(path), [path])
    corpus = read_corpus(path, skip_bad, keys)
    return replace(corpus, automatic=any(map(is_automatic, corpus.examples)))
