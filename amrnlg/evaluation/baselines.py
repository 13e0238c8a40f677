"""Two systems that need no network: the human sentences, and looking up a training sentence."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from amrnlg.abstraction.alignment import Copy, Template, copy_symbol, forms_of
from amrnlg.abstraction.consensus import consensus
from amrnlg.abstraction.items import Items, symbols
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.evaluation.rows import HeldOut, ScoredRow
from amrnlg.generation.output import to_output
from amrnlg.generation.search import Hypothesis

_Symbols = tuple[str, ...]
_QUERIES_AT_ONCE = 256


def score_humans(held_out: HeldOut, lexicon: Lexicon) -> list[ScoredRow]:
    """Each test sentence as the output for its own graph."""
    outputs = {}
    for example in dict.fromkeys(held_out.examples):
        pair = held_out.pairs[example]
        output = to_output(Hypothesis(pair.template, 0.0), pair.items, lexicon)
        outputs[example] = replace(output, text=example.sentence, _network_text=example.sentence)
    return held_out.score(outputs, Fingerprints())


def score_look_up(pairs: Sequence[Pair], held_out: HeldOut, lexicon: Lexicon) -> list[ScoredRow]:
    """`look_up` in `pairs`. Its sentences are scored as they are, with no rule-based fallback."""
    graphs = {example.input: held_out.pairs[example].items for example in held_out.examples}
    templates = look_up(pairs, list(graphs.values()))
    outputs = {
        graph: to_output(Hypothesis(template, 0.0), items, lexicon)
        for (graph, items), template in zip(graphs.items(), templates)
    }
    return held_out.score({e: outputs[e.input] for e in held_out.examples}, Fingerprints())


def look_up(pairs: Sequence[Pair], graphs: Sequence[Items]) -> list[Template]:
    """For each graph, the wording that the paper model learns for the nearest graph of `pairs`.

    Nearest is the same abstract graph, or else the one with the highest cosine over symbols and
    pairs of adjacent symbols.
    """
    wordings = {symbols(pair.items): pair for pair in consensus(pairs)}
    known = sorted(wordings, key=lambda key: -wordings[key].count)  # ties go to the commoner
    keys = [symbols(items) for items in graphs]
    nearest = _nearest([key for key in dict.fromkeys(keys) if key not in wordings], known)
    found = (wordings[nearest.get(key, key)] for key in keys)
    return [_carried_over(pair.template, pair.items, items) for pair, items in zip(found, graphs)]


def _carried_over(template: Template, old: Items, new: Items) -> Template:
    """A placeholder that the new graph lacks stays a bare symbol, which counts as superfluous."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, item in enumerate(new):
        if item.is_sayable:
            places[item.symbol].append(index)
    tokens: list[str | Copy] = []
    for token in template:
        if isinstance(token, str):
            tokens.append(token)
        elif indices := places.get(old[token.item].symbol):
            index = token.item if token.item in indices else indices[0]
            tokens.append(Copy(index, token.form if token.form in forms_of(new[index]) else ""))
        else:
            tokens.append(copy_symbol(old[token.item], token.form))
    return tuple(tokens)


def _nearest(queries: Sequence[_Symbols], known: Sequence[_Symbols]) -> dict[_Symbols, _Symbols]:
    vectors = _unit_vectors([*known, *queries])
    table, nearest = vectors[: len(known)].T.tocsr(), []
    for start in range(len(known), vectors.shape[0], _QUERIES_AT_ONCE):
        cosines = (vectors[start : start + _QUERIES_AT_ONCE] @ table).toarray()
        nearest += [known[index] for index in cosines.round(10).argmax(axis=1)]
    return dict(zip(queries, nearest))


def _unit_vectors(sequences: Iterable[_Symbols]) -> csr_array:
    numbers: dict[Hashable, int] = {}
    values: list[float] = []
    columns: list[int] = []
    starts = [0]
    for sequence in sequences:
        counts = Counter([*sequence, *pairwise(sequence)])
        length = sum(count**2 for count in counts.values()) ** 0.5
        values += [count / length for count in counts.values()]
        columns += [numbers.setdefault(feature, len(numbers)) for feature in counts]
        starts.append(len(columns))
    return csr_array((np.array(values), np.array(columns), np.array(starts)))
