"""The phrasebook on the example sheets, beside the attention model and a Jinja template.

    python -m benchmarks.phrasebook [--work FOLDER]

It trains the two networks once, which takes about a minute each, and keeps them in --work.
Times are CPU times on one thread. See docs/phrasebook.md.
"""

import json
import random
import re
import resource
import sys
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import click
import jinja2

import amrnlg
from benchmarks import timing
from benchmarks.splits import RESULTS

SHEETS = Path(__file__).parent.parent / "tests" / "sheets"
TEMPLATE = """
{%- set on = " on " ~ date | day if date else "" %}
{%- set route = (" to " ~ payee if payee else "") ~ (" from " ~ account if account else "") %}
{%- if kind == "payment sent" %}You sent {{ amount }}{{ route }}{{ on }}.
{%- elif kind == "payment failed" %}We couldn't send {{ amount }}{{ route }}{{ on }}.
{%- elif kind == "payment scheduled" %}We'll send {{ amount }}{{ route }}{{ on }}.
{%- elif kind == "payment received" %}You received {{ amount }}
{{- " from " ~ payee if payee }}{{ " into " ~ account if account }}{{ on }}.
{%- else %}Your {{ account ~ " " if account }}account is down to {{ amount }}{{ on }}.{% endif %}
{%- if attempts %} We made {{ attempts }} attempt{{ "s" if attempts != 1 }}.{% endif %}
{%- if retry is defined %} We{{ "'ll" if retry else " won't" }} try again.{% endif %}"""


def read(name: str) -> list[dict]:
    return [json.loads(line) for line in (SHEETS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def passes(case: dict, text: str) -> bool:
    must, never = ([re.search(p, text, re.I) for p in case[key]] for key in ("must", "never"))
    return all(must) and not any(never)


def scores(model: Path, name: str, free: bool = False) -> dict[str, int]:
    outputs = [best for best, *_ in amrnlg.load(model).outputs(read(f"{name}.test"), free=free)]
    verdicts = list(map(passes, read(f"{name}.cases"), (output.text for output in outputs)))
    return {
        "pass": sum(verdicts),
        "fail_with_no_warning": sum(not (ok or o.faults) for ok, o in zip(verdicts, outputs)),
        "fallback": sum(output.fallback for output in outputs),
    }


def varied(rows: list[dict], count: int) -> list[dict]:
    """The rows again and again, each time with another amount and date, in the sentence too."""
    chance, result = random.Random(0), []
    for row in chance.choices(rows, k=count):
        new = {"amount": f"£{chance.randrange(100, 500_000) / 100:,.2f}"}
        if "date" in row:
            new["date"] = str(date(2027, 1, 1) + timedelta(chance.randrange(700)))
        if text := row.get("sentence"):
            text = text.replace(row["amount"], new["amount"])
            new["sentence"] = (
                text.replace(day(row["date"]), day(new["date"])) if "date" in row else text
            )
        result.append(row | new)
    return result


def day(value: str) -> str:
    return f"{date.fromisoformat(value):%d %B %Y}".lstrip("0")


def training(rows: list[dict], work: Path) -> dict[str, float]:
    """The whole command, from start-up to the written file."""
    sheet = work / f"bank-{len(rows)}.jsonl"
    sheet.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = (sys.executable, "-m", "amrnlg", "train", "--domain", sheet)
    process = timing.run(*command, "-o", sheet.with_suffix(".h5"))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = sum(after[:2]) - sum(before[:2])
    return {"seconds": round(seconds, 1), "megabytes": round(process.megabytes)}


def per_second(word: Callable[[list[dict]], object], records: list[dict]) -> int:
    word(records[-1:])
    start = time.process_time()
    word(records)
    return round(len(records) / (time.process_time() - start))


@click.command(help=__doc__)
@click.option("--work", type=click.Path(path_type=Path), default="build/phrasebook")
def main(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    rows, records = read("bank.train"), varied(read("bank.test"), 5000)
    results: dict[str, object] = {"processor": timing.processor()}
    results["training"] = {len(each): training(each, work) for each in (rows, varied(rows, 8000))}
    for name in ("bank", "match"):
        sheet, alone, network = (
            SHEETS / f"{name}.train.jsonl",
            work / "alone.h5",
            work / f"{name}.h5",
        )
        amrnlg.train(sheet, alone)
        if not network.exists():
            amrnlg.transfer("english", sheet, network)
        results[name] = {
            "train": scores(alone, name),
            "transfer": scores(network, name),
            "transfer --free": scores(network, name, free=True),
        }
    environment = jinja2.Environment()
    environment.filters["day"] = day
    template = environment.from_string(TEMPLATE)
    texts = map(template.render, read("bank.test"))
    results["bank"]["jinja"] = {"pass": sum(map(passes, read("bank.cases"), texts))}
    phrasebook, attention = amrnlg.load(work / "bank-60.h5"), amrnlg.load(work / "bank.h5")
    results["records_a_second"] = {
        "phrasebook": per_second(phrasebook.outputs, records),
        "attention": per_second(lambda some: attention.outputs(some, free=True), records[:200]),
        "jinja": per_second(lambda some: list(map(template.render, some)), records),
    }
    print(text := json.dumps(results, indent=1))
    (RESULTS / "phrasebook.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
