"""By default a phrasebook has every row of its sheet. To score it, it is learnt again."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.typing import read_rows
from amrnlg.neural.checkpoint import HAS_TEST_ROWS, Checkpoint
from amrnlg.phrasebook.learning import learn_phrasebook
from amrnlg.records.record import Record

logger = logging.getLogger(__name__)


def without_test_rows(model: Checkpoint, corpus: Corpus, training: Sequence[Example]) -> Checkpoint:
    """The model as it would be with only this `training` part of its own corpus."""
    hashes = [domain["data_hash"] for domain in model.provenance.get("domains", ())]
    if not model.provenance.get(HAS_TEST_ROWS) or corpus.data_hash not in hashes:
        return model
    logger.info("scoring a phrasebook of the %d rows of the training part", len(training))
    records = [row for row in training if isinstance(row.input, Record)]
    rows = read_rows(records, model.schema, skip_bad=True)
    return replace(model, phrasebook=learn_phrasebook(rows, model.schema, warn=False))
