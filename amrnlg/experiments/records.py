"""Reading and writing the JSON files of an experiment."""

import json
from pathlib import Path
from typing import Any

from amrnlg.atomic import write_atomically
from amrnlg.errors import InputError
from amrnlg.lines import read_lines

Record = dict[str, Any]


def read_json(path: Path) -> Any:
    try:
        return json.loads("\n".join(read_lines(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", str(path), error.lineno) from error


def write_json(path: Path, record: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(record, indent=1, ensure_ascii=False) + "\n")
