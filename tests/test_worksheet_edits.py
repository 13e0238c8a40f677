"""Nothing that a user puts into a worksheet is lost. The sentences are model-written."""

import os
import shutil
from pathlib import Path

import click
import pytest

from amrnlg.annotation.annotator import Annotator
from amrnlg.corpus.reader import read_corpus

RELEASED = Path(__file__).parent / "fixtures" / "worksheet-first-release.amr"
SENTENCES = ["Feed the owl.", "barn old gate", "barn door hinge pin", "kite string reel handle"]
CORRECTION = "(p / pin :part-of (h / hinge :part-of (d / door :part-of (b / barn))))"
ANNOTATE, REVIEW = ["annotate", "in.txt", "-o", "out.amr"], ["annotate", "out.amr", "--review"]
SHEET = Path("out.amr")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("\n".join(SENTENCES))
    run(*ANNOTATE)


@pytest.fixture
def editor(monkeypatch):
    """Each turn is called with what is shown, and gives what is saved. Then the user quits."""

    def script(*turns):
        rest = iter(turns)
        monkeypatch.setattr(click, "edit", lambda text, **_: next(rest, lambda _: None)(text))

    script()
    return script


def edit(old, new):
    assert old in SHEET.read_text(encoding="utf-8")
    SHEET.write_text(SHEET.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def metadata(key):
    return [example.metadata.get(key) for example in read_corpus(SHEET).examples]


@pytest.mark.parametrize(("owner", "step"), [(Annotator, "annotate"), (os, "fsync")])
def test_an_edit_saved_while_annotate_runs(run, monkeypatch, owner, step):
    real = getattr(owner, step)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, step, real)
        edit(":arg1 (o / owl)", ":beneficiary (o / owl)")
        return real(*arguments)

    monkeypatch.setattr(owner, step, interrupted)
    run(*ANNOTATE)
    assert ":beneficiary" in SHEET.read_text() and metadata("method")[0] == "corrected"


def test_an_edit_saved_while_the_review_waits(run, editor):
    editor(lambda _: edit(":arg1 (o / owl)", ":beneficiary (o / owl)") or CORRECTION)
    run(*REVIEW)
    assert ":beneficiary" in SHEET.read_text()
    assert metadata("method") == ["corrected", "rules", "corrected", "corrected-pattern"]


def test_both_graphs_stay_when_file_and_review_correct_one_sentence(run, editor):
    editor(lambda _: edit(":mod hinge", ":location hinge") or CORRECTION)
    assert "in the file too" in run(*REVIEW).stderr
    assert ":location hinge" in SHEET.read_text() and CORRECTION in SHEET.read_text()


def test_a_file_broken_during_review_is_left_and_the_graph_shown(refused, editor):
    editor(lambda _: edit("(o / owl)", "(o / owl") or CORRECTION)
    error = refused(*REVIEW)
    assert "out.amr:6" in error and CORRECTION in error and "(o / owl\n" in SHEET.read_text()
    assert "may hold corrections" in refused(*ANNOTATE, "--force")


def test_a_review_that_is_set_by_hand(run, editor):
    edit("::review no", "::review yes: ask Ana")
    edit("::review yes: no rule fits a part of it", "::review no")
    for command in (ANNOTATE, REVIEW, ANNOTATE):
        run(*command)
        assert metadata("review")[:2] == ["yes: ask Ana", "no"]
    assert metadata("method")[1] == "corrected"


def test_comments_metadata_and_layout_stay_where_they_are(run, editor):
    edit("# ::id 1\n", "# Licence: ours\n\n# ask Bo\n# ::id owls.1\n# ::Team A ::team B\n")
    edit("(o / owl)", '(bird / owl :wiki "Owl") # the tawny one')
    edit(":mode imperative)\n", ":mode imperative)\n# checked\n")
    edit("# ::snt barn old gate\n", "# ::snt barn old gate\n# ::source radio\n")
    SHEET.write_text(before := SHEET.read_text() + "\n# the end\n")
    for command in (ANNOTATE, REVIEW):
        run(*command)
        assert SHEET.read_text() == before


def test_notes_outlive_their_graph_and_their_sentence(run, editor):
    edit("# ::id 3\n", "# ::id 3 ::by Ana\n")
    edit(":mod door", ":mod door # or a part?")
    edit("# ::id 2\n", "# rare\n# ::id 2\n")
    editor(lambda _: CORRECTION)
    run(*REVIEW)
    Path("in.txt").write_text(SENTENCES[2])
    run(*ANNOTATE)
    assert (metadata("by"), metadata("id")) == (["Ana", None], ["1", None])
    assert "# or a part?\n" in SHEET.read_text() and "# rare\n" in SHEET.read_text()


def test_a_sentence_with_markup_keeps_its_correction(run):
    Path("in.txt").write_text("Feed the <i>owl</i>.")
    run(*ANNOTATE)
    assert metadata("method") != ["corrected"]
    edit(":arg1 (o / owl)", ":beneficiary (o / owl)")
    run(*ANNOTATE)
    assert (metadata("method"), metadata("snt")) == (["corrected"], ["Feed the <i>owl</i>."])


def test_the_mode_stays(run):
    SHEET.chmod(0o600)
    run(*ANNOTATE)
    assert SHEET.stat().st_mode & 0o777 == 0o600


def test_force_replaces_a_foreign_file_but_no_input(run, refused):
    SHEET.write_text("# ::snt owl\n# ::method mine\n(o / owl)\n")
    assert "did not write" in refused(*ANNOTATE)
    assert "is an input" in refused(*ANNOTATE, "--examples", SHEET, "--force")
    run(*ANNOTATE, "--force")
    assert metadata("snt") == SENTENCES


def test_a_correction_spreads_with_each_sentences_own_amount_and_tense(run, editor):
    Path("in.txt").write_text("Mark paid us −£1 000.\nBill pays us €.50.\n", encoding="utf-8")
    run(*ANNOTATE)
    money = "(m / monetary-quantity :quant -1000 :unit (p2 / pound))"
    editor(lambda _: f"(p / pay :payer (m2 / mark) :sum {money} :tense past)")
    run(*REVIEW)
    assert metadata("method") == ["corrected", "corrected-pattern"]
    second = " ".join(SHEET.read_text(encoding="utf-8").split("\n\n")[1].split())
    assert second.endswith(":sum (m / monetary-quantity :quant 0.50 :unit (e / euro)))")


def test_a_worksheet_of_the_first_release(run, editor):
    shutil.copy(RELEASED, SHEET)
    edit("::review yes: no rule fits a part of it", "::review no")
    before, methods = read_corpus(SHEET).examples, metadata("method")
    run(*REVIEW)
    assert (read_corpus(SHEET).examples, metadata("method")) == (before, methods)
    Path("in.txt").write_text("\n".join(e.sentence for e in before), encoding="utf-8")
    run(*ANNOTATE)
    after = read_corpus(SHEET).examples
    assert (after[:3], after[5]) == (before[:3], before[5]) and metadata("review")[1] == "no"
    assert ":quant -18" in SHEET.read_text(encoding="utf-8")
