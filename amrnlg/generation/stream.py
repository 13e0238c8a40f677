"""Answering a stream of records in order, in bounded memory."""

from collections.abc import Iterable, Iterator

from amrnlg.errors import InputError
from amrnlg.generation.generator import Generator, Search, generate_trees
from amrnlg.generation.output import Output
from amrnlg.graph.blocks import Block
from amrnlg.graph.tree import Node

_BATCH_RECORDS = 1024

Answer = tuple[Block, list[Output] | InputError]


def answer_blocks(
    generator: Generator, blocks: Iterable[Block | InputError | None], search: Search
) -> Iterator[list[Answer]]:
    """Yield batches of answers. A batch ends when it is full, or at a pause (None) in the input."""
    waiting: list[tuple[Block, Node | InputError]] = []
    answered = 0

    def answers() -> list[Answer]:
        nonlocal answered
        graphs = [graph for _, graph in waiting if isinstance(graph, Node)]
        outputs = iter(generate_trees(generator, graphs, search, answered))
        batch = [(record, next(outputs) if isinstance(g, Node) else g) for record, g in waiting]
        answered += len(graphs)
        waiting.clear()
        return batch

    for record in blocks:
        if isinstance(record, InputError):
            waiting.append((Block(record.source, record.line), record))
        elif record:
            try:
                waiting.append((record, record.parse()))
            except InputError as error:
                waiting.append((record, error))
        if waiting and (not record or len(waiting) == _BATCH_RECORDS):
            yield answers()
    if waiting:
        yield answers()
