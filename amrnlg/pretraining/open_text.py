"""Sentences from the open corpora whose terms let a model that learnt them be shipped."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from amrnlg.corpus.download import locate, sources
from amrnlg.lexicon.function_words import FREE
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import FUNCTION_WORDS
from amrnlg.pretraining.prose import prose
from amrnlg.text.tokens import detokenise, tokenise

_MOST_SENTENCES = {"gsm8k": 12_000, "sgd": 12_000}  # theirs are much alike
_SENTENCE_BREAK = re.compile(r"(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!Mrs\.)(?<=[.?!])\s+(?=[A-Z])")


def files_of(source: str) -> list[Path]:
    return [locate(file) for file in sorted(sources()) if file.startswith(f"{source}/")]


def _text(source: str) -> str:
    (path,) = files_of(source)
    return path.read_text("utf-8")


def _gsm8k() -> Iterable[str]:
    return (json.loads(line)["question"] for line in _text("gsm8k").splitlines())


def _disfl_qa() -> Iterable[str]:
    return (row["original"] for row in json.loads(_text("disfl-qa")).values())


def _wiki_split() -> Iterator[str]:
    for line in _text("wiki-split").splitlines():
        yield from re.split("\t|<::::>", line)


def _wordnet() -> Iterator[str]:
    import yaml

    for path in files_of("wordnet"):
        for synset in yaml.load(path.read_text("utf-8"), yaml.CSafeLoader).values():
            for example in synset.get("example", ()):
                if isinstance(example, str) and example.count(" ") > 1:
                    yield example[0].upper() + example[1:] + "." * example[-1].isalnum()


def _sgd() -> Iterator[str]:
    for path in files_of("sgd"):
        for dialogue in json.loads(path.read_text("utf-8")):
            yield from (turn["utterance"] for turn in dialogue["turns"])


def _tanaka() -> Iterator[str]:
    """It is in lower case. Other corpora show which words are names."""
    cased = (tokenise(s)[1:] for read in (_gsm8k, _disfl_qa, _wiki_split) for s in _split(read()))
    counts = Counter(word for words in cased for word in words)

    def recased(word: str) -> str:
        is_unknown = not (counts[word] or word_classes(word) or word in FUNCTION_WORDS)
        is_name = counts[word.title()] > 2 * counts[word] + 2 * bool(word_classes(word))
        is_name &= word not in FUNCTION_WORDS and word not in FREE  # "Me" is common in titles
        is_i = word.partition("'")[0] == "i"
        return word.capitalize() if is_i or (word.isalpha() and (is_unknown or is_name)) else word

    for line in _text("tanaka").splitlines():
        sentence = detokenise(map(recased, tokenise(re.sub(r" '(?=t\b)", "'", line))))
        yield sentence[0].upper() + sentence[1:]


READERS: dict[str, Callable[[], Iterable[str]]] = {
    "tanaka": _tanaka,
    "wordnet": _wordnet,
    "gsm8k": _gsm8k,
    "disfl-qa": _disfl_qa,
    "wiki-split": _wiki_split,
    "sgd": _sgd,
}


def _split(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield from _SENTENCE_BREAK.split(" ".join(text.split()))


def sentences(source: str) -> list[str]:
    """The distinct ones that are short and plain enough to be parsed well."""
    found = [s for s in dict.fromkeys(map(prose, _split(READERS[source]()))) if s]
    if most := _MOST_SENTENCES.get(source):
        return sorted(found, key=lambda sentence: zlib.crc32(sentence.encode()))[:most]
    return found
