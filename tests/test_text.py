"""Tokens, numbers, amounts and values. The sentences are model-written."""

import unicodedata
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from amrnlg.lexicon.wordlists import word_list, word_map, word_table
from amrnlg.text.amounts import find_amounts, parse_amount
from amrnlg.text.lists import write_list
from amrnlg.text.matching import Text, find_typed
from amrnlg.text.numbers import (
    number_in_words,
    parse_number,
    parse_ordinal,
    write_number,
    write_ordinal,
)
from amrnlg.text.tokens import find_tokens, tokenise
from amrnlg.text.words import split_words

PIECES = [*" .,:/-−'’$£%_\n\u0301½İſ²", "n't", "'ll", "do", "a", "p", "m", "e", "s", "5", "000"]
PIECES += ["kg", "two", "half", "million", "and", "third", "minus", "<b>", "USD", "th", " "]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def test_the_tokens_that_networks_were_trained_on():
    sentence = "Zoë’s well-kept B-12 do n't cost $4.50, -3 or 4.5kg..."
    assert (
        " ".join(tokenise(sentence))
        == "Zoë 's well-kept B-12 don't cost $ 4.50 , -3 or 4 . 5kg ..."
    )


@given(texts)
def test_each_token_is_at_its_place(text):
    tokens = find_tokens(text)
    assert [token.text for token in tokens] == tokenise(text)
    for token in tokens:
        typed = unicodedata.normalize("NFC", text[token.start : token.end]).replace("’", "'")
        assert "".join(typed.split()) == token.text


@given(texts, texts)
def test_any_text_can_be_searched_for_any_value(text, value):
    searched = Text(text)
    assert searched.places == sorted(searched.places) and all(searched.words)
    for start, end in [*searched.find(value), *(amount.span for amount in searched.amounts)]:
        assert 0 <= start < end <= len(searched.words)


def test_plain_words_split_hyphens_and_contractions_and_keep_numbers_whole():
    text = "<b>Can't</b> ship well-kept 4.5kg at 3:30p.m. or −5"
    words, places = split_words(text)
    assert " ".join(words) == "can not ship well kept 4.5 kg at 3:30 pm or -5"
    assert [text[slice(*place)] for place in places[3:7]] == ["well", "kept", "4.5", "kg"]
    assert split_words("I ' m sure they don ' t .")[0] == "i am sure they do not .".split()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("two trillion", "2000000000000"),
        ("One hundred and five", "105"),
        ("five - hundred - and - one", "501"),
        ("a dozen", "12"),
        ("half a million", "500000"),
        ("two and a half", "2.5"),
        ("three quarters", "0.75"),
        ("1½", "1.5"),
        ("1 3/4", "1.75"),
        ("2.5 million", "2500000"),
        ("-1,234.5", "-1234.5"),
        ("12,34,567", "1234567"),
        ("minus five", "-5"),
        (".5", "0.5"),
        *[(text, None) for text in ("6,25", "1.2.3", "two five", "third", "1/0", "5 kg", "a", "")],
    ],
)
def test_reading_a_number(text, value):
    assert parse_number(text) == (value and Decimal(value))


@given(st.decimals(-(10**12), 10**12, places=2))
def test_numbers_as_babel_writes_them(value):
    for locale, decimal_comma in [("en", False), ("en_IN", False), ("de", True), ("fr", True)]:
        assert parse_number(format_decimal(value, locale=locale), decimal_comma) == value
    assert write_number(value, grouped=True) == format_decimal(value + 0, "#,##0.00", locale="en")


@given(st.integers(0, 10**14))
def test_a_number_in_words_reads_back(value):
    assert parse_number(number_in_words(value)) == value
    assert parse_ordinal(write_ordinal(value)) == value
    assert parse_ordinal(write_ordinal(value, in_words=True)) == value


def test_writing():
    assert number_in_words(1205) == "one thousand two hundred and five"
    assert [write_ordinal(n) for n in (1, 12, 23)] == ["1st", "12th", "23rd"]
    assert write_number(Decimal("2.005"), decimals=2) == "2.01"
    assert write_list(["a", "b", "1,000"]) == "a, b and 1,000"


@pytest.mark.parametrize(
    ("text", "value", "units"),
    [
        ("₩5,000", 5000, "won monetary"),
        ("KES 300", 300, "kenyan-shilling monetary"),
        ("-$2.5m", -2500000, "dollar monetary"),
        ("$5 CAD", 5, "canadian-dollar monetary"),
        ("5m", 5, "meter distance"),
        ("2 tsp", 2, "teaspoon volume"),
        ("5 lbs", 5, "pound mass"),
        ("five pounds", 5, "pound mass pound monetary"),
        ("4 per cent", 4, "percent percentage"),
        ("−5 °C", -5, "celsius temperature"),
    ],
)
def test_reading_an_amount(text, value, units):
    amount = parse_amount(text)
    assert (amount.value, " ".join(word for unit in amount.units for word in unit)) == (
        value,
        units,
    )


def test_what_is_no_amount():
    text = "Team 2 won 3-1 at 5 p.m. in the 1990s, on 04/03/2027 at B12, TOP 10."
    amounts = list(find_amounts(text))
    assert [amount.value for amount in amounts] == [2, 3, 1, 5, 10]
    assert not any(amount.units for amount in amounts)


@pytest.mark.parametrize(
    ("value", "text", "found"),
    [
        ("£4", "It is four pounds.", "four pounds"),
        ("£4", "It is $4.", None),
        ("£4", "It is £4 million.", None),
        ("£5", "It is 5 lbs.", None),
        ("₩5", "It is 5 won.", "5 won"),
        ("4%", "It is 4.", None),
        ("2 kg", "Add two kilograms.", "two kilograms"),
        ("2000000000000", "It is two trillion.", "two trillion"),
        ("2.50", "It is 2.5.", "2.5"),
        ("5", "It is -5.", None),
        ("2", "It is 2.50.", None),
        ("2", "They won 3-2.", "2"),
        ("007", "Ask 7.", None),
        ("B1", "Go to B12.", None),
        ("Wi-Fi", "It has wifi.", "wifi"),
        ("Café Rouge", "At cafe rouge.", "cafe rouge"),
        ("v1.5", "Use v15.", None),
        ("2027-03-05", "On March 5, 2027.", "March 5, 2027"),
        ("2027-03-05", "On March 6.", None),
        ("15:00", "At 3 p.m. today.", "3 p.m."),
        ("15:00", "At 3 a.m. today.", None),
    ],
)
def test_finding_a_value(value, text, found):
    searched = Text(text)
    said = [text[slice(*searched.characters(span))] for span in searched.find(value)]
    assert said == [found] * bool(found)


def test_a_value_exactly_as_typed():
    text = "B2 2.50 1,2 12 2nd 2:30 (2)."
    assert find_typed("2", text) == [(25, 26)]
    assert find_typed("2", text, ending="nd") == [(15, 16), (25, 26)]


def test_a_name_is_part_of_no_other_value():
    text = Text("The 7 Days Inn has 7 rooms.")
    assert text.find_name("7 Days Inn") == [(1, 4)]
    assert text.find("7") == [(5, 6)]


def test_word_lists_hold_phrases_and_other_lists():
    assert {"an", "my", "those", "own"} <= word_list("closed.before_noun")
    assert word_map("numbers.bounds_before")["no more than"] == "at-most"
    assert word_table("closed.pronoun_forms")["we"] == ("us", "our", "ourselves")
