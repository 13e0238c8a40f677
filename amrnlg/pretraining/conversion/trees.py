"""A parse as a tree whose tokens are whole names, numbers, hyphenated words and fixed phrases."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from amrnlg.graph.terms import Term
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_map, word_table
from amrnlg.pretraining.parses import Row

NAME_TYPES = word_table("conversion.name_types")
_PHRASES = word_map("conversion.phrases")
_TIME_OF_DAY = re.compile(r"\d\d?(:\d\d)? ([ap]\.?m\.?|o'clock)")
_LABELS = {"CC": "cc", "UH": "intj"}


@dataclass(eq=False)
class Token:
    """`term` is set for a gap or a relative pronoun: what it stands for."""

    index: int
    word: str
    lemma: str
    tag: str
    label: str
    entity: str = ""
    children: list["Token"] = field(default_factory=list)
    term: Term | None = None

    @property
    def is_name(self) -> bool:
        return self.word[:1].isalpha() and not self.word.islower()

    def find(self, labels: str, lemmas: str = "") -> "Token | None":
        """The first child with one of these labels, and lemmas if any."""
        for child in self.children:
            if child.label in labels.split() and (not lemmas or child.lemma in lemmas.split()):
                return child
        return None

    def take(self, labels: str, lemmas: str = "") -> "Token | None":
        if child := self.find(labels, lemmas):
            self.children.remove(child)
        return child

    def take_all(self, labels: str) -> list["Token"]:
        return self.take_if(lambda child: child.label in labels.split())

    def take_if(self, is_wanted: Callable[["Token"], object]) -> list["Token"]:
        taken = list(filter(is_wanted, self.children))
        self.children = [child for child in self.children if child not in taken]
        return taken

    def subtree(self) -> Iterator["Token"]:
        yield self
        for child in self.children:
            yield from child.subtree()


def to_trees(rows: Sequence[Row]) -> list[Token]:
    """The root of each sentence, without punctuation."""
    tokens = [
        Token(index, _cased(rows, index), row.lemma.lower(), row.tag, row.label, row.entity)
        for index, row in enumerate(rows)
    ]
    heads, free = [row.head for row in rows], set(range(len(rows)))
    for span, tag in (*_names(rows), *_phrases(rows), *_hyphenated(rows), *_numbers(rows)):
        if len(span) > 1 and free.issuperset(span):
            free -= set(span)
            top = min(reversed(span), key=lambda index: _depth(index, heads))
            heads = [top if head in span else head for head in heads]
            _merge([tokens[index] for index in span], tokens[top], tag)
    for token, head in zip(tokens, heads):
        is_mark = token.label == "punct" and not any(map(str.isalnum, token.word))
        if token.word and token.label != "ROOT" and not is_mark:
            tokens[head].children.append(token)
    return [token for token in tokens if token.word and token.label == "ROOT"]


def _cased(rows: Sequence[Row], index: int) -> str:
    """A word that opens a sentence keeps its capital only if it is a name."""
    row = rows[index]
    is_proper = row.entity in NAME_TYPES or row.tag[:3] == "NNP"
    is_name = is_proper and (row.entity or not word_classes(row.word))
    is_first = index == 0 or rows[index - 1].word == '"'
    return row.word.lower() if is_first and row.word.istitle() and not is_name else row.word


def _depth(index: int, heads: Sequence[int]) -> int:
    return 0 if heads[index] == index else 1 + _depth(heads[index], heads)


def _merge(parts: Sequence[Token], top: Token, tag: str) -> None:
    word = " ".join(part.word for part in parts).replace(" - ", "-").replace(" 's", "'s")
    stem = word.lower().removesuffix(parts[-1].word.lower())
    lemma = stem + parts[-1].lemma if parts[-1].tag.startswith(("NN", "VB")) else word.lower()
    for part in parts:
        part.word = ""
    top.word, top.lemma, top.tag = word, lemma, tag or top.tag
    if tag == "RB" and top.label in ("prep", "npadvmod"):
        top.label = "advmod"
    elif tag == "IN" and top.label in ("advmod", "amod", "cc", "acomp"):
        top.label = "prep"
    elif top.label != "ROOT":
        top.label = _LABELS.get(tag, top.label)
    if top.tag.startswith("VB") and top.label == "amod":
        top.lemma, top.tag = word.lower(), "JJ"


def _runs(keys: Sequence[object]) -> Iterator[range]:
    for key, group in groupby(range(len(keys)), keys.__getitem__):
        if key:
            run = list(group)
            yield range(run[0], run[-1] + 1)


def _names(rows: Sequence[Row]) -> Iterator[tuple[range, str]]:
    for run in _runs([row.entity in NAME_TYPES and row.entity for row in rows]):
        proper = [i for i in run if rows[i].word[0].isupper() and rows[i].tag != "DT"]
        if proper and all(rows[index].word != "," for index in run):
            yield range(proper[0], proper[-1] + 1), "NNP"
    for run in _runs([row.tag.startswith("NNP") and not row.entity for row in rows]):
        yield run, "NNP"


def _phrases(rows: Sequence[Row]) -> Iterator[tuple[range, str]]:
    words = [row.word.lower() for row in rows]
    for length in (3, 2):
        for start in range(len(rows) - length + 1):
            span = range(start, start + length)
            phrase, after = " ".join(words[start : span.stop]), rows[span.stop :]
            is_count = bool(after) and after[0].tag in ("CD", "$")
            is_noun = bool(after) and (after[0].word == "of" or after[0].tag == "NN")
            if _TIME_OF_DAY.fullmatch(phrase):
                yield span, "TIME"
            elif phrase.endswith((" than", "at most")) and _PHRASES.get(phrase) == "RB":
                yield from [(span, "RB")] * is_count
            elif phrase in _PHRASES and not (_PHRASES[phrase] == "RB" and is_noun):
                yield span, _PHRASES[phrase]


def _hyphenated(rows: Sequence[Row]) -> Iterator[tuple[range, str]]:
    hyphens = {index for index, row in enumerate(rows) if row.word == "-"}
    for run in _runs([bool(hyphens & {i - 1, i, i + 1}) for i in range(len(rows))]):
        if not rows[run[0]].word.isdecimal():  # "a 3-day trip" is an amount
            yield run, "NNP" if rows[run[-1]].tag == "NNP" else ""


def _numbers(rows: Sequence[Row]) -> Iterator[tuple[range, str]]:
    for run in _runs([row.tag == "CD" for row in rows]):
        if rows[run[-1]].word.isalpha():
            yield run, "CD"
