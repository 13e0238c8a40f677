"""Giving a model its phrasebook, from rows or from a file of phrases."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from amrnlg.corpus.download import file_hash
from amrnlg.corpus.examples import Corpus
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.typing import read_rows, schema_of
from amrnlg.neural.architecture import RECORD_ARCHITECTURE, Settings
from amrnlg.neural.checkpoint import HAS_TEST_ROWS, Checkpoint
from amrnlg.phrasebook.file import read_phrases
from amrnlg.phrasebook.learning import learn_phrasebook
from amrnlg.records.record import Record
from amrnlg.selector import GRAMMAR, PHRASEBOOK, Policy
from amrnlg.training.options import Options
from amrnlg.training.selection import Rows

_ALONE = Policy((PHRASEBOOK, GRAMMAR))


def model_of_phrase_file(path: Path) -> Checkpoint:
    phrasebook = read_phrases(path)
    domain = {"name": str(path), "data_hash": file_hash(path), "split": "none"}
    return Checkpoint(
        Settings(RECORD_ARCHITECTURE),
        provenance={"domains": [domain], "prior": None},
        schema=phrasebook.schema,
        policy=_ALONE,
        phrasebook=phrasebook,
    )


def model_of_rows(
    settings: Settings, corpora: Sequence[Corpus], rows: Rows, options: Options
) -> Checkpoint:
    provenance = {"domains": rows.domains, "prior": None, "limit": options.limit}
    seen = Fingerprints.of(rows.examples)
    model = Checkpoint(settings, provenance=provenance, trained_on=seen, policy=_ALONE)
    return with_phrasebook(model, corpora, rows, options)


def with_phrasebook(
    model: Checkpoint, corpora: Sequence[Corpus], rows: Rows, options: Options
) -> Checkpoint:
    """Unless the user holds rows out, it has them all, so that a correction to any takes effect."""
    is_whole = options.all_phrases and not (options.limit or options.exclude)
    examples = [row for corpus in corpora for row in corpus.examples] if is_whole else rows.examples
    if not (records := [row for row in examples if isinstance(row.input, Record)]):
        return model
    schema = schema_of(records)
    if model.weights:
        schema = replace(model.schema, types=model.schema.types | schema.types)
    networks = [source for source in model.policy.sources if source not in _ALONE.sources]
    return replace(
        model,
        provenance=model.provenance | {HAS_TEST_ROWS: len(examples) > len(rows.examples)},
        schema=schema,
        policy=replace(model.policy, sources=(*networks, *_ALONE.sources)),
        phrasebook=learn_phrasebook(read_rows(records, schema, options.skip_bad), schema),
    )
