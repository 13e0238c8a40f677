"""`amrnlg similarity`."""

import json
import os

import pytest
from click.testing import CliRunner

from amrnlg.analysis.similarity import rank_sources
from amrnlg.cli.similarity import command
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.domains import load_domain
from amrnlg.graph.notation import parse_graph

PHRASE, OTHER_PHRASE = "(o / owl :mod old)", "(b / boat :mod red)"
COMMAND = "(w / walk :arg0 (y / you) :mode imperative)"


def corpus(name, *graphs):
    return Corpus(name, tuple(Example("words", parse_graph(graph)) for graph in graphs))


def test_sources_are_ranked_by_structure_not_by_words():
    sources = [
        corpus("commands", COMMAND),
        corpus("both", COMMAND, OTHER_PHRASE),
        corpus("phrases", OTHER_PHRASE),
    ]
    ranking = rank_sources(corpus("target", PHRASE), sources)
    assert [(row.source, row.score, row.covered) for row in ranking] == [
        ("phrases", 1, 1),
        ("both", 0.45, 1),  # half of its patterns, and two of its five edges
        ("commands", 0, 0),
    ]


def test_size_alone_wins_nothing():
    sources = [corpus("small", PHRASE, COMMAND), corpus("large", *[PHRASE, COMMAND] * 50)]
    small, large = rank_sources(corpus("target", PHRASE), sources)
    assert small.score == large.score


def test_the_command_prints_the_best_source_first():
    arguments = ["demo-target", "demo-source", "demo-target"]
    rows = json.loads(CliRunner().invoke(command, [*arguments, "--json"]).stdout)
    assert [row["source"] for row in rows] == ["demo-target", "demo-source"]
    assert rows[0]["score"] == 1 > rows[1]["score"] > 0
    lines = CliRunner().invoke(command, arguments).stdout.splitlines()
    assert lines[1].split() == ["1.000", "1.000", "1.000", "100.0%", "demo-target"]


@pytest.mark.skipif("AMRNLG_DATA" not in os.environ, reason="needs the corpora")
def test_restaurants_are_the_best_source_for_hotels():
    sources = map(load_domain, ["gre", "give", "sfxr"])
    assert rank_sources(load_domain("sfxh"), sources)[0].source == "sfxr"
