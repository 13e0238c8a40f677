"""The ratings here are test input, chosen for their known statistics."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from amrnlg.reproduction.study.files import read_key, write_study
from amrnlg.reproduction.study.sample import Sentence
from amrnlg.reproduction.systems import Row

PAPER = Path(__file__).parent.parent / "resources" / "paper.json"


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def export(run, paper_model, attention_model, tmp_path):
    def invoke(*options, folder="study"):
        systems = [
            x for m in (paper_model, attention_model) for x in ("--system", "demo-target", m)
        ]
        return run("study", "export", *systems, "-o", tmp_path / folder, *options)

    return invoke


@pytest.fixture
def key(tmp_path):
    """Six items, each worded with a prior (p0 to p5) and out of domain (o0 to o5)."""
    sentences = {
        f"{setting[0]}{item}": Sentence("paper", Row(setting, "give", "gre"), str(item), "go")
        for setting in ("prior", "out-of-domain")
        for item in range(6)
    }
    write_study(sentences, tmp_path, 50)
    return tmp_path / "key.csv"


def test_export_is_blind_shuffled_and_paired(export, tmp_path):
    assert export("--size", 20).exit_code == 0
    key, blind = (read_csv(tmp_path / "study" / name) for name in ("key.csv", "sentences.csv"))
    systems = [row["system"] for row in key]
    assert Counter(systems) == {"human": 20, "paper": 20, "attention": 20}
    assert len(set(systems[:20])) == 3
    assert set(Counter(row["item"] for row in key).values()) == {3}
    assert [(r["id"], r["sentence"]) for r in blind] == [(r["id"], r["sentence"]) for r in key]
    assert all(row["sentence"] == row["sentence"].lower() for row in blind)
    for name in ("sentences.csv", "rate.html"):
        text = (tmp_path / "study" / name).read_text(encoding="utf-8")
        assert not any(word in text for word in ("attention", "out-of-domain", "demo-"))


def test_export_says_when_a_test_part_is_too_small(export):
    assert "only 48 test rows" in export().stderr


def test_export_repeats_itself_but_never_replaces_another_key(export, tmp_path):
    export("--size", 3)
    before = (tmp_path / "study" / "key.csv").read_bytes()
    assert export("--size", 3).exit_code == 0
    assert "another study's" in export("--size", 3, "--seed", 1).stderr
    assert (tmp_path / "study" / "key.csv").read_bytes() == before


def test_text_stays_text_in_csv(tmp_path):
    texts = ["=1+1", "+a", "-b", "@c", 'd","=e', "<b>é</b>", "'tis"]
    row = Row("human", "=domain")
    sentences = {f"s{n}": Sentence("human", row, str(n), text) for n, text in enumerate(texts)}
    write_study(sentences, tmp_path, 50)
    blind = read_csv(tmp_path / "sentences.csv")
    assert [r["sentence"] for r in blind] == ["'=1+1", "'+a", "'-b", "'@c", *texts[4:]]
    assert blind[5]["sentence_html"] == "&lt;b&gt;é&lt;/b&gt;"
    assert read_csv(tmp_path / "key.csv")[0]["domain"] == "'=domain"
    assert read_key(tmp_path / "key.csv") == sentences


def test_analyse_fills_table2(run, key, tmp_path):
    scores = {"p": [5, 5, 4, 4, 4, 3], "o": [1, 2, 3, 2, 1, 2]}
    lines = [f"{s}{item},{score},ann" for s in scores for item, score in enumerate(scores[s])]
    (tmp_path / "r.csv").write_text("\n".join(["id,rating,rater", *lines]))
    output = tmp_path / "results" / "naturalness.json"
    shown = run("study", "analyse", tmp_path / "r.csv", "--key", key, "-o", output).stdout
    assert "4.17       4        6  paper: give with gre prior" in shown
    (test,) = json.loads(output.read_text())["tests"]
    assert test["p"] == pytest.approx(2 / 2**6)  # all six pairs agree
    plan = ["--domains", "give", "--pairs", "gre+give", "--only", "table2"]
    run("tables", "render", output.parent, "--paper", PAPER, *plan, "-o", tmp_path)
    table = (tmp_path / "table2.md").read_text(encoding="utf-8")
    assert "| 1.83 (2) | 2.03 (2) |" in table
    assert r"| 4.17 (4) \* | 3.09 (3) \* |" in table
    assert "| not collected | 2.76 (2) |" in table
    assert "| +2.33 | 0.031 | holds |" in (tmp_path / "claims.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("id,rating,rater\np0,4,ann\np0,1,zoë\n", []),
        ("\ufeffRater; ID ;Rating;\r\nann;p0;4,0;\r\n;;;\r\nzoë; p0 ;1,00;\r\n", []),
        ("sep=\t\nid\trating\trater\np0\t4.0\tann\np0\t1\tzoë", []),
        (
            '"Worker","Note","Input.id","Answer"\n"ann","a\nb","p0","4"\n"zoë","","p0","1"\n',
            ["--id-column", "Input.id", "--rating-column", "Answer", "--rater-column", "Worker"],
        ),
    ],
)
def test_ratings_as_spreadsheets_and_platforms_save_them(run, key, tmp_path, content, options):
    (tmp_path / "r.csv").write_bytes(content.encode())
    result = run("study", "analyse", tmp_path / "r.csv", "--key", key, "--json", *options)
    (system,) = json.loads(result.stdout)["systems"]
    assert (system["ratings"], system["mean"], system["median"]) == (2, 2.5, 2.5)
    assert "no ratings for give from gre" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("p1,6,ann", "from 1 to 5"),
        ("p1,3.5,ann", "from 1 to 5"),
        ("p1,,ann", "from 1 to 5"),
        ("x9,3,ann", "not in the key"),
        ("p1,3,", "no rater"),
        ("p0,3,ann", "already rated"),
        ("p1,3,ann,extra", "4 cells"),
    ],
)
def test_a_bad_rating_is_refused_or_reported(run, refused, key, tmp_path, line, cause):
    (tmp_path / "r.csv").write_text(f"id,rating,rater\np0,4,ann\n{line}\n")
    command = ["study", "analyse", tmp_path / "r.csv", "--key", key]
    error = refused(*command)
    assert "r.csv:3: " in error
    assert cause in error
    skipped = run(*command, "--skip-bad", "--json")
    assert cause in skipped.stderr
    assert json.loads(skipped.stdout)["ratings"] == 1


def test_analyse_refuses_no_ratings_and_overwriting_them(refused, key, tmp_path):
    (ratings := tmp_path / "r.csv").write_text("id,rating,rater\n")
    assert "no ratings" in refused("study", "analyse", ratings, "--key", key)
    assert "is an input" in refused("study", "analyse", ratings, "--key", key, "-o", ratings)
    assert "no header row" in refused("study", "analyse", key, "--key", ratings)


def test_export_splits_no_name_or_number(run, paper_model, tmp_path):
    graph = '(c / club :name "+44 Club")'
    rows = [f"Meet  AT&T 's boss ( {n} ) at +44 Club , for $ 5 or .5 % . === {graph}" for n in "ab"]
    (corpus := tmp_path / "clubs.txt").write_text("\n".join(rows * 5))
    run("study", "export", "--system", corpus, paper_model, "-o", tmp_path / "study")
    texts = {row["sentence"] for row in read_csv(tmp_path / "study" / "sentences.csv")}
    assert all("+44 club" in text for text in texts)
    assert texts & {f"meet at&t's boss ({n}) at +44 club, for $5 or .5%." for n in "ab"}


def test_one_rater_under_two_spellings_is_not_silently_two(run, key, tmp_path):
    rows = "id,rating,rater\np0,4,Zoë\np1,4,Zoe\u0308\np2,4,ann\np3,4,Ann.\n"
    (ratings := tmp_path / "r.csv").write_text(rows, encoding="utf-8")
    result = run("study", "analyse", ratings, "--key", key)
    assert "Raters: 3." in result.stdout and "'ann' and 'Ann.'" in result.stderr


def test_files_with_the_code_only_in_their_name(run, key, tmp_path):
    """As the page of 0.1 saves them: Sam twice with a change, and then another Sam."""
    files = {"Sam-1k3j9zq (2)": [4, 3], "Sam-1k3j9zq (1)": [4, 1], "Sam-1k3j9zq": [1]}
    files |= {"Sam-zzyyjv": [2], "Bo-round1": [3], "Cy-round1": [3]}
    for name, ratings in files.items():
        rows = [f'"p{n}","{rating}","{name.split("-")[0]}"' for n, rating in enumerate(ratings)]
        (tmp_path / f"ratings-{name}.csv").write_text("\r\n".join(['"id","rating","rater"', *rows]))
    done = run("study", "analyse", *tmp_path.glob("ratings-*"), "--key", key, "--json")
    result = json.loads(done.stdout)
    assert (result["raters"], result["ratings"], result["systems"][0]["mean"]) == (4, 5, 3)
    assert done.stderr.count("replaces") == 2 and "'Sam' and 'Sam'" in done.stderr


@pytest.mark.parametrize(
    ("row", "cause"), [("3,ann,r1,1", "already"), ("3,ann,r1,", "save_number")]
)
def test_one_save_has_one_rating_of_a_sentence(refused, key, tmp_path, row, cause):
    rows = f"id,rating,rater,rater_code,save_number\np0,4,ann,r1,1\np0,{row}\n"
    (ratings := tmp_path / "r.csv").write_text(rows)
    error = refused("study", "analyse", ratings, "--key", key)
    assert "r.csv:3" in error and cause in error
