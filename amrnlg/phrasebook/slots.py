"""A place for a value in a phrase, and the format in which it is written."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from amrnlg.errors import InputError
from amrnlg.lexicon.nouns import plural
from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.facts import SUBJECT, Facts
from amrnlg.records.formats import PLAIN_DATE, is_pattern, magnitude, written
from amrnlg.text.lists import write_list
from amrnlg.text.numbers import number_in_words

Rewrite = Callable[[str], str]
Usual = Mapping[str, "Slot"]  # by subject, the format that a bare {slot} has
_AS_GIVEN = "as given"


def _in_words(limit: int) -> Rewrite:
    def rewrite(value: str) -> str:
        is_small = value.isdecimal() and magnitude(value) is not None and int(value) <= limit
        return number_in_words(int(value)) if is_small else written(value, "{grouped}") or value

    return rewrite


def _name_part(value: str, place: int) -> str:
    """All of "Dr Jo Dam" or "Cole, Amy", in which it may be a title or the other name."""
    word = value.split(" ")[place]
    is_title = word.lower() in word_list("phrasebook.titles")
    return value if is_title or "," in value or word.endswith(".") or len(word) < 2 else word


COUNT_FORMS = {f"words to {limit}": _in_words(limit) for limit in (9, 10, 12, 20, 1, 100)}
_FORMS: dict[str, Rewrite] = {
    "spaced": lambda value: value.replace("_", " "),
    "first word": lambda value: _name_part(value, 0),
    "last word": lambda value: _name_part(value, -1),
    "plural": plural,
    **COUNT_FORMS,
}
# `exact` keeps a small letter at the start of a sentence.
CASES: dict[str, Rewrite] = {"": str, "lower": str.lower, "title": str.title, "upper": str.upper}
CASES |= {"capital": lambda text: text[:1].upper() + text[1:], "exact": str}
LISTS: dict[str, Callable[[list[str]], str]] = {
    "": write_list,
    "serial comma": lambda parts: write_list(parts, serial_comma=True),
    "or": lambda parts: write_list(parts, "or"),
    "serial or": lambda parts: write_list(parts, "or", serial_comma=True),
    "ampersand": lambda parts: write_list(parts, "&"),
    "commas": ", ".join,
    "semicolons": "; ".join,
}
_AGREEING = re.compile(rf"({SUBJECT})\?([^/]*)/([^/]*)")


class Slot(NamedTuple):
    """`form` is a pattern of `records.formats`, or one of the named forms.

    With `words`, it writes no value: the first of them if the subject is 1, and else the second.
    """

    subject: str
    form: str = ""
    case: str = ""
    listing: str = ""
    words: tuple[str, ...] = ()

    def write(self, facts: Facts) -> str:
        if self.words:
            return self.words[abs(facts.number(self.subject) or 0) != 1]
        texts = [CASES[self.case](in_form(v, self.form)) for v in facts.values(self.subject)]
        return texts[0] if len(texts) == 1 else LISTS[self.listing](texts)

    def shown(self, usual: Usual) -> str:
        if self.words:
            return f"{{{self.subject}?{'/'.join(self.words)}}}"
        if self == usual.get(self.subject, Slot(self.subject)):
            return f"{{{self.subject}}}"
        filters = (self.form.replace("{", "<").replace("}", ">"), self.case, self.listing)
        return f"{{{self.subject}|{'|'.join(filter(None, filters)) or _AS_GIVEN}}}"


def in_form(value: str, form: str) -> str:
    """A value that the form would round, or cannot write, is written in full."""
    if "{" not in form:
        return _FORMS[form](value) if form else value
    whole = value.removeprefix("-") if "abs_" in form else value
    return written(value, form) or written(value, PLAIN_DATE) or whole


def parse_slot(text: str, usual: Usual) -> Slot:
    if match := _AGREEING.fullmatch(text):
        return Slot(match[1], words=match.groups()[1:])
    subject, *filters = (part.strip() for part in text.split("|"))
    if not re.fullmatch(SUBJECT, subject):
        raise InputError(f"'{{{text}}}' names no field")
    slot = Slot(subject) if filters else usual.get(subject, Slot(subject))
    for name in filters:
        pattern = name.replace("<", "{").replace(">", "}")
        if name in _FORMS or is_pattern(pattern):
            slot = slot._replace(form=pattern)
        elif name in CASES or name in LISTS:
            slot = slot._replace(case=name) if name in CASES else slot._replace(listing=name)
        elif name != _AS_GIVEN:
            raise InputError(f"'{name}' in '{{{text}}}' is no format")
    return slot
