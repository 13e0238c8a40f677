"""Who chooses the sentence, and says why."""

import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import amrnlg
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.selector import ALWAYS, GRAMMAR, NETWORK, NEW_WORDS, Candidate, Policy, select

FIXTURES = Path(__file__).parent / "fixtures"
GRAPHS = [json.loads(line)["graph"] for line in (FIXTURES / "searches-format-1.jsonl").open("rb")]
RECORDS = [
    row["input"]
    for row in map(json.loads, (FIXTURES / "searches-format-2.jsonl").open("rb"))
    if row["model"] == "records"
]
UNTRAINED = "(s / stop-01 :ARG1 (b / belt) :concession (r / rain-01))"


def test_explain_shows_each_candidate_its_source_and_its_fate(run, attention_model):
    graphs = f"(s / slow :domain (b / belt))\n{UNTRAINED}"
    result = run("generate", attention_model, "--explain", "--jsonl", input=graphs)
    passed, refused = map(json.loads, result.stdout.splitlines())
    winner, *others = passed["candidates"]
    assert (winner["text"], winner["source"]) == ("The belt is slow.", "network")
    assert winner["outcome"].startswith("won") and others
    assert all(other["outcome"].startswith("lost") for other in others)
    network, grammar = refused["candidates"]
    assert "not trained on :concession" in network["faults"][0] and "lost" in network["outcome"]
    assert (grammar["source"], grammar["text"]) == ("grammar", refused["text"])

    lines = run("generate", attention_model, "--explain", input=graphs).stdout.splitlines()
    plain = run("generate", attention_model, input=graphs).stdout.splitlines()
    assert [line for line in lines if not line.startswith(" ")] == plain
    assert f"  grammar: {refused['text']}" in lines and "not trained on :concession" in lines[-3]


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("english", GRAPHS[::4]),
        ("rules", GRAPHS[::4]),
        (FIXTURES / "paper-format-1.h5", GRAPHS[::6]),
        (FIXTURES / "graphs-format-2.h5", GRAPHS[::4]),
        (FIXTURES / "records-format-2.h5", RECORDS),
    ],
)
@pytest.mark.parametrize("sample", [False, True])
def test_asking_for_more_does_not_change_the_first(name, inputs, sample):
    generator, inputs = amrnlg.load(name), inputs[:: 4 if sample else 1]
    one, three = (generator.outputs(inputs, n_best=n, sample=sample) for n in (1, 3))
    assert [best for best, *_ in three] == [best for (best,) in one]
    assert all(len({o.text for o in outputs}) == len(outputs) <= 3 for outputs in three)
    assert not any(other.faults for _, *others in three for other in others)


def test_the_policy_is_stored_in_the_model(run, refused, attention_model, tmp_path):
    graph, path = "(c / carry-01 :ARG0 (w / worker) :ARG1 (t / tray))", tmp_path / "m.h5"
    replace(load_checkpoint(attention_model), policy=Policy([GRAMMAR])).save(path)
    assert run("generate", attention_model, input=graph).stdout == "The worker carried the tray.\n"
    assert run("generate", path, input=graph).stdout == run("generate", "rules", input=graph).stdout
    assert json.loads(run("info", path, "--json").stdout)["policy"]["sources"] == ["grammar"]


class Words:
    """Evidence that is written into each text."""

    new_word, strange_word = "zorp", ""

    def faults(self, text):
        return ["wrong"] * ("wrong" in text)

    def unvouched(self, text):
        return ["unvouched"] * ("unvouched" in text)

    def differences(self, text):
        return text.count("odd")

    def is_sound(self, candidate):
        return "sound" in candidate.text


@pytest.mark.parametrize(
    ("network", "grammar", "policy", "expected"),
    [
        ({"wrong": 0, "unvouched": -0.1, "b": -0.5, "c": -0.6}, ["rule"], {}, "b"),
        ({"wrong": 0, "b": -1.5}, ["rule"], {}, "rule"),
        ({"wrong": 0, "b": -1.5}, ["rule"], {"margin": 2}, "b"),
        ({"wrong": 0}, ["wrong rule", "rule"], {}, "rule"),
        ({"wrong": 0}, ["wrong rule", "wrong too"], {}, "wrong rule"),
        ({"odd": 0}, ["rule"], {}, "odd"),
        ({"odd": 0}, ["rule"], {"second_opinion": ALWAYS}, "rule"),
        ({"odd odd": 0, "odd": -0.1}, ["rule"], {"second_opinion": ALWAYS, "tolerance": 1}, "odd"),
        ({"odd": 0, "b": -0.1}, ["rule"], {"second_opinion": ALWAYS, "tolerance": 1}, "b"),
        ({"odd": 0}, ["rule"], {"second_opinion": NEW_WORDS}, "odd"),
        ({"wrong": 0, "odd": -0.1}, ["rule"], {"second_opinion": NEW_WORDS}, "rule"),
        ({"wrong, sound": 0}, ["rule"], {}, "rule"),
        ({"wrong, sound": 0}, ["rule"], {"keeps_doubtful": True}, "wrong, sound"),
        ({"wrong": 0}, ["rule"], {"keeps_doubtful": True}, "rule"),
    ],
)
def test_each_part_of_the_policy(network, grammar, policy, expected):
    proposers = {
        NETWORK: lambda *_: [[Candidate(text, NETWORK, score) for text, score in network.items()]],
        GRAMMAR: lambda *_: [[Candidate(text, GRAMMAR) for text in grammar]],
    }
    (choice,) = select([Words()], proposers, Policy([NETWORK, GRAMMAR], **policy))
    assert [winner.candidate.text for winner in choice.winners] == [expected]
    assert bool(choice.winners[0].faults) == ("wrong" in expected)


@pytest.mark.parametrize(("text", "is_warned"), [("a b c d", False), ("a b c d e f", True)])
def test_an_unlikely_winner_is_kept_with_a_warning(text, is_warned):
    proposers = {NETWORK: lambda *_: [[Candidate(text, NETWORK, -1.0)]]}
    (choice,) = select([Words()], proposers, Policy([NETWORK, GRAMMAR], unsure_beyond=5))
    assert [(w.candidate.text, bool(w.faults)) for w in choice.winners] == [(text, is_warned)]


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="one core")
def test_a_long_input_is_answered_alike_on_one_core_and_on_all(tmp_path):
    (tmp_path / "in.amr").write_text("\n".join([*GRAPHS[:200], "(b / broken", *GRAPHS[200:]]))
    script = """import os, sys
from amrnlg.cli.main import main
os.register_at_fork(after_in_parent=lambda: print("forked", file=sys.stderr))
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(sys.argv.pop())])
main()"""
    model = FIXTURES / "graphs-format-2.h5"
    command = [sys.executable, "-c", script, "generate", model, "in.amr", "--jsonl", "--skip-bad"]
    one, two = (
        subprocess.run([*command, cores], cwd=tmp_path, capture_output=True, text=True, check=True)
        for cores in "12"
    )
    assert one.stdout == two.stdout and len(one.stdout.splitlines()) == len(GRAPHS) + 1
    assert "error" in json.loads(two.stdout.splitlines()[200])
    assert two.stderr.count("forked\n") == 2 and two.stderr.replace("forked\n", "") == one.stderr


def test_a_killed_command_leaves_no_worker(tmp_path):
    (tmp_path / "in.amr").write_text("\n".join(GRAPHS * 50))
    command = [sys.executable, "-m", "amrnlg", "generate", "rules", tmp_path / "in.amr"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline()
        process.kill()
        process.communicate(timeout=60)  # the output ends only when the last worker has


def test_a_model_can_be_sent_to_a_worker(tmp_path):
    """As it is where processes are not forked."""
    for model, given in (
        (amrnlg.load("english"), GRAPHS[0]),
        (amrnlg.train("demo-parcels", tmp_path / "m.h5"), RECORDS[0]),
    ):
        expected = model.outputs([given])
        assert pickle.loads(pickle.dumps(model)).outputs([given]) == expected
