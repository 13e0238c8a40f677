"""`english-large` on its real base, which the first test downloads from the hub."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import amrnlg
from amrnlg.checks.fault import Fault
from amrnlg.corpus.examples import Example
from amrnlg.generation.case import Case
from amrnlg.generation.generator import Generator
from amrnlg.graph.notation import parse_graph
from amrnlg.graph.tree import Constant, Node
from amrnlg.models.large import conversion, training
from amrnlg.models.large.base import BASES, PIECES, WEIGHTS
from amrnlg.models.large.batches import Packing, encode
from amrnlg.models.large.pieces import END, PLACEHOLDERS, Pieces
from amrnlg.models.large.writer import filled, request_for
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.selector import Policy

CAT = "(s / sleep-01 :ARG0 (c / cat))"
THANKS = "(t / thank-01 :ARG0 (w / we) :ARG1 (p / person :name (n / name :op1 {})))"


@pytest.fixture(scope="module")
def shipped():
    return load_checkpoint(Path("english-large"))


@pytest.fixture(scope="module")
def base(shipped):
    return BASES[shipped.settings.base]


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AMRNLG_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(scope="module")
def generator(cache):
    generator = amrnlg.load("english-large")
    generator.generate(CAT)
    return generator


@pytest.fixture(scope="module")
def writer(shipped, generator):
    return shipped.writer()


@pytest.fixture(scope="module")
def pieces(base):
    return Pieces(base.file(PIECES).read_bytes())


def command(*arguments, before="", **variables):
    """In a process of its own, since the hub's client reads its variables when it is imported."""
    script = f"import sys; {before}\nfrom amrnlg.cli.main import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        input=CAT,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
    )


def only_error(result):
    lines = result.stderr.splitlines()
    assert result.returncode and not result.stdout and "Traceback" not in result.stderr
    assert [line for line in lines if line.startswith("Error:")] == lines[-1:]
    return lines[-1]


def test_the_network_itself_words_graphs(writer):
    patterns = {
        "(w / want-01 :ARG0 (g / girl) :ARG1 (r / read-01 :ARG0 g :ARG1 (l / letter)))": (
            r"The girl want(s|ed) to read (a|the) letter\."
        ),
        "(b / bite-01 :polarity - :ARG0 (d / dog) :ARG1 (c / cat :plural +) :tense past)": (
            r"(The|A) dog did(n't| not) bite (the )?cats\."
        ),
        "(l / live-01 :ARG0 (y / you) :location (a / amr-unknown))": r"Where d(o|id) you live\?",
    }
    found = writer.write([*map(parse_graph, patterns)], 4)
    for (best, *_), pattern in zip(found, patterns.values(), strict=True):
        assert re.fullmatch(pattern, best.text) and not best.doubts


@pytest.mark.parametrize(
    "name", ["Muhammad", "李小龍", "Ǆeko-Ørn", "محمد", "R2{D2}", "🦊", "\ue001", "<extra_id_0>"]
)
def test_a_name_in_any_script_comes_out_as_it_went_in(writer, name):
    [[best, *_]] = writer.write([parse_graph(THANKS.format(f'"{name}"'))], 4)
    assert name in best.text and "thank" in best.text.lower() and not best.doubts


def test_numbers_come_out_whole(writer):
    graph = "(s / sell-01 :ARG0 (s2 / shop) :ARG1 (p / pen :quant 90817) :time (d / date-entity :year 1987))"  # noqa: E501
    [[best, *_]] = writer.write([parse_graph(graph)], 4)
    assert re.search(r"90,?817 pen", best.text) and "in 1987" in best.text


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Z"]), min_size=1, max_size=12))
def test_any_name_is_one_placeholder(pieces, name):
    request = request_for(Node("city", (("name", Constant(name, True)),)), pieces)
    assert filled(request, ["▁In", "▁", PLACEHOLDERS[0], END], 0).text == f"In {name}"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("A atom", "An atom"),
        ("in an boat", "in a boat"),
        (f"a {PLACEHOLDERS[0]} boat", "an A Ames boat"),
        ("vitamin a is", "vitamin a is"),
    ],
)
def test_an_article_fits_the_next_word_and_a_name_stays(pieces, written, expected):
    request = request_for(Node("boat", (("name", Constant("A Ames", True)),)), pieces)
    assert filled(request, [f"▁{word}" for word in written.split()], 0).text == expected


def test_a_lost_or_invented_value_and_an_unfinished_sentence_are_doubted(pieces):
    request = request_for(parse_graph(THANKS.format('"Ana"')), pieces)
    ana, other = PLACEHOLDERS[:2]
    assert not filled(request, ["▁Thanks", ana, END], 0).doubts
    assert filled(request, ["▁Thanks", END], 0).doubts == ("'Ana' is missing",)
    assert "lacks" in filled(request, ["▁Thanks", ana, other, END], 0).doubts[0]
    assert "finish" in filled(request, ["▁Thanks", ana], 0).doubts[0]


@pytest.mark.parametrize("part", [":op{0} (x{0} / pear :mod (y{0} / ripe))", ":op{0} 7{0}001"])
def test_the_grammar_words_a_graph_that_is_too_large(generator, part):
    graph = f"(a / and {' '.join(part.format(number) for number in range(1, 61))})"
    [[output]] = generator.outputs([graph])
    assert output.fallback and len(re.findall("pear|001", output.text)) == 60


def test_a_sentence_does_not_depend_on_its_batch(writer):
    lines = (Path(__file__).parent / "fixtures" / "graphs.amr").read_text("utf-8").splitlines()
    graphs = [parse_graph(line) for line in lines[:200:25]]
    together = [found[0].text for found in writer.write(graphs, 2)]
    assert together == [writer.write([graph], 2)[0][0].text for graph in graphs]


def test_an_event_is_a_sentence(generator):
    assert generator.generate("(k / kill-01 :ARG1 (p / process :mod (i / idle)))").endswith(".")


def test_a_wider_search_finds_what_a_narrow_one_missed(shipped):
    model = replace(shipped, policy=Policy())
    graph = "(h / hope-01 :ARG0 (w / we) :ARG1 (s / sleep-01 :ARG0 (c / cat)))"
    [[first]] = Generator(model).outputs([graph], beam=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Case, "faults", lambda _, text: [Fault("no")] * (text == first.text))
        [[other]] = Generator(model).outputs([graph], beam=1, explain=True)
    assert other.text != first.text and not other.faults
    assert other.candidates[1]["source"] == "wider search"


def test_samples_follow_the_seed(writer):
    first, again, other = (writer.draw(parse_graph(CAT), 6, seed) for seed in (0, 0, 1))
    assert first == again != other


def test_once_cached_it_needs_no_base_and_no_framework(generator, tmp_path):
    absent = ["tensorflow", "keras", "torch", "transformers", "huggingface_hub"]
    before = f"sys.modules.update(dict.fromkeys({absent}))"
    result = command("generate", "english-large", before=before, AMRNLG_BASE=tmp_path)
    assert (result.stdout, result.stderr) == (generator.generate(CAT) + "\n", "")


def test_a_damaged_conversion_is_made_again(generator, cache, shipped, base, monkeypatch):
    [path] = (cache / "converted").iterdir()
    files = conversion.converted_files(base, shipped.weights)
    with path.open("r+b") as file:
        file.seek(10_000_000)
        file.write(b"damage")
    made = []
    monkeypatch.setattr(conversion, "_convert", lambda *_: made.append(1) or files)
    assert [conversion.converted_files(base, shipped.weights) for _ in range(2)] == [files] * 2
    assert made == [1]


def test_the_cache_keeps_the_latest_conversions(base, tmp_path, monkeypatch):
    monkeypatch.setenv("AMRNLG_CACHE", str(tmp_path))
    monkeypatch.setattr(conversion, "_convert", lambda *_: {"model.bin": b"1"})
    for number in range(conversion.MOST_CACHED + 3):
        conversion.converted_files(base, {"up": np.array([number])})
    assert len([*tmp_path.glob("converted/*")]) == conversion.MOST_CACHED


def test_without_the_extra_one_error_names_it():
    result = command("generate", "english-large", before="sys.modules['ctranslate2'] = None")
    assert "pip install 'amrnlg[large]'" in only_error(result)


def test_a_folder_is_checked(base, refused, tmp_path, monkeypatch):
    spelling = base.file(PIECES)
    monkeypatch.setenv("AMRNLG_BASE", str(tmp_path))
    monkeypatch.setenv("AMRNLG_CACHE", str(tmp_path))
    assert f"{PIECES} is missing" in refused("generate", "english-large", input=CAT)
    shutil.copy(spelling, tmp_path / PIECES)
    (tmp_path / WEIGHTS).write_bytes(b"other weights")
    assert f"{WEIGHTS} is not the published" in refused("generate", "english-large", input=CAT)


def test_a_file_cannot_name_another_base(shipped, refused, tmp_path):
    settings = replace(shipped.settings)
    object.__setattr__(settings, "base", "someone/else")
    replace(shipped, settings=settings).save(tmp_path / "odd.h5")
    assert "the base must be" in refused("generate", tmp_path / "odd.h5", input=CAT)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if not self.server.status:  # the connection is lost
            self.body = b""
            return
        name = self.path.rpartition("/")[2]
        self.body = self.server.files.get(name, b"")
        self.send_response(self.server.status if self.body else 404)
        self.send_header("Content-Length", str(len(self.body)))
        self.send_header("ETag", f'"{hashlib.sha1(name.encode()).hexdigest()}"')
        self.send_header("X-Repo-Commit", self.server.commit)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(base, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.commit = 200, base.commit
        server.files = {name: base.file(name).read_bytes() for name in (PIECES, WEIGHTS)}
        server.generate = lambda: command(
            "generate",
            "english-large",
            HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}",
            HF_HUB_CACHE=tmp_path / "hub",
            HF_HUB_DISABLE_IMPLICIT_TOKEN=1,
            AMRNLG_CACHE=tmp_path,
            no_proxy="127.0.0.1",
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("status", "cause"), [(403, "403"), (None, "disconnected")])
def test_a_failed_download_says_what_to_do(hub, status, cause):
    hub.status = status
    assert re.search(f"cannot download .*{cause}.*AMRNLG_BASE", only_error(hub.generate()))


def test_a_corrupt_download_is_refused_and_the_next_try_works(hub, generator, tmp_path):
    good, hub.files[WEIGHTS] = hub.files[WEIGHTS], b"not the weights"
    assert f"{WEIGHTS} from google" in only_error(result := hub.generate())
    assert "corrupt" in result.stderr and not (tmp_path / "converted").exists()
    hub.files[WEIGHTS] = good
    result = hub.generate()
    assert result.stdout == generator.generate(CAT) + "\n"
    assert re.search(rf"downloading {WEIGHTS} .*\d+ MB", result.stderr)


ROWS = [
    (f"Ahoy, the {animal} snoozes.", f"(s / sleep-01 :ARG0 (a / {animal}))")
    for animal in ["cat", "dog", "horse", "goat", "mouse", "sheep", "cow", "bird"]
]


def test_keras_on_packed_rows_agrees_with_the_converted_model(shipped, base, pieces, writer):
    from amrnlg.models.large.network import Network

    examples = [Example(text, parse_graph(graph)) for text, graph in ROWS[:3]]
    examples.append(Example("We thank Ana.", parse_graph(THANKS.format('"Ana"'))))
    versions = encode(examples, base.file(PIECES).read_bytes(), 1, seed=0)
    packing = Packing(versions, 8)
    [rows] = packing.epoch(0, seed=0)
    assert len(rows) < len(examples)
    loss = Network(base, shipped.settings.units, shipped.weights, 0)(packing.arrays(rows))
    spell = np.array(pieces.vocabulary())
    scores = writer._translator.score_batch(
        [spell[pair.source].tolist() for [pair] in versions],
        [spell[pair.target[:-1]].tolist() for [pair] in versions],
    )
    expected = -np.mean([value for score in scores for value in score.log_probs])
    assert float(loss) == pytest.approx(expected, rel=0.05)


def test_transfer_learns_a_style_and_goes_on_after_a_stop(run, tmp_path, monkeypatch):
    corpus, model = tmp_path / "pets.txt", tmp_path / "pets.h5"
    corpus.write_text("".join(f"{text} === {graph}\n" for text, graph in ROWS))
    arguments = ["--prior", "english-large", "--target", corpus, "--split", "none", "-o", model]
    arguments += ["--epochs", 8, "--learning-rate", 0.003]
    arrays, steps = Packing.arrays, []

    def stopping_once(packing, rows):
        steps.append(rows)
        if len(steps) == 7:
            raise KeyboardInterrupt
        return arrays(packing, rows)

    monkeypatch.setattr(Packing, "arrays", stopping_once)
    monkeypatch.setattr(training, "SAVE_SECONDS", 0)
    assert run("transfer", *arguments).exit_code == 130 and not model.exists()
    assert "resuming after step 6 " in run("transfer", *arguments, "--resume").stderr
    assert len(steps) == load_checkpoint(model).provenance["steps"] + 1
    assert model.stat().st_size < 20_000_000 and not [*tmp_path.glob("*.partial")]
    result = run("generate", model, input="(s / sleep-01 :ARG0 (l / lion))")
    assert (result.stdout, result.stderr) == ("Ahoy, the lion snoozes.\n", "")
    sources = load_checkpoint(model).policy.sources
    assert sources == ("network", "wider search", "grammar")
