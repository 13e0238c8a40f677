"""Records: their notations, the grammar's words for them, and the check. All model-written."""

import json
import random
from datetime import date

import pytest

import amrnlg
from amrnlg.corpus.reader import read_corpus
from amrnlg.corpus.record_blocks import read_one
from amrnlg.corpus.typing import schema_of
from amrnlg.graph.notation import format_graph
from amrnlg.records.labels import label_of
from amrnlg.records.record import slots, to_graph

RULES = amrnlg.load("rules")
INN = {"name": "Gino's, Too", "priceRange": "cheap", "familyFriendly": False}
SAID = "Gino's, Too is cheap and not family-friendly."
BRACKETS = "name[Gino's, Too], priceRange[cheap], familyFriendly[no]"
FILES = {
    "bare.jsonl": json.dumps(INN | {"sentence": SAID, "phone": None}),
    "under-record.jsonl": json.dumps({"record": INN, "sentence": SAID, "id": 7}),
    "text.jsonl": json.dumps({"record": BRACKETS, "sentence": SAID}),
    "array.json": json.dumps([dict(reversed(INN.items())) | {"sentence": SAID}], indent=1),
    "sheet.csv": "name,Price Range,phone,family_friendly,sentence\n"
    f'"Gino\'s, Too",cheap,,FALSE,"{SAID}"',
    "titled.csv": "Inns;;;\r\n\r\nname;pricerange;familyFriendly;Sentence\r\n"
    f"Gino's, Too;cheap;no;{SAID}",
    "sheet.tsv": f"sentence\tname\tpriceRange\tfamilyFriendly\n{SAID}\tGino's, Too\tcheap\tno",
    "e2e.csv": f'mr,ref,fixed\n"{BRACKETS}","{SAID}",0',
    "lines.txt": f"{BRACKETS} & {SAID}",
}


@pytest.mark.parametrize("name", FILES)
def test_every_notation_is_one_record(run, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], "utf-8-sig")
    (example,) = read_corpus(tmp_path / name).examples
    assert (example.input, example.sentence) == (read_one(INN, ""), SAID)
    plain = "For Gino's, Too, it is not family friendly and the price range is cheap.\n"
    assert run("generate", "rules", tmp_path / name).stdout == plain
    if name != "titled.csv":  # only its name shows that it is a table
        assert run("generate", "rules", input=FILES[name]).stdout == plain
    assert run("check", tmp_path / name).stdout == ""


def test_rnnlg_and_fewshotwoz_spell_the_same_act(tmp_path):
    act = "?confirm(name='gino's';kidsallowed=yes;area=dont_care)"
    banner = "#####\n# Copyright #\n"
    (tmp_path / "a.json").write_text(banner + json.dumps([[act, "a b", "template"]], indent=4))
    spaced = "confirm ( area = dontcare ; kidsallowed = true ; name = gino's ) & a b"
    (tmp_path / "a.txt").write_text(spaced)
    assert read_corpus(tmp_path / "a.json").examples == read_corpus(tmp_path / "a.txt").examples


@pytest.mark.parametrize(
    ("record", "sentence"),
    [
        (
            {"eta": date(2027, 3, 5), "fee": "£4.50"},
            "The eta is 5 March 2027 and the fee is £4.50.",
        ),
        ('{"fee": 4.50, "note": null, "code": "007"}', "The code is 007 and the fee is 4.50."),
        ({"colours": ["red", "tan"], "x": float("nan")}, "The colours are red and tan."),
        ({"hasWifi": True, "acceptsCards": "no"}, "It does not accept cards and it has wifi."),
        ("inform(area=dontcare) @ request(day=?)", "The area does not matter. What is the day?"),
        ({"name": "Yes", "country": "NO"}, "For Yes, the country is NO."),
        ({"rolls": [6, 6], "gain_%": 5}, "The gain percent is 5 and the rolls are 6 and 6."),
        ({"नाम": "राम", "no_fees": True}, "It has no fees and the नाम is राम."),
        ({"due": "2027-03-05T16:30"}, "The due date is 5 March 2027 and the due time is 16:30."),
        ("?request(food)", "What is the food?"),
        ("reqmore (  = ? )", "Can I help with anything else?"),
        ("inform_no_match(kidsallowed=yes)", "There is no match where kids are allowed."),
        ("?select(food=thai;food=greek)", "Please choose: the food is thai or greek."),
        (
            "inform ( price = sorry; not known here ; n = 1 )",
            "The n is 1 and the price is sorry; not known here.",
        ),
        (
            "?compare(name=a1;weight=2 kg;name=b2;weight=3 kg)",
            "Here is a comparison. For a1, the weight is 2 kg. For b2, the weight is 3 kg.",
        ),
        (
            {"sender": {"city": "Hull"}, "recipient": {"city": "Bath"}},
            "For the recipient, the city is Bath. For the sender, the city is Hull.",
        ),
    ],
)
def test_plain_wording(record, sentence):
    ((output,),) = RULES.outputs([record])
    assert (output.text, output.faults) == (sentence, ())


def test_labels():
    names = ["isforbusinesscomputing", "goodformeal", "deliveryETA", "post_code", "eta", "IBAN"]
    assert [label_of(name) for name in names] == [
        "is for business computing",
        "good for meal",
        "delivery eta",
        "post code",
        "eta",
        "iban",
    ]


def random_record(rng):
    labels = "name area price_range hasWifi eta near weight dogsAllowed from phone stars".split()
    values = [
        "Ōtsu Inn",
        "not listed",
        "2.50",
        17,
        "£9",
        "09:30",
        "2027-12-01",
        "low",
        "U.S.",
        "A&B",
    ]
    values = rng.sample(values, len(values))
    record = {}
    for label in rng.sample(labels, rng.randint(1, 5)):
        if label in ("hasWifi", "dogsAllowed"):
            record[label] = rng.choice([True, False, "dontcare"])
        else:
            record[label] = rng.choice([values.pop()] * 5 + [[values.pop(), 40], "dontcare", "?"])
    return record


def test_any_record_is_worded_in_any_key_order_and_passes_the_check():
    rng = random.Random(13)
    for _ in range(300):
        record = random_record(rng)
        text = RULES.generate(record)
        assert amrnlg.check(record, text) == [], (record, text)
        assert RULES.generate(dict(rng.sample(list(record.items()), len(record)))) == text
        assert RULES.generate(format_graph(to_graph(read_one(record, "")))) == text


PARCEL = {"status": "delayed", "eta": "2027-03-05", "fee": "£4.50"}
TRIP = {"origin": "Hull", "destination": "Bath", "time": "16:30"}
PAIR = "?compare(name=ax 1;weight=2 kg;drive=1 tb;name=bo 7;weight=3 kg;drive=1 tb)"
FREE = "inform_count(count=4;pricerange=dontcare;isforbusiness=true)"
RIGHT = [
    (PARCEL, "Your parcel is delayed until 5 March, and there is a fee of 4.50 pounds."),
    (TRIP, "The 4:30 pm runs to Bath from Hull."),
    (PAIR, "The ax 1 weighs 2 kg and the bo 7 weighs 3 kg. Both have a 1 tb drive."),
    (FREE, "If you don't care about the price, there are four laptops for business."),
    (INN, "Gino's, Too is a cheap place that doesn't welcome children."),
    ("inform_no_match(isforbusiness=true)", "There are no laptops for business."),
    ({"name": "Bix", "email": "a@b.c"}, "The email of Bix is a@b.c."),
]
WRONG = [
    (PARCEL, "Your parcel is delayed until 5 March.", "missing"),
    (PARCEL, "Your parcel is delayed until 3 May, with a fee of £4.50.", "missing"),
    (PARCEL, "Your 2 parcels are delayed until 5 March, with a fee of £4.50.", "added"),
    (PARCEL, "It is delayed at Crewe until 5 March, with a fee of £4.50.", "added"),
    (PARCEL, "It is delayed until 5 March, with a fee of £4.50 or £4.50.", "added"),
    (PARCEL, "It is not delayed. Expect it on 5 March, with a fee of £4.50.", "negation"),
    ({"balance": "-$40"}, "The balance is $40.", "missing"),
    ({"balance": "$40"}, "The balance is -$40.", "missing"),
    ({"zip": "01234"}, "The zip is 1234.", "missing"),
    (TRIP, "The 16:30 runs from Bath to Hull.", "role"),
    ({"phone": "5550", "postcode": "9411"}, "The phone is 9411 and the postcode is 5550.", "role"),
    (PAIR, "The ax 1 weighs 3 kg and the bo 7 weighs 2 kg. Both have a 1 tb drive.", "role"),
    (FREE, "There are 4 laptops for business in the price range.", "negation"),
    (FREE, "At any price, there are 4 laptops that are not for business.", "negation"),
    (FREE, "If you do not care about business, there are 4 at any price.", "negation"),
    (
        "inform(size=dontcare;price=dontcare)",
        "It has a size, if you do not care about price.",
        "negation",
    ),
    (
        "inform(count=4;pets=dontcare;price=dontcare)",
        "There are 4 with pets if you do not mind the price.",
        "negation",
    ),
    ("inform(phone=none;postcode=9411)", "The phone is 9411.", "role"),
    (INN, "Gino's, Too is cheap and family-friendly.", "negation"),
    (INN, "Gino's, Too is cheap.", "missing"),
    ("inform_no_match(food=thai)", "There is a place with thai food.", "negation"),
    ({"food": "Fast food"}, "It serves Fast food food.", "form"),
]


@pytest.mark.parametrize(("record", "text"), RIGHT)
def test_a_right_sentence_passes(record, text):
    assert amrnlg.check(record, text) == []


@pytest.mark.parametrize(("record", "text", "kind"), WRONG)
def test_a_wrong_sentence_has_its_fault(record, text, kind):
    assert kind in [fault.kind for fault in amrnlg.check(record, text)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"a": 1}\n{"fee": 1, "fee": 2}', "a.jsonl:2: field 'fee' is given twice"),
        ("a.jsonl", '{"a": {"b": [[1]]}}', "a.jsonl:1: field 'a.b' cannot be a list inside"),
        ("a.jsonl", '{"a": "x\\u0000"}', "a.jsonl:1: field 'a' has a control character"),
        ("a.jsonl", '{"a": null}', "a.jsonl:1: the record has no field with a value"),
        ("a.jsonl", '{"utt": "Hi", "g": "(h / hello)"}', "--graph-key"),
        ("a.csv", "fee,Fee\n1,2", "a.csv:1: two columns are named 'fee'"),
        ("a.csv", "a,b,c\n1,2", "a.csv:2: row has 2 cell(s)"),
        ("a.csv", "a,fee\n1,#REF!", "a.csv:2: field 'fee' holds the spreadsheet error #REF!"),
        ("a.csv", "a,b\n1,2,3", "a.csv:2: row has 3 cells"),
        ("a.txt", "bye()\ninform(name=x", "a.txt:2: bad record: expected ';' or ')' in 'name=x'"),
        ("a.txt", "name[x], area[y", "a.txt:1: bad record: expected field[value] at 'area[y'"),
    ],
)
def test_a_bad_record_gets_one_error(refused, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    assert message in refused("generate", "rules", tmp_path / name)


def test_a_key_beside_the_record_is_reported(run):
    result = run("generate", "rules", input='{"record": {"item": "mug"}, "id": 1, "price": 9}')
    assert result.stdout == "The item is mug.\n" and "'price' is outside 'record'" in result.stderr


def test_the_graph_of_a_record_is_shown(run):
    shown = run("data", "graph", input="name[Bix], kidsAllowed[no]").stdout
    assert " ".join(shown.split()) == (
        '(r / record-91 :field (n / name :value "Bix") :field (k / kids-allowed :polarity -))'
    )


def test_a_corpus_shows_how_each_field_is_said(tmp_path):
    rows = [
        f"r{n},{result},2027-04-{n:02},{n}.5,It {result} ${n}.50 on April {n}."
        for n, result in enumerate(["won", "lost"] * 10, 1)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["id,result,day,prize,sentence", *rows]))
    schema = schema_of(read_corpus(tmp_path / "a.csv").examples)
    assert schema.uses == {"id": "silent", "result": "choice", "day": "copied", "prize": "copied"}
    record = schema.read(read_one({"id": "r99", "day": "2028-11-30", "prize": 7.5}, ""))
    shown = [slot.field.values for slot in slots(schema.for_network(record))]
    assert shown == [("November 30",), ("$7.50",)]


def test_a_model_of_graphs_hands_a_record_to_the_grammar(model):
    ((output,),) = amrnlg.load(model).outputs([PARCEL])
    assert output.fallback and output.text == RULES.generate(PARCEL)


@pytest.fixture(scope="module")
def parcels(tmp_path_factory):
    return amrnlg.train("demo-parcels", tmp_path_factory.mktemp("parcels") / "parcels.h5")


def test_a_model_words_new_values_in_its_corpus_s_way(parcels):
    record = PARCEL | {"origin": "Ålesund", "destination": "Ys", "signatureRequired": False}
    ((output,),) = parcels.outputs([record])
    assert not output.faults
    assert all(part in output.text for part in ("from Ålesund to Ys", "on 5 March", "£4.50"))
    assert "No signature" in output.text or "not need to sign" in output.text
    assert output.text[slice(*output.alignments["eta"][0])] == "5 March"


def test_a_field_that_a_model_never_saw_is_said_and_reported(parcels):
    ((output,),) = parcels.outputs([PARCEL | {"locker": "B12"}])
    assert output.text == f"{parcels.generate(PARCEL)} The locker is B12."
    assert output.fallback and ["'locker'" in fault for fault in output.faults] == [True]


def test_a_value_that_a_model_never_saw_is_said(parcels):
    assert "mislaid" in parcels.generate({"status": "mislaid", "parcel": "ZZ1"})


def test_evaluate_takes_records(after_readme):
    scores = amrnlg.evaluate(after_readme / "parcels.h5", "demo-parcels")
    assert scores["bleu"] > 50 and scores["fallback_rate"] < 0.1 and scores["semantic_error"] < 0.05
