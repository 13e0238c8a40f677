import pytest
from hypothesis import given
from strategies import graphs

from amrnlg.abstraction.alignment import Copy, abstract_tokens
from amrnlg.abstraction.items import abstract, symbols
from amrnlg.abstraction.lexicon import Lexicon, learn_lexicon
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.abstraction.realisation import realise
from amrnlg.checks.values import NEGATION, check_text
from amrnlg.corpus.examples import Example
from amrnlg.domains import load_domain
from amrnlg.generation.costs import graph_costs
from amrnlg.generation.doubts import main_verb_faults
from amrnlg.generation.search import Hypothesis
from amrnlg.graph.notation import parse_graph


def items_of(text):
    return abstract(parse_graph(text))


def template_of(sentence, graph):
    return abstract_pairs([Example(sentence, parse_graph(graph))])[0].template


def test_abstraction_numbers_each_category_and_keeps_structure():
    items = items_of(
        "(w / want-01 :ARG0 (b / boy :name 'Al' :mod tall) :ARG1 (g / go-02 :ARG0 b :quant 3"
        " :location (r / room :op1 (i / in))) :polarity -)"
    )
    assert " ".join(symbols(items)) == (
        "( <event1> :arg0 ( <object1> :name <name1> :mod <property1> ) :arg1 ( <event2> :arg0 "
        "<object1> :quant <number1> :location ( <object2> :op1 in ) ) :polarity - )"
    )


@pytest.mark.parametrize(
    ("sentence", "graph", "tokens"),
    [
        (
            "elm hotel serves 2 hotels",
            "(s / serve :arg0 (h / hotel :name 'elm_hotel') :quant 2)",
            "<name1> <event1:s> <number1> <object1:s>",
        ),
        (
            "Six mice ran.",
            "(r / run-02 :ARG0 (m / mouse :quant 6))",
            "<number1> <object1:s> <event1:ed> .",
        ),
        ("moderately priced", "(m / moderately-priced :domain (e / entity))", "<property1>"),
        ("near Oakhurst Parc", "(n / near :name 'Oakhurst_Park')", "near <name1>"),
        ("osha is near", "(n / near :name 'osha_restaurant')", "<name1> is near"),
        ("2.5 or 25", "(n / number :quant 25)", "2.5 or <number1>"),
        ("inexpensive", "(e / expensive :domain (e2 / entity))", "inexpensive"),
    ],
)
def test_words_align_to_their_items(sentence, graph, tokens):
    items = items_of(graph)
    assert " ".join(abstract_tokens(template_of(sentence, graph), items)) == tokens


def test_a_template_takes_another_graphs_words():
    graph = "(s / {} :ARG0 (p / person :name {}) :ARG1 (c / {} :quant {}) :ARG2 (b / {}))"
    known = graph.format("send-01", '"Al"', "cat", 2, "barn")
    new = items_of(graph.format("carry-01", '"d\'Éze 007"', "child", "2.50", "orchard"))
    template = template_of("Al sends 2 cats to a barn .", known)
    expected = "d'Éze 007 carries 2.50 children to an orchard."
    assert realise(template, new, Lexicon(capitalise=True)) == expected


@pytest.mark.parametrize("domain", ["demo-source", "demo-target"])
def test_putting_words_back_undoes_abstraction(domain):
    pairs = abstract_pairs(load_domain(domain).examples)
    lexicon = learn_lexicon(pairs)
    assert [realise(p.template, p.items, lexicon) for p in pairs] == [
        p.example.sentence for p in pairs
    ]


def test_the_lexicon_tells_names_from_words():
    rows = [("Ask Marlow", "(a / ask :name 'Marlow')"), ("Ask tea", "(a / ask :name 'tea')")]
    rows += [(f"We {verb} tea in Oslo", f"(v / {verb})") for verb in ("sip", "sell")]
    rows += [(f"We {verb} tea and Wi-Fi", f"(v / {verb})") for verb in ("have", "offer", "like")]
    lexicon = learn_lexicon(abstract_pairs(Example(s, parse_graph(g)) for s, g in rows))
    assert lexicon.names == ["marlow", "oslo"]
    assert lexicon.spellings["wi fi"] == "Wi-Fi"


def test_a_set_phrase_is_expected_to_be_long_until_a_domain_shortens_it():
    greeting, hello = "hello and welcome, you can ask me about any inn in town", "(h / hello)"
    rows = [Example(f"a {w}", parse_graph(f"(x / {w})")) for w in ("inn", "bar", "spa", "gym")]
    lexicon = learn_lexicon(abstract_pairs([*rows, *[Example(greeting, parse_graph(hello))] * 3]))
    assert (
        lexicon.expected_length(items_of(hello))
        > 12
        > lexicon.expected_length(items_of("(x / inn)"))
    )
    curt = learn_lexicon(abstract_pairs([Example("hello", parse_graph(hello))]))
    assert lexicon.updated(curt).expected_length(items_of(hello)) == pytest.approx(2)


def test_a_verb_that_may_go_unsaid_is_wanted_before_a_new_object():
    graph = "(h / have :arg0 (i / inn) :arg1 (o / {}))"
    row = Example("the inn is in that range", parse_graph(graph.format("range")))
    lexicon = learn_lexicon(abstract_pairs([row] * 9))
    known, new = (graph_costs(items_of(graph.format(word)), lexicon) for word in ("range", "sauna"))
    assert known.missing[0] < 1 < new.missing[0]


def test_a_main_verb_that_the_corpus_omits_must_be_said_before_a_new_object():
    graph = "(h / have :arg0 (i / inn) :arg1 (o / {}))"
    row = Example("the inn is in that range", parse_graph(graph.format("range")))
    (pair,) = abstract_pairs([row])
    lexicon = learn_lexicon([pair])

    def faults(word, template):
        return main_verb_faults(Hypothesis(template, 0), items_of(graph.format(word)), lexicon)

    assert not faults("range", pair.template)
    assert [fault.words for fault in faults("sauna", pair.template)] == ["have"]
    assert not faults("sauna", ("the", Copy(1), "has", "a", Copy(2)))


@pytest.mark.parametrize(
    ("text", "missed", "added"),
    [
        ("Don't send 2 carts to B1.", [], []),
        ("Do not send 2 carts to b1.", ["B1"], ["b1"]),
        ("Do not send 2 carts to B12.", ["B1"], ["b12"]),
        ("Do not send 2.50 carts to B1.", ["2"], ["2.50"]),
        ("Do not send two carts to B1.", ["2"], ["two"]),
        ("Do not send 2 carts to B1 or Elm Street.", [], ["elm street"]),
        ("Do not send 2 <object3> to B1.", [], ["object3", "<object3>"]),
        ("Send 2 carts to B1.", [NEGATION], []),
        ("Do not send no 2 carts to B1.", [], [NEGATION]),
    ],
)
def test_the_check_finds_what_is_lost_or_invented(text, missed, added):
    items = items_of(
        '(s / send-01 :polarity - :ARG1 (c / cart :quant 2) :ARG2 (b / bay :name "B1"))'
    )
    faults = check_text(text, items, Lexicon(names=["elm street", "b1"]))
    assert [[f.words for f in faults if f.kind == k] for k in ("missing", "added")] == [
        missed,
        added,
    ]


@given(graphs)
def test_the_check_notices_any_value_that_is_dropped(graph):
    items, lexicon = abstract(graph), Lexicon()
    said = [Copy(index) for index, item in enumerate(items) if item.is_sayable]
    template = tuple(token for copy in said for token in (copy, ","))
    for position, token in enumerate(template):
        item = None if isinstance(token, str) else items[token.item]
        if item and item.is_value and any(map(str.isalnum, item.word)):
            text = realise(template[:position] + template[position + 1 :], items, lexicon)
            assert check_text(text, items, lexicon)[0]
