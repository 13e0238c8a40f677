"""Reading and writing the JSON files of an experiment."""

import json
import re
from pathlib import Path
from typing import Any

from amrnlg.atomic import require_replaceable, write_atomically
from amrnlg.errors import InputError
from amrnlg.lines import read_lines

Record = dict[str, Any]


def read_json(path: Path) -> Any:
    try:
        return json.loads("\n".join(read_lines(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", str(path), error.lineno) from error


def require_result_or_nothing(path: Path, keys: tuple[str, str], force: bool) -> None:
    """A result is known from other JSON by two of its keys, in the order in which it has them."""
    signature = rf'\{{(?>.*?"{keys[0]}":).*?"{keys[1]}":'
    require_replaceable(path, signature.encode(), "a result of this command", force)


def write_json(path: Path, record: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(record, indent=1, ensure_ascii=False)
    # A list of numbers stays on one line.
    write_atomically(path, re.sub(r"\n +(?=[-\d][\d.e-]*,?\n)", "", text) + "\n")
