import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sacrebleu_command import sacrebleu

import amrnlg
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.graph.blocks import format_block
from amrnlg.neural.architecture import find_architecture
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.reproduction.json_files import write_json
from amrnlg.reproduction.published import read_paper
from amrnlg.reproduction.results import Plan, Results
from amrnlg.reproduction.tables.markup import Table, to_latex, to_markdown
from amrnlg.reproduction.tables.similarity_table import similarity_tables
from amrnlg.training.options import Options
from amrnlg.training.selection import select_rows

ROOT = Path(__file__).parent.parent
PAPER = ROOT / "resources" / "paper.json"
SOURCE, TARGET = "demo-source", "demo-target"
PAIR = f"{SOURCE}+{TARGET}"
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def make(*arguments):
    command = ["make", "-f", "resources/tables.mk", f"PYTHON={sys.executable}", *arguments]
    # The variables of a make that runs these tests must not reach this one.
    environment = {k: v for k, v in os.environ.items() if k in ("PATH", "HOME", "PYTHONPATH")}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def planned(folder, *arguments):
    """The amrnlg commands that make would run."""
    text = make("-n", f"WORK={folder}", f"RESULTS={folder}/results", *arguments)
    lines = re.findall(r"-m amrnlg (.*)", text.replace("\\\n", ""))
    return [" ".join(line.replace(f"{folder}/", "").split()) for line in lines]


def lines_of(path, *start):
    rows = (line[2:-2].split(" | ") for line in path.read_text(encoding="utf-8").splitlines())
    rows = ([cell.removesuffix(" °").removesuffix(" ¶") for cell in cells] for cells in rows)
    return [cells for cells in rows if tuple(cells[: len(start)]) == start]


@pytest.fixture(scope="module")
def work(run, attention_model, tmp_path_factory):
    """Each step of the chain. With no epochs, the prior's weights come through unchanged."""
    folder = tmp_path_factory.mktemp("tables")
    source, scratch, prior = (folder / f"{name}.h5" for name in (SOURCE, TARGET, PAIR))
    shutil.copy(attention_model, source)
    amrnlg.train(TARGET, scratch, arch="attention", units=32, epochs=0, limit=30)
    amrnlg.transfer(source, TARGET, prior, epochs=0)
    results = folder / "results"
    (results / "corpora").mkdir(parents=True)
    (results / "corpora" / f"{TARGET}.json").write_text(
        run("data", "stats", TARGET, "--json").stdout
    )
    score = ["score", TARGET, scratch, source, prior, "--paper", PAPER, "-o", results / "seed0"]
    score += ["--write", folder / "text"]
    for step in (score, curve_step(folder), render_step(results, folder / "tables")):
        done = run("tables", *step)
        assert done.exit_code == 0, done.stderr
    return folder


def curve_step(folder):
    models = [folder / f"{name}.h5" for name in (TARGET, PAIR)]
    return [
        *("curve", TARGET, "--prior", folder / f"{SOURCE}.h5", "--full-size", *models),
        *("--size", 10, "--size", 1000, "--epochs", 0, "--weights", folder / "curve"),
        *("-o", folder / "results" / "curves" / f"{PAIR}-seed0.json"),
    ]


def render_step(results, output, paper=PAPER):
    plan = ["--domains", f"{SOURCE} {TARGET}", "--pairs", PAIR, "--curves", PAIR]
    return ["render", results, "--paper", paper, *plan, "-o", output]


def test_tables_hold_the_scores_of_evaluate(work):
    scores = amrnlg.evaluate(work / f"{SOURCE}.h5", TARGET)
    row = ("out-of-domain", f"{TARGET} from {SOURCE}")
    paper, *_, attention = lines_of(work / "tables" / "table2.md", *row)
    assert (paper[3], paper[10]) == ("not run", "not collected")
    for cell, suffix in zip(attention[3:6], ("", "_test_set", "_one_reference")):
        assert cell.startswith(f"{scores['paper_bleu4' + suffix]:.3f} ")
    assert lines_of(work / "tables" / "companion.md", *row)[0][8].startswith(
        f"{scores['chrf']:.1f} "
    )


@pytest.mark.parametrize(("table", "part"), [(0, "."), (1, "unseen")])
def test_sacrebleu_gives_the_companion_tables_figures(work, table, part):
    companion, folder = work / "tables" / "companion.md", work / "text" / part
    notes = companion.read_text("utf-8").replace("\\", "")
    bleu, chrf = re.findall(rf"sacrebleu on {TARGET}: BLEU (\S+), chrF (\S+)", notes)[table]
    found = sacrebleu(folder / f"attention_prior_{SOURCE}.txt", folder / "references.tsv", bleu)
    cells = lines_of(companion, "prior")[table]
    assert (found["bleu"][1], found["chrf"][1]) == (bleu, chrf) and "°" not in notes
    assert [cells[n].split()[0] for n in (5, 8)] == [f"{score:.1f}" for score, _ in found.values()]


def test_results_say_how_they_were_made_and_hold_no_path(work):
    record = json.loads((work / "results" / "seed0" / "attention" / f"{TARGET}.json").read_text())
    provenance = record["systems"][0]["model"]["provenance"]
    assert (provenance["seed"], provenance["limit"]) == (0, 30)
    assert provenance["domains"][0]["data_hash"] == record["data_hash"]
    assert not any(str(work) in path.read_text() for path in work.rglob("*.json"))


def test_a_capped_training_is_marked(work):
    text = (work / "tables" / "companion.md").read_text(encoding="utf-8")
    assert f"| {TARGET} § |" in text
    assert f"§ {TARGET}, attention model: trained on 30 rows only." in text


def test_a_trained_prior_beats_an_untrained_model(work):
    record = json.loads((work / "results" / "seed0" / "attention" / f"{TARGET}.json").read_text())
    gain = record["systems"][2]["minus_in_domain"]["paper_bleu4"]
    assert gain["low"] > 0 and gain["p"] < 0.003


def test_a_source_never_trains_on_its_targets_test_rows(run, refused, tmp_path):
    target = load_domain(TARGET).examples
    training, test = split_examples(target, "random")
    source, model = tmp_path / "source.amr", tmp_path / "source.h5"
    rows = [*load_domain(SOURCE).examples[:60], *training[:60], *test[:5]]
    source.write_text("\n".join(format_block(e.graph, {"snt": e.sentence}) for e in rows))
    train = ["train", "--domain", source, "--whole", "--epochs", 0, "--units", 4, "-o", model]
    score = ["tables", "score", TARGET, model, "--paper", PAPER, "-o", tmp_path]
    run(*train)
    assert f"5 of {TARGET}'s test rows" in refused(*score)
    run(*train, "--exclude", TARGET)
    seen, _ = load_checkpoint(model).trained_on.recognise(rows)
    assert seen.tolist() == [True] * 120 + [False] * 5
    assert run(*score).exit_code == 0


def test_a_whole_source_learns_from_its_validation_rows_too():
    corpus = load_domain(SOURCE)
    data = select_rows([corpus], Options(whole=True), find_architecture("paper"))
    assert data.validation and {pair.example for pair in data.pairs} == set(corpus.examples)


def test_results_of_format_1_are_still_rendered(run, tmp_path):
    results = ROOT / "tests" / "fixtures" / "results-format-1"
    plan = ["--domains", "sail", "--pairs", "give+sail", "-o", tmp_path]
    assert run("tables", "render", results, "--paper", PAPER, *plan).exit_code == 0
    assert lines_of(tmp_path / "table2.md", "in-domain", "sail")[0][3].startswith("0.517 ")
    companion = (tmp_path / "companion.md").read_text("utf-8")
    assert "| sail ° |" in companion and "nrefs" not in companion


def test_table3_has_a_sentence_for_each_shared_pattern(work):
    rows = lines_of(work / "tables" / "table3.md", f"{TARGET} from {SOURCE}")
    assert len({row[1] for row in rows}) == len({row[-1] for row in rows}) == 3


def test_a_curve_keeps_its_models(run, work):
    result = work / "results" / "curves" / f"{PAIR}-seed0.json"
    before = result.read_text()
    assert [point["rows"] for point in json.loads(before)["points"]] == [0, 10, 10, 30, 192]
    assert "wrote" not in run("tables", *curve_step(work)).stderr
    assert result.read_text() == before
    assert (work / "tables" / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_several_seeds_and_mixed_data_are_shown(run, work, tmp_path):
    results = shutil.copytree(work / "results", tmp_path / "results")
    shutil.copytree(results / "seed0", results / "seed1")
    path = results / "seed1" / "attention" / f"{TARGET}.json"
    record = json.loads(path.read_text()) | {"data_hash": "other"}
    path.write_text(json.dumps(record | {"systems": [s | {"seed": 1} for s in record["systems"]]}))
    assert "different versions" in run("tables", *render_step(results, tmp_path)).stderr
    cells = lines_of(tmp_path / "table2.md", "out-of-domain")[-1]
    mean = cells[3].split()[0]
    assert cells[1:4] == [f"{TARGET} from {SOURCE} !¶", "2", f"{mean} ({mean} to {mean})"]


def test_similarity_is_compared_with_the_share_of_in_domain(tmp_path):
    def system(setting, source, score):
        names = {"system": "paper", "setting": setting, "domain": "t", "source": source, "seed": 0}
        return names | {"all": {"paper_bleu4": {"value": score}}}

    found = {"a": (0.9, 0.4), "b": (0.5, 0.1), "c": (0.1, 0.2)}  # similarity, score
    systems = [system("out-of-domain", name, score) for name, (_, score) in found.items()]
    sources = [{"source": name, "score": similarity} for name, (similarity, _) in found.items()]
    record = {"domain": "t", "data_hash": "", "sources": sources}
    record["systems"] = [system("in-domain", None, 0.8), *systems]
    write_json(tmp_path / "seed0" / "paper" / "t.json", record)
    (table,) = similarity_tables(Results(tmp_path, Plan([], [], []), read_paper(PAPER)))
    assert table.rows[0] == ["t from a", "0.900", "50%", "-"]
    assert "is 0.50 over 3 pairs" in table.notes[-2]
    assert "best for 1 of the 1 targets" in table.notes[-2]


@pytest.mark.parametrize(("content", "cause"), [('{\n"a": }', ":2: not JSON"), ("[]", ": not a")])
def test_a_damaged_result_is_named(refused, tmp_path, content, cause):
    (tmp_path / "curves").mkdir()
    (tmp_path / "curves" / "x.json").write_text(content)
    assert f"x.json{cause}" in refused("tables", *render_step(tmp_path, tmp_path))


def test_two_models_for_one_row_are_refused(refused, work, attention_model):
    models = [attention_model, work / f"{SOURCE}.h5"]
    assert "second" in refused("tables", "score", TARGET, *models, "--paper", PAPER, "-o", work)


def test_text_stays_text_in_markdown():
    cell = "a|b\n<i>*c*</i> [d](http://e) `f` &amp; $g$ \\"
    assert to_markdown([Table("T", ["H"], [[cell]])]).splitlines()[-1] == (
        r"| a\|b \<i\>\*c\*\</i\> \[d\](http\://e) \`f\` \&amp; \$g\$ \\ |"
    )


def test_text_stays_text_in_latex():
    text = to_latex([Table("50%", ["H"], [["[a] & b_c\n\n\\input{d} ^^5c $~#"]], notes=["}"])])
    assert (
        r"{[}a{]} \& b\_c \textbackslash{}input\{d\} \textasciicircum{}\textasciicircum{}5c "
        r"\$\textasciitilde{}\# \\"
    ) in text
    assert r"\caption{50\%}" in text
    assert r"{\footnotesize \}\par}" in text


@needs_make
def test_every_published_row_has_a_line_before_anything_is_run(tmp_path):
    make("render", f"RESULTS={tmp_path}", f"TABLES={tmp_path}")
    published = read_paper(PAPER).table2
    assert len(published) == 22
    for row, figures in published.items():
        cells = lines_of(tmp_path / "table2.md", row.setting, row.label)[0]
        assert [cells[3], cells[6]] == ["not run", f"{figures['paper_bleu4']:.2f}"]


@needs_make
def test_make_trains_each_model_once_and_scores_each_domain_once(tmp_path):
    commands = planned(tmp_path, "tables")
    trainings = [c for c in commands if c.startswith(("train", "transfer"))]
    assert len(set(commands)) == len(commands)
    assert len(trainings) == (3 + 1) * (8 + 5 + 7)
    assert sum(command.startswith("tables score") for command in commands) == (3 + 1) * 8
    assert sum(command.startswith("tables curve") for command in commands) == 2 * 3


@needs_make
def test_make_variables_select_runs(tmp_path):
    commands = planned(tmp_path, "table2", "SEEDS=3 4", "FLAGS_paper_refcoco=--limit 9")
    assert not any("attention" in command for command in commands)
    assert {re.search(r"-o weights/(\S+)", c)[1] for c in commands if "--limit 9" in c} == {
        f"seed{seed}/paper/{name}.h5" for seed in (3, 4) for name in ("refcoco", "gre+refcoco")
    }


@needs_make
def test_results_without_weights_are_only_rendered(tmp_path):
    names = [f"curves/{PAIR}-seed0"] + [
        f"{folder}/{domain}"
        for folder in ("seed0/paper", "seed0/attention", "seed0/baselines", "corpora")
        for domain in (SOURCE, TARGET)
    ]
    for name in names:
        path = tmp_path / "results" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert [c.split()[1] for c in planned(tmp_path, "tables", "QUICK=1")] == ["render"]
    (tmp_path / "results" / f"{names[0]}.json").unlink()
    assert sum("--resume" in c for c in planned(tmp_path, "curves", "QUICK=1")) == 3


@needs_make
def test_committed_tables_regenerate_from_the_committed_results(tmp_path):
    committed = ROOT / "resources" / "tables"
    if not committed.exists():
        pytest.skip("no tables have been made")
    make("render", f"TABLES={tmp_path}")
    assert sorted(os.listdir(tmp_path)) == sorted(os.listdir(committed))
    for path in tmp_path.iterdir():
        if path.suffix != ".png":  # its bytes depend on the fonts and the version of Matplotlib
            assert path.read_bytes() == (committed / path.name).read_bytes(), path.name
