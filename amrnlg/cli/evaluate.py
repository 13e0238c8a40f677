import json
import logging
from pathlib import Path
from typing import Any

import click

from amrnlg.cli import options
from amrnlg.corpus.splits import SPLITS

logger = logging.getLogger(__name__)

_WORST = 10
_LINES = {
    "domain": ("Domain", ""),
    "split": ("Split", ""),
    "n": ("Rows", ","),
    "graphs_in_training": ("  with a graph seen in training", ","),
    "paper_bleu3": ("Paper BLEU-3 (0-1)", ".3f"),
    "paper_bleu4": ("Paper BLEU-4 (0-1)", ".3f"),
    "semantic_error": ("Semantic error", ".3f"),
    "fallback_rate": ("Fallback rate", ".3f"),
    "bleu": ("BLEU (0-100)", ".1f"),
    "chrf": ("chrF (0-100)", ".1f"),
    "exact_match": ("Exact match (0-100)", ".1f"),
    "bleu_signature": ("BLEU settings", ""),
    "chrf_signature": ("chrF settings", ""),
}


@click.command("evaluate")
@click.argument("model", type=options.FILE, required=False)
@click.option("--domain", metavar="NAME|PATH", help="The domain whose test part is scored.")
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    help="'none' scores every row.  [default: as the model was trained on this domain, or random]",
)
@options.beam
@click.option("--show-errors", is_flag=True, help=f"List the {_WORST} worst outputs.")
@click.option("--plot", type=options.FILE, help="Draw one example's attention (.png, .svg, .pdf).")
@click.option("--outputs", type=options.FILE, help="Another system's sentences, one a line.")
@click.option("--references", type=options.FILE, help="Their references; tabs separate several.")
@options.skip_bad
@options.as_json
def command(
    model: Path | None,
    domain: str | None,
    outputs: Path | None,
    references: Path | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Score a model on a domain, or another system's outputs.

    \b
    Example:
      amrnlg evaluate gre.h5 --domain give
      amrnlg evaluate --outputs theirs.txt --references gold.txt
    """
    from amrnlg.evaluation.report import score_files

    if model and domain and not (outputs or references):
        result = _score_model(model, domain, **choices)
    elif outputs and references and not (model or domain or any(choices.values())):
        result = score_files(outputs, references)
    else:
        raise click.UsageError("give MODEL with --domain, or only --outputs with --references")
    click.echo(json.dumps(result, indent=2, ensure_ascii=False) if as_json else _table(result))
    for note in result["notes"]:
        logger.warning("%s", note)


def _score_model(
    model: Path,
    domain: str,
    split: str | None,
    beam: int | None,
    show_errors: bool,
    plot: Path | None,
    skip_bad: bool,
) -> dict[str, Any]:
    from amrnlg.checkpoint.model import load_checkpoint
    from amrnlg.domains import load_domain
    from amrnlg.evaluation.report import score_model, summarise, training_split, worst_outputs
    from amrnlg.evaluation.rows import HeldOut
    from amrnlg.generation.generator import Search

    checkpoint, search = load_checkpoint(model), Search(beam)
    if plot:
        from amrnlg.experiments.attention_plot import plot_attention, require_plottable

        require_plottable(checkpoint, plot)
    corpus = load_domain(domain, skip_bad)
    held_out = HeldOut(corpus, split or training_split(checkpoint, corpus))
    rows = score_model(checkpoint, held_out, search)
    result = summarise(rows, held_out)
    if show_errors:
        result["worst"] = worst_outputs(rows, _WORST)
    if plot:
        plot_attention(checkpoint, rows, plot)
    return result


def _table(result: dict[str, Any]) -> str:
    lines = [
        f"{label:34}{result[k]:{style}}" for k, (label, style) in _LINES.items() if k in result
    ]
    for row in result.get("worst", ()):
        lines += ["", f"line {row['line']}: {row['graph']}", f"  reference: {row['reference']}"]
        lines.append(f"  {'fallback: ' if row['fallback'] else 'output:   '} {row['output']}")
        lines += [
            f"  {key + ':':10} {', '.join(row[key])}" for key in ("missed", "added") if row[key]
        ]
    return "\n".join(lines)
