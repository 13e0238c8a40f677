"""The shipped model, and transfer from it."""

import json
import shutil
import subprocess
import sys

import pytest

import amrnlg
from amrnlg.abstraction.alignment import Copy
from amrnlg.abstraction.items import abstract
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.generation.agreement import differences
from amrnlg.generation.finishing import finished_text
from amrnlg.graph.notation import parse_graph
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.storage.shipped import ENGLISH_FILE
from benchmarks.meaning import generator_rates

WANT = "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))"


def test_it_generates_anywhere_without_tensorflow(tmp_path):
    (tmp_path / "english").mkdir()
    script = f"""import sys, amrnlg
print(amrnlg.load("english").generate({WANT!r}, strict=True), "tensorflow" in sys.modules)"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "The boy wants to go. False\n", done.stderr
    assert ENGLISH_FILE.stat().st_size <= 15_000_000


def test_a_file_of_that_name_wins_but_not_a_folder(run, paper_model, tmp_path, monkeypatch):
    def architecture():
        return json.loads(run("info", "english", "--json").stdout)["settings"]["arch"]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "english").mkdir()
    assert architecture() == "attention"
    (tmp_path / "english").rmdir()
    shutil.copy(paper_model, "english")
    assert architecture() == "paper"


def test_info_shows_its_terms_and_only_shippable_sources(run):
    shown = run("info", "english").stdout
    assert "licence: CC BY-SA 4.0" in shown and "Tatoeba" in shown and "model-written" in shown
    assert {domain["name"] for domain in load_checkpoint(ENGLISH_FILE).domains()}.isdisjoint(
        CATALOGUE
    )


def test_it_passes_the_meaning_suite_by_itself():
    rates = generator_rates("english")
    assert rates["pass"] >= 0.92 and rates["fallback"] <= 0.15


def test_it_can_be_evaluated(run):
    scores = json.loads(run("evaluate", "english", "--domain", "demo-target", "--json").stdout)
    assert scores["bleu"] > 30 and scores["rows_in_training"] == 0


def test_a_name_that_has_its_article_gets_no_second():
    items = abstract(parse_graph('(s / sink-01 :ARG1 (s2 / ship :name "The Heron"))'))
    template = ("the", Copy(2), Copy(0, "s"), "in", "the", "bay")
    assert finished_text(template, items, Lexicon()) == "The Heron sinks in the bay"


@pytest.mark.parametrize(
    ("thing", "words", "expected"),
    [
        ("furniture :mod (n / new)", "a new furniture .", "new furniture."),
        ("advice", "an advice for you", "advice for you"),
        ("rack :mod (l / luggage)", "a luggage rack", "a luggage rack"),
        ("parking", "a parking lot", "a parking lot"),
        ("coffee", "a coffee", "a coffee"),
    ],
)
def test_an_uncountable_noun_gets_no_indefinite_article(thing, words, expected):
    items = abstract(parse_graph(f"(t / {thing})"))
    copies = {item.word: Copy(index) for index, item in enumerate(items)}
    template = tuple(copies.get(word, word) for word in words.split())
    assert finished_text(template, items, Lexicon()) == expected


def test_a_curve_from_it_can_be_run_again(run, tmp_path):
    command = ["tables", "curve", "demo-target", "--prior", "english", "--size", 999, "--epochs", 0]
    command += ["--weights", tmp_path, "-o", tmp_path / "curve.json"]
    assert "wrote" in run(*command).stderr
    again = run(*command)
    assert again.exit_code == 0 and "wrote" not in again.stderr


def test_a_record_goes_to_the_grammar_whole():
    record = {"name": "Bix", "intent": "sell", "price": "£4"}
    ((output,),) = amrnlg.load("english").outputs([record])
    assert output.fallback and output.text == amrnlg.load("rules").generate(record)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Nuns told a pilgrim to wait.", 0),
        ("The nun told to the pilgrim to wait.", 1),
        ("The nun told the pilgrim to wait outside the gate.", 3),
        ("The nun told waiting for the pilgrim.", 6),
    ],
)
def test_a_second_opinion_allows_tense_number_and_articles(text, count):
    assert differences(text, "The nun tells the pilgrim to wait.") == count


def test_a_transfer_to_50_records_learns_them_and_keeps_its_english(run, refused, tmp_path):
    command = ["transfer", "--prior", "english", "--target", "demo-parcels", "--limit", 50]
    assert "the prior" in refused(*command, "-o", ENGLISH_FILE)
    assert run(*command, "-o", tmp_path / "m.h5").exit_code == 0
    before, after = (
        amrnlg.evaluate(model, "demo-parcels")["bleu"] for model in ("english", tmp_path / "m.h5")
    )
    assert after > before + 20
    rates = generator_rates(tmp_path / "m.h5")
    assert rates["pass"] >= 0.9 and rates["fallback"] <= 0.2
    assert "licence: CC BY-SA 4.0" in run("info", tmp_path / "m.h5").stdout
    refused_words = load_checkpoint(tmp_path / "m.h5").style.records.names
    assert "flight" in refused_words
