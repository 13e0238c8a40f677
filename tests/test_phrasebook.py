"""Learning phrases from a sheet, and wording new records with them alone."""

import json
import random
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

import amrnlg
from amrnlg.corpus.record_blocks import read_one
from amrnlg.neural.checkpoint import load_checkpoint

SHEETS = Path(__file__).parent / "sheets"
NAMES = "Ada Bram Cleo Dev Elif Finn Gus Hana Ivo Jun Kira Lev Mira Noor Omar Pia Rosa Sol".split()


def read(name):
    return [json.loads(line) for line in (SHEETS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def passes(case, text):
    must, never = ([re.search(p, text, re.I) for p in case[key]] for key in ("must", "never"))
    return all(must) and not any(never)


def trained(rows, folder):
    sheet = folder / "sheet.jsonl"
    sheet.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    amrnlg.train(sheet, folder / "model.h5")
    return folder / "model.h5"


def worded(model, *records):
    return [best for best, *_ in amrnlg.load(model).outputs(list(records))]


def without_sentence(row):
    return {key: value for key, value in row.items() if key != "sentence"}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return {n: trained(read(f"{n}.train"), tmp_path_factory.mktemp(n)) for n in ("bank", "match")}


@pytest.mark.parametrize("name", ["bank", "match"])
def test_new_records_are_worded_truly(models, name):
    outputs = worded(models[name], *read(f"{name}.test"))
    assert [
        o.text for o, case in zip(outputs, read(f"{name}.cases")) if not passes(case, o.text)
    ] == []
    assert sum(output.fallback for output in outputs) <= 3


def test_a_row_keeps_its_own_wording_and_a_correction_takes_effect(tmp_path):
    rows = read("bank.train")
    rows[5]["sentence"] = "Off it went: £131.00, to Nadia Fernhurst, on 23 September 2026."
    outputs = worded(trained(rows, tmp_path), *map(without_sentence, rows))
    assert [(o.text, o.faults) for o in outputs] == [(row["sentence"], ()) for row in rows]


@pytest.mark.parametrize(
    ("record", "fault", "is_fallback"),
    [
        ({"kind": "payment sent", "payee": "Bo"}, "lacks 'amount'", True),
        ({"kind": "payment sent", "amount": "£5", "memo": "rent"}, "no phrase says 'memo'", True),
        ({"kind": "card frozen", "amount": "£5"}, "no sentence of the rows", True),
        ({"kind": "payment sent", "amount": "£5", "retry": True}, "contradicts the rows", None),
        ({"kind": "payment received", "amount": "-£5"}, "contradicts the rows", False),
    ],
)
def test_what_the_rows_do_not_show_is_reported(models, record, fault, is_fallback):
    (output,) = worded(models["bank"], record)
    assert any(fault in each for each in output.faults)
    assert is_fallback in (output.fallback, None)
    assert all(
        v.lstrip("-") in output.text for k, v in record.items() if k in ("amount", "payee", "memo")
    )


def shift(chance, names):
    """A list, a weekday, am and pm, a count, a threshold, a boolean and a comparison."""
    record = {
        "id": chance.randrange(10**5, 10**6),
        "staff": chance.sample(names, chance.choice([1, 1, 2, 3])),
        "date": str(date(2027, 1, 1) + timedelta(chance.randrange(365))),
        "start": f"{chance.randrange(6, 21):02}:{chance.choice(['00', '30'])}",
        "gaps": chance.choice([0, 1, 2, 4]),
        "load": chance.choice([11, 18, 25, 40, 80, 86, 95]) / 100,
        "paid": chance.random() < 0.5,
    }
    if chance.random() < 0.6:
        record |= {"visits": chance.randrange(900, 5000), "usual": chance.randrange(900, 5000)}
    return {
        k: v
        for k, v in record.items()
        if k not in ("start", "gaps", "load") or chance.random() < 0.65
    }


def sentence_of(record):
    *others, last = record["staff"]
    day = date.fromisoformat(record["date"])
    text = f"{', '.join(others)} and {last} are" if others else f"{last} is"
    text += f" on duty on {day:%A} {day.day} {day:%B}"
    if start := record.get("start"):
        hour = int(start[:2])
        text += f" from {hour % 12 or 12}{start[2:]} {'pm' if hour > 11 else 'am'}"
    text += ", with extra pay." if record["paid"] else "."
    if (gaps := record.get("gaps")) is not None:
        text += [" The shift is full.", " There is 1 gap.", f" There are {gaps} gaps."][
            min(gaps, 2)
        ]
    if load := round(100 * record.get("load", 0)):
        text += f" Expect {'an' if load in (11, 18, 80, 86) else 'a'} {load}% load."
        text += " It will be busy." * (load >= 80)
    if "visits" in record:
        way = "rose" if record["visits"] > record["usual"] else "fell"
        text += f" Visits {way} from {record['usual']:,} to {record['visits']:,}."
    return text


@pytest.mark.parametrize("seed", range(3))
def test_a_template_is_recovered_from_sixty_of_its_messages(tmp_path, seed):
    chance = random.Random(seed)
    rows = [(row := shift(chance, NAMES[:12])) | {"sentence": sentence_of(row)} for _ in range(60)]
    records = [shift(chance, NAMES[12:]) for _ in range(100)]
    outputs = worded(trained(rows, tmp_path), *records)
    assert [output.text for output in outputs] == [*map(sentence_of, records)]


def test_each_value_is_in_its_message_and_none_of_another_record(models):
    chance, rows = random.Random(0), read("bank.train")
    records = []
    for number, row in enumerate(chance.choices(rows, k=300)):
        new = {
            "amount": f"£{10_000 + number:,}.{chance.randrange(10, 99)}",
            "payee": f"{chance.choice(NAMES)} {{payee}} [No. {number}]",
            "account": f"Fund {number}x",
        }
        kept = {
            k: v for k, v in without_sentence(row).items() if k == "kind" or chance.random() < 0.8
        }
        records.append(kept | {k: v for k, v in new.items() if k in kept or chance.random() < 0.2})
    keys = ("amount", "payee", "account")
    values = {each[key] for each in (*rows, *records) for key in keys if key in each}
    for record, output in zip(records, worded(models["bank"], *records)):
        assert {v for v in values if v in output.text} == {record[k] for k in keys if k in record}


def test_faulty_rows_are_listed_and_teach_nothing(run, tmp_path):
    rows = read("match.train")
    rows[11]["sentence"] = "Harlow Vale beat Ivybrook Wanderers 5-1 at Foundry Road."
    rows[16]["sentence"] = "Ashcombe United beat Dunmere City 3-0. The attendance was 51,859."
    model = trained(rows, tmp_path)
    report = json.loads(run("audit", model, "--json").stdout)
    assert [row["line"] for row in report["rows"]] == [12, 17]
    assert "does not say 'attendance'" in run("audit", model).stdout
    wrong, *outputs = worded(model, without_sentence(rows[11]), *read("match.test"))
    assert wrong.faults and all(map(passes, read("match.cases"), (o.text for o in outputs)))


def test_audit_shows_samples_and_combinations_with_no_wording(run, tmp_path):
    rows = [
        r for r in read("bank.train") if not (r["kind"] == "payment received" and "account" in r)
    ]
    report = json.loads(run("audit", trained(rows, tmp_path), "--json").stdout)
    kinds = {kind["kind"]: kind for kind in report["kinds"]}
    assert len(kinds) == 5 and report["rows"] == []
    assert "account" in kinds['kind is "payment received"']["no_wording"]
    assert all(s["record"]["amount"][:3] in s["text"] for k in kinds.values() for s in k["samples"])


@pytest.mark.parametrize("name", ["bank", "match"])
def test_the_phrase_file_gives_the_same_messages_back(run, models, tmp_path, name):
    path, model = tmp_path / "my.phrases", tmp_path / "again.h5"
    run("phrases", models[name], "-o", path)
    assert run("train", "--domain", path, "-o", model).exit_code == 0
    records = [*read(f"{name}.test"), *map(without_sentence, read(f"{name}.train"))]
    assert worded(model, *records) == worded(models[name], *records)
    assert run("phrases", model).stdout == path.read_text("utf-8")


def test_an_edit_to_the_phrase_file_takes_effect_and_is_kept(run, refused, models, tmp_path):
    path, model = tmp_path / "my.txt", tmp_path / "edited.h5"
    text = run("phrases", models["bank"]).stdout.replace("<day> <month> <year>", "<mon> <dayth>")
    added = 'We froze your card[ on {date}] \\[{amount}\\].\n    says kind; when kind is "Frozen"\n'
    text = text.replace("\n== later", f"{added}== later")
    path.write_text(text, "utf-8-sig", newline="\r\n")
    run("train", "--domain", path, "-o", model)
    (output,) = worded(model, {"kind": "frozen", "amount": "£5", "date": "2027-03-01"})
    assert (output.text, output.fallback) == ("We froze your card on Mar 1st [£5.00].", False)
    assert "--force" in refused("phrases", models["bank"], "-o", path)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("You sent {amont}.", "'amont' is not under"),
        ("You sent {amount|bold}.", "is no format"),
        ("You sent[ {amount}.", "never closed"),
        ("You sent[ {amount} :: when kind was sent].", "is no condition"),
        ("    says kind", "must come straight after"),
        ("== closings ==", "expected a heading"),
    ],
)
def test_a_slip_in_the_phrase_file_is_located(run, refused, models, tmp_path, line, reason):
    lines = run("phrases", models["bank"]).stdout.splitlines()
    place = lines.index("== later sentences ==")
    path = tmp_path / "my.phrases"
    path.write_text("\n".join([*lines[:place], line, *lines[place:]]), "utf-8")
    error = refused("train", "--domain", path, "-o", tmp_path / "x.h5")
    assert f"my.phrases:{place + 1}:" in error and reason in error


@pytest.mark.parametrize(
    ("text", "is_vouched", "is_wrong"),
    [
        ("Hope lost 1-3 at home to Battle.", True, False),
        ("Battle beat Hope 3-1.", True, False),
        ("Battle were too strong for Hope, and it ended 3-1.", False, False),
        ("Hope beat Battle 3-1.", False, True),
        ("Battle beat Hope 1-3.", False, True),
        ("Hope and Battle drew 1-3.", False, True),
        ("Battle beat Hope.", False, True),
    ],
)
def test_another_writers_text_is_judged(models, text, is_vouched, is_wrong):
    book = load_checkpoint(models["match"]).phrasebook
    given = {"home": "Hope", "away": "Battle", "home_goals": 1, "away_goals": 3}
    record = book.schema.read(read_one(given, "the record"))
    assert (not book.objections(record, text)) == is_vouched
    assert bool(book.contradictions(record, text)) == is_wrong


def test_a_model_with_no_phrasebook_is_refused(refused, attention_model):
    assert "has no phrasebook" in refused("audit", attention_model)


def test_training_needs_no_tensorflow(tmp_path):
    code = "import sys; sys.modules.update(tensorflow=None, keras=None); import amrnlg; "
    code += "amrnlg.train(*sys.argv[1:])"
    arguments = [SHEETS / "bank.train.jsonl", tmp_path / "bank.h5"]
    subprocess.run([sys.executable, "-c", code, *arguments], check=True)
    assert (tmp_path / "bank.h5").exists()


@pytest.mark.parametrize(
    "rows",
    [
        [{"name": "Bo", "sentence": "Bo"}],
        [{"a": "x", "sentence": "..."}, {"a": 3, "b": True, "sentence": "# = [3] {a} :: \\ ?"}],
        [{"n": n, "m": n, "sentence": f"{n}"} for n in range(6)],
        [{"to": {"city": city}, "sentence": f'Off to "{city}"!'} for city in ("Ely", "Rye", "Ayr")],
    ],
)
def test_an_odd_little_sheet_keeps_its_rows_through_the_phrase_file(run, tmp_path, rows):
    path, model = tmp_path / "my.phrases", trained(rows, tmp_path)
    assert run("audit", model).exit_code == run("phrases", model, "-o", path).exit_code == 0
    amrnlg.train(path, model)
    assert worded(model, without_sentence(rows[-1]))[0].text == rows[-1]["sentence"]


def test_the_manuals_phrase_file_is_read(tmp_path):
    manual = (SHEETS.parent.parent / "docs" / "phrasebook.md").read_text("utf-8")
    text = re.search(r"^    # amrnlg phrasebook\n(?:    .*\n)+", manual, re.M)[0]
    (path := tmp_path / "my.txt").write_text(re.sub(r"(?m)^    ", "", text), "utf-8")
    amrnlg.train(path, model := tmp_path / "model.h5")
    (output,) = worded(model, {"kind": "sent", "amount": 5, "attempts": 3, "retry": False})
    assert output.text.endswith("after 3 tries. Please call us.") and not output.faults


def notices():
    """Ten people, called by first name; a bill whose method matters only if money is owed."""
    rng = random.Random(1)
    for number in range(60):
        name, owed = NAMES[number % 10], rng.choice([0, rng.randrange(20, 900)])
        late, lost, is_automatic = rng.randrange(1, 4), rng.randrange(1, 4), rng.random() < 0.5
        books = rng.sample(["atlases", "novels", "comics"], rng.randrange(1, 4))
        listed = " and ".join(filter(None, [", ".join(books[:-1]), books[-1]]))
        bill = f"We will collect £{owed}." if is_automatic else f"Please pay £{owed}."
        yield {
            "member": f"{name} Stone{name[0].lower()}",
            "late": late,
            "lost": lost,
            "books": books,
            "owed": owed,
            "automatic": is_automatic,
            "sentence": f"Hi {name}, we sent {late} reminder{'s' * (late > 1)}. "
            + ("A card is lost. " if lost == 1 else f"We count {lost} lost cards. ")
            + f"{listed.capitalize()} came in. {bill if owed else 'There is nothing to pay.'}",
        }


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return trained(notices(), tmp_path_factory.mktemp("library"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "Hi Zed, we sent 2 reminders."),
        ({"member": "Dr Zed Quill"}, "Hi Dr Zed Quill, we"),
        ({"member": "Quill, Zed"}, "Hi Quill, Zed, we"),
        ({"late": 1, "lost": 1}, "1 reminder. A card is lost."),
        ({"books": ["maps", "plays", "poems"]}, ". Maps, plays and poems came in."),
        ({"owed": 0, "automatic": True}, "came in. There is nothing to pay."),
        ({"owed": 0, "automatic": False}, "came in. There is nothing to pay."),
        ({"automatic": False}, "Please pay £12."),
    ],
)
def test_first_names_coincidences_and_a_field_that_matters_only_sometimes(library, change, words):
    record = {"member": "Zed Quill", "late": 2, "lost": 3, "books": ["maps"], "owed": 12}
    (output,) = worded(library, record | {"automatic": True} | change)
    assert words in output.text
    assert not output.faults


def test_a_count_must_be_whole_but_a_measure_need_not(run, tmp_path):
    rows = [
        {"queue": n, "wait": m, "sentence": f"We have {n} customers. Allow {m} hours."}
        for n, m in zip(range(2, 22), range(50, 30, -1))
    ]
    command = ("generate", trained(rows, tmp_path), "--strict")
    wrong = run(*command, input='{"queue": 1.5, "wait": 5}')
    assert wrong.exit_code and "'queue' is 1.5" in wrong.stderr
    right = run(*command, input='{"queue": "4.0", "wait": 1.5}')
    assert (right.exit_code, right.stdout) == (0, "We have 4 customers. Allow 1.5 hours.\n")


def test_an_article_suits_capitals_that_are_read_as_a_word(tmp_path):
    rows = [{"item": f"box {n}b", "sentence": f"We sent a box {n}b today."} for n in range(9)]
    outputs = worded(trained(rows, tmp_path), {"item": "SIM card"}, {"item": "SD card"})
    assert [o.text for o in outputs] == ["We sent a SIM card today.", "We sent an SD card today."]


def test_a_sentence_keeps_its_verb_and_a_boolean_tells_which_fields_are_usual(tmp_path):
    rows = [
        {"train": name, "cancelled": True, "sentence": f"The {name} train is cancelled."}
        if n % 3 == 0
        else {"train": name, "cancelled": False, "delay": n + 2}
        | {"sentence": f"Expect a {n + 2}-minute delay to the {name} train."}
        for n, name in enumerate(NAMES * 2)
    ]
    (output,) = worded(trained(rows, tmp_path), {"train": "Ely", "cancelled": False})
    assert output.text != "The Ely train."
    assert any("lacks 'delay'" in fault for fault in output.faults)


def test_check_knows_a_sheets_own_words_and_finds_the_row_that_breaks_them(run, tmp_path):
    rows, sheet = list(notices()), tmp_path / "sheet.jsonl"
    rows[7]["sentence"] = re.sub(r"we sent \d", "we sent 45", rows[7]["sentence"])
    sheet.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    assert set(re.findall(r"jsonl:(\d+):", run("check", sheet).stdout)) == {"8"}
