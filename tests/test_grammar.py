"""`generate rules`."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from random_graphs import PLACES, THINGS, RandomGraphs
from strategies import graphs

import amrnlg
from amrnlg.grammar.sentences import Wording, wordings
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.graph.tree import Constant
from benchmarks.meaning import CASES as SUITE
from benchmarks.meaning import generator_rates, passes

CASES = Path(__file__).parent / "cases"
RULES = amrnlg.load("rules")
# Model-written.
WORDINGS = {
    "(e / eat-01 :ARG1 (a / apple))": "The apple is eaten.",
    "(h / happy-01 :ARG1 (i / i))": "I am happy.",
    "(h / have-mod-91 :ARG1 (m / map) :ARG2 (l / long))": "The map is long.",
    "(h / have-manner-91 :ARG1 (s / sing-01 :ARG0 (i / i)) :ARG2 (r / rapid))": "I sing rapidly.",
    "(b / be-destined-for-91 :ARG1 (c / cake) :ARG2 (f / fair))": "The cake is for the fair.",
    "(e / exist-91 :ARG1 (b / barn) :ARG2 (r / rat :quant 3))": "3 rats exist in the barn.",
    "(b / bark-01 :ARG0 (d / dog :quant 3))": "3 dogs bark.",
    "(h / help-01 :ARG0 (w / we) :ARG1 (s / she) :tense future)": "We will help her.",
    "(s / see-01 :ARG0 (g / girl) :ARG1 g :tense past)": "The girl saw herself.",
    "(p / pack-01 :ARG0 (w / woman) :ARG1 (b / bag :poss w))": "The woman packs her bag.",
    "(f / feed-01 :ARG0 (i / i) :ARG1 (o / owl :definite -))": "I feed an owl.",
    "(f / feed-01 :ARG0 (i / i) :ARG1 (g / goose :plural + :definite -))": "I feed geese.",
    "(p / possible-01 :polarity - :ARG1 (s / swim-01 :ARG0 (h / he)))": "He cannot swim.",
    "(r / run :arg0 (y / you) :mod must :polarity -)": "You must not run.",
    "(b / buy-01 :ARG0 (t / they) :ARG1 (a / amr-unknown) :tense past)": "What did they buy?",
    "(c / chop-01 :ARG1 (o / onion) :mode imperative :li 1)": "First, chop the onion.",
    "(m / move-01 :ARG1 (c / cart) :source (k / kitchen) :destination (g / garage))": (
        "The cart moves from the kitchen to the garage."
    ),
    '(v / visit-01 :ARG0 (s / she) :ARG1 (c / country :name "U.S."))': "She visits the U.S.",
    "(k / know-01 :ARG0 (i / i) :ARG1 (w / work-01 :ARG0 (s / she) :location (a / amr-unknown)))": (
        "I know where she works."
    ),
    "(w / walk-01 :ARG0 (w2 / we) :concession (e / even-if :op1 (r / rain-01)))": (
        "We walk even if it rains."
    ),
    "(s / stop-03 :ARG0 (w / wall) :ARG1 (e / enter-01 :ARG0 (f / fox)))": (
        "The wall stops the fox from entering."
    ),
    "(s / turn-off-07 :ARG1 (t / they) :mode imperative)": "Turn them off.",
    "(b / bite-01 :ARG0 (d / dog :mod (a / all :polarity -)))": "Not all dogs bite.",
    "(s / speed-quantity :quant 70 :unit (m / mile-per-hour))": "70 miles per hour.",
    "(j / jug :domain (e / entity) :location (l / left :op1 (o / on)))": "The jug on the left.",
}


@pytest.mark.parametrize(("graph", "sentence"), WORDINGS.items())
def test_wording(graph, sentence):
    ((output,),) = RULES.outputs([graph])
    assert (output.text, output.faults, output.fallback) == (sentence, (), False)


@pytest.mark.parametrize("line", (CASES / "constructions.txt").read_text("utf-8").splitlines()[1:])
def test_construction(line):
    sentence, graph = line.split(" === ")
    assert wordings(parse_graph(graph)) == [Wording(sentence)]


def test_the_kinds_of_fault_that_other_realisers_have():
    cases = map(json.loads, (CASES / "wording.jsonl").read_text("utf-8").splitlines())
    texts = [(case, RULES.generate(case["amr"])) for case in cases]
    assert [text for case, text in texts if not passes(case, text)] == []


def test_the_meaning_suite():
    assert generator_rates("rules")["pass"] >= 0.97


def test_a_network_words_its_own_domain_and_the_grammar_the_rest(attention_model):
    own = "(c / carry-01 :ARG0 (r / robot) :ARG1 (t / tray :quant 7))"
    first, *others = amrnlg.load(attention_model).outputs([own, *(case["amr"] for case in SUITE)])
    assert (first[0].text, first[0].fallback) == ("The robot carried 7 trays.", False)
    wrong = [best for case, (best, *_) in zip(SUITE, others) if not passes(case, best.text)]
    assert len([best for best in wrong if not best.faults]) <= 0.05 * len(SUITE)


@pytest.mark.parametrize("seed", range(4))
def test_every_wording_has_all_words_values_and_negations(seed):
    """Judged from the graph's text alone, with nothing from the package."""
    for graph in (RandomGraphs(100 * seed + index).graph() for index in range(60)):
        nouns = [word for word in re.findall(r"/ ([\w-]+)", graph) if word in THINGS + PLACES]
        stems = [re.sub("(?<=..)(f|fe|y|us|oose|er-by)$", "", noun) for noun in nouns]
        values = re.findall(r':name "(.*?)"', graph) + re.findall(r":quant (\d[\d.,]*)", graph)
        for wording in wordings(parse_graph(graph), limit=3):
            text = wording.text
            assert all(stem in text.lower().replace("geese", "goose") for stem in stems), graph
            assert all(value in text for value in values), graph
            negations = re.findall(
                r"\b(?:not|cannot|no|inexpensive)\b", text.replace("No Way", ""), re.I
            )
            assert len(negations) == graph.count(":polarity -"), (graph, text)
            assert ("?" in text) == ("amr-unknown" in graph), (graph, text)


def test_further_wordings_differ_and_leave_the_first_alone():
    graph = parse_graph(
        "(s / sell-01 :ARG0 (f / farmer) :ARG1 (g / goat)"
        " :condition (r / rise-01 :ARG1 (p / price)))"
    )
    texts = [wording.text for wording in wordings(graph, limit=8)]
    assert texts[0] == wordings(graph)[0].text == "If the price rises, the farmer sells the goat."
    assert len(set(texts)) == 8
    assert "If the price rises, the farmer sells a goat." in texts
    assert "The farmer sells the goat if the price rises." in texts


@pytest.mark.parametrize(
    ("graph", "word", "guess"),
    [
        ("(z / zorp-01 :ARG0 (w / we) :ARG1 (b / box))", "We zorp the box.", "zorp-01 is unknown"),
        ("(e / eat-01 :ARG0 (w / we) :ARG4 (b / box))", "box", ":ARG4 of eat-01 is a guess"),
        ("(d / dog :ARG2-of (s / sing-01 :ARG2 (c / cat)) :unit (m / mile))", "mile", "no rule"),
    ],
)
def test_a_guess_is_worded_and_reported(graph, word, guess):
    ((output,),) = RULES.outputs([graph])
    assert word in output.text and any(guess in fault for fault in output.faults)


@given(graphs)
def test_even_a_senseless_graph_is_worded_with_its_names(graph):
    text = RULES.generate(format_graph(graph))
    targets = [target for node in graph.nodes() for _, target in node.edges]
    assert all(t.text in text for t in targets if isinstance(t, Constant) and t.quoted)


@pytest.mark.parametrize("name", ["rules", "attention"])
def test_flags_and_labels_are_never_spoken(run, attention_model, name):
    result = run("generate", attention_model if name != "rules" else name, CASES / "flags.amr")
    lines = re.sub("moved", "moves", result.stdout.replace("did", "does")).splitlines()
    moving = "The robot moves the box."
    ending = ["Move the box.", moving, "The robot does not carry the tray.", ""]
    assert lines == ["Please stop the belt.", moving, moving, *ending]
    assert "the graph is empty" in result.stderr


def test_umr_attributes(run):
    assert run("generate", "rules", CASES / "umr-attributes.amr").stdout.splitlines() == [
        "We carried the trays.",
        "The robot did not carry the tray.",
    ]


def test_sentences_that_used_to_go_wrong(run, attention_model):
    lines = run("generate", attention_model, CASES / "wrong-but-passed.amr").stdout.splitlines()
    wanted = [
        r"Anna lift\w+ the crate that is not heavy\.",
        r"3 robots carr\w+ 14 trays\.",
        r"Stack 1 box\.",
        r"The porter help\w+ 3 passers-by\.",
        r"Do you want soup or (a )?salad\?",
        r"We refund\w* (€9\.90|9\.90 euros)\.",
        r"The Copper Lantern is .*near Quay Park .*does not allow (the )?children\.",
        r"The phone number .*is 5550142,? and the address .*is 12 Mill Lane\.",
    ]
    assert [line for line, p in zip(lines, wanted, strict=True) if not re.fullmatch(p, line)] == []


def test_an_unknown_role_is_worded_and_reported(run, refused):
    graph = "(s / sing-01 :ARG0 (w / we) :venue (h / hall))"
    result = run("generate", "rules", input=graph)
    assert "hall" in result.stdout and ":venue is unknown" in result.stderr
    assert ":venue" in refused("generate", "rules", "--strict", input=graph)


def test_a_file_named_rules_wins(run, attention_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = "(c / carry-01 :ARG0 (r / robot) :ARG1 (t / tray))"
    assert run("generate", "rules", input=graph).stdout == "The robot carries the tray.\n"
    (tmp_path / "rules").write_bytes(attention_model.read_bytes())
    assert run("generate", "rules", input=graph).stdout == "The robot carried the tray.\n"


def test_a_construction_that_a_model_never_saw_goes_to_the_grammar(attention_model):
    graph = "(p / possible-01 :ARG1 (l / lift-01 :ARG0 (r / robot) :ARG1 (t / tray)))"
    ((output,),) = amrnlg.load(attention_model).outputs([graph])
    assert (output.text, output.fallback) == ("The robot can lift the tray.", True)
    assert "not trained on possible" in output.faults[0]


def test_outside_its_corpus_a_network_must_agree_with_the_grammar(attention_model):
    graph = "(r / rob-01 :ARG0 (b / bandit) :ARG1 (t / trader) :ARG2 (s / silver))"
    ((output,),) = amrnlg.load(attention_model).outputs([graph])
    assert re.fullmatch(r"The bandit rob(s|bed) the trader( of the|'s) silver\.", output.text)


def test_a_model_obeys_attributes_that_it_never_saw(attention_model):
    graph = "(c / carry-01 :ARG0 (r / robot) :ARG1 (t / tray :plural +) :tense {})"
    generate = amrnlg.load(attention_model).generate
    assert generate(graph.format("future")) == "The robot will carry the trays."
    assert generate(graph.format("past")) == "The robot carried the trays."


def test_alignments_are_character_spans_by_variable(attention_model):
    graph = '(c / carry-01 :ARG0 (r / robot :name "Žofia") :ARG1 (t / tray :quant 7))'
    ((output,),) = amrnlg.load(attention_model).outputs([graph])
    said = {v: [output.text[a:b] for a, b in spans] for v, spans in output.alignments.items()}
    assert said == {"r": ["Žofia"], "c": ["carried"], "t": ["7", "trays"]}
