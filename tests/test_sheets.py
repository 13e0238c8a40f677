"""Sheets as people and programs save them, and values as they have them. All model-written."""

import csv
import enum
import io
import json
import random
import uuid
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pytest

import amrnlg
from amrnlg.corpus.reader import file_blocks, read_corpus
from amrnlg.corpus.record_blocks import read_block, read_one
from amrnlg.corpus.rows import Keys
from amrnlg.corpus.typing import read_rows, schema_of
from amrnlg.domains import load_domain
from amrnlg.errors import InputError
from amrnlg.records.formats import spellings, written
from amrnlg.records.record import slots
from amrnlg.records.schema import Schema
from amrnlg.records.types import FieldType
from amrnlg.text.dates import read_date, read_time


def order(rng):
    """Its values as Python has them, its sentence, and the values that a model should read."""
    day = date(2027, 1, 1) + timedelta(rng.randrange(365))
    clock = time(rng.randrange(24), rng.choice([0, 15, 45]))
    fee = rng.choice([None, Decimal(rng.randrange(100, 500_000)) / 100, Decimal("20.00")])
    rate, signed = Decimal(rng.randrange(15, 400)) / 10, rng.random() < 0.5
    country, items = rng.choice(["NO", "SE", "NA", "DK"]), rng.sample(["tea", "jam", "figs"], 2)
    half = "am" if clock.hour < 12 else "pm"
    sentence = (
        f"Your {items[0]} and {items[1]} reach {country} on {day:%A} {day.day} {day:%B} at "
        f"{clock.hour % 12 or 12}:{clock:%M} {half}, with {rate:g}% off."
        f"{f' Pay £{fee:,.2f}.' if fee else ''}{' Please sign.' * signed}"
    )
    values = {"day": day, "clock": clock, "fee": fee, "rate": rate, "signed": signed}
    values |= {"to": country, "items": items}
    expected = {"day": f"{day}", "clock": f"{clock:%H:%M}", "rate": f"{rate:g}%", "to": country}
    expected |= {"signed": "yes" if signed else "no", "items": "+".join(items)}
    expected |= {"fee": f"£{fee:,.2f}".removesuffix(".00")} if fee else {}
    return values, sentence, expected


ORDERS = [order(random.Random(seed)) for seed in range(40)]
CLEAN = {
    **{"day": str, "clock": "{:%H:%M}".format, "fee": "£{:,.2f}".format, "rate": "{}%".format},
    **{"signed": lambda value: str(value).lower(), "to": str, "items": "; ".join},
}
SWAP = str.maketrans(",.", ".,")
SPELLINGS = {
    "clean": {},
    "day first": {"day": "{:%d/%m/%Y}".format},
    "month first": {"day": lambda day: f"{day.month}/{day.day}/{day:%y}"},
    "dotted": {"day": "{:%d.%m.%Y}".format, "clock": "{:%H.%M}".format},
    "named month": {"day": "{:%d %b %Y}".format, "clock": "{:%I:%M %p}".format},
    "excel's date": {"day": "{:%d-%b-%y}".format, "clock": "{:%H:%M:%S}".format},
    "long date": {"day": "{:%A, %B %d, %Y}".format, "clock": "{:%H%M}".format},
    "compact": {"day": "{:%Y%m%d}".format, "clock": "{:%H:%M}:00Z".format},
    "midnight": {"day": "{} 00:00:00".format},
    "serial": {
        "day": lambda day: (day - date(1899, 12, 30)).days,
        "clock": lambda clock: (60 * clock.hour + clock.minute) / 1440,
    },
    "pandas's JSON": {"day": lambda day: 86_400_000 * (day - date(1970, 1, 1)).days},
    "decimal comma": {
        "fee": lambda fee: f"{fee:,.2f} €".translate(SWAP).replace("€", "£"),
        "rate": lambda rate: f"{rate} %".translate(SWAP),
    },
    "bare": {"fee": float, "rate": float},
    "bare with a comma": {"fee": lambda fee: f"{fee}".translate(SWAP)},
    "pence and fractions": {"fee": lambda fee: int(100 * fee), "rate": lambda r: float(r) / 100},
    "code": {"fee": "GBP {}".format},
    "1 and 0": {"signed": int},
    "1.0 and 0.0": {"signed": float},
    "Y and N": {"signed": lambda value: "NY"[value]},
    "German": {"signed": lambda value: "WAHR" if value else "FALSCH"},
    "pandas's list": {"items": repr},
    "commas": {"items": ", ".join},
}


def cells(spelling=None, missing=""):
    write = CLEAN | (spelling or {})
    return [
        {k: missing if v is None else write[k](v) for k, v in values.items()} | {"sentence": text}
        for values, text, _ in ORDERS
    ]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def values_of(record):
    return {s.key: "+".join(s.field.values) or s.field.state for s in slots(record)}


def assert_reads_as_the_orders(domain):
    examples = load_domain(domain).examples
    schema = Schema.from_json(json.loads(json.dumps(schema_of(examples).to_json())))
    rows = read_rows(examples, schema)
    assert [values_of(row.input) for row in rows] == [expected for *_, expected in ORDERS]
    assert "silent" not in schema.uses.values()
    assert [schema.read(row.input) for row in rows] == [row.input for row in rows]


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_of_a_column_gives_the_same_values(tmp_path, name):
    (tmp_path / "a.csv").write_text(as_csv(cells(SPELLINGS[name]), ";"), "utf-8")
    assert_reads_as_the_orders(tmp_path / "a.csv")


@pytest.mark.parametrize("missing", ["N/A", "NULL", "nan", "NaT", "-", "None", "NA"])
def test_a_word_for_no_value_is_an_empty_cell(missing):
    assert_reads_as_the_orders(cells(missing=missing))


def test_sheets_with_titles_repeated_headers_and_an_index(tmp_path):
    rows, path = cells(), tmp_path / "a.csv"
    reordered = [dict(reversed(row.items())) for row in rows[20:]]
    path.write_text(f"Orders, 2027\n{as_csv(rows[:20])}Orders, 2027\n{as_csv(reordered)}", "utf-8")
    assert_reads_as_the_orders(path)
    for _ in range(2):  # the second time it has "Unnamed: 0" too
        frame = pd.read_csv(path, keep_default_na=False) if _ else pd.DataFrame(rows)
        frame.to_csv(path)
        assert_reads_as_the_orders(path)


def workbook(path, rows, formats=None, **more_sheets):
    book = openpyxl.Workbook()
    for name, own in {"Sheet": rows, **more_sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in own:
            sheet.append(row)
    for column, number_format in (formats or {}).items():
        for cell in book["Sheet"][column]:
            cell.number_format = number_format
    book.save(path)
    return path


def test_a_workbook(tmp_path):
    same = dict.fromkeys(["day", "clock", "signed"], lambda value: value)
    rows = cells(same | {"fee": float, "rate": lambda rate: float(rate) / 100}, None)
    table = [["Orders"], [], list(rows[0]), *(list(row.values()) for row in rows)]
    formats = {"A": "mm-dd-yy", "C": '"£"#,##0.00', "D": "0.0%"}
    assert_reads_as_the_orders(workbook(tmp_path / "a.xlsx", table, formats, Notes=[["Ask Ida"]]))


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1234.5, "#,##0.00 [$€-407]", "€1234.50"),
        (-2, "_-[$£-809]* #,##0.00_-;-[$£-809]* #,##0.00_-", "-£2.00"),
        (123, "00000", "00123"),
        (2 / 3, "0.00", "0.67"),
        (0.1 + 0.2, "General", "0.3"),
        (1.25, "0.0#", "1.25"),
        (1500, "0.00E+00", "1500"),
        (datetime(2027, 3, 4, 0, 0), "[$-409]d-mmm-yy", "2027-03-04"),
    ],
)
def test_a_workbook_s_cell_is_read_as_shown(tmp_path, value, number_format, shown):
    path = workbook(tmp_path / "a.xlsx", [["size"], [value]], {"A": number_format})
    assert [values_of(read_block(block)) for block in file_blocks(path)] == [{"size": shown}]


def test_merged_cells_hold_for_each_row(run, tmp_path):
    book = openpyxl.load_workbook(
        workbook(tmp_path / "a.xlsx", [["team", "age"], ["Ys", 4], [None, 5]])
    )
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    assert run("generate", "rules", tmp_path / "a.xlsx").stdout.count("Ys") == 2


def test_a_workbook_that_cannot_be_read_says_why(refused, tmp_path):
    path, table = tmp_path / "a.xlsx", [["item", "fee"], ["mug", "=1+1"]]
    assert "a.xlsx:2: the formula in B2" in refused("generate", "rules", workbook(path, table))
    assert "'Sheet' and 'May'" in refused("generate", "rules", workbook(path, table, May=table))
    path.write_bytes(path.read_bytes()[:900])
    assert "not an Excel workbook" in refused("generate", "rules", path)


def test_frames_and_dicts():
    rows = [values | {"sentence": text} for values, text, _ in ORDERS]
    assert_reads_as_the_orders(iter(rows))
    frame = pd.DataFrame(rows).astype({"day": "datetime64[ns]", "fee": float, "rate": "float32"})
    assert_reads_as_the_orders(frame)
    assert_reads_as_the_orders(frame.astype({"fee": "Float64", "to": "category"}).set_index("day"))


class Stage(enum.Enum):
    ON_HOLD = enum.auto()
    SENT = "on its way"


@dataclass
class Point:
    x: int


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        *((none, {}) for none in (pd.NA, pd.NaT, np.nan, Decimal("NaN"), np.datetime64("NaT"))),
        *((six, {"a": "6"}) for six in (6.0, np.int8(6), np.float32(6), Decimal(6))),
        (np.float32(0.1), {"a": "0.1"}),
        (0.1 + 0.2, {"a": "0.3"}),
        (1e21, {"a": "1" + "0" * 21}),
        (np.bool_(False), {"a": "no"}),
        (np.array(["p", "q"]), {"a": "p+q"}),
        (Stage.ON_HOLD, {"a": "on hold"}),
        (Stage.SENT, {"a": "on its way"}),
        (Point(3), {"a x": "3"}),
        (uuid.UUID(int=1), {"a": "00000000-0000-0000-0000-000000000001"}),
        (np.datetime64("2027-03-04"), {"a": "2027-03-04"}),
        (pd.Timestamp("2027-03-04 09:05:01.5"), {"a": "2027-03-04", "a time": "09:05:01"}),
        (datetime(2027, 3, 4, 9, tzinfo=UTC), {"a": "2027-03-04", "a time": "09:00 UTC"}),
        (
            datetime(2027, 3, 4, 9, tzinfo=timezone(timedelta(hours=-3.5))),
            {"a": "2027-03-04", "a time": "09:00 UTC-03:30"},
        ),
        ("N/A", {}),
        ("Nan", {"a": "Nan"}),
        ("04/03/2027", {"a": "04/03/2027"}),
    ],
    ids=str,
)
def test_a_value_with_no_type_means_what_it_looks_like(value, expected):
    assert values_of(Schema().read(read_one({"a": value, "b": 1}, ""))) == expected | {"b": "1"}


def test_with_no_type_a_name_shows_a_boolean_or_a_country():
    record = {"signature_required": "Y", "is_new": 0, "origin": "NO", "gate": "Y", "goals": 1}
    expected = {"signature required": "yes", "is new": "no", "origin": "NO", "gate": "Y"}
    assert values_of(Schema().read(read_one(record, ""))) == expected | {"goals": "1"}


@pytest.fixture(scope="module")
def schema():
    return schema_of(load_domain(cells()).examples)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("fee", 6.25, "£6.25"),
        ("fee", "1.234,5", "£1,234.50"),
        ("fee", "(£40.00)", "-£40"),
        ("rate", "7", "7%"),
        ("signed", "Y", "yes"),
        ("to", "no", "NO"),
        ("day", "25/03/2027", "2027-03-25"),
        ("day", "4. März 2027", "2027-03-04"),
        ("clock", "12 a.m.", "00:00"),
        ("clock", "09:30:00+01:00", "09:30 UTC+01:00"),
    ],
)
def test_a_new_value_is_read_by_its_field_s_type(schema, name, value, expected):
    assert values_of(schema.read(read_one({name: value}, ""))) == {name: expected}


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("fee", "$6.25", "is in $, but this field's rows are in £"),
        ("fee", "free", "is not a number"),
        ("fee", "yes", "is not a number"),
        ("fee", "1.234", "may be 1.234 or 1234"),
        ("fee", "9" * 40, "has more than 30 digits"),
        ("rate", 0.5, "may be 0.5% or 50%"),
        ("signed", "maybe", "is neither yes nor no"),
        ("day", 46450, "is a spreadsheet's serial number"),
        ("day", "04/03/2027", "may be 2027-03-04 or 2027-04-03"),
        ("day", "2027-02-30", "is not a date"),
        ("day", "Monday 4 March 2027", "is not a date"),
        ("clock", "25:00", "is not a time"),
    ],
)
def test_a_value_that_does_not_fit_is_an_error(schema, name, value, cause):
    with pytest.raises(InputError) as error:
        schema.read(read_one({name: value}, ""))
    assert f"field '{name}': '{value}' {cause}" in str(error.value)


def learnt(rows):
    examples = load_domain([{"a": value, "sentence": text} for value, text in rows]).examples
    return [values_of(row.input) for row in read_rows(examples, schema_of(examples))]


def test_the_sentences_settle_what_the_values_leave_open():
    assert learnt([("04/03/2027", "Due 4 March.")]) == [{"a": "2027-03-04"}]
    assert learnt([("04/03/2027", "Due April 3.")]) == [{"a": "2027-04-03"}]
    assert learnt([("04/03/2027", "Due 04/03/2027.")]) == [{"a": "04/03/2027"}]
    assert learnt([("1.234", "1,234 came.")]) == [{"a": "1234"}]
    assert learnt([("1,234", "It is 1.234 m.")]) == [{"a": "1.234"}]
    assert learnt([(1, "One goal."), (0, "No goals.")]) == [{"a": "1"}, {"a": "0"}]
    assert learnt([("007", "Agent 007."), ("12", "Agent 12.")])[0] == {"a": "007"}
    assert learnt([("3:45", "It lasts 3:45."), ("31:10", "It lasts 31:10.")])[0] == {"a": "3:45"}
    assert learnt([("1 High St, York", "Go to 1 High St, York.")]) == [{"a": "1 High St, York"}]
    assert learnt([("none", "It has no nuts."), ("nuts", "It has nuts.")])[0] == {"a": "none"}
    assert learnt([(5, "Pay £5."), (6, "Pay $6.")]) == [{"a": "5"}, {"a": "6"}]
    assert learnt([("2,3 kg", "It weighs 2.3 kg.")]) == [{"a": "2.3 kg"}]
    codes = [{"ref": v, "b": 1, "sentence": s} for v, s in [("17,0", "See 17."), ("N/A", "Hi.")]]
    assert str(schema_of(load_domain(codes).examples).types["ref"]) == "text, decimals 0"
    assert learnt([(5, "Pay 5 euros.")]) == [{"a": "€5"}]
    assert learnt([(5, "It weighs 5 pounds.")]) == [{"a": "5"}]
    fees = [("£4", "Pay £4."), ("£5", "Pay £5."), ("Free", "It is free.")]
    assert learnt(fees)[2] == {"a": "Free"}


@pytest.mark.parametrize(("value", "sentence"), [("# Mar", "Due # March."), ("$#", "Pay €#.")])
def test_a_spelling_that_is_not_known_is_named(caplog, value, sentence):
    learnt([(value.replace("#", str(n)), sentence.replace("#", str(n))) for n in range(1, 13)])
    assert "<rows>:1: field 'a' is never said: its sentences seem to write" in caplog.text


def test_a_messy_sheet_gives_the_clean_one_s_messages(run, refused, tmp_path):
    names = ["day first", "bare with a comma", "Y and N", "commas"]
    messy = cells({k: v for name in names for k, v in SPELLINGS[name].items()}, "N/A")
    for name, rows in {"clean": cells(), "messy": messy}.items():
        new = [{k: v for k, v in row.items() if k != "sentence"} for row in rows[32:]]
        (tmp_path / "old.csv").write_text(as_csv(rows[:32], ";"), "utf-8")
        (tmp_path / "new.csv").write_text(as_csv(new, ";"), "utf-8")
        run("train", "--domain", tmp_path / "old.csv", "-o", model := tmp_path / f"{name}.h5")
        said = run("generate", "--strict", model, tmp_path / "new.csv").stdout.splitlines()
        assert said == [sentence for _, sentence, _ in ORDERS[32:]]
    (tmp_path / "new.csv").write_text(as_csv([new[0], new[1] | {"fee": "$6.25"}]), "utf-8")
    assert "new.csv:3: field 'fee': '$6.25' is in $" in refused(
        "generate", model, tmp_path / "new.csv"
    )


def test_a_column_of_dates_with_times():
    rows = [
        ("2027-03-04T16:30:09Z", "On 4 March at 4:30 pm."),
        ("2027-03-05T00:00:00Z", "On 5 March at 12:00 am."),
    ]
    expected = [{"a": "2027-03-04", "a time": "16:30:09"}, {"a": "2027-03-05", "a time": "00:00"}]
    assert learnt(rows) == expected
    assert learnt([("04/03/2027 4:30:09 PM", rows[0][1])]) == expected[:1]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("day", "03/25/2027", "is month first"), ("fee", "ask", "is not"), ("signed", "?!", "is nei")],
)
def test_a_training_row_that_does_not_fit_is_named(tmp_path, name, value, cause):
    rows = cells(SPELLINGS["day first"])
    rows[5][name] = value
    (tmp_path / "a.csv").write_text(as_csv(rows), "utf-8")
    examples = read_corpus(tmp_path / "a.csv").examples
    with pytest.raises(InputError) as error:
        read_rows(examples, schema_of(examples))
    assert f"a.csv:7: field '{name}': '{value}' {cause}" in str(error.value)
    assert len(read_rows(examples, schema_of(examples), skip_bad=True)) == len(rows) - 1


MUG = [{"item": "mug", "fee": "6"}]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Prices, March\n\nitem,fee,size\nmug,6,\n", MUG),
        ("Prices, March, by Ida\nitem,fee,size,hue\nmug,6,,\n", MUG),
        ("Prices,,\nFrom:,2027-03-04,\n,,\nitem,fee,size\nmug,6,\n", MUG),
        ("sep=;\nitem;fee\nmug;6\n", MUG),
        ("item, fee\nmug, 6\n", MUG),
        (",item,fee\n0,mug,6\n", MUG),
        ("item,fee\nmug,6\nItem,Fee\nmug,6\n", MUG * 2),
        ("fee\n6,25\n7,50\n", [{"fee": "6,25"}, {"fee": "7,50"}]),
        ("name\nLind, Ida\nBerg, Bo\n", [{"name": "Lind, Ida"}, {"name": "Berg, Bo"}]),
        ("item;fee, net\nmug;6,25\n", [{"item": "mug", "fee net": "6,25"}]),
        ("town,2026,2027\nYs,1,2\n", [{"town": "Ys", "2026": "1", "2027": "2"}]),
        ("age ≥ 18,age <= 9\n4,5\n", [{"age at least 18": "4", "age at most 9": "5"}]),
        ("Prices, March\nitem,fee\nmug,6\n", "a.csv:1: this line or line 2 may be the header"),
        ("payee,fee\nIda,£6\nBo,£7.50\nTotal,£13.50\n", "a.csv:4: this is a row of totals"),
        ("payee,fee\nIda,6\nBo,7\nTotal,9\nAl,1,2\n", "a.csv:5: row has 3 cells"),
        ("mug,6\ncup,7\n", "a.csv:1: no header row"),
        ("mug,red\ncup,red\n", "a.csv:1: no header row"),
        ("6,25\n7,50\n", "a.csv:1: no header row"),
        ("item,,fee\nmug,red,low\n", "a.csv:2: column 2 has a value but no name"),
        ("name,street\nIda,High St,Ys\nBo,Low St,Hull\n", "a.csv:2: row has 3 cells"),
    ],
)
def test_a_header_is_right_or_refused(refused, tmp_path, content, expected):
    (path := tmp_path / "a.csv").write_text(content, "utf-8")
    if isinstance(expected, str):
        assert expected in refused("generate", "rules", path)
    else:
        assert [values_of(read_block(block)) for block in file_blocks(path)] == expected


def test_a_model_s_fields_show_the_header(tmp_path):
    (path := tmp_path / "a.csv").write_text("Prices, March\nItem,fee\nmug,6\n")
    keys = Keys(fields=("item", "fee"))
    assert [values_of(read_block(block)) for block in file_blocks(path, keys)] == MUG
    path.write_text("mug,red\ncup,tan\n")
    with pytest.raises(InputError, match="no header row"):
        list(file_blocks(path, keys))


def test_viggo_s_notation():
    viggo = "give_opinion(name[Kart (Deluxe), Too], has_multiplayer[no], specifier[])"
    assert read_one(viggo, "") == read_one(
        "give_opinion(name='Kart (Deluxe), Too';has_multiplayer=no;specifier)", ""
    )
    with pytest.raises(InputError, match=r"expected field\[value\] at the end"):
        read_one("inform(name[Kart]", "")


@pytest.mark.parametrize(
    "line",
    ['{"a": #}', '{"a": 1, "id": #}', '{"record": "{\\"a\\": #}"}', '[{"a": #}]', "a[#]", "f(a=#)"],
)
def test_a_huge_integer_gets_the_usual_error(refused, line):
    assert "is longer than 2,000" in refused(
        "generate", "rules", input=line.replace("#", "9" * 5000)
    )


@pytest.mark.parametrize("record", [{"a": 10**5000}, {"a": [-(10**5000)]}, {10**5000: 1}], ids=type)
def test_a_huge_integer_in_python_does_too(record):
    with pytest.raises(InputError, match="is longer than 2,000"):
        amrnlg.load("rules").generate(record)
    with pytest.raises(InputError, match="is longer than 2,000"):
        load_domain([record | {"id": 10**5000, "sentence": "So."}])


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        ("2027-03-02", "{wkday} the {dayth} of {mon}", "Tue the 2nd of Mar"),
        ("00:05", "{hour}:{minute} {a_m}", "12:05 a.m."),
        ("12:00 UTC", "{hour}{minute_if_any}{am}", "12pm UTC"),
        ("12:01", "{noon}", None),
        ("-£1,200", "{symbol}{grouped_cents}", "-£1,200.00"),
        ("-£1", "{abs_number} {currency}", "1 pound"),
        ("£6.50", "{cents}", None),
        ("6.255", "{cents}", None),
        ("6.255%", "{rounded_tenths} percent", "6.3 percent"),
        ("6", "{number.__class__}", None),
    ],
)
def test_writing_a_value(value, pattern, text):
    assert written(value, pattern) == text


def test_every_full_spelling_of_a_date_or_time_is_read_back():
    for values, _, expected in ORDERS[:10]:
        for pattern, text in spellings(expected["day"]).items():
            if "{y" in pattern and "{d" in pattern:
                assert values["day"] in read_date(text).values(), text
        assert {read_time(t).time for t in spellings(expected["clock"]).values()} == {
            values["clock"]
        }


def test_a_type_s_line_is_read_back():
    line = 'list of amount, split at ",", in £, decimal comma, decimals 2, words "a, \\"b\\"" "c"'
    assert FieldType.parse(line).words == ('a, "b"', "c") and str(FieldType.parse(line)) == line
    with pytest.raises(InputError, match="'on tuesdays' is no part of a type"):
        FieldType.parse("date, on tuesdays")
