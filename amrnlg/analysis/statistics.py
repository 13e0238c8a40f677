"""The columns of Table I for any corpus. docs/annotation.md gives the counting rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Statistics:
    name: str
    examples: int
    vocabulary: int
    average_length: float
    noun_phrases: int
    spatial_relations: int
    transitive_clauses: int
    intransitive_clauses: int
    relative_clauses: int
    imperatives: int
    conjunctions: int
    automatic: bool
    data_hash: str


def corpus_statistics(corpus: Corpus) -> Statistics:
    words: Counter[str] = Counter()
    for sentence, rows in Counter(example.sentence for example in corpus.examples).items():
        for word in filter(letters, tokenise(sentence)):
            words[word.lower()] += rows
    totals: Counter[str] = Counter()
    for given, rows in Counter(example.input for example in corpus.examples).items():
        for column, count in count_constructions(abstract(given)).items():
            totals[column] += rows * count
    return Statistics(
        name=corpus.name,
        examples=len(corpus.examples),
        vocabulary=len(words),
        average_length=round(words.total() / len(corpus.examples), 2),
        noun_phrases=totals["noun_phrases"],
        spatial_relations=totals["spatial_relations"],
        transitive_clauses=totals["transitive_clauses"],
        intransitive_clauses=totals["intransitive_clauses"],
        relative_clauses=totals["relative_clauses"],
        imperatives=totals["imperatives"],
        conjunctions=totals["conjunctions"],
        automatic=corpus.automatic,
        data_hash=corpus.data_hash,
    )


def count_constructions(items: Sequence[Item]) -> Counter[str]:
    """One graph's counts, under the names of the columns."""
    counts: Counter[str] = Counter()
    for index, item in enumerate(items):
        children = [child for child in items if child.parent == index]
        roles = {child.role for child in children}
        is_relative = role_of(role_of(item.role).inverse_of).is_core
        is_imperative = any((c.role, c.word) == ("mode", "imperative") for c in children)
        is_conjunction = item.word in (*CONJUNCTIONS, "contrast") and len(children) > 1
        # The "top" of "on top of" is a part of its relation, not another one.
        is_in_relation = item.role == "direction" and _is_preposition(items[item.parent])
        counts["relative_clauses"] += is_relative
        counts["imperatives"] += is_imperative
        counts["conjunctions"] += is_conjunction
        counts["spatial_relations"] += role_of(item.role).is_spatial and not is_in_relation
        if is_conjunction:
            continue
        is_described = any((c.role, c.word) == ("domain", "entity") for c in children)
        is_verb = item.kind == EVENT or (item.kind, item.word) == (FRAME, "be")
        if is_relative or (is_verb and not is_described):
            arguments = roles | {item.role.removesuffix("-of")} if is_relative else roles
            if "arg1" in arguments and ("arg0" in arguments or is_imperative):
                counts["transitive_clauses"] += 1
            elif not is_imperative:
                counts["intransitive_clauses"] += 1
        elif item.kind == OBJECT or is_described or roles & {"name", "value"}:
            counts["noun_phrases"] += 1
    return +counts


def _is_preposition(item: Item) -> bool:
    return item.kind == FUNCTION and item.word in PREPOSITIONS
