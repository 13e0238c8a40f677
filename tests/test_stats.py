"""`amrnlg data stats`, and the counting rules of Table I."""

import json

import pytest
from click.testing import CliRunner

from amrnlg.abstraction.items import abstract
from amrnlg.analysis.statistics import count_constructions
from amrnlg.cli.annotate import command as annotate
from amrnlg.cli.stats import command
from amrnlg.corpus.examples import AUTOMATIC_WARNING
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.graph.notation import parse_graph


@pytest.mark.parametrize(
    ("graph", "counts"),
    [
        ("(o / owl :domain (e / entity) :mod old)", {"noun_phrases": 1}),
        (
            "(o / owl :location (b / barn :op1 (o2 / on :direction (t / top))))",
            {"noun_phrases": 2, "spatial_relations": 1},
        ),
        (
            "(w / walk :arg0 (y / you) :direction (n / north) :mode imperative)",
            {"imperatives": 1, "spatial_relations": 1},
        ),
        (
            "(f / feed-01 :ARG1 (o / owl) :mode imperative)",
            {"imperatives": 1, "transitive_clauses": 1, "noun_phrases": 1},
        ),
        (
            "(o / owl :arg0-of (c / chase :arg1 (v / vole)))",
            {"noun_phrases": 2, "relative_clauses": 1, "transitive_clauses": 1},
        ),
        (
            '(s / sleep :arg0 (a / and :op1 (o / owl) :op2 (e / entity :name "Otto")))',
            {"noun_phrases": 2, "conjunctions": 1, "intransitive_clauses": 1},
        ),
    ],
)
def test_counting_rules(graph, counts):
    assert count_constructions(abstract(parse_graph(graph))) == counts


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Old owl. === (o / owl :mod old)\n" * 2 + "owl === (o / owl)\n")
    return path


def test_json_counts_every_row(corpus):
    assert json.loads(CliRunner().invoke(command, [str(corpus), "--json"]).stdout) == [
        {
            "name": str(corpus),
            "examples": 3,
            "vocabulary": 2,
            "average_length": 1.67,
            "noun_phrases": 3,
            "spatial_relations": 0,
            "transitive_clauses": 0,
            "intransitive_clauses": 0,
            "relative_clauses": 0,
            "imperatives": 0,
            "conjunctions": 0,
            "automatic": False,
            "data_hash": load_domain(corpus).data_hash,
        }
    ]


def test_the_table_marks_an_automatic_corpus(corpus, tmp_path):
    made = str(tmp_path / "made.amr")
    CliRunner().invoke(annotate, ["-", "-o", made], input="Feed the owl.")
    lines = CliRunner().invoke(command, [str(corpus), made]).stdout.splitlines()
    assert lines[0].split() == [str(corpus), f"{made}*"]
    assert lines[1].split() == ["Examples", "3", "1"]
    assert lines[-1] == f"* {AUTOMATIC_WARNING}"


def test_a_bad_record_stops_it_unless_skipped(corpus):
    corpus.write_text(corpus.read_text() + "owl === (o /\n")
    with pytest.raises(AmrnlgError, match="a.txt:4"):
        CliRunner().invoke(command, [str(corpus)], catch_exceptions=False)
    result = CliRunner().invoke(command, [str(corpus), "--skip-bad", "--json"])
    assert json.loads(result.stdout)[0]["examples"] == 3
