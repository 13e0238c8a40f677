"""Training progress on standard error: a bar on a terminal, and a line now and then elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from amrnlg.training.progress import Progress, Report

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_display(
    to_go_on: str = "Repeat the command with --resume to go on.",
) -> Iterator[Report]:
    bar: tqdm | None = None
    shown_at = -float("inf")

    def report(progress: Progress) -> None:
        nonlocal bar, shown_at
        status = f"loss {progress.loss:.3f}"
        if progress.best_score is not None:
            status += f", best validation paper BLEU-4 {progress.best_score:.3f}"
        unit, done, total = "epoch", progress.epoch, progress.last_epoch
        if progress.last_step:
            unit, done, total = "step", progress.step, progress.last_step
        is_done = done == total
        if sys.stderr.isatty():
            if bar is None:
                bar = tqdm(initial=done, total=total, unit=unit)
            bar.total = total
            bar.set_postfix_str(status, refresh=False)
            bar.update(done - bar.n)
            if is_done:
                bar.close()
        elif is_done or time.monotonic() - shown_at > _SECONDS_BETWEEN_LINES:
            click.echo(f"{unit} {done}/{total}: {status}", err=True)
            shown_at = time.monotonic()

    try:
        yield report
    except KeyboardInterrupt:
        click.echo(f"\nStopped. {to_go_on}", err=True)
        sys.exit(130)
    finally:
        if bar is not None:
            bar.close()
