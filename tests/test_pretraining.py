"""The data behind the English model. The parses here are model-written, with spaCy's labels."""

import json
import random
from itertools import islice
from pathlib import Path

import pytest

import amrnlg
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.pretraining.conversion.sentences import convert
from amrnlg.pretraining.corpus import RECORDS, SOURCES
from amrnlg.pretraining.dialect import to_dialect
from amrnlg.pretraining.open_text import READERS, sentences
from amrnlg.pretraining.parsed_pairs import parsed_pairs, spelt_out
from amrnlg.pretraining.sgd import record_pairs, topical_words
from amrnlg.records.record import from_graph, slots
from amrnlg.synthesis.lists import entries_of
from amrnlg.synthesis.records import sampled_records
from amrnlg.synthesis.sampling import sampled_pairs, written_pairs

SUITE = Path(__file__).parent.parent / "resources" / "meaning-suite.jsonl"


class Plainest(random.Random):
    """Wherever chance decides, against the variant."""

    def random(self):
        return 0.99


def parsed(text):
    """Each token is word/lemma/tag/label/head."""
    parts = (token.split("/") for token in text.split())
    return [(word, lemma, tag, label, "", int(head)) for word, lemma, tag, label, head in parts]


CONTROL = "I/I/PRP/nsubj/1 want/want/VBP/ROOT/1 to/to/TO/aux/3 row/row/VB/xcomp/1 ./././punct/1"
CANNOT = """Ida/Ida/NNP/nsubj/3 ca/can/MD/aux/3 n't/not/RB/neg/3 hide/hide/VB/ROOT/3
    the/the/DT/det/5 oar/oar/NN/dobj/3 ./././punct/3"""
PASSIVE = """Three/three/CD/nummod/1 oars/oar/NNS/nsubjpass/3 were/be/VBD/auxpass/3
    found/find/VBN/ROOT/3 under/under/IN/prep/3 a/a/DT/det/6 pier/pier/NN/pobj/4 ./././punct/3"""
QUESTION = "Who/who/WP/nsubj/1 paid/pay/VBD/ROOT/1 $/$/$/nmod/3 4/4/CD/dobj/1 ?/?/./punct/1"
ORDER = "Please/please/UH/intj/1 hold/hold/VB/ROOT/1 it/it/PRP/dobj/1 ./././punct/1"


@pytest.mark.parametrize(
    ("parse", "graph"),
    [
        (CONTROL, "(w / want-01 :ARG0 (i / i) :ARG1 (r / row-01 :ARG0 i))"),
        (
            CANNOT,
            '(p / possible-01 :ARG1 (h / hide-01 :ARG0 (n / person :name "Ida") :ARG1 (o / oar))'
            " :polarity -)",
        ),
        (
            PASSIVE,
            "(f / find-01 :ARG1 (o / oar :quant 3) :location (u / under :op1 (p / pier)))",
        ),
        (
            QUESTION,
            "(p / pay-01 :ARG0 (a / amr-unknown)"
            " :ARG1 (m / monetary-quantity :quant 4 :unit (d / dollar)))",
        ),
        (ORDER, "(h / hold-01 :ARG0 (y / you) :ARG1 (i / it) :polite + :mode imperative)"),
    ],
)
def test_a_parse_becomes_standard_amr(parse, graph):
    assert convert(parsed(parse), Plainest()).to_tree() == parse_graph(graph)


def test_the_dialect_hangs_a_preposition_below_its_object():
    term = convert(parsed(PASSIVE), Plainest())
    assert to_dialect(term, is_fragment=False)
    wanted = "(f / find :arg1 (o / oar :quant 3) :location (p / pier :op1 (u / under)))"
    assert term.to_tree() == parse_graph(wanted)
    assert not to_dialect(convert(parsed(CANNOT), Plainest()), is_fragment=False)


def test_a_contraction_is_spelt_out():
    assert spelt_out(parsed(CANNOT)) == "Ida cannot hide the oar."


def test_a_wrong_or_unknown_parse_gives_no_pair(tmp_path):
    swapped = CANNOT.replace("nsubj", "SUBJECT").replace("dobj", "nsubj").replace("SUBJECT", "dobj")
    unknown = CONTROL.replace("xcomp", "parataxis")
    lines = (json.dumps(["", parsed(parse)]) for parse in (swapped, unknown, ORDER))
    (tmp_path / "mine.parses").write_text("\n".join(lines))
    pairs = parsed_pairs("mine", tmp_path, Plainest())
    assert [pair.sentence for pair in pairs] == ["Please hold it."]


def test_sampling_is_seeded_and_varied():
    first, again, other = (list(islice(sampled_pairs(random.Random(s)), 300)) for s in (1, 1, 2))
    assert first == again != other
    text = " ".join(format_graph(pair.graph) for pair in first)
    wanted = ("have-degree-91", "date-entity", "amr-unknown", "multi-sentence", "imperative")
    assert all(construction in text for construction in wanted)
    suite = {parse_graph(json.loads(line)["amr"]) for line in SUITE.read_text("utf-8").splitlines()}
    assert suite.isdisjoint(pair.graph for pair in first)


def test_sampled_records_are_seeded_and_have_every_act_and_state():
    first, again = (list(islice(sampled_records(random.Random(1)), 600)) for _ in range(2))
    assert first == again
    records = [from_graph(pair.graph) for pair in first]
    names = {name.strip("-") for act in entries_of("acts.ini").values() for name in act["names"]}
    assert {act.label for record in records for act in record} == names
    states = {slot.field.state for record in records for slot in slots(record)}
    assert states == {"", "yes", "no", "dontcare", "?", "none"}
    for record, pair in zip(records, first):
        values = [value for slot in slots(record) for value in slot.field.values]
        assert all(value[:-1].lower() in pair.sentence.lower() for value in values), pair.sentence


def test_pretrain_adds_the_records_in_a_second_round(run, real_corpora, tmp_path):
    rng = random.Random(0)
    for source in (*SOURCES, RECORDS):
        pairs = islice((sampled_records if source == RECORDS else sampled_pairs)(rng), 3)
        rows = (f"{pair.sentence} === {format_graph(pair.graph)}\n" for pair in pairs)
        (tmp_path / f"{source}.amr").write_text("".join(rows), "utf-8")
    assert (
        run("pretrain", "--work", tmp_path, "--epochs", 2, "-o", tmp_path / "e.h5").exit_code == 0
    )
    model = load_checkpoint(tmp_path / "e.h5")
    assert [domain["name"] for domain in model.domains()] == [*SOURCES, RECORDS]
    assert (model.provenance["first_round"]["epochs"], model.provenance["epochs"]) == (2, 1)
    assert model.knows_english and ":field" in model.style.constructions


def test_a_stopped_pretrain_asks_for_no_flag_that_it_lacks(run, monkeypatch, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("amrnlg.pretraining.build.training_files", stop)
    result = run("pretrain", "--work", tmp_path, "-o", tmp_path / "e.h5")
    assert result.exit_code == 130
    assert result.stderr.strip() == "Stopped. Repeat the command to go on."


def test_the_written_pairs_pass_the_check():
    pairs = list(written_pairs(random.Random(0)))
    failed = [p.sentence for p in pairs if amrnlg.check(format_graph(p.graph), p.sentence)]
    assert len(pairs) > 30 and not failed


def test_the_sources_are_the_shippable_ones(real_corpora):
    assert set(READERS) == {"tanaka", "wordnet", "gsm8k", "disfl-qa", "wiki-split", "sgd"}
    assert len(found := sentences("disfl-qa")) > 5000
    assert sum(sentence.endswith("?") for sentence in found) > 0.95 * len(found)


def test_each_dialogue_act_has_its_names_in_its_sentence(real_corpora):
    names = [
        (value.lower(), pair.sentence.lower())
        for pair in islice(record_pairs(random.Random(0)), 300)
        for slot in slots(from_graph(pair.graph))
        for value in slot.field.values
        if slot.key == "name"
    ]
    assert len(names) > 20 and all(name.split()[0] in sentence for name, sentence in names)
    assert "flight" in (topical := topical_words()) and "there" not in topical
