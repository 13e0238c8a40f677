"""Random graphs for the property tests."""

from hypothesis import strategies as st

from amrnlg.graph.tree import Constant, Node, Reference

CONCEPTS = [
    *[
        "ball",
        "carry-01",
        "red",
        "you",
        "i",
        "and",
        "or",
        "near",
        "entity",
        "event",
        "object",
        "BOS",
        "be",
        "zorp-01",
        "price-range",
    ],
    *[
        "date-entity",
        "distance-quantity",
        "phone-number-entity",
        "amr-unknown",
        "person",
        "two",
        "nothing",
    ],
]
ROLES = [
    "arg0",
    "arg1",
    "arg2",
    "arg0-of",
    "prep-without",
    "ord",
    "mod",
    "domain",
    "op1",
    "op2",
    "location",
    "source",
    "quant",
    "unit",
    "value",
    "month",
]

names = st.text("AbZéŁß李1 '\"\\()/:#<>-.~_", min_size=1, max_size=10).map(
    lambda text: " ".join(text.split()) or "X"
)
numbers = st.sampled_from(["0", "1", "2", "12", "007", "2.50", "-4", "1,200"])
leaves = st.one_of(
    st.tuples(st.just("name"), names.map(lambda text: Constant(text, quoted=True))),
    st.tuples(st.sampled_from(ROLES), numbers.map(Constant)),
    st.tuples(st.sampled_from(ROLES), st.sampled_from(["red", "b", "b2"]).map(Constant)),
    st.tuples(st.sampled_from(ROLES), st.just(Reference(0))),
    st.sampled_from([("polarity", Constant("-")), ("mode", Constant("imperative"))]),
)


def _nodes(edges):
    return st.builds(Node, st.sampled_from(CONCEPTS), st.lists(edges, max_size=3).map(tuple))


graphs = _nodes(
    st.recursive(
        leaves, lambda inner: st.tuples(st.sampled_from(ROLES), _nodes(inner)), max_leaves=5
    )
)
