"""The columns of Table I for any corpus. docs/annotation.md gives the counting rules."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from amrnlg.abstraction.items import EVENT, FRAME, FUNCTION, OBJECT, Item, abstract
from amrnlg.corpus.examples import Corpus
from amrnlg.graph.roles import role_of
from amrnlg.lexicon.wordlists import CONJUNCTIONS, PREPOSITIONS
from amrnlg.text.tokens import letters, tokenise

COLUMNS = {
    "examples": "Examples",
    "vocabulary": "Vocabulary size",
    "average_length": "Average length",
    "noun_phrases": "Noun phrases",
    "spatial_relations": "Spatial relations",
    "transitive_clauses": "Transitive clauses",
    "intransitive_clauses": "Intransitive clauses",
    "relative_clauses": "Relative clauses",
    "imperatives": "Imperatives",
    "conjunctions": "Conjunctions",
}


def corpus_statistics(corpus: Corpus) -> dict[str, Any]:
    """The COLUMNS, with the corpus's name and hash, and whether its graphs are automatic."""
    words: Counter[str] = Counter()
    for sentence, rows in Counter(example.sentence for example in corpus.examples).items():
        for word in filter(letters, tokenise(sentence)):
            words[word.lower()] += rows
    totals = dict.fromkeys(COLUMNS, 0)
    for given, rows in Counter(example.input for example in corpus.examples).items():
        for column, count in count_constructions(abstract(given)).items():
            totals[column] += rows * count
    rows = len(corpus.examples)
    sizes = {"examples": rows, "vocabulary": len(words)}
    figures = totals | sizes | {"average_length": round(words.total() / rows, 2)}
    origin = {"automatic": corpus.automatic, "data_hash": corpus.data_hash}
    return {"name": corpus.name, **figures, **origin}


def format_figures(figures: dict[str, Any]) -> list[str]:
    """In the order of COLUMNS."""
    return [format(figures[key], ".2f" if key == "average_length" else ",") for key in COLUMNS]


def count_constructions(items: Sequence[Item]) -> Counter[str]:
    """One graph's counts, under the names of the columns."""
    counts: Counter[str] = Counter()
    for index, item in enumerate(items):
        children = [child for child in items if child.parent == index]
        is_relative = role_of(role_of(item.role).inverse_of).is_core
        is_imperative = any((c.role, c.word) == ("mode", "imperative") for c in children)
        # The "top" of "on top of" is a part of its relation, not another one.
        is_in_relation = item.role == "direction" and _is_preposition(items[item.parent])
        counts["relative_clauses"] += is_relative
        counts["imperatives"] += is_imperative
        counts["spatial_relations"] += role_of(item.role).is_spatial and not is_in_relation
        counts.update(_headed(item, children, is_relative, is_imperative))
    return +counts


def _headed(item: Item, children: list[Item], is_relative: bool, is_imperative: bool) -> list[str]:
    """The column of the phrase or clause that the item heads, if there is one."""
    if item.word in (*CONJUNCTIONS, "contrast") and len(children) > 1:
        return ["conjunctions"]
    roles = {child.role for child in children}
    is_described = any((c.role, c.word) == ("domain", "entity") for c in children)
    is_verb = item.kind == EVENT or (item.kind, item.word) == (FRAME, "be")
    if is_relative or (is_verb and not is_described):
        arguments = roles | {item.role.removesuffix("-of")} if is_relative else roles
        if "arg1" in arguments and ("arg0" in arguments or is_imperative):
            return ["transitive_clauses"]
        return [] if is_imperative else ["intransitive_clauses"]
    is_noun = item.kind == OBJECT or is_described or roles & {"name", "value"}
    return ["noun_phrases"] if is_noun else []


def _is_preposition(item: Item) -> bool:
    return item.kind == FUNCTION and item.word in PREPOSITIONS
