"""The data behind the English model. The parses here are model-written, with spaCy's labels."""

import io
import json
import random
import tarfile
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import amrnlg
from amrnlg.abstraction.items import abstract
from amrnlg.corpus.archives import content_hash, members
from amrnlg.domains import load_domain
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.graph.terms import link
from amrnlg.models.attention.features import frame_features
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.pretraining import gold, pairs
from amrnlg.pretraining.conversion.senses import Gold
from amrnlg.pretraining.conversion.sentences import convert
from amrnlg.pretraining.conversion.values import Unconvertible
from amrnlg.pretraining.corpus import SOURCES
from amrnlg.pretraining.habits import vary
from amrnlg.pretraining.held_out import is_held_out
from amrnlg.pretraining.open_text import READERS, sentences
from amrnlg.pretraining.parsed_pairs import pairs_of, spelt_out
from amrnlg.pretraining.parses import Row, parses
from amrnlg.pretraining.prose import prose
from amrnlg.pretraining.sgd import record_pairs, topical_words
from amrnlg.records.record import slots
from amrnlg.synthesis.sampling import sampled_pairs, written_pairs

SUITE = Path(__file__).parent.parent / "resources" / "meaning-suite.jsonl"


class Fixed(random.Random):
    """At 0, chance always decides for a variant, and at 0.99 against it."""

    def __init__(self, value):
        super().__init__(0)
        self.value = value

    def random(self):
        return self.value


def parsed(text):
    """Each token is word/lemma/tag/label/head."""
    parts = (token.split("/") for token in text.split())
    return [Row(*part[:4], "", int(part[4])) for part in parts]


def graph_of(parse, chance=0.99, given=None):
    """With its branches in the order of their roles."""
    term = convert(parsed(parse), Fixed(chance), Counter(), given or Gold())
    for part in term.breadth_first():
        part.edges.sort(key=lambda edge: edge[0])
    return term.to_tree()


CONTROL = "I/I/PRP/nsubj/1 want/want/VBP/ROOT/1 to/to/TO/aux/3 row/row/VB/xcomp/1 ./././punct/1"
CANNOT = """Ida/Ida/NNP/nsubj/3 ca/can/MD/aux/3 n't/not/RB/neg/3 hide/hide/VB/ROOT/3
    the/the/DT/det/5 oar/oar/NN/dobj/3 ./././punct/3"""
PASSIVE = """Three/three/CD/nummod/1 oars/oar/NNS/nsubjpass/3 were/be/VBD/auxpass/3
    found/find/VBN/ROOT/3 under/under/IN/prep/3 a/a/DT/det/6 pier/pier/NN/pobj/4 ./././punct/3"""
QUESTION = "Who/who/WP/nsubj/1 paid/pay/VBD/ROOT/1 $/$/$/nmod/3 4/4/CD/dobj/1 ?/?/./punct/1"
ORDER = "Please/please/UH/intj/1 hold/hold/VB/ROOT/1 it/it/PRP/dobj/1 ./././punct/1"
CLOCK = """We/we/PRP/nsubj/1 row/row/VBP/ROOT/1 at/at/IN/prep/1 4:05/4:05/CD/nummod/4
    pm/pm/NN/pobj/2"""
RELATIVE = """The/the/DT/det/1 oar/oar/NN/ROOT/1 she/she/PRP/nsubj/4 can/can/MD/aux/4
    lift/lift/VB/relcl/1"""
SOURCE = """We/we/PRP/nsubj/1 borrowed/borrow/VBD/ROOT/1 oars/oar/NNS/dobj/1 from/from/IN/prep/1
    him/he/PRP/pobj/3 ./././punct/1"""
NOMINAL = """Her/her/PRP$/poss/1 refusal/refusal/NN/nsubj/2 was/be/VBD/ROOT/2
    louder/loud/JJR/acomp/2
    than/than/IN/prep/3 gongs/gong/NNS/pobj/4 ./././punct/2"""
SAID = """He/he/PRP/nsubj/1 says/say/VBZ/ROOT/1 we/we/PRP/nsubj/3 rowed/row/VBD/ccomp/1
    home/home/RB/advmod/3 honestly/honestly/RB/parataxis/1 ./././punct/1"""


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
        (ORDER, "(h / hold-01 :ARG0 (y / you) :ARG1 (i / it) :mode imperative :polite +)"),
        (RELATIVE, "(o / oar :ARG1-of (l / lift-01 :ARG0 (s / she) :ARG1-of (p / possible-01)))"),
        (SOURCE, "(b / borrow-01 :ARG0 (w / we) :ARG1 (o / oar) :ARG2 (h / he))"),
        (CLOCK, '(r / row-01 :ARG0 (w / we) :time (d / date-entity :time "16:05"))'),
    ],
)
def test_a_parse_becomes_standard_amr(parse, graph):
    assert graph_of(parse) == parse_graph(graph)


def test_a_noun_and_a_comparison_become_frames():
    wanted = """(h / have-degree-91 :ARG1 (r / refuse-01 :ARG0 (s / she)) :ARG2 (l / loud-01)
        :ARG3 (m / more) :ARG4 (g / gong))"""
    assert graph_of(NOMINAL, chance=0) == parse_graph(wanted)


def test_a_gold_frame_and_its_roles_overrule_the_lexicon():
    given = Gold(1, "borrow-01", {0: "arg0", 2: "arg1", 3: "arg3", 4: "arg3"})
    wanted = "(b / borrow-01 :ARG0 (w / we) :ARG1 (o / oar) :ARG3 (h / he))"
    assert graph_of(SOURCE, given=given) == parse_graph(wanted)


def test_no_word_is_lost_below_one_that_graphs_leave_out():
    with pytest.raises(Unconvertible):
        graph_of(PASSIVE.replace("under/IN/prep/3", "under/IN/prep/2"))


def test_a_sentence_that_no_rule_covers_still_gives_its_clause():
    found = pairs_of(parsed(SAID), Gold(), Fixed(0.99), Counter())
    assert [pair.sentence for pair in found] == ["He says we rowed home.", "We rowed home."]


def test_a_contraction_is_spelt_out():
    assert prose(spelt_out(parsed(CANNOT))) == "Ida cannot hide the oar."


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("do you row", "Do you row?"),
        ("i ' m a well - known rower", "I'm a well-known rower."),
        ("`` We paid $ 4 , '' she said .", '"We paid $4," she said.'),
        ("He rows ( badly ) .", ""),
    ],
)
def test_a_sentence_is_written_as_printed(text, printed):
    assert prose(text) == printed


def test_a_parse_cut_short_by_a_stop_spoils_no_other(tmp_path):
    line = json.dumps(["Please hold it.", parsed(ORDER)])
    (cache := tmp_path / "mine.parses").write_text(f"{line[:30]}\n{line}\n{line[:-9]}")
    assert list(parses(["Please hold it."], cache)) == [parsed(ORDER)]


def test_an_archive_has_one_hash_however_it_is_packed(tmp_path):
    def packed(name, files):
        with tarfile.open(tmp_path / name, "w:gz") as archive:
            for path, content in files.items():
                (info := tarfile.TarInfo(path)).size = len(content)
                archive.addfile(info, io.BytesIO(content))
        return tmp_path / name

    top = f"frames-{'a' * 40}/"
    ours = packed("1", {"f/a": b"1", "f/b": b"2"})
    theirs = packed("2", {f"{top}f/b": b"2", f"{top}README": b"", f"{top}f/a": b"1"})
    changed = packed("3", {"f/a": b"1", "f/b": b"3"})
    assert members(theirs, ["f/"]) == {"f/a": b"1", "f/b": b"2"}
    first, second, third = (content_hash(path, ["f/"]) for path in (ours, theirs, changed))
    assert first == second != third


@pytest.mark.parametrize(
    ("converted", "varied"),
    [
        (
            "(r / row-01 :frequency (d / day :mod (e / every)))",
            "(r / row-01 :frequency (r2 / rate-entity-91"
            " :arg3 (t / temporal-quantity :quant 1 :unit (d / day))))",
        ),
        (
            "(o / oar :poss (w / we) :mod (f / favorite))",
            "(o / oar :arg1-of (f / favor-01 :arg0 (w / we)))",
        ),
        (
            "(p / possible-01 :arg1 (r / row-01 :arg0 (w / we) :condition (r2 / rain-01)))",
            "(p / possible-01 :arg1 (r / row-01 :arg0 (w / we)) :condition (r2 / rain-01))",
        ),
        (
            "(r / row-01 :arg1-of (c / cause-01 :arg0 (w / wind)))",
            "(r / row-01 :cause (w / wind))",
        ),
    ],
)
def test_chance_decides_between_two_ways_of_annotating(converted, varied):
    for chance, expected in ((0.99, converted), (0, varied)):
        vary(term := link(parse_graph(converted)), Fixed(chance))
        assert term.to_tree() == parse_graph(expected)


def test_the_meaning_suite_is_held_out():
    for row in map(json.loads, SUITE.read_text("utf-8").splitlines()):
        assert is_held_out(row["right"][0].upper())
        assert is_held_out(format_graph(parse_graph(row["amr"])))
    assert not is_held_out("Ida cannot hide the oar.")


def test_no_test_sentence_of_wiser_can_be_a_pair(real_corpora):
    tested = list(gold.wiser_pairs(range(18, 21)))
    assert len(tested) > 140 and all(is_held_out(pair.sentence) for pair in tested)


def test_sampling_is_seeded_and_varied():
    first, again, other = (list(islice(sampled_pairs(random.Random(s)), 120)) for s in (1, 1, 2))
    assert first == again != other
    text = " ".join(format_graph(pair.graph) for pair in first)
    wanted = ("have-degree-91", "date-entity", "amr-unknown", "multi-sentence", "imperative")
    assert all(construction in text for construction in wanted)


def test_pretrain_goes_on_from_the_stages_that_it_finds(run, real_corpora, tmp_path, monkeypatch):
    records = load_domain("demo-parcels").examples
    monkeypatch.setattr("amrnlg.pretraining.corpus.record_pairs", lambda _: records)
    monkeypatch.setattr("amrnlg.pretraining.corpus._MORE_SAMPLED", 0)
    monkeypatch.setattr("amrnlg.models.attention.recipe.LARGE_CORPUS", 10)
    monkeypatch.setattr("amrnlg.pretraining.sgd.topical_words", set)
    for number, source in enumerate((*pairs.SOURCES, pairs.VALIDATION), 2):
        number = 2 if source == pairs.VALIDATION else number
        rows = [
            {"sentence": f"The {number} {noun}s", "amr": f"(n / {noun} :quant {number})"}
            for noun in (["monk"] if source == pairs.VALIDATION else ["nun", "monk", "poet"])
        ]
        if source == "tanaka":  # the small model could not learn this word
            rows.append({"sentence": "Behold 77 poets", "amr": "(n / poet :quant 77)"})
        lines = (json.dumps(row | {"source": source}) + "\n" for row in rows)
        (tmp_path / f"{source}.jsonl").write_text("".join(lines))
    made = Path(run("pretrain", "--work", tmp_path).stdout.strip()).read_text()
    assert made.count("\n") == 3 * len(pairs.SOURCES) and "The 2 monks" not in made
    result = run("pretrain", "--work", tmp_path, "--epochs", 1, "-o", tmp_path / "e.h5")
    assert result.exit_code == 0, result.output
    taught = (tmp_path / "taught.amr").read_text()
    assert "77 poets" in taught and "Behold" not in taught + (tmp_path / "tanaka.amr").read_text()
    model = load_checkpoint(tmp_path / "e.h5")
    assert [domain["name"] for domain in model.domains()] == [*SOURCES]
    assert "<frame none>" in model.vocabularies["features"].tokens
    assert not model.phrasebook and model.policy == load_checkpoint(Path("english")).policy
    assert model.knows_english and "PropBank" in str(model.provenance["sources"])


def test_a_network_is_told_the_preposition_of_an_argument():
    graph = parse_graph("(b / borrow-01 :ARG0 (w / we) :ARG1 (o / oar) :ARG2 (h / he))")
    said = [saying for _, saying in frame_features(abstract(graph))]
    assert said == ["<say none>", "<say subject>", "<say object>", "<say from>"]


def test_a_stopped_pretrain_asks_for_no_flag_that_it_lacks(run, monkeypatch, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("amrnlg.pretraining.build.training_files", stop)
    result = run("pretrain", "--work", tmp_path, "-o", tmp_path / "e.h5")
    assert result.exit_code == 130
    assert result.stderr.strip() == "Stopped. Repeat the command to go on."


def test_nearly_all_written_pairs_pass_the_check():
    written = list(written_pairs(random.Random(0)))
    failed = [p.sentence for p in written if amrnlg.check(format_graph(p.graph), p.sentence)]
    assert len(written) > 100 and len(failed) < 0.1 * len(written), failed


def test_the_sources_are_the_shippable_ones(real_corpora):
    assert set(READERS) == {"tanaka", "wordnet", "gsm8k", "disfl-qa", "wiki-split", "sgd"}
    assert len(found := sentences("disfl-qa")) > 5000
    assert sum(sentence.endswith("?") for sentence in found) > 0.95 * len(found)


def test_each_dialogue_act_has_its_names_in_its_sentence(real_corpora):
    names = [
        (value.lower(), pair.sentence.lower())
        for pair in islice(record_pairs(random.Random(0)), 300)
        for slot in slots(pair.input)
        for value in slot.field.values
        if slot.key == "name"
    ]
    assert len(names) > 20 and all(name.split()[0] in sentence for name, sentence in names)
    assert "flight" in (topical := topical_words()) and "there" not in topical
