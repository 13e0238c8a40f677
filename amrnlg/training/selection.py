"""Which rows a model is trained on, and which it is validated on."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from amrnlg.abstraction.lexicon import Lexicon, learn_lexicon
from amrnlg.abstraction.pairs import Pair, abstract_pairs
from amrnlg.checks.values import check_pair
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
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
    seen: Fingerprints
    domains: list[dict[str, Any]]


def select_rows(corpora: Sequence[Corpus], options: Options, validate: bool) -> TrainingData:
    rows: list[Example] = []
    domains = []
    split, excluded = "none" if options.whole else options.split, set()
    if options.exclude:
        target = load_domain(options.exclude, options.skip_bad)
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
    validate = validate and len(rows) >= _FEWEST_ROWS_TO_VALIDATE
    kept, held_out = split_examples(
        rows, "random" if validate else "none", VALIDATION_SHARE, "valid"
    )
    pairs = abstract_pairs(rows if options.whole else kept)
    lexicon = learn_lexicon(pairs)
    return TrainingData(
        _faithful(pairs, lexicon), abstract_pairs(held_out), lexicon, Fingerprints.of(rows), domains
    )


def _faithful(pairs: Sequence[Pair], lexicon: Lexicon) -> list[Pair]:
    """Leave out the rows that would teach a model to invent."""
    kept: list[Pair] = []
    left_out: list[Pair] = []
    for pair in pairs:
        (left_out if check_pair(pair, lexicon) else kept).append(pair)
    cause = "a name, number or negation in the sentence disagrees with the graph"
    if not kept:
        raise AmrnlgError(f"nothing to train on: in every row, {cause}; run 'amrnlg check'")
    if left_out:
        lines = ", ".join(str(pair.example.line) for pair in left_out[:5])
        logger.info(
            "not training on %d of %d rows, where %s (line %s%s)",
            sum(pair.count for pair in left_out),
            sum(pair.count for pair in pairs),
            cause,
            lines,
            ", ..." if len(left_out) > 5 else "",
        )
    return kept
