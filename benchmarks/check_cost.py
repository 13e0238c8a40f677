"""The time of `generate`, start-up included, beside that of an earlier checkout.

    git worktree add ../released ab80ebd
    python -m benchmarks.check_cost ../released

Both use the format-1 attention model in tests/fixtures.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from amrnlg.domains import load_domain
from amrnlg.graph.notation import format_graph
from benchmarks.meaning import CASES
from benchmarks.timing import run

ROOT = Path(__file__).parent.parent
MODEL = ROOT / "tests" / "fixtures" / "attention-format-1.h5"
REPEATS = 3


def inputs() -> dict[str, list[str]]:
    own = [format_graph(example.graph) for example in load_domain("demo-source").examples]
    crates = " ".join(f":op{n} (c{n} / crate :quant {n})" for n in range(1, 500))
    return {
        "one graph": own[:1],
        "500 graphs of the model's domain": own,
        "the meaning suite": [case["amr"] for case in CASES],
        "a graph of 1,000 nodes and values": [f"(a / and {crates})"],
    }


def seconds(checkout: Path, graphs: Path) -> float:
    return run(
        "env", "-C", checkout, sys.executable, "-m", "amrnlg", "generate", MODEL, graphs
    ).seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graphs.amr"
        for label, graphs in inputs().items():
            path.write_text("\n".join(graphs), "utf-8")
            pairs = [
                (seconds(ROOT, path), seconds(Path(sys.argv[1]), path)) for _ in range(REPEATS)
            ]
            now, before = map(statistics.median, zip(*pairs))
            print(f"{label}: {now:.2f} s, against {before:.2f} s; {now / before:.2f} times")
