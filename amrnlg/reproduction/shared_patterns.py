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


class PatternCounts:
    """How many rows have each abstract pattern, and the first graph that has it."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.rows: Counter[str] = Counter()
        self.graphs: dict[str, Node | records.Record] = {}
        for pair in pairs:
            key = pattern(pair.items)
            self.rows[key] += pair.count
            self.graphs.setdefault(key, pair.example.input)

    def share(self, key: str) -> float:
        return self.rows[key] / self.rows.total()

    def shared_with(self, source: "PatternCounts") -> list[Record]:
        """The patterns that both have, those with the most rows here first."""
        shared = [key for key, _ in self.rows.most_common() if key in source.rows]
        return [
            {
                "pattern": key,
                "source_share": round(source.share(key), 6),
                "target_share": round(self.share(key), 6),
            }
            for key in shared[:SHOWN_PATTERNS]
        ]


def own_wordings(checkpoint: Checkpoint, graphs: Sequence[Node | records.Record]) -> list[Record]:
    """What the network says, even where the output check would replace it."""
    results = generate_trees(Generator(checkpoint), graphs, Search())
    return [{"text": best._network_text, "passes_check": not best.fallback} for best, *_ in results]
