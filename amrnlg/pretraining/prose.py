"""A corpus's sentence as one would print it: not tokenised, with a capital and a stop."""

import re

_MOST_WORDS = 40
_PLAIN = re.compile(r"""["$]?[A-Z0-9][A-Za-z0-9 ,.'"$%;:-]*[.?!]"?""")
_QUESTION = re.compile(
    r"(what|who|which|where|when|why|how)('s)?\b(?! (a|an|fascinating)\b)|"
    r"(do|does|did|is|are|was|were|can|would|has|have|isn't) (i|you|he|she|it|we|they|that|there)",
    re.I,
)
# No step changes a letter or a digit, beyond its case.
_STEPS = (
    (r"``|''|[“”]", '"'),
    ("’", "'"),
    (r"(?<=\w) - (?!(?:and|but|the|an?|it|I|he|she|they|we|you|not|which)\b)(?=\w)", "-"),
    (r'" ?([^" ]+(?: [^" ]+)?) ?"', r"\1"),  # scare quotes, which no graph shows
    (r'" ?([^"]*?) ?"', r'"\1"'),
    (r'^"([^"]*)"$', r"\1"),
    (r" ' (?=(?:s|t|m|d|ll|re|ve)\b)", "'"),
    (r" (?=n't\b|'(?:s|t|m|d|ll|re|ve)?\b|[,.;:?!%])", ""),
    (r"(?<=s) '(?= )", "'"),
    (r"\$ ", "$"),
    (r"\b([Cc]an) not\b", r"\1not"),
    (r"\bi\b", "I"),
)


def prose(text: str) -> str:
    """Empty if it is too long, or has brackets, dashes or other marks that graphs leave out."""
    text = " ".join(text.split())
    for pattern, replacement in _STEPS:
        text = re.sub(pattern, replacement, text)
    text = text[:1].upper() + text[1:]
    if text[-1:].isalnum():
        text += "?" if _QUESTION.match(text) else "."
    is_clean = text.count('"') % 2 == 0 and not re.search(r"--| -|- |\.\.| ' |[A-Z]{6}", text)
    return text if is_clean and text.count(" ") < _MOST_WORDS and _PLAIN.fullmatch(text) else ""
