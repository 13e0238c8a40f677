"""Models that f9ae585 (format 2) and 4fac437 (format 3) wrote, beside what each made of inputs."""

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
GRAPHS_2, RECORDS_2 = ("graphs", 2), ("records", 2)
GRAPHS_3, PHRASEBOOK_3 = ("graphs", 3), ("records", 3)


def stored(kind, version):
    lines = (FIXTURES / f"searches-format-{version}.jsonl").read_bytes().splitlines()
    rows = [row for row in map(json.loads, lines) if row["model"] == kind]
    assert rows
    return FIXTURES / f"{kind}-format-{version}.h5", rows


@pytest.mark.parametrize(("kind", "version"), [GRAPHS_2, RECORDS_2, GRAPHS_3])
def test_the_network_computes_what_it_did(kind, version):
    path, rows = stored(kind, version)
    model, generator = load_checkpoint(path), amrnlg.load(path)
    graphs = [Case(typed(generator, read_one(row["input"], "")), model).items for row in rows]
    found = greedy_search(model.decoder(), graphs)
    texts = [realise(h.template, items, model.lexicon) for h, items in zip(found, graphs)]
    assert texts == [row["greedy"] for row in rows]
    assert [h.score for h in found] == pytest.approx([row["score"] for row in rows], abs=2e-4)


@pytest.mark.parametrize(("kind", "version"), [RECORDS_2, PHRASEBOOK_3])
def test_the_records_get_the_sentences_that_they_got(kind, version):
    path, rows = stored(kind, version)
    outputs = amrnlg.load(path).outputs([row["input"] for row in rows])
    assert [(o.text, o.faults) for (o,) in outputs] == [(row["text"], ()) for row in rows]


@pytest.mark.parametrize(("kind", "version"), [GRAPHS_2, RECORDS_2, GRAPHS_3])
def test_a_network_is_a_prior(kind, version, tmp_path):
    path, _ = stored(kind, version)
    target = "demo-target" if kind == "graphs" else "demo-parcels"
    amrnlg.transfer(path, target, tmp_path / "m.h5", epochs=0, limit=40)
    old, new = load_checkpoint(path), load_checkpoint(tmp_path / "m.h5")
    assert (old.format_version, new.format_version) == (version, 3)
    assert np.array_equal(old.weights["encoder.kernel"], new.weights["encoder.kernel"])
    assert bool(new.phrasebook) == (kind == "records")


def test_a_phrasebook_is_no_prior_but_its_phrases_make_it_again(run, refused, tmp_path):
    path, rows = stored(*PHRASEBOOK_3)
    phrases, again = tmp_path / "bank.phrases", tmp_path / "m.h5"
    error = refused("transfer", "--prior", path, "--target", "demo-parcels", "-o", again)
    assert "no network to transfer" in error
    run("phrases", path, "-o", phrases)
    outputs = amrnlg.train(phrases, again).outputs([row["input"] for row in rows])
    assert [o.text for (o,) in outputs] == [row["text"] for row in rows]
