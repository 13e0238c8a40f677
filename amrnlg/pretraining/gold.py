"""Pairs whose graphs people made: WISeR's dialogues, and some of PropBank's examples."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from amrnlg.corpus.download import locate
from amrnlg.corpus.examples import Example
from amrnlg.errors import InputError
from amrnlg.graph.blocks import read_blocks
from amrnlg.graph.notation import parse_graph
from amrnlg.pretraining.propbank import propositions
from amrnlg.pretraining.prose import prose

WISER = "wiser/amr_dialogue_corpus.penman"
TRAINING_BATCHES, VALIDATION_BATCHES = range(1, 16), range(16, 18)  # 18 to 20 are a test set
# Typed in a chat.
_NO_APOSTROPHE = re.compile(
    r"\b(?:(that|what|there|who|how|where|she|he) ?(s)|(i|you|they)(ve|m|re)|^(i)(ll|d)|"
    r"(don|didn|doesn|isn|wasn|can|haven|wouldn|couldn|aren)(t))\b",
    re.I,
)
# The clinical, spatial and multilingual projects' own notation, and concepts that no word says.
_SPECIALISED = re.compile(
    r':implicit|:refer-|anatomical-site|/ space\b|:configuration|:op1 "[a-z]|:axis'
)


def wiser_pairs(batches: range) -> Iterator[Example]:
    for block in filter(None, read_blocks(locate(WISER).read_text("utf-8").splitlines(), WISER)):
        if int(block.metadata["id"][5:7]) in batches:
            text = _NO_APOSTROPHE.sub(
                lambda m: "'".join(filter(None, m.groups())), block.metadata["snt"]
            )
            yield from _pair(prose(text), block.text)


def propbank_pairs() -> Iterator[Example]:
    for example in propositions():
        if example.amr and not _SPECIALISED.search(example.amr):
            yield from _pair(example.sentence, example.amr.replace(":pl +", ""))


def _pair(sentence: str, text: str) -> Iterator[Example]:
    try:
        graph = parse_graph(text)
    except InputError:
        return
    if sentence:
        yield Example(sentence, graph)


@cache
def concept_counts() -> Counter[str]:
    pairs = (*wiser_pairs(TRAINING_BATCHES), *propbank_pairs())
    return Counter(node.concept for pair in pairs for node in pair.graph.nodes())
