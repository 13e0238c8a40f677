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
    "(p / pack-01 :ARG0 (h / hiker) :ARG1 (o / or :op1 (a / and :op1 (m / map) :op2 (c / "
    "compass)) :op2 (p2 / phone)))": (
        "The hiker packs either the map and the compass, or the phone."
    ),
    "(s / sell-01 :ARG0 (s2 / shop) :ARG1 (a / and :op1 (h / hat :ARG1-of (c / cheap-02)) "
    ":op2 (g / glove :ARG1-of c)))": ("The shop sells the cheap hat and the cheap glove."),
    "(i / introduce-01 :ARG0 (a / and :op1 (y / you) :op2 (d / doctor)) :ARG1 a)": (
        "You and the doctor introduce yourselves."
    ),
    "(b / buy-01 :ARG0 (w / we) :ARG1 (f / furniture :quant 3))": ("We buy 3 pieces of furniture."),
    "(i / include-91 :ARG1 (p / person :quant 4 :ARG0-of (s / survive-01)) :ARG2 (p2 / "
    "passenger :quant 9))": ("4 of the 9 passengers survive."),
    "(s / send-01 :ARG0 (s2 / she) :ARG1 (r / report) :manner (e / email))": (
        "She sends the report by email."
    ),
    "(h / have-quant-91 :ARG1 (r / rabbit :poss (s / she)) :ARG2 4)": ("She has 4 rabbits."),
    "(b / be-from-91 :ARG1 (y / you) :ARG2 (a / amr-unknown))": ("Where are you from?"),
    "(r / responsible-03 :ARG0 (c / captain) :ARG1 (s / safe-01 :ARG1 (c2 / crew)))": (
        "The captain is responsible for the crew being safe."
    ),
    "(t / tell-01 :ARG0 (m / man) :ARG2 (b / boy) :ARG1 (l / like-01 :ARG0 (d / dog) :ARG1 b))": (
        "The man told the boy that the dog liked him."
    ),
    "(s / set-02 :mode imperative :ARG0 (y / you) :ARG1 (a / alarm) :ARG2 (d / date-entity "
    ':time "7:00"))': ("Set an alarm for 7:00."),
    "(e / except-01 :ARG1 (d / date-entity :weekday (s / sunday)) :ARG2 (o / open-01 :ARG1 "
    "(s2 / shop) :time (d2 / day :mod (e2 / every))))": ("The shop opens every day except Sunday."),
    "(y / you :domain (a / amr-unknown))": ("Who are you?"),
    "(p / prefer-01 :ARG0 (s / she) :ARG1 (w / walk-01 :ARG0 s) :ARG2 (d / drive-01 :ARG0 s))": (
        "She prefers walking to driving."
    ),
    "(s / say-01 :ARG0 (s2 / snake) :ARG1 (d / date-entity :dayperiod (e / evening) :ARG1-of "
    "(g / good-02)))": ('The snake said, "Good evening."'),
    "(h / have-degree-91 :ARG1 (c / country :mod (a / amr-unknown)) :ARG2 (l / large) :ARG3 "
    "(m / most) :ARG5 (c2 / country :location (w / world)))": (
        "Which country is the largest in the world?"
    ),
    '(h / have-quant-91 :ARG1 (m / moon :poss (p / planet :name (n / name :op1 "Mars"))) '
    ":ARG2 (a / amr-unknown))": ("How many moons does Mars have?"),
    "(f / far :domain (m / moon) :extent (a / amr-unknown) :source (e / earth))": (
        "How far is the moon from the earth?"
    ),
    "(l / let-01 :mode imperative :ARG0 (y / you) :ARG1 (k / know-01 :ARG0 (i / i)) "
    ":condition (n / need-01 :ARG0 y :ARG1 (h / help-01)))": ("If you need help, let me know."),
    "(a / arrest-01 :ARG0 (p / police) :ARG1 (p2 / person :quant (m / more-than :op1 20) "
    ":ARG0-of (p3 / protest-01)) :ARG2 (t / trespass-01 :ARG0 p2))": (
        "The police arrest more than 20 protestors for trespassing."
    ),
    "(p / possible-01 :ARG1 (o / obligate-01 :ARG2 (l / leave-11 :ARG0 (w / we))))": (
        "We might have to leave."
    ),
    "(t / tell-01 :mode imperative :ARG0 (y / you) :ARG2 (i / i) :ARG1 (l / live-01 :ARG0 y "
    ":location (a / amr-unknown)))": ("Tell me where you live."),
    "(t / tell-01 :ARG0 (m / king) :ARG2 (b / boy) :ARG1 (w / hurt-01 :ARG0 (d / dog :poss m)"
    " :ARG1 (c / cat :poss b)))": ("The king told the boy that his dog hurt the boy's cat."),
}


@pytest.mark.parametrize(("graph", "sentence"), WORDINGS.items())
def test_wording(graph, sentence):
    ((output,),) = RULES.outputs([graph])
    assert (output.text, output.faults, output.fallback) == (sentence, (), False)


@pytest.mark.parametrize("line", (CASES / "constructions.txt").read_text("utf-8").splitlines()[1:])
def test_construction(line):
    sentence, graph = line.split(" === ")
    assert wordings(parse_graph(graph)) == [Wording(sentence)]


@pytest.mark.parametrize(
    ("graph", "guess"),
    [
        ("(a / argue-02 :ARG0 (w / we) :mod (b / big))", "has no adverb"),
        ("(a / admire-01 :ARG0 (i / i) :ARG1 (c / company :domain (t / that)))", "no example"),
    ],
)
def test_a_shape_with_no_good_wording_is_a_guess(graph, guess):
    assert guess in wordings(parse_graph(graph))[0].guesses[0]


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


def test_a_quotation_may_end_a_noun_phrase():
    said = "(s / say-01 :ARG0 (k / king) :ARG1 (c / come-01 :mode imperative :ARG1 (y / you)))"
    assert "the king" in RULES.generate(f"(a / answer :topic {said})")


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
