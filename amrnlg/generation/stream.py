"""Answering a stream of inputs in order, in bounded memory, on all of the process's cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Generic, TypeVar

from amrnlg.corpus.record_blocks import read_block
from amrnlg.errors import InputError
from amrnlg.generation.generator import Generator, typed, word_inputs
from amrnlg.generation.output import Output
from amrnlg.generation.proposers import Search
from amrnlg.graph.blocks import Block
from amrnlg.graph.tree import Node
from amrnlg.records.record import Record
from amrnlg.selector import PHRASEBOOK

# The same with any number of cores, since sums round a little differently in another batch.
_BATCH_SIZE = 128
_BATCHES_A_WORKER = 2

Answer = TypeVar("Answer")
Inputs = list[Node | Record]
Batch = list[tuple[Block, Node | Record | InputError]]
Work = Callable[[Inputs, int], list[Answer]]

_work: Work  # of a worker process


def answer_blocks(
    generator: Generator,
    blocks: Iterable[Block | InputError | None],
    search: Search,
    finish: Callable[[list[Output]], Answer],
) -> Iterator[tuple[Block, Answer | InputError]]:
    """None is a pause in the input, at which all that came before is answered.

    `finish` runs where the sentences were made, so that only its result has to travel.
    """
    model = generator._model
    is_shared = not model.settings.architecture.writer and model.policy.sources[0] != PHRASEBOOK
    with _Workers(partial(_answers, generator, search, finish), _cores() * is_shared) as workers:
        for batch, is_last in _batches(generator, blocks):
            workers.submit(batch)
            yield from workers.finished(is_last)


def _batches(
    generator: Generator, blocks: Iterable[Block | InputError | None]
) -> Iterator[tuple[Batch, bool]]:
    """Each with whether a pause, an error or the end follows it."""
    batch: Batch = []
    try:
        for block in blocks:
            if block is not None:
                batch.append(_read(generator, block))
            if block is None or len(batch) == _BATCH_SIZE:
                yield batch, block is None
                batch = []
    except InputError:
        yield batch, True
        raise
    yield batch, True


def _read(
    generator: Generator, block: Block | InputError
) -> tuple[Block, Node | Record | InputError]:
    if isinstance(block, InputError):
        return Block(block.source, block.line), block
    try:
        given = read_block(block)
    except InputError as error:
        return block, error
    try:
        return block, typed(generator, given)
    except InputError as error:
        return block, block.error(error.reason)


def _answers(
    generator: Generator,
    search: Search,
    finish: Callable[[list[Output]], Answer],
    inputs: Inputs,
    first: int,
) -> list[Answer]:
    return [*map(finish, word_inputs(generator, inputs, search, first))]


class _Workers(ExitStack, Generic[Answer]):
    """Processes that start at the first full batch, since a short input is quicker without."""

    def __init__(self, work: Work[Answer], count: int) -> None:
        super().__init__()
        self._work, self._count, self._position = work, count, 0
        self._pool: ProcessPoolExecutor | None = None
        self._pending: deque[tuple[Batch, Callable[[], list[Answer]]]] = deque()

    def submit(self, batch: Batch) -> None:
        inputs = [given for _, given in batch if not isinstance(given, InputError)]
        if not self._pool and self._count > 1 and len(batch) == _BATCH_SIZE:
            self._work(inputs[:1], 0)  # loads the dictionaries, which a fork then shares
            context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            self._pool = ProcessPoolExecutor(self._count, context, _start, (self._work,))
            self.callback(self._pool.shutdown, cancel_futures=True)
        if self._pool and inputs:
            future: Future[list[Answer]] = self._pool.submit(_run, inputs, self._position)
            self._pending.append((batch, future.result))
        else:
            self._pending.append((batch, partial(self._work, inputs, self._position)))
        self._position += len(inputs)

    def finished(self, wait: bool) -> Iterator[tuple[Block, Answer | InputError]]:
        ahead = _BATCHES_A_WORKER * self._count if self._pool and not wait else 0
        while len(self._pending) > ahead:
            batch, result = self._pending.popleft()
            answers = iter(result())
            for block, given in batch:
                yield block, given if isinstance(given, InputError) else next(answers)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start(work: Work) -> None:
    from threadpoolctl import threadpool_limits

    global _work
    _work = work
    threadpool_limits(1)
    gc.freeze()  # or each collection walks the dictionaries, and copies their shared pages
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command's own process answers Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Or a killed command would leave its workers waiting, with its output still open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(inputs: Inputs, first: int) -> list:
    return _work(inputs, first)
