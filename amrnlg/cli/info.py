import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from amrnlg.cli import options
from amrnlg.neural.checkpoint import load_checkpoint


@click.command("info")
@click.argument("model", type=options.MODEL)
@options.as_json
def command(model: Path, as_json: bool) -> None:
    """Print a model's settings, size, phrases and provenance.

    \b
    Example:
      amrnlg info gre.h5
    """
    summary = load_checkpoint(model).summary()
    click.echo(json.dumps(summary, indent=2) if as_json else "\n".join(_outline(summary, "")))


def _outline(fields: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in fields.items():
        for part in value if isinstance(value, list | tuple) else [value]:
            if part in (None, "", {}):
                continue
            if isinstance(part, dict):
                yield f"{indent}{key}:"
                yield from _outline(part, f"{indent}  ")
            else:
                yield f"{indent}{key}: {part}"
