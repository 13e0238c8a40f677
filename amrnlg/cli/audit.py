"""`amrnlg audit`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from amrnlg.cli import options
from amrnlg.cli.phrases import load_phrasebook
from amrnlg.phrasebook.audit import audit

_MOST_ROWS = 50


@click.command("audit")
@click.argument("model", type=options.MODEL)
@options.as_json
def command(model: Path, as_json: bool) -> None:
    """Show what a phrasebook can and cannot say, and which of its rows are at fault.

    \b
    Example:
      amrnlg audit bank.h5
    """
    report = audit(load_phrasebook(model))
    lines = [json.dumps(report, indent=2, ensure_ascii=False)] if as_json else _lines(report)
    click.echo("\n".join(lines))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    rows = report["rows"]
    yield f"Rows that disagree with their record or with other rows: {len(rows) or 'none'}"
    for row in rows[:_MOST_ROWS]:
        yield f"  line {row['line']}: {'; '.join(row['faults'])}\n    {row['sentence']}"
    if len(rows) > _MOST_ROWS:
        yield f"  and {len(rows) - _MOST_ROWS:,} more; --json has them all"
    gaps = [f"  {kind['kind']}: {gap}" for kind in report["kinds"] for gap in kind["no_wording"]]
    yield from (f"\nCombinations with no wording: {len(gaps) or 'none'}", *gaps)
    for title, key in (("Not said", "unsaid"), ("A record gets a warning unless", "usual")):
        yield from [f"\n{title}:"] * bool(report[key]) + [f"  {each}" for each in report[key]]
    yield "\nSample messages, for the rows' values in new combinations:"
    for kind in report["kinds"]:
        yield from (f"  {kind['kind']}", *(f"    {each['text']}" for each in kind["samples"]))
