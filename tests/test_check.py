"""`amrnlg.check` on graphs, and the style that a corpus teaches it."""

import json
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import graphs

import amrnlg
from amrnlg.abstraction.lexicon import learn_lexicon
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.checks.alignments import align_text
from amrnlg.checks.checker import checker_for
from amrnlg.checks.style import Style
from amrnlg.corpus.examples import Example
from amrnlg.domains import load_domain
from amrnlg.graph.notation import parse_graph
from amrnlg.training.style import learn_style
from benchmarks.check_rates import corruptions, written_rates
from benchmarks.meaning import CASES as SUITE

TOW = """(t / tow-01 :ARG0 (b / boat) :ARG1 (r / raft :quant 2)
    :source (p / pier) :destination (d / dam))"""
FEED = "(f / feed-01 :ARG0 (k / keeper) :ARG1 (s / seal :mod (o / old)) {})"
PLAIN = FEED.format("")
# Model-written: a graph, a right sentence, a wrong one, and the kind of its fault.
CASES = [
    (PLAIN, "An old seal was fed by the keeper.", "The old seal fed the keeper.", "role"),
    (PLAIN, "The keeper feeds an old seal.", "The keeper feeds a seal.", "missing"),
    (PLAIN, "Keepers feed old seals.", "Keepers often feed old seals.", "added"),
    (PLAIN, "The keeper fed the old seal.", "The old keeper fed the seal.", "role"),
    (PLAIN, "The keeper has fed the old seal.", "Has the keeper fed the old seal?", "mood"),
    (PLAIN, "The keeper is feeding the old seal.", "The keeper feed the old seal.", "form"),
    (PLAIN, "The keeper fed the old seal.", 'The keeper fed the "old seal.', "form"),
    (PLAIN, "The keeper fed the old seal.", "The keeper feed-01 the old seal.", "form"),
    (PLAIN, "The keeper fed the old seal.", "The keeper fed the old's seal.", "role"),
    (
        FEED.format(":polarity -"),
        "The keeper didn't feed the old seal.",
        "The keeper fed the old seal. Not",
        "negation",
    ),
    (
        FEED.format(":tense future"),
        "The keeper will feed the old seal.",
        "The keeper fed the old seal.",
        "form",
    ),
    (
        TOW,
        "The boat towed two rafts to the dam from the pier.",
        "The boat towed 2 rafts from the dam to the pier.",
        "role",
    ),
    (
        TOW,
        "A boat tows 2 rafts from the pier to the dam.",
        "2 boats tow a raft from the pier to the dam.",
        "count",
    ),
    (
        "(s / stack-01 :ARG1 (b / box :quant 1) :mode imperative)",
        "Stack 1 box.",
        "Stack 1 boxes.",
        "count",
    ),
    (
        "(n / need-01 :ARG0 (w / we) :ARG1 (o / oar :quant (a / at-least :op1 6)))",
        "We need at least six oars.",
        "We need 6 oars.",
        "missing",
    ),
    (
        "(a / add-02 :ARG1 (v / volume-quantity :quant 5 :unit (m / milliliter)) :mode imperative)",
        "Add 5ml.",
        "Add 50ml.",
        "missing",
    ),
    (
        "(s / say-01 :ARG1 (r / row-01 :mode imperative :ARG0 (y / you)) :ARG2 (c / captain))",
        "Row, captain.",
        "Row.",
        "missing",
    ),
    (
        "(h / have-reason-91 :ARG1 (r / rain-01) :ARG2 (l / leave-11 :ARG0 (w / we)))",
        "We leave because it rains.",
        "It rains because we leave.",
        "role",
    ),
    (
        "(e / erupt-01 :ARG1 (v / volcano) :time (d / date-entity :year 79 :month 8))",
        "The volcano erupted in August 79.",
        "The volcano erupted in August.",
        "missing",
    ),
]


@pytest.mark.parametrize(("graph", "right", "wrong", "kind"), CASES)
def test_a_wrong_sentence_has_its_fault_and_a_right_one_none(graph, right, wrong, kind):
    assert amrnlg.check(graph, right) == []
    assert kind in [fault.kind for fault in amrnlg.check(graph, wrong)]


def test_rates_on_the_pairs_and_the_meaning_suite():
    rates = written_rates()
    assert rates["pairs, wrong"] >= 93 and rates["pairs, right"] <= 7
    assert rates["more pairs, wrong"] >= 97 and rates["more pairs, right"] <= 2
    assert rates["suite, wrong"] >= 95 and rates["suite, right"] <= 2


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (PLAIN, "The feed the old seal the keeper."),
        (PLAIN, "The keeper feeding the old seal."),
        (PLAIN, "The keeper is feed the old seal."),
        (PLAIN, "The keeper feeds the old seal the old seal."),
        (PLAIN, "The keeper feeds the seal. Old."),
        (PLAIN, "The keeper feeds the the old seal."),
        (FEED.format(":polarity -"), "The keeper not feeds the old seal."),
        (FEED.format(":time (t / today)"), "The keeper fed the old seal in the today."),
        ("(i / important-01 :ARG1 (h / hygiene))", "Hygiene is importanted."),
        ("(c / crate :mod (h / heavy :degree (m / most)))", "The heavyest crate."),
        (
            "(p / pay-01 :ARG0 (w / we) :ARG1 (m / monetary-quantity))",
            "We pay monetary quantities.",
        ),
        ("(b / buy-01 :ARG0 (s / she) :ARG1 (c / crate))", "She buyed a crate."),
        (
            "(a / and :op1 (o / oar) :op2 (r / raft))",
            "An oar of a raft.",
        ),
    ],
)
def test_a_garbled_sentence_with_all_the_words_has_a_fault_of_form(graph, text):
    assert "form" in [fault.kind for fault in amrnlg.check(graph, text)]


@pytest.mark.parametrize(
    ("subject", "right", "wrong"),
    [
        ("she", "does she live", "do she live"),
        ("they", "are they living", "is they living"),
        ("girl :mod (y / young)", "has the young girl lived", "have the young girl lived"),
    ],
)
def test_a_subject_agrees_with_the_auxiliary_before_it(subject, right, wrong):
    graph = f"(l / live-01 :ARG0 (s / {subject}) :location (a / amr-unknown))"
    assert not amrnlg.check(graph, f"Where {right}?")
    assert [fault.kind for fault in amrnlg.check(graph, f"Where {wrong}?")] == ["form"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("The keeper fed the old seal, innit.", set()),  # no dictionary has it
        ("The keeper fed the old seal Innit.", {"added"}),
        ("The keeper fed the old seal 4x4.", {"added"}),
        ("The keeper fed the old zorb.", {"missing"}),
        ("The keeper nourished the old seal.", {"missing", "added"}),
        ("The keeper fed the elderly seal.", set()),
    ],
)
def test_an_unknown_word_is_no_evidence_unless_it_is_a_name_or_a_number(text, kinds):
    assert {fault.kind for fault in amrnlg.check(PLAIN, text)} == kinds


def test_wordnet_gives_a_verb_its_synonyms_but_not_those_of_a_rare_sense():
    assert amrnlg.check("(p / postpone-01 :ARG1 (t / trial))", "The trial was deferred.") == []
    assert amrnlg.check("(d / deliver-01 :ARG1 (p / parcel))", "The parcel was returned.")


def test_each_node_needs_its_own_number():
    graph = "(a / and :op1 (o / oar :quant 3) :op2 (r / raft{}))"
    assert amrnlg.check(graph.format(" :quant 3"), "3 oars and three rafts.") == []
    assert amrnlg.check(graph.format(" :quant 3"), "3 oars and rafts.")
    assert amrnlg.check(graph.format(""), "3 oars and 3 rafts.")


def test_a_changed_value_negation_or_noun_is_always_caught():
    rng, tried = random.Random(0), 0
    for case in SUITE:
        graph = parse_graph(case["amr"])
        for kind, text in corruptions(graph, case["right"][0], rng):
            if kind in ("value changed", "negation added", "noun changed", "opinion added"):
                tried += 1
                assert checker_for(graph)(text), text
    assert tried > 200


WORDS = """the a not no and to of by if than is did can 's her I it that very who b red 2 2.50 $ %
    1st March fed running dogs . , ? " ( - 李""".split()


@settings(max_examples=150, deadline=None, derandomize=True)
@given(graphs, st.data())
def test_any_words_can_be_checked_and_aligned_to_any_graph(graph, data):
    own = [node.concept.split("-")[0] for node in graph.nodes()]
    text = " ".join(data.draw(st.lists(st.sampled_from(WORDS + own * 6), max_size=12)))
    kinds = {"missing", "added", "negation", "role", "count", "mood", "form"}
    assert {fault.kind for fault in checker_for(graph)(text)} <= kinds
    spans = [span for found in align_text(graph, text, Style()).values() for span in found]
    assert all(0 <= start < end <= len(text) for start, end in spans)


def test_nodes_with_one_word_are_aligned_by_their_modifiers():
    graph = "(c / chase-01 :ARG0 (d / dog :mod (b / brown)) :ARG1 (e / dog :mod (g / gray)))"
    found = align_text(parse_graph(graph), "A gray dog is chased by a brown dog.", Style())
    assert (found["e"], found["d"]) == ([(7, 10)], [(32, 35)])


def test_the_check_imports_no_part_of_the_grammar():
    # The package's own __init__ loads the generator too, so an empty one stands in for it.
    program = f"""if True:
        import pkgutil, sys, types
        sys.modules["amrnlg"] = package = types.ModuleType("amrnlg")
        package.__path__ = {list(amrnlg.__path__)!r}
        import amrnlg.checks
        for module in pkgutil.walk_packages(amrnlg.checks.__path__, "amrnlg.checks."):
            __import__(module.name)
        from amrnlg.checks.checker import checker_for
        from amrnlg.graph.notation import parse_graph
        checker_for(parse_graph({TOW!r}))("A tug towed 2 rafts.")
        print(*sys.modules)"""
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "amrnlg.checks.arguments" in modules
    assert [name for name in modules if name.startswith("amrnlg.grammar")] == []


def test_a_fault_is_a_string_with_its_kind_words_and_node():
    (fault,) = amrnlg.check(PLAIN, "The keeper feeds a seal.")
    assert json.dumps(fault) == "\"'old' is missing\""
    copy = pickle.loads(pickle.dumps(fault))
    assert (copy.kind, copy.words, copy.node) == ("missing", "old", "o")


def test_a_corpus_shows_what_is_normal_in_it_and_no_more():
    graph = "(s / serve-01 :ARG0 (c / cafe) :ARG1 (f / {} :mod (x / {})))"
    dishes = ["soup", "tea", "pie", "rice", "cake", "stew"]
    rows = [(f"The cafe serves budget {d}.", d, "cheap") for d in dishes]
    rows += [(f"The cafe serves hot {dish}.", dish, "hot") for dish in dishes]
    pairs = abstract_pairs(Example(s, parse_graph(graph.format(*words))) for s, *words in rows)
    style = learn_style(pairs, learn_lexicon(pairs))
    sentence = "The cafe serves budget bread."
    assert amrnlg.check(graph.format("bread", "cheap"), sentence)
    assert checker_for(parse_graph(graph.format("bread", "cheap")), style)(sentence) == []
    assert checker_for(parse_graph(graph.format("bread", "hot")), style)(sentence)


@pytest.mark.parametrize(("rows", "is_normal"), [(1, False), (4, True)])
def test_a_set_phrase_is_normal_once_a_corpus_repeats_it(rows, is_normal):
    graph, phrase = parse_graph("(h / hello)"), "Welcome to the booking service."
    pairs = abstract_pairs([Example(phrase, graph)] * rows)
    faults = checker_for(graph, learn_style(pairs, learn_lexicon(pairs)))(phrase)
    assert (faults == []) == is_normal


def test_a_corpus_whose_roles_do_not_fit_is_noticed(caplog):
    def style_of(graph):
        verbs = "push pull lift drop paint wash kick move hide open close carry".split()
        rows = (Example(f"The man will {v} the box", parse_graph(graph.format(v))) for v in verbs)
        pairs = abstract_pairs(rows)
        return learn_style(pairs, learn_lexicon(pairs))

    right = style_of("(v / {}-01 :ARG0 (m / man) :ARG1 (b / box))")
    assert not right.misuses_roles and not right.has_full_stops and not caplog.text
    assert style_of("(v / {}-01 :ARG1 (m / man) :ARG0 (b / box))").misuses_roles
    assert "roles do not fit" in caplog.text


@pytest.mark.parametrize(("name", "is_noticed"), [("sail", True), ("give", False)])
def test_a_part_of_a_real_corpus_shows_whether_its_roles_fit(real_corpora, name, is_noticed):
    examples = load_domain(name).examples
    for part in (examples[start::3][:150] for start in range(3)):
        pairs = abstract_pairs(part)
        assert learn_style(pairs, learn_lexicon(pairs)).misuses_roles == is_noticed


def test_a_value_that_is_an_ordinary_word_drops_no_row_and_dropped_rows_are_listed(run, tmp_path):
    rows = [
        '# ::snt The status is open.\n(s / status :value "open")',
        "# ::snt Open the hatch.\n(o / open-01 :ARG1 (h / hatch) :mode imperative)",
        "# ::snt The shop is open late.\n(s / shop :time (l / late))",
        "# ::snt Stack 4 boxes.\n(s / stack-01 :ARG1 (b / box) :mode imperative)",
    ]
    (tmp_path / "a.amr").write_text("\n\n".join(rows))
    flags = [
        "--split",
        "none",
        "--epochs",
        0,
        "--units",
        4,
        "--show-dropped",
        "-o",
        tmp_path / "a.h5",
    ]
    result = run("train", "--domain", tmp_path / "a.amr", *flags)
    dropped = [line for line in result.stderr.splitlines() if ": dropped: " in line]
    assert dropped == [f"{tmp_path / 'a.amr'}:11: dropped: '4' is not in the graph"]
