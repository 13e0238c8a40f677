"""No command loses a file that it did not write, or changes a file's mode."""

from pathlib import Path

import h5py
import pytest

import amrnlg
from amrnlg.storage.hdf5 import require_model_or_nothing

ROOT = Path(__file__).parent.parent
FIXTURES, PAPER = ROOT / "tests" / "fixtures", ROOT / "resources" / "paper.json"
MODEL, ATTENTION = FIXTURES / "paper-format-1.h5", FIXTURES / "attention-format-1.h5"
NOTES = b'{"my": "notes on amrnlg.json"}\n'
QUICK = ["--epochs", 0, "--limit", 5]
TRAIN = ["train", "--domain", "demo-target", "--units", 8, *QUICK]
EXPORT = ["study", "export", "--system", "demo-target", MODEL, "--size", 2, "-o"]
RENDER = ["tables", "render", ROOT / "resources" / "results", "--paper", PAPER, "--domains", "gre"]
RENDER += ["--curves", "gre+give", "--only", "curves", "-o", "."]
PLOT = ["evaluate", ATTENTION, "--domain", "in.amr", "--split", "none", "--plot"]
SCORE = ["tables", "score", "demo-target", MODEL, "--paper", PAPER, "--no-baselines", "-o", "."]
CURVE = ["tables", "curve", "demo-target", "--prior", MODEL, "--weights", "w", "--epochs", 0]
COMMANDS = {
    "trained.txt": [*TRAIN, "-o", "trained.txt"],
    "moved.h5": ["transfer", "--prior", MODEL, "--target", "demo-target", *QUICK, "-o", "moved.h5"],
    **{name: [*PLOT, name] for name in ("a.png", "a.svg", "a.pdf")},
    **{name: [*EXPORT, "."] for name in ("sentences.csv", "rate.html", "key.csv")},
    "study.json": ["study", "analyse", "r.csv", "--key", "s/key.csv", "-o", "study.json"],
    **dict.fromkeys(("curves.md", "curves.tex", "curves.png"), RENDER),
    "paper/demo-target.json": SCORE,
    "curve.json": [*CURVE, "-o", "curve.json"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.amr").write_text("# ::snt The red ball.\n(b / ball :mod red)\n")
    Path("s").mkdir()
    Path("s/key.csv").write_text(
        "id,system,setting,domain,source,item,sentence,fallback\ns1,human,human,d,,0,go,no\n"
    )
    Path("r.csv").write_text("id,rating,rater\ns1,4,ann\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_foreign_file_needs_force_and_our_own_does_not(run, refused, name):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(NOTES)
    path.chmod(0o600)
    error = refused(*COMMANDS[name])
    assert name in error and "--force" in error and path.read_bytes() == NOTES
    if name in ("moved.h5", "curve.json", "curves.tex", "curves.png"):
        return  # slow, and written as another file here is
    assert run(*COMMANDS[name], "--force").exit_code == 0 and path.read_bytes() != NOTES
    assert run(*COMMANDS[name]).exit_code == 0
    assert path.stat().st_mode & 0o777 == 0o600


def test_even_force_replaces_no_input(refused):
    Path("link.png").hardlink_to("in.amr")
    assert "is the corpus" in refused("train", "--domain", "in.amr", "-o", "link.png", "--force")
    assert "is an input" in refused(*PLOT, "link.png", "--force")
    assert "is an input" in refused(*COMMANDS["study.json"][:-1], "r.csv", "--force")
    assert "is an input" in refused(*CURVE, "-o", MODEL, "--force")


def test_another_programs_hdf5_and_a_foreign_partial_file_are_kept(refused):
    with h5py.File("keras.h5", "w") as file:
        file["weights"] = [1.0]
    assert "not an amrnlg model" in refused(*TRAIN, "-o", "keras.h5")
    Path("m.h5.partial").write_bytes(NOTES)
    assert "m.h5.partial is not" in refused(*TRAIN, "-o", "m.h5")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:50_000],
        lambda data: bytes(4096) + data[4096:],
        lambda data: data.replace(b'"format_version": 1', b'"format_version": 9'),
        lambda data: b"",
    ],
)
def test_a_damaged_or_newer_model_may_be_replaced(run, damage):
    Path("m.h5").write_bytes(damage(MODEL.read_bytes()))
    assert run("info", "m.h5").exit_code == 1
    require_model_or_nothing(Path("m.h5"))


def test_the_api_has_force():
    for write in (amrnlg.train, lambda *args, **kwargs: amrnlg.transfer(MODEL, *args, **kwargs)):
        Path("notes").write_bytes(NOTES)
        with pytest.raises(amrnlg.AmrnlgError, match="not an amrnlg model"):
            write("demo-target", "notes", epochs=0, limit=5)
        write("demo-target", "notes", epochs=0, limit=5, force=True)
        amrnlg.load("notes")
