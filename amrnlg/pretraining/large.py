"""Building `english-large`: an adapter trained on the same pairs as `english`."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import Any

from amrnlg.atomic import require_writable
from amrnlg.corpus.download import file_hash
from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import parse_graph
from amrnlg.graph.terms import Term, link
from amrnlg.neural.architecture import Settings
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.pretraining.card import LICENCE, SOURCES
from amrnlg.selector import GRAMMAR, NETWORK, Policy
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.training.options import Options
from amrnlg.training.progress import Report, ResumeFile
from amrnlg.version import __version__

# People's graphs are few, and they alone show how annotators really write.
REPEATS = {"wiser": 5, "propbank-amr": 5}
# Of a limit. These sources are narrower than PropBank's examples and Tanaka's sentences.
SHARES = {"wiki-split": 0.5, "wordnet": 0.4, "sampled": 0.2, "written": 0.2, "sgd": 0.2}
SHARES |= {"gsm8k": 0.15, "disfl-qa": 0.15}
JOINED_SHARE = 0.04
UNSURE_BEYOND = 2.0  # nats; docs/english-large.md says how it was chosen
_LONGEST_JOINED = 80  # characters of each sentence

Row = dict[str, str]


class Examples(Sequence[Example]):
    """Each is parsed when it is read, so that the trainer's processes share that work.

    A group of several rows is one `multi-sentence` graph.
    """

    def __init__(self, groups: list[list[Row]]) -> None:
        self._groups = groups

    def __len__(self) -> int:
        return len(self._groups)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Examples(self._groups[index])
        rows = self._groups[index]
        graphs = [parse_graph(row["amr"]) for row in rows]
        if len(graphs) > 1:
            parts = [(f"snt{number}", link(graph)) for number, graph in enumerate(graphs, 1)]
            graphs = [Term("multi-sentence", parts).to_tree()]
        return Example(" ".join(row["sentence"] for row in rows), graphs[0])


def training_examples(pairs: Path, seed: int, limit: int | None = None) -> Examples:
    """`limit` keeps the first rows of each source."""
    rows, counts = [], Counter[str]()
    for row in map(json.loads, pairs.read_bytes().splitlines()):
        counts[row["source"]] += 1
        if not limit or counts[row["source"]] <= math.ceil(limit * SHARES.get(row["source"], 1)):
            rows.append(row)
    groups = [[row] for row in rows for _ in range(REPEATS.get(row["source"], 1))]
    whole = [
        row
        for [row] in groups
        if row["sentence"].endswith((".", "?", "!"))
        and len(row["sentence"]) <= _LONGEST_JOINED
        and "multi-sentence" not in row["amr"]
    ]
    rng = Random(seed)
    joined = int(JOINED_SHARE * len(whole))
    groups += [rng.sample(whole, rng.choice([2, 2, 2, 3])) for _ in range(joined)]
    rng.shuffle(groups)
    return Examples(groups)


def build_large(
    pairs: Path, output: Path, settings: Settings, options: Options, report: Report
) -> None:
    """It goes on from where a run with the same pairs and options stopped."""
    require_writable(output)
    require_model_or_nothing(output)
    examples = training_examples(pairs, options.seed, options.limit)
    domain = {"name": "english", "data_hash": file_hash(pairs), "split": "none"}
    provenance = {
        "amrnlg": __version__,
        "domains": [domain | {"rows": len(examples), "automatic": True}],
        "prior": None,
        **options.provenance(),
    }
    name = hashlib.sha256(json.dumps([asdict(settings), provenance]).encode()).hexdigest()
    resume_file = ResumeFile(pairs.with_name(f"large-{name[:12]}.partial"), name)
    train_on = resolve_name("amrnlg.models.large.training:train_on")
    trained = train_on(examples, settings, None, options, resume_file, True, report)
    base = {"name": settings.base, "terms": "Apache-2.0", "data": "the base model, not included"}
    card = {"general_english": True, "licence": LICENCE, "sources": [base, *SOURCES]}
    Checkpoint(
        settings,
        weights=trained.weights,
        provenance=provenance | trained.outcome | card,
        policy=Policy(sources=(NETWORK, GRAMMAR), unsure_beyond=UNSURE_BEYOND),
    ).save(output)
    resume_file.path.unlink(missing_ok=True)
