import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_corpus
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.errors import InputError
from amrnlg.graph.notation import parse_graph

ROWS = [
    ('Zoë, "the boss"; waits.', '(w / wait-01 :ARG1 (p / person :name "Zoë"))'),
    ("Stop 2 belts.", "(s / stop-01 :ARG1 (b / belt :quant 2) :mode imperative)"),
]
EXAMPLES = tuple(Example(sentence, parse_graph(graph)) for sentence, graph in ROWS)


def sheet(header, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([header, *ROWS])
    return text.getvalue()


FILES = {
    "blocks.amr": "# A note\n\n" + "".join(f"# ::snt {s}\n{g}\n\n" for s, g in ROWS),
    "tight.txt": "".join(f"# ::snt {s}\n{g}\n" for s, g in ROWS),
    "two.txt": "".join(f"{s} === {g}\n" for s, g in ROWS),
    "first.txt": "".join(f"{s}==={g}===obj===(o / obj)\n" for s, g in ROWS),
    "seven.txt": "".join(
        f"m === (m / m) === o === (o / o) === {s} === {g} === x\n" for s, g in ROWS
    ),
    "rows.jsonl": "".join(json.dumps({"Sentence": s, "amr": g, "n": 1}) + "\n" for s, g in ROWS),
    "comma.csv": sheet(["sentence", "amr"]),
    "semicolon.CSV": "My corpus\n" + sheet([" Sentence", "AMR "], ";") + ";\n",
    "quoted.tsv": sheet(["sentence", "amr"], "\t"),
    "plain.tsv": "amr\tsentence\n" + "".join(f"{g}\t{s}\n" for s, g in ROWS),
}
SAVINGS = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "no-break spaces": lambda text: text.replace("Stop 2", "Stop\u00a02").replace(
        " / ", "\u00a0/ "
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_every_format_however_saved_gives_the_same_examples(tmp_path, name, saving):
    (tmp_path / name).write_bytes(SAVINGS[saving](FILES[name]).encode())
    assert read_corpus(tmp_path / name).examples == EXAMPLES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.amr", b"# ::snt Hi\n(h / hi)\n# ::snt Caf\xe9\n(c / cafe)", "a.amr:3: not UTF-8"),
        ("a.csv", "sentence,amr".encode("utf-16"), "a.csv:1: not UTF-8"),
        ("a.amr", b"(h / hi)", "a.amr:1: graph has no sentence"),
        ("a.amr", b"# ::snt One\n# ::snt Two\n(t / two)", "a.amr:1: record has no graph"),
        ("a.amr", b"# ::snt " + b"a " * 501 + b"\n(a / a)", "longer than 500 words"),
        ("a.amr", b"# only a note\n", "no examples"),
        ("a.txt", b"Hi === (h / hi)\nBye\n", "a.txt:2: row has 1 field"),
        ("a.csv", b"text,graph\nHi,(h / hi)", "--sentence-key and --graph-key"),
        ("a.csv", b"sentence,amr,amr\n", "two columns are named 'amr'"),
        ("a.csv", b"sentence,amr\nHi, you,(h / hi)", "a.csv:2: row has 3 cells"),
        ("a.csv", b'sentence,amr\n"Hi,(h / hi)', "a.csv:2: bad quoting"),
        ("a.jsonl", b'{"sentence": "Hi", "amr": 3}', "a.jsonl:1: expected an object"),
        ("a.jsonl", b'{"sentence": "\\ud800", "amr": "(h / hi)"}', "a.jsonl:1: expected an object"),
        ("a.jsonl", b"[" * 5000, "a.jsonl:1"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_files_are_refused_with_their_place(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_corpus(tmp_path / name)


def test_skip_bad_reports_each_bad_record(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("A === (a / a\n" + FILES["two.txt"] + "B === b\n")
    corpus = read_corpus(tmp_path / "a.txt", skip_bad=True)
    assert (corpus.examples, corpus.skipped) == (EXAMPLES, 2)
    assert "a.txt:1" in caplog.text and "a.txt:4" in caplog.text


@given(st.lists(st.integers(0, 30), max_size=200), st.sampled_from(["random", "unseen", "none"]))
def test_a_split_keeps_every_row_once(concepts, split):
    rows = [Example(str(i), parse_graph(f"(a / c{c})")) for i, c in enumerate(concepts)]
    training, test = split_examples(rows, split)
    assert sorted(training + test, key=rows.index) == rows
    if split == "unseen":
        assert not {row.graph for row in training} & {row.graph for row in test}
    else:
        assert len(test) == (round(len(rows) / 5) if split == "random" else 0)


def test_the_split_never_changes():
    """Stored models rely on it: another split would score them on their training rows."""
    assert split_examples(range(20), "random")[1] == [5, 9, 10, 14]


@pytest.mark.parametrize(
    ("name", "rows"),
    [("gre", 4478), ("give", 1754), ("sail", 291), ("sfxr", 7799), ("sfxh", 638), ("prince", 1562)],
)
def test_published_rows_are_all_accounted_for(real_corpora, name, rows):
    corpus = load_domain(name)
    assert len(corpus.examples) + corpus.skipped == rows
    assert corpus.skipped < rows / 200
    assert not any("$name$" in e.sentence or "obj" in e.sentence.split() for e in corpus.examples)


def test_quotes_that_are_text_do_not_merge_tsv_rows(tmp_path):
    (tmp_path / "a.tsv").write_text(
        'sentence\tamr\n"Stop\t(s / stop)\nGo\t(g / go)\nSay 5"\t(s / say)'
    )
    assert [e.sentence for e in read_corpus(tmp_path / "a.tsv").examples] == [
        '"Stop',
        "Go",
        'Say 5"',
    ]


def test_a_ruled_comment_is_no_row(tmp_path):
    (tmp_path / "a.txt").write_text("# === examples ===\n" + FILES["two.txt"])
    assert read_corpus(tmp_path / "a.txt").examples == EXAMPLES


def test_a_row_in_the_style_of_sfx_has_its_suffixes_joined_in_any_file(tmp_path):
    (tmp_path / "a.txt").write_text("two cheap -ly priced meal -s === (m / meal :quant 2)\n")
    (example,) = read_corpus(tmp_path / "a.txt").examples
    assert example.sentence == "two cheaply priced meals"
    assert example.written == "two cheap -ly priced meal -s"
