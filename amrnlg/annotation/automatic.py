"""The named domains whose graphs the phrase rules make, and the cache that keeps them."""

import hashlib
import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from amrnlg.abstraction.alignment import align
from amrnlg.abstraction.items import abstract
from amrnlg.annotation.parsing.composition import compose
from amrnlg.annotation.tagging.tagger import tag_sentence
from amrnlg.annotation.tagging.tokens import Names, Token
from amrnlg.atomic import write_atomically
from amrnlg.corpus import download, refcoco, sail, sfx
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.errors import AmrnlgError
from amrnlg.graph.tree import Constant, Node, Reference, Target
from amrnlg.text.tokens import tokenise

logger = logging.getLogger(__name__)

# Raise it with any change to the rules that changes a graph, so that old caches go unread.
BUILDER_VERSION = 4


class Utterance(NamedTuple):
    """`names` are phrases to keep whole, with their kinds. `act` is a dialogue act's type."""

    sentence: str
    names: tuple[tuple[str, str], ...] = ()
    act: str = ""

    def tokens(self) -> list[Token]:
        return tag_sentence(sfx.join_suffixes(self.sentence), Names(self.names))


def load_automatic(name: str) -> Corpus:
    """From the cache, or else built and put there."""
    path = cache_path(name)
    if path.is_file():
        try:
            return _decode(name, path.read_bytes())
        except (OSError, ValueError, LookupError, TypeError):
            logger.warning("%s is damaged; building it again", path)
    corpus = build_automatic(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _encode(corpus))
    except (OSError, AmrnlgError) as error:
        logger.warning("%s is not cached, and will be built again next time: %s", name, error)
    return corpus


def cache_path(name: str) -> Path:
    hashes = [download.sources()[file].sha256 for file in CATALOGUE[name].files]
    key = hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:16]
    return download.cache_folder() / "domains" / f"{name}-v{BUILDER_VERSION}-{key}.json"


def utterances(name: str) -> Iterator[Utterance]:
    for path in map(download.locate, CATALOGUE[name].files):
        if name == "sfxh-full":
            yield from (_with_names(*turn) for turn in sfx.hotel_turns(path))
        else:
            yield from map(Utterance, (refcoco if name == "refcoco" else sail).sentences(path))


def _with_names(sentence: str, act: str, values: list[tuple[str, str]]) -> Utterance:
    """Each value as the sentence spells it, since people wrote "st" for "street"."""
    graph = Node("and", tuple((kind, Constant(value, quoted=True)) for kind, value in values))
    words, items = tokenise(sfx.join_suffixes(sentence)), abstract(graph)[1:]
    names = (
        (" ".join(words[s.start : s.end]), items[s.copy.item].role) for s in align(words, items)
    )
    return Utterance(sentence, tuple(names), act)


def build_automatic(name: str) -> Corpus:
    rows = list(utterances(name))
    logger.info("%s: annotating %s sentences, once", name, f"{len(rows):,}")
    graphs = {row: _graph(row) for row in dict.fromkeys(rows)}
    examples = (_example(" ".join(row.sentence.split()), graphs[row]) for row in rows)
    return Corpus(name, tuple(examples), automatic=True)


def _example(written: str, graph: Node) -> Example:
    sentence = sfx.join_suffixes(written)
    return Example(sentence, graph, marked_up=written * (written != sentence))


def _graph(row: Utterance) -> Node:
    """The author gives every farewell one graph, however it is worded."""
    is_farewell = row.act in ("goodbye", "bye")
    return Node("goodbye") if is_farewell else compose(row.tokens()).draft.to_tree()


def _encode(corpus: Corpus) -> str:
    """Each distinct subgraph once, after its parts. That is far quicker to read than PENMAN."""
    numbers: dict[Target, int] = {}
    parts: list[object] = []

    def number(part: Target) -> int:
        if part not in numbers:
            if isinstance(part, Node):
                roles = [role for role, _ in part.edges]
                parts.append([part.concept, roles, [number(child) for _, child in part.edges]])
            elif isinstance(part, Constant):
                parts.append([part.text, part.quoted])
            else:
                parts.append(part.index)
            numbers[part] = len(parts) - 1
        return numbers[part]

    rows = [(example.written, number(example.graph)) for example in corpus.examples]
    return json.dumps({"parts": parts, "rows": rows})


def _decode(name: str, content: bytes) -> Corpus:
    table = json.loads(content)
    parts: list[Target] = []
    for entry in table["parts"]:
        if isinstance(entry, int):
            parts.append(Reference(entry))
        elif isinstance(entry[1], bool):
            parts.append(Constant(*entry))
        else:
            concept, roles, numbers = entry
            parts.append(Node(concept, tuple(zip(roles, [parts[number] for number in numbers]))))
    graphs = cast(list[Node], parts)
    examples = (_example(sentence, graphs[number]) for sentence, number in table["rows"])
    return Corpus(name, tuple(examples), automatic=True)
