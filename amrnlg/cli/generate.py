import io
import json
import logging
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import click

from amrnlg.api import load
from amrnlg.cli import options
from amrnlg.corpus.reader import read_input
from amrnlg.corpus.rows import Keys
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.generation.output import Output, describe_failure, describe_warning
from amrnlg.generation.proposers import Search
from amrnlg.generation.stream import answer_blocks
from amrnlg.lines import stream_lines

logger = logging.getLogger(__name__)


class _Answer(NamedTuple):
    """`printed` is text, or the keys of a JSON line. `complaint` is empty for a good sentence."""

    printed: str | dict[str, Any]
    complaint: str


@click.command("generate")
@click.argument("model", type=click.Path())
@click.argument("file", type=click.File("rb"), default="-")
@options.beam
@click.option("--n-best", type=int, default=1, help="Up to this many sentences, separated by tabs.")
@click.option("--sample", is_flag=True, help="Draw sentences at random instead of taking the best.")
@click.option("--seed", type=int, default=0, show_default=True, help="For --sample.")
@click.option("--strict", is_flag=True, help="Fail rather than give a sentence with a warning.")
@click.option("--jsonl", is_flag=True, help="Print JSON, with scores, faults and alignments.")
@click.option("--explain", is_flag=True, help="Show each candidate, and why it won or lost.")
@options.free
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

    MODEL is a weight file, 'english' or 'english-large' for a shipped model, or 'rules' for the
    grammar alone. Graphs are PENMAN blocks, one a line, or in any corpus that 'train' reads. With
    --skip-bad a bad record gets an empty line.

    \b
    Example:
      echo '(q / ball :domain (t / entity) :mod red)' | amrnlg generate gre.h5
    """
    generator, search, source = load(model), Search(**choices), getattr(file, "name", "<stdin>")
    keys = replace(keys, fields=tuple(generator._model.schema.types))
    blocks = read_input(stream_lines(file, source), source, keys)
    finish = partial(_answer, search, jsonl, strict)
    answered = refused = 0
    for block, answer in answer_blocks(generator, blocks, search, finish):
        if isinstance(answer, _Answer) and answer.complaint:
            if strict:
                answer, refused = block.error(answer.complaint), refused + 1
            else:
                logger.warning("%s", block.error(answer.complaint))
        if isinstance(answer, InputError):
            answer.raise_or_report(skip_bad)
            answer = _Answer({"text": None, "error": str(answer)} if jsonl else "", "")
        line = answer.printed
        if isinstance(line, dict):
            named = {"id": block.metadata["id"]} if "id" in block.metadata else {}
            line = json.dumps(named | line, ensure_ascii=False)
        click.echo(line, color=True)
        answered += 1
    if not answered:
        logger.warning("%s: no graphs", source)
    if refused:
        raise AmrnlgError(f"refused {refused} input(s) that failed the output check")


def _answer(search: Search, jsonl: bool, strict: bool, outputs: list[Output]) -> _Answer:
    best = outputs[0]
    complaint = (describe_failure if strict else describe_warning)(best) if best.faults else ""
    if not jsonl:
        sentences = "\t".join(output.text for output in outputs)
        return _Answer("\n".join([sentences, *map(_explained, best.candidates)]), complaint)
    line = _fields(best)
    if search.n_best > 1:
        line["n_best"] = [_fields(output) for output in outputs]
    if search.explain:
        line["candidates"] = best.candidates
    return _Answer(line, complaint)


def _explained(candidate: dict[str, Any]) -> str:
    score = "" if candidate["score"] is None else f" {candidate['score']:.2f}"
    faults = f" ({'; '.join(candidate['faults'])})" if candidate["faults"] else ""
    return (
        f"  {candidate['source']}{score}: {candidate['text']}\n    {candidate['outcome']}{faults}"
    )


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
