"""Scoring all the systems of one domain, with its corpus aligned once."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import compress
from pathlib import Path
from typing import Any

from amrnlg.abstraction.items import pattern
from amrnlg.analysis.similarity import rank_sources
from amrnlg.atomic import require_not_input
from amrnlg.corpus.examples import Corpus
from amrnlg.corpus.rows import Keys
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation import significance
from amrnlg.evaluation.baselines import score_humans, score_look_up
from amrnlg.evaluation.counts import TOTALS
from amrnlg.evaluation.report import score_model
from amrnlg.evaluation.rows import HeldOut, ScoredRow
from amrnlg.evaluation.significance import Bootstrap
from amrnlg.evaluation.surface import signatures
from amrnlg.evaluation.text_files import padded, require_own_folder, write_scored
from amrnlg.generation.proposers import Search
from amrnlg.graph.notation import parse_graph
from amrnlg.neural.architecture import find_architecture
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.reproduction.intervals import block_totals
from amrnlg.reproduction.json_files import Record, require_result_or_nothing, write_json
from amrnlg.reproduction.results import AS_WRITTEN
from amrnlg.reproduction.shared_patterns import own_wordings, shared_patterns
from amrnlg.reproduction.systems import (
    HUMAN,
    IN_DOMAIN,
    LOOK_UP,
    OUT_OF_DOMAIN,
    PAPER,
    PRIOR,
    Row,
    common_split,
    row_of,
    short_name,
)
from amrnlg.training.options import Options
from amrnlg.training.selection import TrainingData, select_rows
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
        "signatures": signatures(held_out.references),
        "text": AS_WRITTEN,
    }


def score_domain(
    domain: str,
    models: Sequence[Path],
    graphs: Sequence[str],
    output: Path,
    baselines: bool,
    force: bool,
    keys: Keys,
    write: Path | None,
) -> None:
    """Write `ARCHITECTURE/DOMAIN.json` for the models and `baselines/DOMAIN.json` in `output`.

    Each in-domain model also words `graphs`, for Table III. The scored text goes in `write`.
    """
    if write:
        require_own_folder(write, force)
    checkpoints = {path: load_checkpoint(path) for path in models}
    corpus = load_domain(domain, keys=keys)
    held_out = HeldOut(corpus, common_split(checkpoints.values(), corpus))
    by_arch: dict[str, dict[Row, Checkpoint]] = {}
    for path, checkpoint in checkpoints.items():
        row, arch = row_of(checkpoint, corpus, path), checkpoint.settings.arch
        if by_arch.setdefault(arch, {}).setdefault(row, checkpoint) is not checkpoint:
            raise AmrnlgError(f"{path} is a second {arch} model for '{row.label}'")
        if row.setting == OUT_OF_DOMAIN:
            _require_no_test_rows(checkpoint, held_out, path)
    names = [*by_arch, BASELINES] if baselines else by_arch
    files = {name: output / name / f"{short_name(corpus.name)}.json" for name in names}
    for file in files.values():
        require_not_input(file, [domain, *models])
        require_result_or_nothing(file, ("data_hash", "systems"), force)
    by_row = {row: model for group in by_arch.values() for row, model in group.items()}
    scorer = _Scorer(held_out, by_row, keys)
    records = {BASELINES: scorer.baselines()} if baselines else {}
    for arch, group in by_arch.items():
        records[arch] = {"systems": scorer.models(group, graphs)}
    if write:
        scorer.write_text(write)
    header = describe_test(held_out) | {"unseen_rows": sum(scorer.is_unseen)}
    header["highest_possible"] = held_out.highest_scores()
    for name, record in records.items():
        write_json(files[name], header | record)


class _Scorer:
    def __init__(self, held_out: HeldOut, models: _Models, keys: Keys) -> None:
        self.held_out, self._rows = held_out, set(models)
        self._texts: dict[str, list[str]] = {}
        self._name = short_name(held_out.corpus.name)
        # By the domain's training part, not by each model's, so that all systems share the rows.
        seen = {example.input for example in held_out.training}
        self.is_unseen = [example.input not in seen for example in held_out.examples]
        self._sources = {
            r: _source_of(c, keys) for r, c in models.items() if r.setting == OUT_OF_DOMAIN
        }
        tested = [held_out.pairs[example] for example in held_out.examples]
        self._first_graphs = {pattern(pair.items): pair.example.input for pair in reversed(tested)}
        self._shared = {
            row: shared_patterns(tested, data.pairs) for row, (_, data) in self._sources.items()
        }

    def baselines(self) -> Record:
        """The human row, and look-up in the rows and wordings that the paper model learns."""
        held_out = self.held_out
        own = select_rows([held_out.corpus], Options(held_out.split), find_architecture(PAPER))

        def look_up(row: Row, *parts: TrainingData) -> Record:
            pairs = [pair for part in parts for pair in part.pairs]
            return self._entry(LOOK_UP, row, score_look_up(pairs, held_out, parts[0].lexicon))[0]

        systems = [
            self._entry(HUMAN, Row(HUMAN, self._name), score_humans(held_out, own.lexicon))[0],
            look_up(Row(IN_DOMAIN, self._name), own),
        ]
        sources = []
        for row, (corpus, data) in self._sources.items():
            (similarity,) = rank_sources(held_out.corpus, [corpus])
            sources.append(
                asdict(similarity) | {"source": row.source, "patterns": self._shared[row]}
            )
            if (with_prior := row._replace(setting=PRIOR)) in self._rows:
                systems += [look_up(row, data), look_up(with_prior, own, data)]
        return {"systems": systems, "sources": sources}

    def models(self, models: _Models, graphs: Sequence[str]) -> list[Record]:
        """One architecture's rows."""
        entries, bootstraps = {}, {}
        for row, checkpoint in models.items():
            rows = score_model(checkpoint, self.held_out, Search())
            entry, bootstraps[row] = self._entry(checkpoint.settings.arch, row, rows)
            entry |= {"seed": checkpoint.provenance.get("seed", 0), "model": checkpoint.summary()}
            entry["rows_in_training"] = sum(scored.row_in_training for scored in rows)
            shown: dict[str, Any] = {}
            if row.setting == IN_DOMAIN:
                shown = {graph: parse_graph(graph) for graph in graphs}
            elif row.setting == OUT_OF_DOMAIN:
                keys = [shared["pattern"] for shared in self._shared[row]]
                shown = {key: self._first_graphs[key] for key in keys}
            entry["examples"] = dict(zip(shown, own_wordings(checkpoint, list(shown.values()))))
            entries[row] = entry
        if in_domain := bootstraps.get(Row(IN_DOMAIN, self._name)):
            for row, entry in entries.items():
                if row.setting != IN_DOMAIN:
                    entry["minus_in_domain"] = bootstraps[row].minus(in_domain)
        return list(entries.values())

    def write_text(self, folder: Path) -> None:
        write_scored(folder, self._texts, self.held_out.references)
        if any(self.is_unseen):
            texts = {name: [*compress(text, self.is_unseen)] for name, text in self._texts.items()}
            references = [*compress(padded(self.held_out.references), self.is_unseen)]
            write_scored(folder / "unseen", texts, references)

    def _entry(self, system: str, row: Row, rows: Sequence[ScoredRow]) -> tuple[Record, Bootstrap]:
        name = "_".join(filter(None, (system, row.setting, row.source)))
        self._texts[name] = [scored.text for scored in rows]
        bootstrap, unseen = Bootstrap(rows), [*compress(rows, self.is_unseen)]
        logger.info("scored %s: %s, %s", row.label, row.setting, system)
        scores: Record = {
            "all": bootstrap.intervals(),
            "unseen": Bootstrap(unseen).intervals() if unseen else None,
        }
        if system not in (HUMAN, LOOK_UP):
            self._texts[f"{name}_network"] = [scored.network_text for scored in rows]
            scores["blocks"] = block_totals(dict(zip(TOTALS, bootstrap.counts.T)))
        return {"system": system, **row._asdict(), **scores}, bootstrap


def _require_no_test_rows(checkpoint: Checkpoint, held_out: HeldOut, path: Path) -> None:
    """An out-of-domain model must not have met the target's test rows in its source."""
    shared, name = checkpoint.trained_on.recognise(held_out.examples)[0].sum(), held_out.corpus.name
    if shared and checkpoint.provenance.get("whole"):
        raise AmrnlgError(
            f"{path} was trained on {shared} of {name}'s test rows; train it with --exclude {name}"
        )
    if shared:
        logger.warning("%s was trained on %d of the test rows", path, shared)


def _source_of(checkpoint: Checkpoint, keys: Keys) -> tuple[Corpus, TrainingData]:
    """The model's corpus, and the rows of it that the paper model would learn."""
    source, *others = checkpoint.provenance["domains"]
    if others:
        raise AmrnlgError("the tables have no row for a model trained on several domains")
    corpus = load_domain(source["name"], keys=keys)
    if corpus.data_hash != source["data_hash"]:
        raise AmrnlgError(
            f"a model was trained on another version of {corpus.name}; train it again"
        )
    made = checkpoint.provenance
    options = Options(
        source["split"], whole=made.get("whole", False), exclude=made.get("exclude"), keys=keys
    )
    return corpus, select_rows([corpus], options, find_architecture(PAPER))
