"""lemminflect's dictionary, read a word at a time.

Its own functions first parse all 120,000 lines, and then copy each answer deeply.
"""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

Entry = dict[str, tuple[str, ...]]


@lru_cache(maxsize=1 << 16)
def lemma_entry(word: str) -> Entry:
    """For each part of speech, in the order of the alphabet, what the word is a form of."""
    from lemminflect import config

    rows = (line.split(",") for line in _lines_of(word.lower(), config.lemma_lu_fn))
    entry = {name.upper(): tuple(lemmas.split("/")) for _, name, lemmas in rows}
    entry |= _overrides(config.lemma_overrides_fn).get(word.lower(), {})
    return {name: tuple(map(str.lower, entry[name])) for name in sorted(entry)}


@lru_cache(maxsize=1 << 14)
def form_entry(lemma: str) -> Entry:
    """For each Penn tag, the spellings of that form, with the lemma's capitals."""
    from lemminflect import config
    from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
    from lemminflect.core.LexicalUtils import applyCapsStyleToDict, getCapsStyle

    word = lemma.lower()
    entry: Entry = {}
    for line in _lines_of(word, config.inflection_lu_fn):
        entry |= InflectionLUCodec.fromString(line)[2]
    entry = InflectionLUCodec.updateForAuxMod({}).get(word, entry)
    entry |= _overrides(config.infl_overrides_fn).get(word, {})
    return applyCapsStyleToDict(entry, getCapsStyle(lemma))


@lru_cache(maxsize=1 << 14)
def guessed_entry(lemma: str, word_class: str) -> Entry:
    """As `form_entry`, by the library's rules for a word that it does not list."""
    import lemminflect

    return lemminflect.getAllInflectionsOOV(lemma, word_class)


def _lines_of(word: str, path: str) -> list[str]:
    """Those that start with the word and a comma. The character after a comma is a hyphen."""
    lines = [] if "," in word else _lines(path)
    return lines[bisect_left(lines, f"{word},") : bisect_left(lines, f"{word}-")]


@cache
def _lines(path: str) -> list[str]:
    return sorted(gzip.decompress(Path(path).read_bytes()).decode().splitlines())


@cache
def _overrides(path: str) -> dict[str, Entry]:
    from lemminflect.codecs.OverridesCodec import OverridesCodec

    return OverridesCodec.load(path)
