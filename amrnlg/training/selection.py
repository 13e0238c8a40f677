"""Which rows a model is trained on, and which it is validated on."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from amrnlg.abstraction.lexicon import Lexicon, learn_lexicon
from amrnlg.abstraction.pairs import Pair, abstract_pairs
from amrnlg.checks.examples import confirmed_faults, respelt
from amrnlg.checks.records.examples import schema_of
from amrnlg.checks.values import check_pair
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.neural.architecture import Architecture
from amrnlg.records.record import from_graph
from amrnlg.records.schema import SILENT, Schema
from amrnlg.training.options import Options

logger = logging.getLogger(__name__)

VALIDATION_SHARE = 0.1
_FEWEST_ROWS_TO_VALIDATE = 100


@dataclass(frozen=True)
class TrainingData:
    """`domains` is each corpus's provenance. `seen` covers the validation rows too."""

    pairs: list[Pair]
    validation: list[Pair]
    lexicon: Lexicon
    schema: Schema
    seen: Fingerprints
    domains: list[dict[str, Any]]


def select_rows(
    corpora: Sequence[Corpus], options: Options, architecture: Architecture
) -> TrainingData:
    rows: list[Example] = []
    domains = []
    split, excluded = "none" if options.whole else options.split, set()
    if options.exclude:
        target = load_domain(options.exclude, options.skip_bad, options.keys)
        excluded = set(split_examples(target.examples, "random")[1])
    for corpus in corpora:
        part = [row for row in split_examples(corpus.examples, split)[0] if row not in excluded]
        if options.limit and options.limit < len(part):
            _, part = split_examples(part, "random", options.limit / len(part), str(options.seed))
        rows += part
        domains.append(
            {
                "name": corpus.name,
                "data_hash": corpus.data_hash,
                "split": split,
                "rows": len(part),
                "automatic": corpus.automatic,
            }
        )
    validate = architecture.validates and len(rows) >= _FEWEST_ROWS_TO_VALIDATE
    kept, held_out = split_examples(
        rows, "random" if validate else "none", VALIDATION_SHARE, "valid"
    )
    is_fixed = architecture.has_published_results and all(c.name in CATALOGUE for c in corpora)
    trained = rows if options.whole else kept
    schema = schema_of(trained)
    if silent := [key for key, use in schema.uses.items() if use == SILENT]:
        logger.info("the sentences never say, and so the model will not: %s", ", ".join(silent))
    pairs = {row: p if is_fixed else respelt(p) for row, p in _pairs(trained, schema).items()}
    lexicon = learn_lexicon(list(pairs.values()))
    check = check_pair if is_fixed else confirmed_faults
    faults = {row: found for row, pair in pairs.items() if (found := check(pair, lexicon))}
    dropped = [row for row in trained if row in faults]
    if options.show_dropped:
        names = {id(row): corpus.name for corpus in corpora for row in corpus.examples}
        for row in dropped:
            logger.info("%s:%d: dropped: %s", names[id(row)], row.line, "; ".join(faults[row]))
    _report(dropped, len(trained))
    faithful = [pair for row, pair in pairs.items() if row not in faults]
    validation = list(_pairs(held_out, schema).values())
    return TrainingData(faithful, validation, lexicon, schema, Fingerprints.of(rows), domains)


def for_network(row: Example, schema: Schema) -> Example:
    record = from_graph(row.input)
    return replace(row, input=schema.for_network(schema.read(record))) if record else row


def _pairs(rows: Sequence[Example], schema: Schema) -> dict[Example, Pair]:
    """By the row as it was given. A pair has a record as the model reads it."""
    counts = Counter(rows)
    adapted = {row: for_network(row, schema) for row in counts}
    pairs = {pair.example: pair for pair in abstract_pairs(adapted.values())}
    return {row: replace(pairs[adapted[row]], count=count) for row, count in counts.items()}


def _report(dropped: Sequence[Example], total: int) -> None:
    """Such rows would teach a model to invent."""
    cause = "a name, number or negation in the sentence disagrees with the graph"
    if len(dropped) == total:
        raise AmrnlgError(f"nothing to train on: in every row, {cause}; run 'amrnlg check'")
    if dropped:
        lines = ", ".join(str(row.line) for row in dropped[:5])
        more = ", ...; --show-dropped lists them" if len(dropped) > 5 else ""
        logger.info(
            "not training on %d of %d rows, where %s (line %s%s)",
            len(dropped),
            total,
            cause,
            lines,
            more,
        )
