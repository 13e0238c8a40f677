"""The paper's own figures, from resources/paper.json."""

from dataclasses import dataclass
from pathlib import Path

from amrnlg.errors import InputError
from amrnlg.evaluation.paper_bleu import ONE_REFERENCE, WHOLE_FILE
from amrnlg.reproduction.json_files import Record, read_json
from amrnlg.reproduction.systems import OUT_OF_DOMAIN, PRIOR, Row

_FULL = "-full"


@dataclass(frozen=True)
class Paper:
    claims: dict[str, float]
    table1: dict[str, Record]
    table2: dict[Row, Record]
    table3: list[Record]
    graphs: list[str]  # of Table III's sentences

    def corpus(self, domain: str) -> Record | None:
        """Table I's line. `sail-full` and `sail` both stand for the paper's SAIL."""
        return self.table1.get(domain.removesuffix(_FULL))

    def scores(self, row: Row) -> Record | None:
        return self.table2.get(row._replace(domain=row.domain.removesuffix(_FULL)))


def published_protocol(setting: str) -> str:
    """The references that the released script for this setting uses."""
    return ONE_REFERENCE if setting in (OUT_OF_DOMAIN, PRIOR) else WHOLE_FILE


def read_paper(path: Path) -> Paper:
    data = read_json(path)
    try:
        return Paper(
            data["claims"],
            data["table1"],
            {Row(line["setting"], line["domain"], line["source"]): line for line in data["table2"]},
            data["table3"],
            [example["graph"] for group in data["table3"] for example in group["examples"]],
        )
    except (KeyError, TypeError) as error:
        raise InputError("not a file of the paper's figures", str(path)) from error
