"""A folder of result JSON, and the rows that the tables should have."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from amrnlg.errors import AmrnlgError, InputError
from amrnlg.reproduction.json_files import Record, read_json
from amrnlg.reproduction.published import Paper
from amrnlg.reproduction.systems import HUMAN, IN_DOMAIN, OUT_OF_DOMAIN, PRIOR, Row

logger = logging.getLogger(__name__)

# A result's "text": what sacrebleu was given. A file that does not say has text that was respaced.
AS_WRITTEN = "as written"

DomainPair = tuple[str, str]  # source, target


@dataclass(frozen=True)
class Plan:
    domains: list[str]
    pairs: list[DomainPair]
    curves: list[DomainPair]

    @classmethod
    def parse(cls, domains: str, pairs: str, curves: str) -> "Plan":
        return cls(domains.split(), [*map(_pair, pairs.split())], [*map(_pair, curves.split())])

    def rows(self, *settings: str) -> list[Row]:
        """In the order of Table II."""
        rows = [Row(s, domain) for s in (HUMAN, IN_DOMAIN) for domain in self.domains]
        rows += [Row(s, to, source) for s in (OUT_OF_DOMAIN, PRIOR) for source, to in self.pairs]
        return [row for row in rows if row.setting in settings]


def _pair(text: str) -> DomainPair:
    source, _, target = text.partition("+")
    if not source or not target:
        raise AmrnlgError(f"'{text}' is not of the form SOURCE+TARGET")
    return source, target


class Results:
    """All that has been run, and the `paper`. A system is `human`, `look-up` or an architecture."""

    def __init__(self, folder: Path, plan: Plan, paper: Paper) -> None:
        self.plan, self.paper = plan, paper
        self.corpora: dict[str, Record] = {}
        self.tests: dict[str, Record] = {}  # by domain: its split, sizes and settings
        self.sources: dict[DomainPair, Record] = {}
        self.curves: dict[DomainPair, list[Record]] = defaultdict(list)
        self.ratings: dict[tuple[str, Row], Record] = {}
        self.rating_tests: dict[tuple[str, Row], Record] = {}
        self._runs: dict[tuple[str, Row], dict[int | None, Record]] = defaultdict(dict)
        self._hashes: dict[str, set[str]] = defaultdict(set)
        readers: dict[str, Callable[[Any], None]] = {
            "corpora/*.json": self._add_corpus,
            "seed*/*/*.json": self._add_scores,
            "curves/*.json": self._add_curve,
            "naturalness.json": self._add_ratings,
        }
        for files, add in readers.items():
            for path in sorted(folder.glob(files)):
                try:
                    add(read_json(path))
                except (LookupError, TypeError, ValueError) as error:
                    raise InputError("not a result file; delete it", str(path)) from error
        for domain in self.mixed_domains():
            logger.warning("the results for %s come from different versions of its data", domain)

    def runs(self, system: str, row: Row) -> list[Record]:
        """One for each seed, lowest first."""
        return sorted(self._runs.get((system, row), {}).values(), key=lambda r: r.get("seed", 0))

    def mixed_domains(self) -> list[str]:
        return sorted(domain for domain, hashes in self._hashes.items() if len(hashes) > 1)

    def _add_corpus(self, records: list[Record]) -> None:
        (record,) = records
        self.corpora[record["name"]] = record
        self._hashes[record["name"]].add(record["data_hash"])

    def _add_scores(self, record: Record) -> None:
        domain = record["domain"]
        self.tests[domain] = self.tests.get(domain, {}) | record
        self._hashes[domain].add(record["data_hash"])
        for entry in record["systems"]:
            scoring = {key: record.get(key) for key in ("text", "signatures")}
            self._runs[_key(entry)][entry.get("seed")] = entry | scoring
        for entry in record.get("sources", ()):
            self.sources[entry["source"], domain] = entry

    def _add_curve(self, record: Record) -> None:
        self.curves[record["source"], record["domain"]].append(record)
        self._hashes[record["domain"]].add(record["data_hash"])

    def _add_ratings(self, record: Record) -> None:
        self.ratings = {_key(entry): entry for entry in record["systems"]}
        for test in record["tests"]:
            if test["against"] == OUT_OF_DOMAIN:  # the comparison that the paper stars
                self.rating_tests[_key(test)] = test


def _key(entry: Record) -> tuple[str, Row]:
    return entry["system"], Row(entry["setting"], entry["domain"], entry["source"])
