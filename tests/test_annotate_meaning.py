"""`annotate` keeps values and tense, or asks for review. The sentences are model-written."""

import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from amrnlg.corpus.reader import read_corpus
from amrnlg.graph.notation import format_graph

CASES = Path(__file__).parent / "cases"
MONEY = "(monetary-quantity :quant {} :unit ({}))"


@pytest.fixture
def annotate(run, tmp_path):
    """Each sentence's graph without its variables, and its `::review`."""

    def invoke(sentences, *options):
        output = tmp_path / "out.amr"
        output.unlink(missing_ok=True)
        result = run("annotate", "-", "-o", output, *options, input="\n".join(sentences))
        assert result.exit_code == 0, result.stderr
        return [
            (re.sub(r"\(\w+ / ", "(", format_graph(e.graph)), e.metadata["review"])
            for e in read_corpus(output).examples
        ]

    return invoke


def case(name):
    return (CASES / name).read_text(encoding="utf-8").splitlines()


def test_the_numbers_case(annotate):
    parts = [
        "(temperature-quantity :quant -18 :unit (degree)",
        "(stock :quant (volume-quantity :quant 0.5 :unit (liter)))",
        "(temperature-quantity :quant (less-than :op1 5) :unit (degree))",
        "(napkin :quant 1000)",
        "(chop :arg0 (you) :arg1 (onion) :mode imperative :li 1)",
        MONEY.format("5.50", "dollar"),
        "(discount :quant (percentage-entity :value 20))",
    ]
    for part, (graph, review) in zip(parts, annotate(case("numbers.txt")), strict=True):
        assert part in graph and review == "no"


def test_the_tense_and_currency_case(annotate):
    graphs, reviews = zip(*annotate(case("tense-and-currency.txt")))
    assert len(set(graphs)) == 5 and set(reviews) == {"no"}
    assert graphs[0].endswith(
        '(parcel :poss (you)) :tense future :time (date-entity :time "15:20"))'
    )
    assert graphs[1] == graphs[0].replace("future", "past")
    for graph, unit in zip(graphs[2:], ["pound", "euro", "dollar"]):
        assert MONEY.format("9.90", unit) in graph and graph.endswith(":tense past)")


def test_the_misparsed_case(annotate):
    parcel, tom, priya, patel, phone, maria = annotate(case("misparsed.txt"))
    assert parcel[0].startswith('(arrive :arg0 (parcel :name "PX11873")')
    assert tom[0].startswith('(collect :arg0 (entity :name "Tom")')
    assert priya[0].startswith('(leave :arg0 (entity :name "Priya") :arg1 (parcel')
    assert patel[0].startswith('(sign :arg0 (entity :name "J. Patel")') and patel[1] != "no"
    assert '(on :op1 (phone-number-entity :value "0345 600 1122"))' in phone[0]
    assert maria[0].endswith(":op2 (answer :arg0 (nobody) :tense past))")


KEPT = {
    "Your balance is -£4.50.": ":quant -4.50 :unit (pound)",
    "It dropped to minus five degrees Celsius.": ":quant -5 :scale (celsius)",
    "The firm earned $2.5m.": MONEY.format(2500000, "dollar"),
    "Swim 5m.": "(distance-quantity :quant 5 :unit (meter))",
    "The box weighs 4 pounds.": "(mass-quantity :quant 4 :unit (pound))",
    "The box costs 4 pounds.": MONEY.format(4, "pound"),
    "Turn 90 degrees.": "(angle-quantity :quant 90",
    "Add 1½ cups.": '(cup :quant "1 1/2")',
    "Wait for 20–25 minutes.": ":duration (temporal-quantity :quant (between :op1 20 :op2 25)",
    "The fare fell from $30 to $22.": ":source " + MONEY.format(30, "dollar"),
    "The shop opens from 9am to 5:30 p.m.": ':op2 (date-entity :time "5:30 p.m.")',
    "Wait until 15:20.": ':time (until :op1 (date-entity :time "15:20"))',
    "We invited two hundred and five guests.": "(guest :quant 205) :tense past",
    "Bring no more than 3 bags.": "(bag :quant (at-most :op1 3))",
    "Set the limit to -3.": ":destination -3 ",
    "2) Press <b>Start</b>.": ":arg1 (start) :mode imperative :li 2",
    "Pay by 2024-03-12.": '"2024-03-12"',
    "Pull lever B-12.": '"B-12"',
    "They will eat and drink.": "(drink :arg0 t :tense future)",
    "She put the cup on the table.": ":tense past",
    "Dr. Brown was late.": '(late :domain (entity :name "Dr. Brown") :tense past)',
    "There were three errors.": ":tense past",
    "Did the courier ring?": ":tense past",
    "The train left at 9:05.": "(leave :arg0 (train)",
    "Flight BA12 arrives tomorrow.": '(arrive :arg0 (entity :name "Flight BA12")',
}
UNCLEAR = {
    "It costs 12,50 €.": "unclear comma",
    "Order 2 500 g bags.": "one number or several",
    "Put it under 2 boxes.": "may not be a bound",
    "Set oven 2 to 180 degrees.": "may not be a range",
    "The tolerance is ±5 mm.": "'±' is not in the graph",
    "The temperature is - 18 degrees.": "'-' is not in the graph",
    "It costs ₮5.": "'₮' is not in the graph",
    "We lost ($40).": "may be negative",
    "Dial 12 34.": "may be one value",
    "Mark paid the bill.": "may be a name",
    "Your order shipped today.": "may be the verb",
    "Step 3: drain the pasta.": "may be a label",
    "The van is going to arrive.": "may be the future",
    "Take 2 x 500 mg tablets.": "may be one value",
    "Go to gate B. Tom waits there.": "may not end a sentence",
}


def test_other_sentences_of_these_kinds(annotate):
    for part, (graph, review) in zip(KEPT.values(), annotate(KEPT), strict=True):
        assert part in graph, graph
        assert review == "no" or "fails the check" in review, (graph, review)
    for reason, (_, review) in zip(UNCLEAR.values(), annotate(UNCLEAR), strict=True):
        assert reason in review


def test_an_example_that_drops_a_negation_fails_the_check(annotate, tmp_path):
    (examples := tmp_path / "examples.amr").write_text(
        "# ::snt Owls do not hunt.\n(h / hunt :arg0 (o / owl))\n\n"
        "# ::snt Owls do not swim.\n(s / swim :arg0 (o / owl) :polarity -)\n"
    )
    wrong, right = annotate(["Owls do not hunt.", "Owls do not swim."], "--examples", examples)
    assert "it fails the check" in wrong[1] and right[1] == "no"


def test_the_present_has_no_tense(annotate):
    sentences = ["Put the cup down.", "The fence is painted.", "She has a cup.", "They cut bread."]
    assert not any(":tense" in graph for graph, _ in annotate(sentences))


def test_only_sentences_that_lose_a_difference_are_marked_for_one_graph(annotate):
    lost = ["Nadia delivers parcels.", "Nadia would deliver parcels."]
    lost += ["We refunded the fee.", "We had refunded the fee."]
    same = ["Order 1,000 napkins.", "Order 1000 napkins.", "Pay $5.", "Pay 5 dollars."]
    same += ["The farmer painted a fence.", "The fence was painted by the farmer."]
    graphs, reviews = zip(*annotate(lost + same))
    assert graphs[::2] == graphs[1::2]
    assert all("tense differs" in review for review in reviews[:4])
    assert set(reviews[4:]) == {"no"}


def test_an_example_lends_its_structure_but_not_its_amount_or_tense(annotate, tmp_path):
    (examples := tmp_path / "examples.amr").write_text(
        "# ::snt It refunded £4.\n(r / refund-01 :tense past :giver (i / it)"
        " :sum (m / monetary-quantity :unit (p / pound) :quant 4))\n\n"
        "# ::snt Hike 3 miles.\n(h / hike :far (m / mile :quant 3))\n\n"
        "# ::snt The tea costs £2.\n(c / cost :arg0 (t / tea) :arg1 (p / pound :quant 2))\n",
        encoding="utf-8",
    )
    sentences = ["It repays −€7.", "Hike 8 miles.", "The tea costs £2.", "The tea costs €2."]
    repay, hike, same, other = annotate(sentences, "--examples", examples)
    assert repay[0] == f"(repay-01 :giver (it) :sum {MONEY.format(-7, 'euro')})"
    assert hike[0] == "(hike :far (mile :quant 8))"
    assert same == ("(cost :arg0 (tea) :arg1 (pound :quant 2))", "no")
    assert "euro" in other[0] and ("pound" not in other[0] or other[1] != "no")


def test_an_example_that_drops_a_currency_is_not_trusted(annotate, tmp_path):
    (examples := tmp_path / "examples.amr").write_text("# ::snt Pay 4 euro.\n(p / pay :quant 4)")
    assert "'4 euro' is not in" in annotate(["Pay 4 euro."], "--examples", examples)[0][1]


def test_a_known_name_is_no_quantity(annotate, tmp_path):
    (names := tmp_path / "names.txt").write_text("7 Days Inn\thotel\n")
    assert '(hotel :name "7 Days Inn")' in annotate(["Book 7 Days Inn."], "--names", names)[0][0]


BOUNDS = {"< ": "less-than", "<": "less-than", "> ": "more-than", "≤ ": "at-most", "≥": "at-least"}
BOUNDS |= {"at least ": "at-least", "at most ": "at-most", "more than ": "more-than"}
BOUNDS |= {"under ": "less-than", "up to ": "up-to", "about ": "about", "~": "about"}
UNITS = {"${}": "dollar", "£{}": "pound", "{} €": "euro", "{}€": "euro", "EUR {}": "euro"}
UNITS |= {"{} GBP": "pound", "¥{}": "yen", "{} dollars": "dollar", "{}%": "percentage-entity"}
UNITS |= {"{} per cent": "percentage-entity", "{} kg": "kilogram", "{}ml": "milliliter"}
UNITS |= {"{} metres": "meter", "{}°C": "celsius", "{} °F": "fahrenheit", "{} hours": "hour"}
UNITS |= {"{} points": "point"}
FRAMES = ["The reading is {}.", "Set the limit to {}.", "We recorded {} today.", "{} will remain."]


def written_numbers(count, seed=14):
    """Each is a sentence, its value as a graph has it, its bound or "", and its unit's concept."""
    rng = random.Random(seed)
    for _ in range(count):
        whole = rng.choice([0, rng.randrange(1, 1000), rng.randrange(1000, 10**8)])
        decimals = rng.choice([".5", ".05", ".125", *[""] * 3 * bool(whole)])
        digits = f"{whole:,}".replace(",", rng.choice(["", ",", " ", "\u00a0", "\u202f", "'"]))
        digits = (digits if whole or rng.random() < 0.5 else "") + decimals
        sign = rng.choice(["", "", "", "+", "-", "−", "–", "‑", "－", "minus "])
        bound, unit = rng.choice([*BOUNDS, *[""] * 8]), rng.choice(list(UNITS))
        is_inside = rng.random() < 0.5 and sign != "minus "
        amount = unit.format(sign + digits) if is_inside else sign + unit.format(digits)
        value = f"{'' if sign in ('', '+') else '-'}{whole}{decimals}"
        yield rng.choice(FRAMES).format(bound + amount), value, BOUNDS.get(bound, ""), UNITS[unit]


# How the grammar may word them.
WORDS = {"dollar": r"\$|dollar", "pound": "£|pound", "euro": "€|euro", "yen": "¥|yen"}
WORDS |= {"percentage-entity": "%|percent"}


def test_a_number_comes_through_annotate_and_the_grammar_or_is_marked(annotate, run, tmp_path):
    numbers = list(written_numbers(300))
    results = annotate([sentence for sentence, *_ in numbers])
    texts = run("generate", "rules", tmp_path / "out.amr").stdout.lower().splitlines()
    rows = zip(numbers, results, texts, strict=True)
    sure = [(number, graph, text) for number, (graph, review), text in rows if review == "no"]
    assert len(sure) > 0.3 * len(numbers)
    for (sentence, value, bound, unit), graph, text in sure:
        words = re.findall(r"[^\s()]+", graph)
        assert [word for word in words if re.match(r"\W*\d", word)] == [value], sentence
        assert set(words) & set(BOUNDS.values()) == {bound} - {""}, sentence
        assert set(words) & set(UNITS.values()) == {unit}, sentence
        said = re.findall(r"-?[\d.]*\d", re.sub("[$£€¥,]", "", text))
        assert list(map(Decimal, said)) == [Decimal(value)], (sentence, text)
        assert bound.replace("-", " ") in text, (sentence, text)
        assert re.search(WORDS.get(unit, unit), text), (sentence, text)
