"""Answering a stream of records in order, in bounded memory."""

from collections.abc import Iterable, Iterator

from amrnlg.amr.records import Record
from amrnlg.amr.tree import Node
from amrnlg.errors import InputError
from amrnlg.generation.generator import Generator, Search, generate_trees
from amrnlg.generation.output import Output

_BATCH_RECORDS = 1024

Answer = tuple[Record, list[Output] | InputError]


def answer_records(
    generator: Generator, records: Iterable[Record | None], search: Search
) -> Iterator[list[Answer]]:
    """Yield batches of answers. A batch ends when it is full, or at a pause (None) in the input."""
    waiting: list[tuple[Record, Node | InputError]] = []
    answered = 0

    def answers() -> list[Answer]:
        nonlocal answered
        graphs = [graph for _, graph in waiting if isinstance(graph, Node)]
        outputs = iter(generate_trees(generator, graphs, search, answered))
        batch = [(record, next(outputs) if isinstance(g, Node) else g) for record, g in waiting]
        answered += len(graphs)
        waiting.clear()
        return batch

    for record in records:
        if record:
            try:
                waiting.append((record, record.parse()))
            except InputError as error:
                waiting.append((record, error))
        if waiting and (not record or len(waiting) == _BATCH_RECORDS):
            yield answers()
    if waiting:
        yield answers()
