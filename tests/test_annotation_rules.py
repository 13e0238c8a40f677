"""The tagger and the phrase rules. The sentences are model-written."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amrnlg.abstraction.items import abstract
from amrnlg.annotation.coverage import uncovered_words
from amrnlg.annotation.parsing.composition import compose
from amrnlg.annotation.tagging.tagger import tag_sentence
from amrnlg.annotation.tagging.tokens import Names
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS
from amrnlg.graph.notation import format_graph, parse_graph


def graph_of(sentence, names=()):
    return compose(tag_sentence(sentence, Names(names))).draft.to_tree()


def brief(graph):
    return re.sub(r"\(\w+ / ", "(", format_graph(graph))


@pytest.mark.parametrize(
    ("sentence", "tags"),
    [
        ("press the brass bell", "verb determiner noun noun"),
        ("turn north", "verb side"),
        ("water the ferns", "verb determiner noun"),
        ("plant on left shelf", "noun preposition side noun"),
        ("monitor on top shelf", "noun preposition side noun"),
        ("left walrus", "side noun"),
        ("she left", "pronoun verb"),
        ("open hatch", "adjective noun"),
        ("open the hatch", "verb determiner noun"),
        ("striped walrus waving", "adjective noun gerund"),
        ("don't feed Otto", "auxiliary negation verb name"),
        ("the crane lifts 3 crates", "determiner noun verb number noun"),
    ],
)
def test_tags(sentence, tags):
    assert " ".join(token.tag for token in tag_sentence(sentence)) == tags


YOU, COMMAND, THING = ":arg0 (you)", ":mode imperative", ":domain (entity)"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("two tiny boats", f"(boat {THING} :quant two :mod tiny)"),
        (
            "the owl on top of the barn",
            f"(owl {THING} :location (barn :op1 (on :direction (top))))",
        ),
        (
            "sailor red hat far left",
            f"(sailor {THING} :prep-with (hat :mod red) :location (left :mod far))",
        ),
        (
            "sailor in red holding oar",
            f"(sailor {THING} :prep-in (red) :arg0-of (hold :arg1 (oar)))",
        ),
        ("the dog that chased a hare", f"(dog {THING} :arg0-of (chase :arg1 (hare)))"),
        ("Walk to the barn.", f"(walk {YOU} :destination (barn :op1 (to)) {COMMAND})"),
        ("Don't feed the owl!", f"(feed :polarity - {YOU} :arg1 (owl) {COMMAND})"),
        (
            "Feed the owl and lock the barn.",
            f"(and :op1 (feed {YOU} :arg1 (owl) {COMMAND})"
            f" :op2 (lock {YOU} :arg1 (barn) {COMMAND}))",
        ),
        ("Owls eat mice and voles.", "(eat :arg0 (owl) :arg1 (and :op1 (mouse) :op2 (vole)))"),
        ("The barn is not warm.", "(warm :polarity - :domain (barn))"),
        ("There are no owls.", f"(owl :polarity - {THING})"),
        ("Does the owl eat mice?", "(eat :arg0 (owl) :arg1 (mouse) :mode interrogative)"),
        ("Where is the owl?", "(be :arg0 (owl) :location (amr-unknown))"),
        ("Who fed the owl?", "(feed :arg0 (amr-unknown) :arg1 (owl))"),
        (
            "If the barn is cold, close the door.",
            f"(close {YOU} :arg1 (door) :condition (cold :domain (barn)) {COMMAND})",
        ),
        (
            "The owl sees the barn and eats a vole.",
            "(and :op1 (see :arg0 (owl) :arg1 (barn)) :op2 (eat :arg0 o :arg1 (vole)))",
        ),
        (
            "Zoë Ng visited aisle F9.",
            '(visit :arg0 (entity :name "Zoë Ng") :arg1 (aisle :name "F9"))',
        ),
    ],
)
def test_rules(sentence, expected):
    graph = graph_of(sentence)
    assert brief(graph) == expected
    assert uncovered_words(tag_sentence(sentence), abstract(graph)) == []


def test_articles_number_tense_and_voice_stay_unspecified():
    sentences = [
        "The farmer paints a fence.",
        "Farmers painted the fences.",
        "A farmer is painting the fence.",
        "The fences were painted by the farmer.",
        "The farmer will paint fences.",
    ]
    assert {brief(graph_of(s)) for s in sentences} == {"(paint :arg0 (farmer) :arg1 (fence))"}


def test_names_are_kept_whole_and_typed():
    names = [("the owl and barn", "inn"), ("555 0199", "phone-number-entity")]
    graph = graph_of("the phone number of the owl and barn is 555 0199", names)
    assert brief(graph) == (
        '(phone-number-entity :value "555 0199" :poss (inn :name "the owl and barn"))'
    )


@pytest.mark.parametrize("sentence", ["cup of " * 240 + "tea", "go " * 499, "a,b," * 1200, "?!"])
def test_extreme_sentences_get_a_readable_graph_marked_as_a_guess(sentence):
    composition = compose(tag_sentence(sentence))
    graph = composition.draft.to_tree()
    assert composition.guessed
    assert parse_graph(format_graph(graph)) == graph


WORDS = [*sorted(CLOSED_TAGS), "owl", "red", "2", "B12", "Otto", "holding", "turn", *',"():/#~猫']


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=10))
def test_any_words_get_a_graph_that_reads_back(words):
    graph = graph_of(" ".join(words))
    assert parse_graph(format_graph(graph)) == graph
