"""How often generators pass the meaning suite.

    python -m benchmarks.meaning [MODEL...]

The suite is model-written. Each graph has two right sentences, a wrong one, and patterns that a
correct wording must and must never match. It guided the work on the grammar and the check.
"""

import json
import re
import sys
from pathlib import Path
from statistics import fmean

import amrnlg

SUITE = Path(__file__).parent.parent / "resources" / "meaning-suite.jsonl"
CASES = [json.loads(line) for line in SUITE.read_text("utf-8").splitlines()]


def passes(case: dict, sentence: str) -> bool:
    must, never = ([re.search(p, sentence, re.I) for p in case[key]] for key in ("must", "never"))
    return all(must) and not any(never)


def generator_rates(model: str | Path) -> dict[str, float]:
    outputs = [best for best, *_ in amrnlg.load(model).outputs(case["amr"] for case in CASES)]
    passed = [passes(case, output.text) for case, output in zip(CASES, outputs)]
    return {
        "pass": fmean(passed),
        "fail with no warning": fmean(not (ok or o.faults) for ok, o in zip(passed, outputs)),
        "fallback": fmean(output.fallback for output in outputs),
    }


def show(label: str, rates: dict[str, float]) -> None:
    print(f"{label}:", ", ".join(f"{name} {100 * rate:.1f}%" for name, rate in rates.items()))


if __name__ == "__main__":
    for name in ("rules", *sys.argv[1:]):
        show(name, generator_rates(name))
