"""The methods that follow examples. The sentences are model-written."""

import re

from amrnlg.annotation.annotator import TEMPLATES, Annotator
from amrnlg.annotation.worksheet.provenance import Method
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_corpus
from amrnlg.graph.notation import format_graph, parse_graph


def annotate(sentence, *examples):
    proposal = Annotator([Example(s, parse_graph(g)) for s, g in examples]).annotate(sentence)
    return proposal.method, re.sub(r"\(\w+ / ", "(", format_graph(proposal.graph)), proposal.doubt


OWL = ("the owl chases a vole", "(c / chase-01 :agent (o / owl) :patient (v / vole))")
INN = (
    "the blue boar serves cold cider",
    '(s / serve :host (i / inn :name "blue boar") :fare (c / cider :kind cold))',
)


def test_an_identical_utterance_gets_the_same_graph():
    expected = "(chase-01 :agent (owl) :patient (vole))"
    assert annotate("The owl chases a vole.", OWL) == (Method.IDENTICAL, expected, "")


def test_examples_that_disagree_give_the_commonest_graph_and_a_doubt():
    method, graph, doubt = annotate("hi", ("hi", "(a / a)"), *[("hi", "(h / hello)")] * 2)
    assert (method, graph) == (Method.IDENTICAL, "(hello)")
    assert "several graphs" in doubt


def test_the_same_tags_give_the_same_structure_with_its_own_words():
    method, graph, _ = annotate("a heron swallows the eels", OWL)
    assert (method, graph) == (Method.SAME_TAGS, "(swallow-01 :agent (heron) :patient (eel))")


def test_a_near_example_is_grafted_on():
    method, graph, _ = annotate("the blue boar serves cold cider in the garden", INN)
    assert method == Method.ADAPTED
    assert graph.startswith('(serve :host (inn :name "blue boar") :fare (cider :kind cold')
    assert ":location (garden :op1 (in))" in graph


def test_a_near_example_is_pruned():
    method, graph, _ = annotate("the blue boar serves cider", INN)
    assert (method, graph) == (
        Method.ADAPTED,
        '(serve :host (inn :name "blue boar") :fare (cider))',
    )


def test_negation_is_carried_into_a_near_example():
    _, graph, _ = annotate("the blue boar does not serve cold cider", INN)
    assert graph.startswith("(serve :polarity - :host")


def test_a_name_that_only_the_example_has_is_never_copied():
    slip = ("it serves cider", '(s / serve :host (i / inn :name "red lion") :fare (c / cider))')
    assert "red lion" not in annotate("it serves mead", slip)[1]


def test_one_wrong_example_is_outvoted():
    right = [(f"{word} owl", f"(o / owl :mod {word})") for word in ("big", "old", "shy")]
    wrong = ("tiny owl", "(o / owl :quant tiny)")
    assert annotate("wise owl", wrong, *right)[1] == "(owl :mod wise)"


def test_a_typo_is_read_as_the_examples_word():
    examples = [(f"{word} lantern", f"(l / lantern :mod {word})") for word in ("big", "old", "dim")]
    assert annotate("red lantren", *examples)[1] == "(lantern :mod red)"


def test_rules_serve_where_no_example_is_near():
    expected = "(walk :arg0 (you) :direction (north) :mode imperative)"
    assert annotate("walk north", OWL) == (Method.RULES, expected, "")


def test_a_sentence_that_the_rules_cannot_read_is_doubted():
    assert annotate("of the when and", OWL)[2]


def test_the_shipped_templates_are_the_default():
    annotator = Annotator()
    for example in read_corpus(TEMPLATES).examples:
        assert annotator.annotate(example.sentence).graph == example.graph
    assert annotator.annotate("The green parrot.").method == Method.SAME_TAGS


def test_a_source_and_destination_are_not_swapped_when_the_destination_is_written_first():
    graph = "(m / move :destination (d / dock) :source (s / shelf) :mode imperative)"
    annotator = Annotator([Example("Move from the shelf to the dock.", parse_graph(graph))])
    proposed = dict(annotator.annotate("Move from the kitchen to the garage.").graph.edges)
    assert (proposed["source"].concept, proposed["destination"].concept) == ("kitchen", "garage")
