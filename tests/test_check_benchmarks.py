"""The benchmarks' sets of real graphs, and the building of the verbs' synonyms."""

import os

import pytest

from amrnlg.pretraining.synonyms import build_synonyms
from benchmarks.real import guideline_examples, held_out_sets, model_scores, scores, training_sets

GUIDE = """Some prose.

```lisp
(w / want-01
   :ARG0 (b / boy))
```
> The boy wants.

> The boy's want

```lisp
:ARG0 (b / boy)
```
> A fragment.
"""


def test_a_guide_gives_each_whole_graph_the_sentences_quoted_below_it():
    (sentences,) = guideline_examples(GUIDE).values()
    assert sentences == ["The boy wants.", "The boy's want"]


def test_case_and_a_tokenisers_spaces_do_not_count():
    references = {"(g)": ["Other words.", '" I do n\'t like the old well , " he said .']}
    assert scores(["I don't like the old well, he said"], references, False)["bleu"] > 99.9
    assert scores(["I don't like the new well, he said"], references, False)["bleu"] < 70


def test_a_model_is_scored_by_its_name():
    graph = "(s / see-01 :ARG0 (c / cat :mod (o / old)) :ARG1 (d / dog) :tense past)"
    sets = {"near": {graph: ["The old cat saw the dog."]}, "far": {graph: ["Quite other words."]}}
    results = model_scores("rules", sets, False)
    assert results["near"]["chrf"] == 100 > results["mean"]["chrf"] > 50 > results["far"]["chrf"]


@pytest.mark.skipif("AMRNLG_DATA" not in os.environ, reason="needs the real corpora")
def test_the_fetched_sets_have_their_sizes():
    assert {name: len(found) for name, found in held_out_sets().items()} == {
        "prince": 139,
        "dialogue": 150,
    }
    assert held_out_sets()["prince"].keys().isdisjoint(training_sets()["prince"])


def test_verbs_that_share_only_a_rare_sense_are_not_synonyms():
    synsets = [["buy", "purchase"], ["give", "yield"], *[["give"], ["yield"]] * 5]
    text = "".join("  members:\n" + "".join(f"  - {v}\n" for v in verbs) for verbs in synsets)
    lines = [line for line in build_synonyms([text]).splitlines() if line[0] != "#"]
    assert lines == ["buy\tpurchase", "purchase\tbuy"]
