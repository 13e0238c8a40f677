"""The evidence for Table III: patterns that two domains share, and how a model words them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from amrnlg.abstraction.items import pattern
from amrnlg.abstraction.pairs import Pair
from amrnlg.generation.generator import Generator, generate_trees
from amrnlg.generation.proposers import Search
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.records import record as records
from amrnlg.reproduction.json_files import Record

SHOWN_PATTERNS = 3


def shared_patterns(target: Iterable[Pair], source: Iterable[Pair]) -> list[Record]:
    """The patterns that both have, the target's commonest first. `target` has a pair a row."""
    here = Counter(pattern(pair.items) for pair in target)
    there: Counter[str] = Counter()
    for pair in source:
        there[pattern(pair.items)] += pair.count
    return [
        {
            "pattern": key,
            "source_share": round(there[key] / there.total(), 6),
            "target_share": round(rows / here.total(), 6),
        }
        for key, rows in here.most_common()
        if key in there
    ][:SHOWN_PATTERNS]


def own_wordings(checkpoint: Checkpoint, graphs: Sequence[Node | records.Record]) -> list[Record]:
    """What the network says, even where the output check would replace it."""
    results = generate_trees(Generator(checkpoint), graphs, Search())
    return [{"text": best._network_text, "passes_check": not best.fallback} for best, *_ in results]
