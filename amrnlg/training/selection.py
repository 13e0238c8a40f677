"""Which rows a model is trained on, and which it is validated on."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from amrnlg.abstraction.lexicon import Lexicon, learn_lexicon
from amrnlg.abstraction.pairs import Pair, abstract_pairs
from amrnlg.checks.examples import confirmed_faults, respelt
from amrnlg.checks.values import check_pair
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.splits import split_examples
from amrnlg.corpus.typing import read_rows, schema_of
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.neural.architecture import Architecture
from amrnlg.records.record import Record
from amrnlg.records.schema import SILENT, Schema
from amrnlg.training.options import Options

logger = logging.getLogger(__name__)

VALIDATION_SHARE = 0.1
_FEWEST_ROWS_TO_VALIDATE = 100


@dataclass(frozen=True)
class TrainingData:
    pairs: list[Pair]
    validation: list[Pair]
    lexicon: Lexicon
    schema: Schema


@dataclass(frozen=True)
class Rows:
    """The training rows as their files have them. `domains` is each corpus's provenance."""

    examples: list[Example]
    domains: list[dict[str, Any]]
    are_published: bool


def select_rows(
    corpora: Sequence[Corpus], options: Options, architecture: Architecture
) -> TrainingData:
    return training_data(choose_rows(corpora, options), options, architecture)


def choose_rows(corpora: Sequence[Corpus], options: Options) -> Rows:
    rows: list[Example] = []
    domains = []
    split, excluded = "none" if options.whole else options.split or "random", set()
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
    return Rows(rows, domains, all(corpus.is_published for corpus in corpora))


def training_data(chosen: Rows, options: Options, architecture: Architecture) -> TrainingData:
    """The rows as a network learns them, less those that would teach it to invent."""
    schema = schema_of(chosen.examples)
    rows = read_rows(chosen.examples, schema, options.skip_bad)
    validate = architecture.validates and len(rows) >= _FEWEST_ROWS_TO_VALIDATE
    kept, held_out = split_examples(
        rows, "random" if validate else "none", VALIDATION_SHARE, "valid"
    )
    # The paper's scores are for its own procedure, which takes each sentence as it is written.
    as_written = architecture.has_published_results and chosen.are_published
    trained = rows if options.whole else kept
    if silent := [key for key, use in schema.uses.items() if use == SILENT]:
        logger.info("the sentences never say, and so the model will not: %s", ", ".join(silent))
    pairs, can_spell = _pairs(trained, schema), bool(architecture.writer)
    if not as_written:
        pairs = {row: respelt(pair, keeps_values=can_spell) for row, pair in pairs.items()}
    lexicon = learn_lexicon(list(pairs.values()))
    check = check_pair if as_written else confirmed_faults
    faults = {row: found for row, pair in pairs.items() if (found := check(pair, lexicon))}
    dropped = [row for row in trained if row in faults]
    for row in dropped if options.show_dropped else ():
        source = row.source or chosen.domains[0]["name"]
        logger.info("%s:%d: dropped: %s", source, row.line, "; ".join(faults[row]))
    _report(dropped, len(trained))
    faithful = [pair for row, pair in pairs.items() if row not in faults]
    return TrainingData(faithful, list(_pairs(held_out, schema).values()), lexicon, schema)


def _pairs(rows: Sequence[Example], schema: Schema) -> dict[Example, Pair]:
    """By the row. A pair has a record as a network sees it."""
    counts = Counter(rows)
    adapted = {row: _for_network(row, schema) for row in counts}
    pairs = {pair.example: pair for pair in abstract_pairs(adapted.values())}
    return {row: replace(pairs[adapted[row]], count=count) for row, count in counts.items()}


def _for_network(row: Example, schema: Schema) -> Example:
    given = row.input
    return replace(row, input=schema.for_network(given)) if isinstance(given, Record) else row


def _report(dropped: Sequence[Example], total: int) -> None:
    """Such rows would teach a model to invent."""
    cause = "a name, number or negation in the sentence disagrees with the graph"
    if len(dropped) == total:
        raise AmrnlgError(f"nothing to train on: in every row, {cause}; run 'amrnlg check'")
    if dropped:
        lines = ", ".join(str(row.line) for row in dropped[:5])
        lines += ", ...; --show-dropped lists them" * (len(dropped) > 5)
        message = "not training on %d of %d rows, where %s (line %s)"
        logger.info(message, len(dropped), total, cause, lines)
