"""What the format-1 models read and find on 318 model-written graphs, as that release did."""

import json
from pathlib import Path

import pytest

from amrnlg.abstraction import items as abstraction
from amrnlg.abstraction import realisation
from amrnlg.generation import costs
from amrnlg.generation.decoding import Query, Searcher
from amrnlg.graph.notation import parse_graph
from amrnlg.neural.checkpoint import load_checkpoint

FIXTURES = Path(__file__).parent / "fixtures"
PINNED = [json.loads(line) for line in (FIXTURES / "searches-format-1.jsonl").open("rb")]


def differences(arch, key, width, pinned=PINNED):
    checkpoint = load_checkpoint(FIXTURES / f"{arch}-format-1.h5")
    graphs = [abstraction.abstract(parse_graph(row["graph"])) for row in pinned]
    found = Searcher(checkpoint).search([*map(Query, graphs)], width, width)
    return [
        row["graph"]
        for row, items, hypotheses in zip(pinned, graphs, found, strict=True)
        if " ".join(abstraction.symbols(items)) != row["symbols"]
        or [realisation.realise(h.template, items, checkpoint.lexicon) for h in hypotheses]
        != [text for text, _ in row[key]]
        or [h.score for h in hypotheses] != pytest.approx([s for _, s in row[key]], abs=2e-3)
    ]


@pytest.mark.parametrize(
    ("arch", "key", "width"),
    [("attention", "attention", 4), ("paper", "paper", 1), ("paper", "paper_beam", 3)],
)
def test_scores_and_n_best_lists_are_those_of_the_release(arch, key, width):
    assert differences(arch, key, width) == []


BREAKAGES = {
    "a missing slot is free": (costs, "MISSING_WEIGHT", 0.0),
    "a missing value is free": (costs, "REQUIRED", 0.0),
    "a repeat is free": (costs, "REPEATING", 0.0),
    "negation is free": (costs, "NEGATION", 0.0),
    "a copy is not inflected": (realisation, "inflect", lambda word, *_: word),
    "branches are read backwards": (abstraction, "_source_first", lambda e: range(len(e))[::-1]),
    "every concept is an object": (abstraction, "_category", lambda *_: abstraction.OBJECT),
}


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_the_pinned_lists_notice(monkeypatch, breakage):
    monkeypatch.setattr(*BREAKAGES[breakage])
    assert differences("attention", "attention", 4, PINNED[-170:])
