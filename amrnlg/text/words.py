"""The tokens as plain words: in lower case, with hyphens split and contractions spelt out."""

import re
from functools import lru_cache

from amrnlg.text.amounts import units_named
from amrnlg.text.markup import blank_markup
from amrnlg.text.tokens import Span, find_tokens

_CONTRACTION = re.compile(
    r"(\w+?)(n't)|(do|does|did|is|are|was|were|has|have|had|would|could|should|ca|wo)(no?t)"
    r"|(can)(not)|(\w+)('(?:ll|re|ve|m|d))|(you|they)(ll|re|ve)|(i)(m|ve)"
    r"|(that|there|who|what|he|she)(s)"
)
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_CLITICS = {
    "nt": "not",
    "ll": "will",
    "re": "are",
    "ve": "have",
    "m": "am",
    "d": "would",
    "s": "is",
}
_NUMBER_AND_LETTERS = re.compile(r"(\d[\d.,:/]*)(\D+)")
# Places where tokens are joined again: "4.5kg", ".5", "−5" and "p.m.".
_JOINT = re.compile(
    r"""(?<=\d)(?=[.,:/]\d) | (?<=\d[.,:/])(?=\d) | (?<=(?<![\w.])\.)(?=\d)
       | (?<=(?<![\w)%-])[-−–‑－])(?=\.?\d)
       | (?<=(?<![a-z])[ap])(?=\.m\b) | (?<=(?<![a-z])[ap]\.)(?=m\b) | (?<=(?<![a-z])[ap]\.m)(?=\.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPACED_CLITIC = re.compile(r" (?<=\w )['’] (s|t|m|re|ve|ll|d)\b")  # "don ' t", in some corpora
_QUOTES = {"“": '"', "”": '"'}


def spell_out(word: str) -> list[str]:
    """ "Can't" and "cant" as "can not". Any other word stays as it is."""
    if not (match := _CONTRACTION.fullmatch(word.lower())):
        return [word]
    first, clitic = filter(None, match.groups())
    last = _CLITICS.get(clitic.replace("'", ""), clitic)
    return [_BEFORE_NOT.get(first, first) if last == "not" else first, last]


def split_words(text: str) -> tuple[list[str], list[Span]]:
    """The words, and the characters of each. Markup is passed over, and "5kg" is two words."""
    text = _SPACED_CLITIC.sub(r"'\1  ", blank_markup(text))
    words: list[str] = []
    places: list[Span] = []
    for token, start, end in find_tokens(text):
        is_joined = bool(places) and places[-1].end == start and _JOINT.match(text, start)
        for word, first, last in _parts(token):
            place = (
                Span(start + first, start + last) if len(token) == end - start else Span(start, end)
            )
            if is_joined:
                words[-1], is_joined = _joined(words[-1], word), False
                places[-1] = Span(places[-1].start, place.end)
            else:
                words.append(word)
                places.append(place)
    return words, places


def _joined(word: str, more: str) -> str:
    return word[0] + "m" if word in ("a", "p", "am", "pm") else re.sub(r"^[^\w.]", "-", word) + more


@lru_cache(maxsize=1 << 15)
def _parts(token: str) -> list[tuple[str, int, int]]:
    """A token's words, with their places in it."""
    parts: list[tuple[str, int, int]] = []
    for part in re.finditer(r"^-\d.*|^-$|[^-_]+", token):
        pieces = spell_out(part[0].lower())
        glued = _NUMBER_AND_LETTERS.fullmatch(pieces[0])
        if glued and (glued[2] in ("am", "pm", "a", "p") or _is_unit(glued[2])):
            pieces = [glued[1], glued[2]]
        cuts = [part.start(), *[part.start() + len(pieces[0])] * (len(pieces) - 1), part.end()]
        parts += zip((_QUOTES.get(piece, piece) for piece in pieces), cuts, cuts[1:])
    return parts


def _is_unit(letters: str) -> bool:
    return letters not in ("s", "st") and bool(units_named(letters))  # "1990s", "21st"
