import json
import logging
import re
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from strategies import graphs, names, numbers

import amrnlg
from amrnlg.abstraction.alignment import Copy
from amrnlg.abstraction.items import abstract
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.generation.finishing import finished_text
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.graph.tree import Constant, Node

CASES = Path(__file__).parent / "cases"
RIGHT = {
    "(q / ball :domain (t / entity) :mod red)": "The red ball.",
    "(s / stack-01 :ARG1 (b / box :quant 12) :mode imperative)": "Stack 12 boxes.",
    "(s / slow :domain (b / belt))": "The belt is slow.",
    '(c / carry-01 :ARG0 (r / robot :name (n / name :op1 "Žofia")) :ARG1 (t / tray :quant 7)'
    ' :destination (w / building :name (n2 / name :op1 "Elm")))': "Žofia carried 7 trays to Elm.",
}
# Longer than any training graph, so that neither network can say all of it.
LONG = "(a / and " + " ".join(f":op{n} (c{n} / crate :quant {100 + n})" for n in range(1, 61)) + ")"
DENIAL = "(c / carry-01 :ARG0 (w / worker) :ARG1 (t / tray) :polarity -)"
COMMAND = [sys.executable, "-m", "amrnlg", "generate"]


def test_different_graphs_get_different_right_sentences(run, model):
    result = run("generate", model, input="\n".join(RIGHT))
    assert result.stdout.splitlines() == list(RIGHT.values())
    assert result.stderr == ""  # so none is a fallback


def test_format_1_models_give_the_outputs_that_they_always_gave(run, model):
    lines = run("generate", model, model.with_name("graphs.amr")).stdout.splitlines()
    released = model.with_suffix(".txt").read_text("utf-8")
    # That line was the fallback's, not the network's.
    assert lines == released.replace("Robot Žofia", "Žofia").splitlines()


@settings(max_examples=40)
@given(name=names, other=names, count=numbers)
def test_every_value_comes_out_as_typed(model, name, other, count):
    thing = Node("tray", (("quant", Constant(count)),))
    place, robot = (Node(c, (("name", Constant(n, True)),)) for c, n in zip("bc", (other, name)))
    graph = Node("carry-01", (("arg0", robot), ("arg1", thing), ("destination", place)))
    text = amrnlg.load(model).generate(format_graph(graph))
    assert re.search(".*".join(map(re.escape, (name, f" {count} ", other))), text)


@settings(max_examples=40)
@given(graph=graphs)
def test_no_symbol_of_the_network_comes_out(model, graph):
    text = amrnlg.load(model).generate(format_graph(graph))
    assert text and not re.search(r"<(object|event|property|name|number|pad|unk|bos|eos)", text)


def test_a_graph_too_long_for_the_network_is_said_whole_and_aloud(run, model):
    result = run("generate", model, "--jsonl", input=LONG)
    line = json.loads(result.stdout)
    assert line["fallback"] is True and line["missed"]
    assert all(f"{100 + n} crates" in line["text"] for n in range(1, 61))
    assert "<stdin>:1" in result.stderr and "rule-based" in result.stderr


def test_strict_refuses_instead(run, refused, paper_model):
    assert "passed the check" in refused("generate", paper_model, "--strict", input=LONG)
    result = run("generate", paper_model, "--strict", "--skip-bad", input=f"{LONG}\n{[*RIGHT][0]}")
    assert (result.exit_code, result.stdout) == (1, "\nThe red ball.\n")
    with pytest.raises(amrnlg.CheckError):
        amrnlg.load(paper_model).generate(LONG, strict=True)


def test_python_logs_a_fallback(paper_model, caplog):
    with caplog.at_level(logging.WARNING):
        assert "160 crates" in amrnlg.load(paper_model).generate(LONG)
    assert "rule-based" in caplog.text


def test_unseen_concepts_are_said(attention_model):
    graph = "(z / zorp-01 :ARG0 (w / wombat :mod (m / mauve)) :ARG1 (q / quince :quant 3))"
    (output,) = amrnlg.load(attention_model).outputs([graph])[0]
    assert (output.text, output.fallback) == ("The mauve wombat zorped 3 quinces.", False)


def test_an_adjective_does_not_take_the_plural_of_its_noun():
    items = abstract(parse_graph("(h / hotel :mod (p / pricey))"))
    assert finished_text(("no", Copy(1, "s"), Copy(0, "s")), items, Lexicon()) == "no pricey hotels"


def test_a_name_with_a_full_stop_ends_its_sentence():
    items, lexicon = abstract(parse_graph('(c / city :name "Acme Ltd.")')), Lexicon(capitalise=True)
    template = ("to", Copy(1), ".", "it", "is", "late", ".")
    assert finished_text(template, items, lexicon) == "To Acme Ltd. It is late."


def test_n_best_lists_different_sentences_best_first(run, attention_model):
    result = run("generate", attention_model, "--n-best", 3, "--jsonl", input=DENIAL)
    best = json.loads(result.stdout)["n_best"]
    assert len({entry["text"] for entry in best}) == 3
    assert [entry["score"] for entry in best] == sorted((e["score"] for e in best), reverse=True)
    assert all(re.search("not|n't", entry["text"]) for entry in best)


def test_samples_depend_on_the_seed_alone(run, attention_model):
    def sample(seed):
        graphs = f"{DENIAL}\n" * 12
        return run("generate", attention_model, "--sample", "--seed", seed, input=graphs).stdout

    assert sample(1) == sample(1) != sample(2)


def test_batch_mates_do_not_change_a_sentence(model):
    texts = (model.parent / "graphs.amr").read_text("utf-8").splitlines()
    together = [outputs[0].text for outputs in amrnlg.load(model).outputs(texts)]
    assert together == [amrnlg.load(model).generate(text) for text in texts]


def test_a_pipe_is_answered_graph_by_graph_without_tensorflow(model):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], model]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8") as process:
        for graph, sentence in RIGHT.items():
            print(graph.replace(" :", "\n :"), file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{sentence}\n"
        _, imports = process.communicate()
    assert "numpy" in imports
    assert not any(f" {name}\n" in imports for name in ("tensorflow", "keras", "nltk", "scipy"))


def test_a_closed_pipe_is_quiet(paper_model, tmp_path):
    (tmp_path / "many.amr").write_text(f"{[*RIGHT][0]}\n" * 20_000)
    command = [*COMMAND, paper_model, tmp_path / "many.amr"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"The red ball.\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_case_redeclared_variable(run, model):
    result = run("generate", model, CASES / "redeclared-variable.amr")
    assert "Pika" in result.stdout and "Osprey" in result.stdout
    assert "redeclared-variable.amr:4" in result.stderr


def test_case_unclosed_quote(run, refused, model):
    path = CASES / "unclosed-quote.amr"
    assert "unclosed-quote.amr:7 (id c02-bad)" in refused("generate", model, path)
    first, bad, last = run("generate", model, path, "--skip-bad").stdout.splitlines()
    assert "cart" in first and bad == "" and "belt" in last


def test_case_two_roots(run, refused, model):
    path = CASES / "two-roots.amr"
    assert "two-roots.amr:4 (id c05): a second graph" in refused("generate", model, path)
    bad, good = run("generate", model, path, "--skip-bad").stdout.splitlines()
    assert bad == "" and "halt" in good.lower()


def test_case_byte_order_mark(run, model):
    (line,) = run("generate", model, CASES / "byte-order-mark.amr").stdout.splitlines()
    assert "Łucja Åberg" in line and "020 7946 0018" in line


def test_case_keyword_as_concept(run, model):
    concept, mode = run("generate", model, CASES / "keyword-as-concept.amr").stdout.splitlines()
    assert (concept, mode) == ("The expressive face.", "Turn.")
    for word in ("BOS", "object", "event"):
        assert run("generate", model, input=f"(x / {word} :mod red)").stdout == f"The red {word}.\n"


def test_case_unseen_values(run, model):
    first, second = run("generate", model, CASES / "unseen-values.amr").stdout.splitlines()
    assert [first.count(value) for value in ("Qwenndolyn", "1407", "McTavvish 007")] == [1, 1, 1]
    assert "from bay B12 to bay B1" in second and "2.50 meters" in second


def test_case_no_references(run, model):
    path = CASES / "no-references.amr"
    lines = run("generate", model, path).stdout.splitlines()
    assert [line.count(number) for line, number in zip(lines, ["9", "58", "9", "21"])] == [1] * 4
    assert len(lines) == 4 and lines[0] == lines[2]
    blocks = path.read_text().split("\n\n")
    assert lines == [run("generate", model, input=block).stdout.strip() for block in blocks]


@pytest.mark.parametrize(
    ("branch", "said"),
    [
        (":polarity –", "not|n't"),
        (':polarity "-"', "not|n't"),
        (":polarity false", "not|n't"),
        (":prep-without (g / guard)", "without"),
        (":mod F-16", "F-16"),
        (":mod route-91", "route-91"),
        (":cause (c / covid-19)", "covid-19"),
        (":extent 6'", "6'"),
        (':mod "-1"', "-1"),
        (r':value "C:\new"', r"C:\\new"),
        (":ARG0 (r / robot :name b)", r"\bb\b"),
        (":extent (p / percentage-entity :value 25)", "25( percent|%)"),
        (":ord (o / ordinal-entity :value 2)", "2nd|second"),
        (":time (d / date-entity :century 19)", "19th century"),
    ],
)
def test_values_and_negations_in_odd_forms_are_kept(model, branch, said):
    graph = f"\ufeff#note\n(s / stop-01 :ARG1 (b / belt) :mode imperative {branch})"
    assert re.search(said, amrnlg.load(model).generate(graph))


def test_a_keyword_in_quotes_is_still_a_keyword(model):
    graph = "(s / stack-01 :ARG1 (b / box :ord (o / ordinal-entity :value {})) :mode {})"
    generate = amrnlg.load(model).generate
    assert generate(graph.format('"-1"', '"imperative"')) == generate(
        graph.format(-1, "imperative")
    )


def test_from_and_to_do_not_depend_on_the_order_of_the_branches(attention_model):
    branches = (":ARG1 (c / cart)", ":destination (g / garage)", ":source (k / kitchen)")
    generate = amrnlg.load(attention_model).generate
    for order in permutations(branches):
        graph = f"(m / move-01 :ARG0 (w / worker) {' '.join(order)})"
        assert "the cart from the kitchen to the garage" in generate(graph)


def test_generate_reads_the_files_that_train_reads(run, attention_model, tmp_path):
    graph, sentence = [*RIGHT.items()][1]
    files = {
        "a.txt": f"{sentence} === {graph}\n",
        "a.csv": f"sentence,amr\n{sentence},{graph}\n",
        "a.jsonl": json.dumps({"sentence": sentence, "amr": graph}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        assert run("generate", attention_model, tmp_path / name).stdout == f"{sentence}\n"
