"""Files as other tools write them. All the samples are model-written, in those tools' formats."""

import json
from pathlib import Path

import pytest

import amrnlg
from amrnlg.annotation.worksheet.sentences import read_sentences
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.reader import file_blocks, read_corpus, read_input
from amrnlg.errors import InputError
from amrnlg.graph.blocks import read_graph
from amrnlg.neural.architecture import find_architecture
from amrnlg.text.markup import join_tokens, strip_markup
from amrnlg.training.options import Options
from amrnlg.training.selection import select_rows

CASES = Path(__file__).parent / "cases"
KEYS = ["--sentence-key", "utt", "--graph-key", "raw_amr"]
STOP = "(s / stop-01 :ARG1 (b / belt) :mode imperative)"
SENTENCE = "Kip carries 3 trays ."
GRAPH = '(c / carry-01 :ARG0 (r / robot :name (n / name :op1 "Kip")) :ARG1 (t / tray :quant 3))'
ROW = {"sentence": SENTENCE, "amr": GRAPH}
POINTERS = (
    "( <pointer:0> carry-01 :ARG0 ( <pointer:1> robot :name ( <pointer:2> name :op1 {} ) ) "
    ":ARG1 ( <pointer:3> tray :quant 3 ) )"
)
NODES = (
    "# ::node\t0\tcarry-01\t1-2\n# ::root\t0\tcarry-01\n# ::edge\tcarry-01\tARG0\trobot\t0\t1\t\n"
)
UMR_GRAPH = f"# sentence level graph:\n{GRAPH}\n\n# alignment:\nc: 2-2\n\n"
UMR_DOCUMENT = "# document level annotation:\n(s1s0 / sentence\n  :modal ((author :full c)))\n"
# One example each.
FILES = {
    "ibm.amr": f"# ::tok {SENTENCE} <ROOT>\n{NODES}(c / carry-01~1\n  :ARG0 (r / robot~0\n"
    '    :name (n / name~0 :op1 "Kip"~0))\n  :ARG1 (t / tray~3,4 :quant 3~2))\n',
    "numbered.amr": f"# ::tok {SENTENCE}\n(0 / carry-01~1 :ARG0 (1 / robot~0\n"
    '  :name (2 / name~0 :op1 "Kip"~0)) :ARG1 (3 / tray~3 :quant 3~2))\n',
    "jamr.txt": f"# ::snt {SENTENCE}\n# ::tok kip carries\n"
    f"# ::alignments 1-2|0 0-1|0.0+0.0.0 ::annotator Aligner v.03\n{NODES}{GRAPH}\n",
    "isi.txt": f"# ::id a.1 ::preferred\n# ::tok {SENTENCE}\n# ::alignments 1-1 0-1.1.r\n"
    '(c / carry-01~e.1 :ARG0~e.0 (r / robot :wiki - :name (n / name :op1 "Kip"~e.0))\n'
    "  :ARG1 (t / tray~e.3 :quant 3~e.2))\n",
    "spring.txt": f"# ::snt {SENTENCE}\n" + POINTERS.format('" Kip "') + "\n",
    "amrbart.jsonl": json.dumps(
        ROW | {"amr": f"<s> <AMR> {POINTERS.format('<lit> Kip </lit>')} </AMR> </s> <pad>"}
    )
    + "\n",
    "pretty.json": json.dumps(ROW, indent=2) + "\n",
    "array.json": json.dumps([ROW]) + "\n",
    "inside.jsonl": json.dumps({"amr": f"# ::snt {SENTENCE}\n{GRAPH}"}) + "\n",
    "umr1.txt": f"# :: snt1\t{SENTENCE}\n\n{UMR_GRAPH}{UMR_DOCUMENT}",
    "umr2.umr": f"{'#' * 80}\n# meta-info :: sent_id = a\n# :: snt1\nIndex: 1 2 3 4 5\n"
    f"Words: {SENTENCE}\nWord Gloss (en): (a) b\n\n{UMR_GRAPH}{UMR_DOCUMENT}",
}


def said(run, *arguments, input=None):
    result = run("generate", "rules", *arguments, input=input)
    assert result.exit_code == 0, result.stderr
    return result.stdout.splitlines()


def graphs(name):
    return [record.parse() for record in file_blocks(CASES / name)]


@pytest.mark.parametrize("name", FILES)
def test_each_tools_file_is_a_corpus_and_an_input_to_generate(run, tmp_path, name):
    text = f"{FILES[name]}\n" * 2
    (tmp_path / name).write_text(text)
    assert read_corpus(tmp_path / name).examples == (Example(SENTENCE, read_graph(GRAPH)),) * 2
    assert said(run, tmp_path / name) == said(run, input=text) == said(run, input=GRAPH) * 2


def test_bare_alignments():
    text = (CASES / "bare-alignments.amr").read_text()
    assert graphs("bare-alignments.amr") == [read_graph(text.replace("~", "~e."))]


def test_pointers_keep_their_re_entrancy():
    assert graphs("pointer-tokens.amr") == [
        read_graph("(c / carry-01 :ARG0 (r / robot) :ARG1 (t / tray :quant 3 :poss r))"),
        read_graph("(b / belt :mod (s / slow))"),
    ]


def test_unquoted_values(run):
    lines = said(run, CASES / "unquoted-values.amr")
    assert all(value in line for value, line in zip(["09:45", "24/7", "3/4"], lines, strict=True))


@pytest.mark.parametrize(
    "value",
    ["16:30:05", "1:2", "-1/2", "5/3/2027", "9:45pm", "km/h", "a.org/b/", "https://a.org/~b_(c)#d"],
)
@pytest.mark.parametrize("after", ["", "~e.3", " :mod x"])
def test_a_bare_value_is_read_as_if_quoted(value, after):
    assert read_graph(f"(a / b :value {value}{after})") == read_graph(
        f'(a / b :value "{value}"{after})'
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("(a / b :quant 2:mod c)", "(a / b :quant 2 :mod c)"),
        ('(a / b~1 :value "3~5" :polarity -~2)', '(a / b :value "3~5" :polarity -)'),
        ('( <pointer:0> b :value <lit> :-) "x" </lit> )', r'(a / b :value ":-) \"x\"")'),
    ],
)
def test_what_only_looks_like_notation(text, meant):
    assert read_graph(text) == read_graph(meant)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("( <pointer:0> go-01 :ARG0 <pointer:7> )", "<pointer:7> is no node's"),
        ("(g / go-01 :ARG0 b/boy)", "bad graph"),
        (f'(a / b :value "{"x" * 2001}")', "string is longer than 2,000"),
        (f"(a / b :value '{'x' * 501}')", "is longer than 500"),
        (None, "expected a graph .*not NoneType"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        amrnlg.load("rules").generate(text)


@pytest.mark.parametrize("arch", ["paper", "attention"])
@pytest.mark.parametrize("name", ["markup-and-tok.amr", "good-rows-dropped.amr"])
def test_good_rows_are_all_trained_on(name, arch):
    corpus = read_corpus(CASES / name)
    data = select_rows([corpus], Options("none"), find_architecture(arch))
    assert len(data.pairs) == len(corpus.examples)


def test_markup_is_no_part_of_a_sentence_but_stored_hashes_still_match(run):
    path = CASES / "markup-and-tok.amr"
    first, second = read_corpus(path).examples
    assert first.sentence == "The QRX gene binds 2 proteins (Figure 3)."
    assert second.sentence == "The QRX gene binds ZT-4 ."
    as_written = Example(first.metadata["snt"], first.graph)
    assert Corpus("", (first,)).data_hash == Corpus("", (as_written,)).data_hash
    assert run("check", path).exit_code == 0


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("H<sub>2</sub>O, RAF<sup>V6E</sup>, 4<sup>th</sup>", "H2O, RAF V6E, 4th"),
        ('<sec-title level="2">R&amp;D<br/>now</sec-title>', "R&D now"),
        ('( @<xref rid="F1"> 1 @-@ 3 </xref>@ ) -LRB- a @/@ b -RRB-', "( 1-3 ) ( a/b )"),
        ("Press <Enter> if a<b and c>d, AT&T", "Press <Enter> if a<b and c>d, AT&T"),
    ],
)
def test_markup(written, read):
    assert strip_markup(join_tokens(written)) == read


def test_other_keys(run, refused, attention_model):
    path = CASES / "other-keys.jsonl"
    message = refused("data", "stats", path)
    assert "'utt', 'raw_amr'" in message and "--graph-key" in message
    assert "--sentence-key" in refused("data", "stats", path, *KEYS[2:])
    assert said(run, path, *KEYS) == said(run, path, *KEYS[2:]) == ["Stack 2 boxes."]
    assert json.loads(said(run, path, "--jsonl", *KEYS)[0])["id"] == "1"
    for command in (
        ["check", path],
        ["data", "stats", path],
        ["similarity", path, "demo-source"],
        ["annotate", "-", "--examples", path],
        ["evaluate", attention_model, "--domain", path, "--split", "none"],
    ):
        assert run(*command, *KEYS, input="stack 3 trays").exit_code == 0
    keys = {"sentence_key": "utt", "graph_key": "raw_amr"}
    assert amrnlg.evaluate(attention_model, path, split="none", **keys)["n"] == 1


@pytest.mark.parametrize(
    "command", ["train", "transfer", "study export", "tables score", "tables curve"]
)
def test_the_slow_commands_take_keys_too(run, command):
    assert "--graph-key" in run(*command.split(), "--help").stdout


def test_a_json_array(run, refused, tmp_path):
    assert [example.line for example in read_corpus(CASES / "array.json").examples] == [2, 3]
    assert said(run, CASES / "array.json") == ["Stack 2 boxes.", *said(run, input=STOP)]
    path = tmp_path / "a.json"
    path.write_text(json.dumps([ROW | {"note": "x" * 600_000}] * 2))
    assert len(read_corpus(path).examples) == 2
    path.write_text(json.dumps([ROW, ROW | {"amr": "(a / b\n\n:mod)"}], indent=1))
    assert "a.json:6: bad graph" in refused("generate", "rules", path)
    path.write_text(json.dumps([ROW, ROW], indent=1)[:-1])
    assert "a.json:9: not JSON" in refused("generate", "rules", path, "--skip-bad")


def test_json_lines_are_answered_as_they_arrive():
    def pipe():
        yield from (json.dumps(ROW), None)
        pytest.fail("waited for more")

    records = read_input(pipe(), "<stdin>")
    assert next(records).text == GRAPH and next(records) is None


def test_a_quoted_header(run, tmp_path):
    assert [row.text for row in read_sentences(CASES / "quoted-header.csv")] == [
        "Press the red button."
    ]
    text = '"Two\nlines, amr",graph\nx,(s / stop-01 :ARG1 (b / belt) :mode imperative)\n'
    (tmp_path / "a.csv").write_text(text)
    assert said(run, tmp_path / "a.csv", "--graph-key", "Graph") == said(run, input=STOP)


def test_a_table_may_come_through_a_pipe(run):
    assert said(run, input=f"sentence\tamr\n{SENTENCE}\t{GRAPH}\n") == said(run, input=GRAPH)


def test_umr(run, refused, tmp_path):
    (example,) = read_corpus(CASES / "sentence.umr").examples
    assert (example.sentence, example.line) == ("We carried 3 trays", 7)
    assert said(run, CASES / "sentence.umr") == ["We carried 3 trays."]
    (tmp_path / "a.umr").write_text(f"# :: snt1 Hm\n# sentence level graph:\n\n{UMR_DOCUMENT}")
    assert "a.umr:1 (id snt1): record has no graph" in refused(
        "generate", "rules", tmp_path / "a.umr"
    )
