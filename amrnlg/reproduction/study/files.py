"""The files of a study: blind sentences as CSV and as a page, and the key. See docs/tables.md."""

import csv
import hashlib
import html
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from amrnlg.atomic import require_replaceable, write_atomically
from amrnlg.corpus.spreadsheets import read_columns
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.lines import read_lines
from amrnlg.reproduction.study.sample import Sentence
from amrnlg.reproduction.systems import Row

_KEY_COLUMNS = ("id", "system", "setting", "domain", "source", "item", "sentence", "fallback")
_FORMULA_STARTS = ("=", "+", "-", "@")
# A column that someone has added, perhaps with ratings, makes a table theirs.
SIGNATURES = {
    "key.csv": rb'"id","system","setting","domain","source","item","sentence","fallback"\r?\n',
    "sentences.csv": rb'"id","sentence","sentence_html"\r?\n',
    "rate.html": rb'<!DOCTYPE html>.*?<script id="study" type="application/json">',
}


def write_study(
    sentences: Mapping[str, Sentence], folder: Path, page_size: int, force: bool = False
) -> None:
    for name, signature in SIGNATURES.items():
        require_replaceable(folder / name, signature, "a file of this command", force)
    key = folder / "key.csv"
    if (
        not force
        and key.exists()
        and key.stat().st_size
        and read_key(key).keys() != sentences.keys()
    ):
        raise AmrnlgError(f"{key} is another study's, and its ratings need it; choose another -o")
    folder.mkdir(parents=True, exist_ok=True)
    key_rows = [
        (name, s.system, s.row.setting, s.row.domain, s.row.source or "", s.item, s.text)
        + ("yes" if s.fallback else "no",)
        for name, s in sentences.items()
    ]
    write_atomically(key, _csv(_KEY_COLUMNS, key_rows))
    # Some platforms paste a cell into their page as it is; they should be given the last column.
    blind = [(name, s.text, html.escape(s.text)) for name, s in sentences.items()]
    write_atomically(folder / "sentences.csv", _csv(("id", "sentence", "sentence_html"), blind))
    write_atomically(folder / "rate.html", _page(sentences, page_size))


def read_key(path: Path) -> dict[str, Sentence]:
    sentences: dict[str, Sentence] = {}
    for line, cells in read_columns(read_lines(path), str(path), _KEY_COLUMNS):
        if isinstance(cells, InputError):
            raise cells
        name, system, setting, domain, source, item, text, fallback = map(_from_cell, cells)
        if not all((name, system, setting, domain, item)):
            raise InputError("an id, system, setting, domain or item is missing", str(path), line)
        if name in sentences:
            raise InputError(f"the id {name!r} is there twice", str(path), line)
        row = Row(setting, domain, source or None)
        sentences[name] = Sentence(system, row, item, text, fallback == "yes")
    return sentences


def _to_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _from_cell(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if _to_cell(cell[1:]) == cell else cell


def _csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([header, *(map(_to_cell, row) for row in rows)])
    return text.getvalue()


def _page(sentences: Mapping[str, Sentence], page_size: int) -> str:
    study = {"size": page_size, "sentences": [[name, s.text] for name, s in sentences.items()]}
    # A browser keeps a rater's answers under this, apart from those of any other study.
    study["id"] = hashlib.sha256(json.dumps(study).encode()).hexdigest()[:16]
    # With no "<", nothing in the data can end its script element.
    data = json.dumps(study).replace("<", "\\u003c")
    template = Path(__file__).parent / "data" / "rate.html"
    return template.read_text("utf-8").replace("STUDY_DATA", data)
