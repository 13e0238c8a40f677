import json
import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import amrnlg
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.training import fit

TOY = {
    "(b / ball :mod {})": "the {} ball",
    "(p / push :arg1 (b / button :mod {}) :mode imperative)": "push the {} button",
    "(t / {} :domain (d / door))": "the door is {}",
}
COLOURS = ["red", "blue", "green", "white"]


@pytest.fixture
def toy(tmp_path):
    rows = [f"{s.format(c)} === {g.format(c)}\n" for g, s in TOY.items() for c in COLOURS]
    (tmp_path / "toy.txt").write_text("".join(rows) + "call 555 === (c / call)\n")
    return tmp_path / "toy.txt"


def same_weights(first, second):
    first, second = load_checkpoint(first).weights, load_checkpoint(second).weights
    return all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize("arch", ["paper", "attention"])
def test_a_model_learns_a_toy_domain(run, toy, arch, monkeypatch):
    monkeypatch.chdir(toy.parent)
    result = run("train", "--domain", toy, "--arch", arch, "--split", "none", "--epochs", 120)
    assert result.stdout == "" and "epoch 120/120" in result.stderr
    assert "not training on 1 of 13 rows" in result.stderr and "(line 13)" in result.stderr
    result = run("generate", "toy.h5", "--strict", input="\n".join(g.format("pink") for g in TOY))
    assert result.stdout.splitlines() == [sentence.format("pink") for sentence in TOY.values()]
    assert sorted(os.listdir()) == ["toy.h5", "toy.txt"]


def test_the_flags_shape_the_model_and_the_seed_its_weights(run, toy, tmp_path):
    shape = ["--arch", "attention", "--units", 4, "--layers", 3, "--members", 2, "--epochs", 0]
    run("train", "--domain", toy, *shape, "-o", tmp_path / "tiny")
    assert "7" in amrnlg.load(tmp_path / "tiny").generate("(b / ball :quant 7)")
    first, second = load_checkpoint(tmp_path / "tiny").weights["decoder2.kernel"]
    assert first.shape == (4, 16) and not np.array_equal(first, second)
    flags = ["--units", 8, "--layers", 1, "--no-peepholes", "--no-reverse", "--epochs", 0]
    for seed in (1, 2):
        domains = ["--domain", toy, "--domain", "demo-target", "--limit", 9]
        run("train", *domains, *flags, "--seed", seed, "-o", tmp_path / str(seed))
    saved = load_checkpoint(tmp_path / "1")
    assert saved.weights["decoder0.kernel"].shape == (8, 32) and not saved.settings.reverse
    assert not {"decoder1.kernel", "encoder.peepholes"} & set(saved.weights)
    assert [domain["rows"] for domain in saved.provenance["domains"]] == [9, 9]
    other = load_checkpoint(tmp_path / "2")
    assert not np.array_equal(saved.weights["decoder0.kernel"], other.weights["decoder0.kernel"])


@pytest.mark.parametrize(
    ("arch", "stop"), [("paper", signal.SIGKILL), ("attention", signal.SIGINT)]
)
def test_a_stopped_run_resumes_to_the_same_weights(run, refused, tmp_path, arch, stop):
    """The stopped run is another process with other string hashes, so this also tests the seed."""
    command = [
        "train",
        "--domain",
        "demo-target",
        "--arch",
        arch,
        "--epochs",
        "25",
        "--units",
        "16",
    ]
    stopped, partial = tmp_path / "stopped.h5", tmp_path / "stopped.h5.partial"
    eager = "from amrnlg.training import fit; fit.SAVE_SECONDS = 0; import amrnlg.__main__"
    with subprocess.Popen(
        [sys.executable, "-c", eager, *command, "-o", stopped],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not partial.exists() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(stop)
        lines = process.stderr.read().splitlines()
    assert process.returncode != 0 and not stopped.exists()
    assert all(line.startswith(("demo-target", "epoch", "Stopped")) for line in lines if line)
    assert "other data or options" in refused(*command, "-o", stopped, "--resume", "--seed", 5)
    assert "resuming after epoch" in run(*command, "-o", stopped, "--resume").stderr
    run(*command, "-o", tmp_path / "unbroken.h5")
    assert same_weights(stopped, tmp_path / "unbroken.h5") and not partial.exists()


def test_transfer_starts_from_the_priors_behaviour(run, model, tmp_path):
    grown = tmp_path / "grown.h5"
    run("transfer", "--prior", model, "--target", "demo-target", "--epochs", 0, "-o", grown)
    before, after = load_checkpoint(model), load_checkpoint(grown)
    assert len(after.vocabularies["words"]) > len(before.vocabularies["words"])
    assert after.settings.units == before.settings.units
    assert after.provenance["prior"]["domains"] == before.provenance["domains"]
    graphs = model.with_name("graphs.amr")
    assert run("generate", grown, graphs).stdout == run("generate", model, graphs).stdout


def test_transfer_improves_on_the_prior(attention_model, tmp_path):
    amrnlg.transfer(attention_model, "demo-target", tmp_path / "new.h5", epochs=12)
    before, after = (
        amrnlg.evaluate(m, "demo-target") for m in (attention_model, tmp_path / "new.h5")
    )
    assert after["bleu"] > before["bleu"]


def test_bad_requests_are_refused_before_training(refused, paper_model, toy, tmp_path):
    prior = shutil.copy(paper_model, tmp_path / "prior.h5")
    (tmp_path / "link.h5").symlink_to(prior)
    transfer = ["transfer", "--prior", prior, "--target", toy]
    assert "is the prior" in refused(*transfer, "-o", tmp_path / "link.h5")
    assert "is the corpus" in refused(*transfer, "-o", toy)
    assert "cannot write" in refused(*transfer, "-o", tmp_path / "missing" / "m.h5")
    assert prior.read_bytes() == paper_model.read_bytes()
    train = ["train", "-o", tmp_path / "m.h5", "--domain"]
    excluded = ["train", "--domain", "demo-source", "--exclude", toy, "-o", toy, "--force"]
    assert "is the corpus" in refused(*excluded)
    assert "neither a file nor a domain" in refused(*train, "gree")
    assert "units must be" in refused(*train, toy, "--units", 0)
    assert "one network" in refused(*train, toy, "--members", 2)
    assert "learning rate" in refused(*train, toy, "--learning-rate", "nan")
    toy.write_text("call 555 === (c / call)\n")
    assert "nothing to train on" in refused(*train, toy)


def test_training_stops_when_validation_stalls_and_keeps_the_best(run, tmp_path, monkeypatch):
    from amrnlg.models.paper import recipe as paper
    from amrnlg.neural.variables import get_weights

    scores, weights = iter([0.1, 0.5, 0.2, 0.2, 0.2, 0.2]), []
    monkeypatch.setattr(paper, "ROUND_STEPS", 1)
    monkeypatch.setattr(fit, "MIN_LOSS_GAIN", 100)

    def validate(recipe):
        weights.append(get_weights(recipe.model))
        return next(scores)

    monkeypatch.setattr(paper.PaperRecipe, "validate", validate)
    run("train", "--domain", "demo-target", "--units", 16, "-o", tmp_path / "m.h5")
    provenance = json.loads(run("info", tmp_path / "m.h5", "--json").stdout)["provenance"]
    assert (provenance["best_epoch"], provenance["epochs"]) == (2, 6)
    kept = load_checkpoint(tmp_path / "m.h5").weights["output.kernel"]
    assert [np.array_equal(kept, w["output.kernel"]) for w in weights].index(True) == 1
