import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import graphs

from amrnlg.errors import InputError
from amrnlg.graph.blocks import format_block, read_blocks
from amrnlg.graph.notation import MAX_DEPTH, MAX_NODES, format_graph, parse_graph
from amrnlg.graph.tree import Constant, Node, Reference

CLEAN = '(s / serve :arg0 (r / cafe :name "Big Otto") :quant 2)'


def records(text):
    return list(read_blocks(text.splitlines(), "in.amr"))


@pytest.mark.parametrize(
    "text",
    [
        '(x / serve :ARG0 (y / cafe :wiki "O" :name (n / name :op2 "Otto" :op1 "Big")) :quant 2)',
        "( s / serve :arg0 ( r / cafe :name 'Big_Otto' ) :quant 2 )",
        '(s / serve~e.1 :ARG0~e.4 (r / cafe :name (n / name :op1 "Big"~e.2,3 :op2 Otto))'
        " :quant 2~e.5)",
        "(s\u00a0/\u00a0serve\t:arg0 (r / cafe :name “Big\u00a0Otto”) # who (\n :quant 2) # done",
    ],
)
def test_dialects_and_decorations_give_one_form(text):
    assert parse_graph(text) == parse_graph(CLEAN)


def test_a_variable_may_be_used_before_it_is_declared():
    graph = parse_graph("(w / want :arg1 (g / go :arg0 b) :arg0 (b / boy))")
    assert graph.edges[0][1].edges == (("arg0", Reference(2)),)


@given(graphs, st.booleans())
def test_printing_and_parsing_are_inverse(graph, indent):
    assert parse_graph(format_graph(graph, indent)) == graph


@given(graphs, st.text(min_size=1).filter(str.split))
def test_a_sentence_cannot_act_as_penman(graph, sentence):
    (record,) = records(format_block(graph, {"id": "a", "snt": f"{sentence} ::id b\n(x / y)"}))
    assert record.parse() == graph
    assert record.metadata == {"id": "a", "snt": " ".join(f"{sentence} ::id b (x / y)".split())}


@given(
    st.lists(st.sampled_from([*"()\"'/:~#\n\\“ ", "a", " / b", " :name ", ":op1 ", "(n / name"]))
)
def test_any_text_is_read_or_refused_cleanly(pieces):
    for record in records("(a / b " + "".join(pieces)):
        try:
            graph = record.parse()
        except InputError as error:
            assert str(error).startswith("in.amr:")
        else:
            assert parse_graph(format_graph(graph)) == graph


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "expected a graph"),
        ("(a / ball", "left open"),
        ("(a / ball) red", "text after the graph"),
        ("(a / ball))", "text after the graph"),
        ("(a / go-01)\n   :ARG0 (b / boy))", "in.amr:2: text after the graph"),
        ("(a / go-01) :ARG0 (b / boy)", "text after the graph"),
        ("(a / ball) (b / cube)", "a second graph"),
        ("(a / ball :mod)", ":mod has no value"),
        ('(a / ball :name "")', ":name has no value"),
        ("(a / ball :quant 3~5)", "quote 3~5"),
        ("(a / ball :polarity maybe)", "is - or +"),
        ("(a / ball)\n\n# ::id lost", "record has no graph"),
        ("(a)", "no concept"),
        ("()", "no concept"),
        ("(a / ball\n :mod red blue)", "in.amr:2: bad graph"),
        ("(a / b :mod " * (MAX_DEPTH + 1) + "c" + ")" * (MAX_DEPTH + 1), "nested more than"),
        ("(a / b" + " :mod c" * MAX_NODES + ")", "more than 1,000 nodes"),
        ("(a / " + "b" * 200_000 + ")", "longer than"),
        ("(a / b :li " + "9" * 5000 + ")", "longer than 2,000"),
        ("(a / b :op" + "9" * 5000 + " c)", "longer than 2,000"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_graphs_are_refused_with_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        [record.parse() for record in records(text)]


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("(q / box :domain (t / entity) :big)", "(q / box :domain (t / entity) :mod big)"),
        ("(a / allow :arg1 (cats))", "(a / allow :arg1 (c / cats))"),
        ("(a / be :arg0 (n / inn :name ''elm))", '(a / be :arg0 (n / inn :name "elm"))'),
        ("(a / be :arg0 (i / inn)) :time (n / now)", "(a / be :arg0 (i / inn) :time (n / now))"),
    ],
)
def test_slips_in_the_papers_dialect_are_repaired_aloud(slip, meant, caplog):
    with caplog.at_level(logging.WARNING):
        assert records(slip)[0].parse() == parse_graph(meant)
    assert "in.amr:1" in caplog.text and "read as" in caplog.text


def test_a_missing_bracket_does_not_swallow_the_next_graph():
    first, second, third = records("(a / b :mod (c / d)\n(e / f :mod\n(g / h))\n(i / j)")
    assert [first.line, second.line, third.line] == [1, 2, 4]
    assert second.parse() == Node("f", (("mod", Node("h")),))


def test_symbols_that_penman_cannot_write_are_quoted():
    graph = Node("a/b", (("mod", Constant("x :y")),))
    assert format_graph(graph) == '(a / "a/b" :mod "x :y")'
