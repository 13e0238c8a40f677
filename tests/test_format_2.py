"""Models that f9ae585 wrote, beside what that release made of 40 graphs and 30 records."""

import json
from pathlib import Path

import numpy as np
import pytest

import amrnlg
from amrnlg.abstraction.realisation import realise
from amrnlg.corpus.record_blocks import read_one
from amrnlg.generation.case import Case
from amrnlg.generation.generator import typed
from amrnlg.generation.search import greedy_search
from amrnlg.neural.checkpoint import load_checkpoint

FIXTURES = Path(__file__).parent / "fixtures"
PINNED = [json.loads(line) for line in (FIXTURES / "searches-format-2.jsonl").open("rb")]


@pytest.fixture(params=["graphs", "records"])
def stored(request):
    rows = [row for row in PINNED if row["model"] == request.param]
    return FIXTURES / f"{request.param}-format-2.h5", rows


def test_the_network_computes_what_it_did(stored):
    path, rows = stored
    model, generator = load_checkpoint(path), amrnlg.load(path)
    graphs = [Case(typed(generator, read_one(row["input"], "")), model).items for row in rows]
    found = greedy_search(model.decoder(), graphs)
    texts = [realise(h.template, items, model.lexicon) for h, items in zip(found, graphs)]
    assert texts == [row["greedy"] for row in rows]
    assert [h.score for h in found] == pytest.approx([row["score"] for row in rows], abs=2e-4)


def test_the_records_get_the_sentences_that_they_got():
    rows = [row for row in PINNED if row["model"] == "records"]
    outputs = amrnlg.load(FIXTURES / "records-format-2.h5").outputs([row["input"] for row in rows])
    assert [(o.text, o.faults) for (o,) in outputs] == [(row["text"], ()) for row in rows]


def test_it_is_a_prior(stored, tmp_path):
    path, _ = stored
    target = "demo-target" if "graphs" in path.name else "demo-parcels"
    amrnlg.transfer(path, target, tmp_path / "m.h5", epochs=0, limit=40)
    old, new = load_checkpoint(path), load_checkpoint(tmp_path / "m.h5")
    assert (old.format_version, new.format_version) == (2, 3)
    assert np.array_equal(old.weights["encoder.kernel"], new.weights["encoder.kernel"])
    assert bool(new.phrasebook) == (target == "demo-parcels")
