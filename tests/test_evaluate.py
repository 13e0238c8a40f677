import json
import math
from pathlib import Path

import pytest

import amrnlg
from amrnlg.abstraction.alignment import Copy
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.evaluation.paper_bleu import PROTOCOLS, PaperBleu, bleu_key
from amrnlg.evaluation.rows import HeldOut
from amrnlg.generation.candidates import decoding_faults
from amrnlg.generation.output import to_output
from amrnlg.generation.search import Hypothesis
from amrnlg.graph.notation import parse_graph

CASES = Path(__file__).parent / "cases"


def pairs(*rows):
    return abstract_pairs(Example(sentence, parse_graph(graph)) for sentence, graph in rows)


def files(name):
    return ["--outputs", CASES / f"{name}.hyp", "--references", CASES / f"{name}.ref"]


def test_paper_bleu_follows_the_released_protocol():
    red, blue, one_word = rows = pairs(
        ("the red ball here", "(b / ball :mod red)"),
        ("blue cube", "(c / cube :mod blue)"),
        ("left", "(l / left)"),
    )
    bleu = PaperBleu(rows)
    assert bleu.score(blue.template, red.items) == (1, 1)  # the same abstract graph
    assert bleu.score(one_word.template, one_word.items) == (1, 0)  # no 4-gram, even with BOS, EOS
    # <bos> the property object there <eos>: 5/6, 3/5, 2/4 and 1/3 of its n-grams are right.
    bleu3, bleu4 = bleu.score((*red.template[:3], "there"), red.items)
    assert bleu3 == pytest.approx(math.prod([5 / 6, 3 / 5, 2 / 4]) ** 0.25)
    assert bleu4 == pytest.approx(math.prod([5 / 6, 3 / 5, 2 / 4, 1 / 3]) ** 0.25)


def test_semantic_errors_are_slots_missed_and_superfluous():
    (pair,) = pairs(("x", "(b / ball :mod red :quant 2)"))
    output = to_output(Hypothesis((Copy(0), Copy(0), "<name1>", Copy(2)), 0), pair.items, Lexicon())
    assert (output.missed, output.added) == (("red",), ("ball", "name1"))


def test_json_has_the_scores_and_equals_the_python_function(run, model):
    result = json.loads(run("evaluate", model, "--domain", "demo-source", "--json").stdout)
    assert result == amrnlg.evaluate(model, "demo-source")
    assert (result["n"], result["rows_in_training"], result["notes"]) == (100, 0, [])
    assert 0.7 < result["paper_bleu4"] <= result["paper_bleu3"] <= 1
    assert 70 < result["bleu"] <= 100 and 70 < result["chrf"] <= 100
    assert result["semantic_error"] < 0.2 and "tok:13a" in result["bleu_signature"]


def test_scoring_training_rows_is_announced(run, paper_model):
    result = run("evaluate", paper_model, "--domain", "demo-source", "--split", "none")
    assert "trained on 400 of these 500 rows" in result.stderr


def test_semantic_error_is_measured_before_the_fallback(run, paper_model, tmp_path):
    graph = "(a / and " + " ".join(f":op{n} {n}" for n in range(1, 31)) + ")"
    (tmp_path / "a.txt").write_text(", ".join(map(str, range(1, 30))) + f" and 30. === {graph}")
    command = ["evaluate", paper_model, "--domain", tmp_path / "a.txt", "--show-errors"]
    result = json.loads(run(*command, "--split", "none", "--json").stdout)
    assert (result["fallback_rate"], result["exact_match"]) == (1, 100)
    assert result["network_bleu"] < 10 < result["bleu"]
    assert result["semantic_error"] > 0.8 and "30" in result["worst"][0]["missed"]
    assert "missed:" in run(*command, "--split", "none").stdout


def test_plot_needs_attention(run, refused, paper_model, attention_model, tmp_path):
    options = ["--domain", "demo-target", "--plot", tmp_path / "a.svg"]
    assert "--arch attention" in refused("evaluate", paper_model, *options)
    assert run("evaluate", attention_model, *options).exit_code == 0
    assert ":root" in (tmp_path / "a.svg").read_text()


def test_case_short(run):
    result = run("evaluate", *files("short"), "--json")
    scores = json.loads(result.stdout)
    assert (scores["exact_match"], scores["chrf"]) == (100, 100)
    assert "no 4-grams" in result.stderr


def test_case_lengths(refused):
    error = refused("evaluate", *files("lengths"))
    assert "has 3 line(s)" in error and "has 1" in error


def test_case_tokenisation(run):
    table = run("evaluate", *files("tokenisation")).stdout
    assert table.count("100.0") == 3 and "case:lc|eff:no|tok:13a" in table


def test_each_protocol_has_its_own_references():
    rows = [("a red ball", "(b / ball :mod red)"), ("the red cube", "(c / cube :mod red)")] * 5
    examples = [
        Example(sentence, parse_graph(graph), n) for n, (sentence, graph) in enumerate(rows)
    ]
    tested = [e.line for e in split_examples(examples, "random")[1]]
    for line, example in enumerate(examples):
        wording = ["a", "the"][tested.index(line)] if line in tested else "that"
        examples[line] = Example(f"{wording} red ball", examples[0].graph, example.line)
    held_out = HeldOut(Corpus("c", tuple(examples)), "random")

    def scores(wording):
        items = held_out.pairs[examples[0]].items
        output = to_output(Hypothesis((wording, Copy(1), Copy(0)), 0), items, Lexicon())
        found = held_out.score(dict.fromkeys(held_out.examples, output), Fingerprints())
        return [[row.paper_bleu[bleu_key(4, name)] for row in found] for name in PROTOCOLS]

    assert scores("that") == [[1, 1], [0, 0], [0, 0]]
    assert scores("a") == [[1, 1], [1, 1], [1, 0]]


def test_the_highest_score_is_above_the_human_one_where_a_sentence_is_one_word():
    rows = [("left", "(l / left)"), ("to the left", "(l / left)"), ("yes", "(y / yes)")]
    examples = tuple(Example(sentence, parse_graph(graph)) for sentence, graph in rows)
    highest = HeldOut(Corpus("c", examples), "none").highest_scores()
    assert highest["paper_bleu4"] == pytest.approx(2 / 3, abs=1e-5)
    assert highest["paper_bleu4_one_reference"] == pytest.approx(1 / 3, abs=1e-5)


def test_a_sentence_that_goes_round_in_circles_fails_the_check():
    (pair,) = pairs(("x", "(n / near)"))
    faults = [decoding_faults(Hypothesis(("so",) * n + (Copy(0),), 0), pair.items) for n in (2, 3)]
    assert faults == [[], ["the sentence repeats itself"]]
