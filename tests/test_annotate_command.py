"""`amrnlg annotate`, with and without --review."""

import json
import shlex
import sys

import pytest
from click.testing import CliRunner

from amrnlg.cli.annotate import command
from amrnlg.corpus.reader import read_corpus
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.graph.notation import format_graph

# The rules have to guess at four of these: three of one pattern, and one of another.
SENTENCES = [
    "Feed the owl.",
    "barn old gate",
    "barn door hinge pin",
    "kite string reel handle",
    "boat deck rail bolt",
]
CORRECTION = "(p / pin :part-of (h / hinge :part-of (d / door :part-of (b / barn))))"
# Logs what it is shown, then saves the next of its answers, or quits if there is none.
EDITOR = """
import json, pathlib, sys
state, buffer = pathlib.Path("editor.json"), pathlib.Path(sys.argv[1])
script = json.loads(state.read_text())
script["shown"].append(buffer.read_text())
if script["answers"]:
    answer = script["answers"].pop(0)
    buffer.write_text(buffer.read_text() if answer is None else answer)
state.write_text(json.dumps(script))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("\n".join(SENTENCES))
    (tmp_path / "editor.py").write_text(EDITOR)
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{shlex.quote(sys.executable)} editor.py")
    return tmp_path


def run(arguments, **options):
    return CliRunner().invoke(command, arguments.split(), catch_exceptions=False, **options)


def review(folder, *answers, arguments="in.txt -o out.amr --review"):
    """What the editor was shown."""
    (folder / "editor.json").write_text(json.dumps({"answers": answers, "shown": []}))
    assert run(arguments).exit_code == 0
    return json.loads((folder / "editor.json").read_text())["shown"]


def written(folder):
    return read_corpus(folder / "out.amr").examples


def test_every_sentence_is_written_in_order_with_its_method(folder):
    run("in.txt -o out.amr")
    examples = written(folder)
    assert [example.sentence for example in examples] == SENTENCES
    assert [example.metadata["id"] for example in examples] == list("12345")
    assert [example.metadata["method"] for example in examples] == ["same-tags", *["rules"] * 4]
    assert [example.metadata["review"][:3] for example in examples] == ["no", *["yes"] * 4]
    assert load_domain("out.amr").automatic


def test_standard_input_and_output(folder):
    run("in.txt -o out.amr")
    assert run("-", input="\n".join(SENTENCES)).stdout == (folder / "out.amr").read_text()


@pytest.mark.parametrize(
    ("name", "content", "option"),
    [
        ("a.txt", "\ufeff# a comment\r\n\r\nFeed\u00a0the  owl.\r\nZoë sings.\r\n", ""),
        ("a.csv", '\ufeffid; Sentence \r\n1;"Feed the owl."\r\n\r\n2;Zoë sings.\r\n', ""),
        ("a.tsv", "text\tid\nFeed the owl.\t1\nZoë sings.\t2\n", "--column TEXT"),
    ],
)
def test_untidy_files_read_as_clean_ones(folder, name, content, option):
    (folder / name).write_bytes(content.encode())
    run(f"{name} -o out.amr {option}")
    assert [example.sentence for example in written(folder)] == ["Feed the owl.", "Zoë sings."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"fine\ncaf\xe9\n", "a.txt:2: not UTF-8"),
        ("a.txt", b"fine\n" + b"word " * 501, "a.txt:2: sentence is longer"),
        ("a.txt", b"\n\n", "no sentences"),
        ("a.txt", b"# ::snt hi\n(h / hi)\n", "a.txt:1: expected plain sentences"),
        ("a.csv", b"id,text\n1,hi\n", "a.csv:1: no header row"),
        ("a.csv", b"id,sentence\n1,hi\n2,\n", "a.csv:3: record has no sentence"),
    ],
)
def test_bad_input_names_its_line(folder, name, content, message):
    (folder / name).write_bytes(content)
    with pytest.raises(AmrnlgError, match=message):
        run(f"{name} -o out.amr")
    assert not (folder / "out.amr").exists()


def test_skip_bad_reports_the_row_and_ids_keep_to_the_lines(folder, caplog):
    (folder / "a.csv").write_text("id,sentence\n1,\n2,Feed the owl.\n")
    run("a.csv -o out.amr --skip-bad")
    assert [example.metadata["id"] for example in written(folder)] == ["3"]
    assert "a.csv:2" in caplog.text


def test_text_stays_text(folder):
    sentences = ['Say "hi" (x / y) :arg0 a\\b', "#1 owl ::method corrected", "猫 ~e.4 )))"]
    (folder / "in.txt").write_text("\n".join(sentences), encoding="utf-8")
    run("in.txt -o out.amr")
    assert [example.sentence for example in written(folder)] == sentences
    assert all(example.metadata["method"] != "corrected" for example in written(folder))


def test_names_and_examples_are_used(folder):
    (folder / "in.txt").write_text("owl and barn serves mead\n")
    (folder / "names.txt").write_text("owl and barn\tinn\n")
    (folder / "a.amr").write_text(
        '# ::snt boar sells cider\n(s / sell :host (i / inn :name "boar") :fare (c / cider))\n'
    )
    run("in.txt -o out.amr --names names.txt --examples a.amr --examples demo-target")
    assert format_graph(written(folder)[0].graph) == (
        '(s / serve :host (i / inn :name "owl and barn") :fare (m / mead))'
    )


def test_review_takes_the_commonest_pattern_first_and_applies_the_correction(folder):
    shown = review(folder, CORRECTION)
    assert "::snt barn door hinge pin" in shown[0] and "::snt barn old gate" in shown[1]
    examples = written(folder)
    assert [e.metadata["method"] for e in examples[2:]] == ["corrected", *["corrected-pattern"] * 2]
    assert format_graph(examples[4].graph) == (
        "(b / bolt :part-of (r / rail :part-of (d / deck :part-of (b2 / boat))))"
    )


def test_review_resumes_where_it_stopped(folder):
    review(folder, CORRECTION)
    shown = review(folder, None, arguments="out.amr --review")
    assert len(shown) == 1 and "barn old gate" in shown[0]
    assert {example.metadata["review"] for example in written(folder)} == {"no"}
    assert review(folder) == []


def test_review_reopens_a_bad_graph_and_skips_an_empty_one(folder):
    shown = review(folder, "(p / pin", '(p / pin :name "Otto")', CORRECTION, "")
    assert "ERROR" in shown[1] and shown[1].endswith("(p / pin\n")
    assert "'Otto' is in the graph but not in the sentence" in shown[2]
    assert [e.metadata["method"] for e in written(folder)[1:3]] == ["rules", "corrected"]


def test_a_correction_without_room_for_a_word_leaves_the_others_doubtful(folder):
    shown = review(folder, "(p / pin :part-of (d / door))")
    assert "::snt kite string reel handle" in shown[1] and "no node for kite, reel" in shown[1]


def test_annotating_again_keeps_corrections_and_spreads_them(folder):
    review(folder, CORRECTION)
    before = written(folder)
    (folder / "in.txt").write_text("cart wheel axle nut\nkite string reel handle\n")
    run("in.txt -o out.amr")
    new, again, orphan = written(folder)
    assert new.metadata["method"] == "corrected-pattern" and ":part-of" in format_graph(new.graph)
    assert (again, orphan) == (before[3], before[2])


def test_an_edit_in_the_file_is_a_correction(folder):
    (folder / "in.txt").write_text("Feed the owl.\n")
    run("in.txt -o out.amr")
    path = folder / "out.amr"
    path.write_text(path.read_text().replace(":arg1", ":beneficiary"))
    assert not load_domain("out.amr").automatic
    run("in.txt -o out.amr")
    assert ":beneficiary" in path.read_text() and "::method corrected" in path.read_text()


def test_the_input_is_not_written_over(folder):
    with pytest.raises(AmrnlgError, match="in.txt is an input"):
        run("in.txt -o in.txt --force")
    assert (folder / "in.txt").read_text() == "\n".join(SENTENCES)


@pytest.mark.parametrize("arguments", ["in.txt -o gold.amr", "gold.amr --review"])
def test_another_corpus_is_not_written_over(folder, arguments):
    content = "# licence\n# ::snt owl\n(x / owl)\n"
    (folder / "gold.amr").write_text(content)
    with pytest.raises(AmrnlgError, match="annotate did not write"):
        run(arguments)
    assert (folder / "gold.amr").read_text() == content


def test_review_of_plain_sentences_needs_an_output():
    result = run("in.txt --review")
    assert result.exit_code == 2 and "--output" in result.output
