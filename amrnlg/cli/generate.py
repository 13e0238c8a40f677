import io
import json
import logging
from typing import Any

import click

from amrnlg.api import load
from amrnlg.cli import options
from amrnlg.corpus.reader import read_input
from amrnlg.corpus.rows import Keys
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.generation.generator import Search
from amrnlg.generation.output import Output, describe_failure, describe_warning
from amrnlg.generation.stream import answer_blocks
from amrnlg.graph.blocks import Block
from amrnlg.lines import stream_lines

logger = logging.getLogger(__name__)


@click.command("generate")
@click.argument("model", type=click.Path())
@click.argument("file", type=click.File("rb"), default="-")
@options.beam
@click.option("--n-best", type=int, default=1, help="Up to this many sentences, separated by tabs.")
@click.option("--sample", is_flag=True, help="Draw sentences at random instead of taking the best.")
@click.option("--seed", type=int, default=0, show_default=True, help="For --sample.")
@click.option("--strict", is_flag=True, help="Fail rather than fall back to a rule-based wording.")
@click.option("--jsonl", is_flag=True, help="Print JSON, with scores, faults and alignments.")
@options.skip_bad
@options.keys
def command(
    model: str,
    file: io.BufferedIOBase,
    strict: bool,
    jsonl: bool,
    skip_bad: bool,
    keys: Keys,
    **choices: Any,
) -> None:
    """Print one sentence for each graph or record in FILE or on standard input.

    MODEL is a weight file, 'english' for the shipped model, or 'rules' for the grammar alone.
    Graphs are PENMAN blocks, one a line, or in any corpus that 'train' reads. With --skip-bad a
    bad record gets an empty line.

    \b
    Example:
      echo '(q / ball :domain (t / entity) :mod red)' | amrnlg generate gre.h5
    """
    generator, search, source = load(model), Search(**choices), getattr(file, "name", "<stdin>")
    records = read_input(stream_lines(file, source), source, keys)
    answered = refused = 0
    for batch in answer_blocks(generator, records, search):
        for record, answer in batch:
            if not isinstance(answer, InputError) and answer[0].faults:
                if strict:
                    answer, refused = record.error(describe_failure(answer[0])), refused + 1
                else:
                    logger.warning("%s", record.error(describe_warning(answer[0])))
            if isinstance(answer, InputError):
                answer.raise_or_report(skip_bad)
            click.echo(
                _json_line(record, answer, search) if jsonl else _text_line(answer), color=True
            )
            answered += 1
    if not answered:
        logger.warning("%s: no graphs", source)
    if refused:
        raise AmrnlgError(f"refused {refused} graph(s) that failed the output check")


def _text_line(answer: list[Output] | InputError) -> str:
    return "" if isinstance(answer, InputError) else "\t".join(output.text for output in answer)


def _json_line(record: Block, answer: list[Output] | InputError, search: Search) -> str:
    line: dict[str, Any] = {"id": record.metadata["id"]} if "id" in record.metadata else {}
    if isinstance(answer, InputError):
        line |= {"text": None, "error": str(answer)}
    else:
        line |= _fields(answer[0])
        if search.n_best > 1:
            line["n_best"] = [_fields(output) for output in answer]
    return json.dumps(line, ensure_ascii=False)


def _fields(output: Output) -> dict[str, Any]:
    return {
        "text": output.text,
        "score": round(output.score, 4),
        "missed": output.missed,
        "added": output.added,
        "fallback": output.fallback,
        "faults": output.faults,
        "alignments": output.alignments,
    }
