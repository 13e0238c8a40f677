"""Scoring all the systems of one domain, with its corpus aligned once."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from amrnlg.amr.notation import parse_graph
from amrnlg.annotation.similarity import rank_sources
from amrnlg.checkpoint.model import Checkpoint, load_checkpoint
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation import significance
from amrnlg.evaluation.baselines import score_humans, score_look_up, training_pairs
from amrnlg.evaluation.counts import row_counts, signatures
from amrnlg.evaluation.report import score_model
from amrnlg.evaluation.rows import HeldOut, ScoredRow
from amrnlg.evaluation.significance import Bootstrap
from amrnlg.experiments.patterns import PatternCounts, own_wordings
from amrnlg.experiments.records import Record, write_json
from amrnlg.experiments.systems import (
    HUMAN,
    IN_DOMAIN,
    LOOK_UP,
    OUT_OF_DOMAIN,
    PRIOR,
    Row,
    common_split,
    row_of,
    short_name,
)
from amrnlg.generation.generator import Search
from amrnlg.lexical.lexicon import learn_lexicon
from amrnlg.version import __version__

logger = logging.getLogger(__name__)

BASELINES = "baselines"
_Models = Mapping[Row, Checkpoint]


def describe_test(held_out: HeldOut) -> Record:
    """What every result file says of its data and method."""
    return {
        "amrnlg": __version__,
        "domain": short_name(held_out.corpus.name),
        "data_hash": held_out.corpus.data_hash,
        "automatic": held_out.corpus.automatic,
        "split": held_out.split,
        "training_rows": len(held_out.training),
        "test_rows": len(held_out.examples),
        "bootstrap": significance.SETTINGS,
        "signatures": signatures(),
    }


def score_domain(domain: str, paths: Sequence[Path], graphs: Sequence[str], folder: Path) -> None:
    """Write `ARCHITECTURE/DOMAIN.json` for the models and `baselines/DOMAIN.json` in `folder`.

    Each in-domain model also words `graphs`, for Table III.
    """
    checkpoints = {path: load_checkpoint(path) for path in paths}
    corpus = load_domain(domain)
    models: dict[str, dict[Row, Checkpoint]] = {}
    for path, checkpoint in checkpoints.items():
        row, arch = row_of(checkpoint, corpus, path), checkpoint.settings.arch
        if models.setdefault(arch, {}).setdefault(row, checkpoint) is not checkpoint:
            raise AmrnlgError(f"{path} is a second {arch} model for '{row.label}'")
    scorer = _Scorer(HeldOut(corpus, common_split(checkpoints.values(), corpus)))
    records = {BASELINES: scorer.baselines({r: c for m in models.values() for r, c in m.items()})}
    for arch, group in models.items():
        records[arch] = {"systems": scorer.models(group, graphs)}
    header = describe_test(scorer.held_out) | {"unseen_rows": int(scorer.is_unseen.sum())}
    for name, record in records.items():
        write_json(folder / name / f"{header['domain']}.json", header | record)


class _Scorer:
    def __init__(self, held_out: HeldOut) -> None:
        self.held_out = held_out
        self._name = short_name(held_out.corpus.name)
        self._training = training_pairs(held_out)
        # By the domain's training part, not by each model's, so that all systems share the rows.
        seen = {pair.example.graph for pair in self._training}
        self.is_unseen = np.array([example.graph not in seen for example in held_out.examples])
        self._patterns = PatternCounts(
            replace(held_out.pairs[example], count=1) for example in held_out.examples
        )
        self._sources: dict[str | None, Record] = {}

    def baselines(self, models: _Models) -> Record:
        """The human row, and look-up in the rows from which each kind of model learnt."""
        held_out, lexicon = self.held_out, learn_lexicon(self._training)
        systems = [
            self._entry(HUMAN, Row(HUMAN, self._name), score_humans(held_out, lexicon))[0],
            self._entry(
                LOOK_UP,
                Row(IN_DOMAIN, self._name),
                score_look_up(self._training, held_out, lexicon),
            )[0],
        ]
        sources = {row: _source_of(c) for row, c in models.items() if row.setting == OUT_OF_DOMAIN}
        ranking = rank_sources(held_out.corpus, [source.corpus for source in sources.values()])
        for row, source in sources.items():
            pairs = training_pairs(source)
            (similarity,) = (entry for entry in ranking if entry.source == source.corpus.name)
            self._sources[row.source] = asdict(similarity) | {
                "source": row.source,
                "patterns": self._patterns.shared_with(PatternCounts(pairs)),
            }
            if (with_prior := row._replace(setting=PRIOR)) in models:
                rows = score_look_up(pairs, held_out, learn_lexicon(pairs))
                systems.append(self._entry(LOOK_UP, row, rows)[0])
                rows = score_look_up([*self._training, *pairs], held_out, lexicon)
                systems.append(self._entry(LOOK_UP, with_prior, rows)[0])
        return {"systems": systems, "sources": list(self._sources.values())}

    def models(self, models: _Models, graphs: Sequence[str]) -> list[Record]:
        """One architecture's rows. `baselines` must have run."""
        entries, bootstraps = {}, {}
        for row, checkpoint in models.items():
            rows = score_model(checkpoint, self.held_out, Search())
            entry, bootstraps[row] = self._entry(checkpoint.settings.arch, row, rows)
            entry |= {"seed": checkpoint.provenance["seed"], "model": checkpoint.summary()}
            shown = {}
            if row.setting == IN_DOMAIN:
                shown = {graph: parse_graph(graph) for graph in graphs}
            elif row.setting == OUT_OF_DOMAIN:
                keys = [shared["pattern"] for shared in self._sources[row.source]["patterns"]]
                shown = {key: self._patterns.graphs[key] for key in keys}
            entry["examples"] = dict(zip(shown, own_wordings(checkpoint, list(shown.values()))))
            entries[row] = entry
        if in_domain := bootstraps.get(Row(IN_DOMAIN, self._name)):
            for row, entry in entries.items():
                if row.setting != IN_DOMAIN:
                    entry["minus_in_domain"] = bootstraps[row].minus(in_domain)
        return list(entries.values())

    def _entry(self, system: str, row: Row, rows: Sequence[ScoredRow]) -> tuple[Record, Bootstrap]:
        counts = row_counts(rows)
        bootstrap, unseen = Bootstrap(counts), counts[self.is_unseen]
        logger.info("scored %s: %s, %s", row.label, row.setting, system)
        scores = {
            "all": bootstrap.intervals(),
            "unseen": Bootstrap(unseen).intervals() if len(unseen) else None,
        }
        return {"system": system, **row._asdict(), **scores}, bootstrap


def _source_of(checkpoint: Checkpoint) -> HeldOut:
    source, *others = checkpoint.provenance["domains"]
    if others:
        raise AmrnlgError("the tables have no row for a model trained on several domains")
    corpus = load_domain(source["name"])
    if corpus.data_hash != source["data_hash"]:
        raise AmrnlgError(
            f"a model was trained on another version of {corpus.name}; train it again"
        )
    return HeldOut(corpus, source["split"])
