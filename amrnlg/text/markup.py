"""A sentence without the HTML or XML around its words, or the marks that a tokeniser left."""

import html
import re

_TAG = re.compile(
    r"""@?<(?P<end>/)?(?P<name>[a-zA-Z][\w:-]*+)
        (?P<attributes>(?:\s+[\w:-]+\s?=\s?(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++))*+\s*/?)>@?""",
    re.VERBOSE,
)
# Any other bare tag is markup only if it is closed: "Press <Enter>" has none.
_OFTEN_UNCLOSED = frozenset(["i", "br", "p", "sub", "sup", "li"])
_BETWEEN_WORDS = frozenset(["br", "p", "sup", "li", "div", "td", "title", "sec-title"])
_ENTITY = re.compile(r"&#?\w{1,10};")
_JOINER = re.compile(r" @([-/:_.]+)@ | @([-/:]+)(?= )|(?<= )([-/:]+)@ ")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def strip_markup(sentence: str) -> str:
    def replacement(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        is_closed = f"</{tag['name']}>" in sentence
        if not (tag["end"] or tag["attributes"].strip() or is_closed or name in _OFTEN_UNCLOSED):
            return tag[0]
        is_ordinal = re.match(r"(st|nd|rd|th)</", sentence[tag.end() :])
        return " " * (name in _BETWEEN_WORDS and not is_ordinal and tag[0] != "</sup>")

    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(replacement, sentence))
    return " ".join(text.split())


def blank_markup(text: str) -> str:
    """Each tag becomes as many spaces, so that places in the text stay the same."""
    if "<" not in text and "@" not in text:
        return text
    return _TAG.sub(lambda tag: " " * len(tag[0]), text).replace("@-@", "   ")


def join_tokens(tokens: str) -> str:
    """ISI writes "ZT @-@ 4", the Penn Treebank "-LRB-", and IBM's parser ends with "<ROOT>"."""
    words = [_BRACKETS.get(word, word) for word in tokens.removesuffix("<ROOT>").split()]
    return _JOINER.sub(lambda mark: mark[1] or mark[2] or mark[3], " ".join(words))
