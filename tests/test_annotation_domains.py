"""The automatic domains, built from small model-written files laid out like the real ones."""

import gzip
import json
import os

import pytest

from amrnlg.annotation import automatic
from amrnlg.annotation.validation import check_examples
from amrnlg.corpus import download
from amrnlg.corpus.examples import AUTOMATIC_WARNING
from amrnlg.domains import load_domain
from amrnlg.graph.notation import format_graph

EXPRESSIONS = ["left walrus", "Zoë sings and waves", "left walrus"]
HOTEL_ROWS = [
    [
        "inform(name='the owl and barn';address='12 elm street')",
        "owl and barn is at 12 elm stret",
        "",
    ],
    ["goodbye()", "farewell , traveller", ""],
]
SAIL = "id\nx=1\nwalk north\nFORWARD\nface the gong\nLEFT\n\nid2\nx=2\nstop\n(1, 2)\n"
needs_corpora = pytest.mark.skipif("AMRNLG_DATA" not in os.environ, reason="needs the corpora")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AMRNLG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def files(tmp_path, monkeypatch):
    table = {"columns": ["id", "refexp"], "data": list(enumerate(EXPRESSIONS))}
    (tmp_path / "refcoco").write_bytes(gzip.compress(json.dumps(table).encode()))
    (tmp_path / "rnnlg").write_text("# banner\n" + json.dumps(HOTEL_ROWS))
    (tmp_path / "sail").write_text(SAIL)
    monkeypatch.setattr(download, "locate", lambda file: tmp_path / file.split("/")[0])
    return tmp_path


def test_a_domain_is_built_once_and_marked(files, caplog):
    built = load_domain("refcoco")
    assert [example.sentence for example in built.examples] == EXPRESSIONS
    assert built.automatic and AUTOMATIC_WARNING in caplog.text
    (files / "refcoco").unlink()
    assert load_domain("refcoco") == built


def test_a_damaged_cache_is_built_again(files):
    built, path = load_domain("refcoco"), automatic.cache_path("refcoco")
    whole = path.read_bytes()
    path.write_bytes(whole[:40])
    assert load_domain("refcoco") == built
    assert path.read_bytes() == whole


def test_a_new_builder_does_not_read_the_old_cache(monkeypatch):
    old = automatic.cache_path("refcoco")
    monkeypatch.setattr(automatic, "BUILDER_VERSION", automatic.BUILDER_VERSION + 1)
    assert automatic.cache_path("refcoco") != old


def test_a_cache_that_cannot_be_written_is_only_a_warning(files, cache, caplog):
    cache.write_text("a file, not a folder")
    assert len(load_domain("refcoco").examples) == len(EXPRESSIONS)
    assert "not cached" in caplog.text


def test_dialogue_acts_give_the_slot_values(files):
    inform, farewell = load_domain("sfxh-full").examples[:2]
    assert '(h / hotel :name "owl and barn")' in format_graph(inform.graph)
    assert 'address-entity :value "12 elm stret"' in format_graph(inform.graph)
    assert format_graph(farewell.graph) == "(g / goodbye)"


def test_action_traces_are_not_sentences(files):
    sentences = [example.sentence for example in load_domain("sail-full").examples]
    assert sentences == ["walk north", "face the gong", "stop"] * 3


@needs_corpora
@pytest.mark.parametrize(
    ("name", "rows", "data_hash"),
    [("sail-full", 3233, "4309d7af4db1"), ("sfxh-full", 5373, "e0cabb4b08c1")],
)
def test_the_real_domains(name, rows, data_hash):
    """A new hash needs a new BUILDER_VERSION, and the published figures measured again."""
    corpus = load_domain(name)
    assert (len(corpus.examples), corpus.data_hash[:12]) == (rows, data_hash)
    faults = [f for f in check_examples(corpus.examples[:1000], name).findings if f.is_error]
    assert len(faults) < 20
