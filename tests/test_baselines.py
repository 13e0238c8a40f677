import pytest

from amrnlg.abstraction.items import abstract
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.abstraction.realisation import realise
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.evaluation.baselines import look_up, score_humans, score_look_up
from amrnlg.evaluation.rows import HeldOut
from amrnlg.graph.notation import parse_graph


def examples(*rows):
    return tuple(Example(sentence, parse_graph(graph)) for sentence, graph in rows)


TRAINING = examples(
    *[("the red ball", "(b / ball :mod red)")] * 3,
    ("a ball that is red", "(b / ball :mod red)"),
    ("that cube , in blue", "(c / cube :mod blue)"),
    ("push the big box", "(p / push :arg1 (b / box :mod big) :mode imperative)"),
)


@pytest.mark.parametrize(
    ("graph", "sentence"),
    [
        ("(b / ball :mod red)", "the red ball"),
        ("(c / cube :mod blue)", "the blue cube"),
        ("(d / door :mod green)", "the green door"),
        ("(o / open :arg1 (d / door) :mode imperative)", "open the door"),
    ],
    ids=["consensus", "as the model learns it", "same abstract graph", "nearest abstract graph"],
)
def test_look_up(graph, sentence):
    items = abstract(parse_graph(graph))
    (template,) = look_up(abstract_pairs(TRAINING), [items])
    assert realise(template, items, Lexicon()) == sentence


def test_look_up_is_charged_for_missed_and_superfluous_slots():
    test = examples(
        ("open the door", "(o / open :arg1 (d / door) :mode imperative)"),
        ("the tall green door", "(d / door :mod tall :mod green)"),
    )
    rows = score_look_up(abstract_pairs(TRAINING), HeldOut(Corpus("c", test), "none"), Lexicon())
    found = [(row.output.missed, row.output.added, row.output.fallback) for row in rows]
    assert found == [((), ("property1",), False), (("green",), (), False)]


def test_look_up_takes_the_typical_wording_not_the_commonest():
    wordings = ["go"] * 3 + ["go to the door", "go to the door now", "now go to the door"] * 2
    pairs = abstract_pairs(examples(*((text, "(y / yes)") for text in wordings)))
    assert look_up(pairs, [pairs[0].items]) == [("go", "to", "the", "door")]


def test_human_scores_are_computed():
    test = examples(
        ("the red ball", "(b / ball :mod red)"),
        ("stop", "(s / stop :mode imperative)"),
        ("the cube", "(c / cube :mod blue)"),
    )
    rows = score_humans(HeldOut(Corpus("c", test), "none"), Lexicon())
    # One word has no 4-gram, even with BOS and EOS; the last sentence leaves out a slot.
    assert [(row.paper_bleu["paper_bleu4"], row.errors) for row in rows] == [(1, 0), (0, 0), (1, 1)]
