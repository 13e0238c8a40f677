import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from sacrebleu_command import sacrebleu

import amrnlg
from amrnlg.abstraction.alignment import Copy
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.evaluation.paper_bleu import PROTOCOLS, PaperBleu, bleu_key
from amrnlg.evaluation.rows import HeldOut
from amrnlg.generation.doubts import decoding_faults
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


def printed(result, prefix=""):
    return {
        name: (pytest.approx(result[prefix + name], abs=1e-5), result[f"{name}_signature"])
        for name in ("bleu", "chrf")
    }


def test_sacrebleu_gives_our_figures_on_a_users_own_files(run, tmp_path):
    outputs, references = tmp_path / "theirs.txt", tmp_path / "gold.txt"
    outputs.write_text(
        "There are two hotels near it.\nIt doesn't cost $5, and it’s Zoë's.\n\nGo on &amp; on\n",
        "utf-8",
    )
    references.write_text(
        "there are two hotel -s near it .\tTwo hotels.\tTwo hotels.\n"
        "It does n't cost $ 5 , and it's Zoë 's .\tIt is free.\tFree.\n"
        "Stop .\t\tHalt now.\nGo on & on\tgo\tgo\n",
        "utf-8",
    )
    done = run("evaluate", "--outputs", outputs, "--references", references, "--json")
    result = json.loads(done.stdout)
    assert sacrebleu(outputs, references, result["bleu_signature"]) == printed(result)


def test_sacrebleu_gives_our_figures_on_the_written_files(run, paper_model, tmp_path):
    graph = "(a / and " + " ".join(f":op{n} {n}" for n in range(1, 31)) + ")"
    rows = [f"1, 2, 3, 4 and   30 don't. === {graph}", "A red ball. === (b / ball :mod red)"]
    rows += [f"{words} ball -s . === (b / ball :mod red)" for words in ("The red", "RED")]
    (corpus := tmp_path / "a.txt").write_text("\n".join(rows))
    command = ["evaluate", paper_model, "--domain", corpus, "--split", "none", "--json"]
    result = json.loads(run(*command, "--write", folder := tmp_path / "text").stdout)
    assert result["bleu"] != result["network_bleu"] and "nrefs:3" in result["bleu_signature"]
    found = sacrebleu(folder / "network.txt", folder / "references.tsv", result["bleu_signature"])
    assert found == printed(result, "network_")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shown = subprocess.check_output(["sh", "sacrebleu.sh"], cwd=folder, env={"PATH": path})
    scores, _ = json.JSONDecoder().raw_decode(shown.decode())
    assert [(score["score"], score["signature"]) for score in scores] == [
        (round(result[name], 1), result[f"{name}_signature"]) for name in ("bleu", "chrf")
    ]


def test_write_replaces_only_its_own_files(run, refused, tmp_path):
    (theirs := tmp_path / "outputs.txt").write_text("mine")
    assert "--force" in refused("evaluate", *files("short"), "--write", tmp_path)
    both = ["evaluate", "--outputs", theirs, "--references", theirs, "--write", tmp_path]
    assert "is an input" in refused(*both, "--force")
    assert theirs.read_text() == "mine"
    for _ in range(2):
        assert run("evaluate", *files("short"), "--write", tmp_path / "new").exit_code == 0


def match_sheet(path, fault=""):
    teams, lines = ["Leeds", "Derby", "Stoke", "Luton", "Wigan", "Hull", "Bury"], []
    for n in range(40):
        home, away, scores = teams[n % 7], teams[(n + 1 + n % 5) % 7], [2 + n % 6, 8 + n % 11]
        goals = scores[:: (-1) ** (n % 3 > 0)]
        home_wins = (goals[0] > goals[1]) != (fault == "winner")
        verb = "beat" if home_wins else "lost to"
        sentence = f"{home} {verb} {away}, with {goals[fault == 'values']} goals to "
        lines.append(f'{home},{away},{goals[0]},{goals[1]},"{sentence}{goals[fault != "values"]}."')
    path.write_text("\n".join(["home,away,home_goals,away_goals,sentence", *lines]))
    return path


@pytest.mark.parametrize("fault", ["", "winner", "values"])
def test_a_wrong_winner_and_swapped_values_are_semantic_errors(run, tmp_path, fault):
    model, sheet = tmp_path / "match.h5", match_sheet(tmp_path / "right.csv")
    taught = match_sheet(tmp_path / "taught.csv", fault)
    assert run("train", "--domain", taught, "--arch", "phrasebook", "-o", model).exit_code == 0
    done = run("evaluate", model, "--domain", sheet, "--json", "--show-errors")
    result = json.loads(done.stdout)
    assert (result["semantic_error"] >= 0.25) if fault else (result["semantic_error"] == 0)
    assert all(bool(row["wrong"]) == bool(fault) for row in result["worst"])
    assert fault or result["paper_bleu4"] == result["exact_match"] / 100 == 1


def test_a_record_that_the_model_refuses_is_scored_as_empty(run, refused, tmp_path):
    model, sheet = tmp_path / "match.h5", match_sheet(tmp_path / "match.csv")
    run("train", "--domain", sheet, "--arch", "phrasebook", "-o", model)
    header, row, *_ = sheet.read_text().splitlines()
    (other := tmp_path / "other.csv").write_text(f"{header}\n{row}\nHull,Bury,many,1,Hull won.\n")
    command = ["evaluate", model, "--domain", other, "--split", "none"]
    done = run(*command, "--json")
    assert json.loads(done.stdout)["exact_match"] == 50 and "other.csv:3" in done.stderr
    assert "--arch attention" in refused(*command, "--plot", tmp_path / "a.png")
