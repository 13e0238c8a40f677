import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from amrnlg.atomic import require_not_input
from amrnlg.cli import options
from amrnlg.corpus.rows import Keys
from amrnlg.corpus.splits import SPLITS

if TYPE_CHECKING:
    from amrnlg.evaluation.rows import ScoredRow
    from amrnlg.evaluation.surface import References

logger = logging.getLogger(__name__)

_WORST = 10
_FINAL, _NETWORK = "outputs", "network"
_LINES = {
    "domain": ("Domain", ""),
    "split": ("Split", ""),
    "n": ("Rows", ","),
    "graphs_in_training": ("  with a graph seen in training", ","),
    "paper_bleu3": ("Paper BLEU-3 (0-1)", ".3f"),
    "paper_bleu4": ("Paper BLEU-4 (0-1)", ".3f"),
    "paper_bleu4_test_set": ("  test-set references", ".3f"),
    "paper_bleu4_one_reference": ("  one reference", ".3f"),
    "semantic_error": ("Semantic error", ".3f"),
    "fallback_rate": ("Fallback rate", ".3f"),
    "bleu": ("BLEU (0-100)", ".1f"),
    "network_bleu": ("  with no fallback", ".1f"),
    "chrf": ("chrF (0-100)", ".1f"),
    "exact_match": ("Exact match (0-100)", ".1f"),
    "bleu_signature": ("BLEU settings", ""),
    "chrf_signature": ("chrF settings", ""),
}


@click.command("evaluate")
@click.argument("model", type=options.MODEL, required=False)
@click.option("--domain", metavar="NAME|PATH", help="The domain whose test part is scored.")
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    help="'none' scores every row.  [default: as the model was trained on this domain, or random]",
)
@options.beam
@options.free
@click.option(
    "--against", type=options.MODEL, metavar="OTHER.h5", help="Test the difference from this model."
)
@click.option("--show-errors", is_flag=True, help=f"List the {_WORST} worst outputs.")
@click.option("--plot", type=options.FILE, help="Draw one example's attention (.png, .svg, .pdf).")
@click.option("--outputs", type=options.FILE, help="Another system's sentences, one a line.")
@click.option("--references", type=options.FILE, help="Their references; tabs separate several.")
@click.option(
    "--write",
    "folder",
    type=options.FOLDER,
    help="Write the scored text in this folder, with the sacrebleu command that scores it.",
)
@options.force
@options.skip_bad
@options.keys
@options.as_json
def command(
    model: Path | None,
    domain: str | None,
    outputs: Path | None,
    references: Path | None,
    folder: Path | None,
    force: bool,
    as_json: bool,
    keys: Keys,
    **choices: Any,
) -> None:
    """Score a model on a domain, or another system's outputs.

    \b
    Example:
      amrnlg evaluate gre.h5 --domain give
      amrnlg evaluate with-prior.h5 --domain give --against give.h5
      amrnlg evaluate --outputs theirs.txt --references gold.txt
    """
    from amrnlg.evaluation import text_files
    from amrnlg.evaluation.surface import surface_scores

    if folder:
        text_files.require_own_folder(folder, force)
        for path in text_files.written_files(folder, [_FINAL, _NETWORK]):
            require_not_input(path, [model, domain, outputs, references, choices["against"]])
    if model and domain and not (outputs or references):
        result, rows = _score_model(model, domain, keys, force, **choices)
        texts = {_FINAL: [row.text for row in rows], _NETWORK: [row.network_text for row in rows]}
        wanted: References = [row.references for row in rows]
    elif outputs and references and not (model or domain or any(choices.values())):
        given, wanted = text_files.read_scored(outputs, references)
        result, texts = surface_scores(given, wanted), {_FINAL: given}
    else:
        raise click.UsageError("give MODEL with --domain, or only --outputs with --references")
    if folder:
        text_files.write_scored(folder, texts, wanted)
    click.echo(json.dumps(result, indent=2, ensure_ascii=False) if as_json else _table(result))
    for note in result["notes"]:
        logger.warning("%s", note)


def _score_model(
    model: Path,
    domain: str,
    keys: Keys,
    force: bool,
    split: str | None,
    beam: int | None,
    free: bool,
    against: Path | None,
    show_errors: bool,
    plot: Path | None,
    skip_bad: bool,
) -> tuple[dict[str, Any], list["ScoredRow"]]:
    from amrnlg.domains import load_domain
    from amrnlg.evaluation.report import score_model, summarise, training_split, worst_outputs
    from amrnlg.evaluation.rows import HeldOut
    from amrnlg.evaluation.significance import compare
    from amrnlg.generation.proposers import Search
    from amrnlg.neural.checkpoint import load_checkpoint

    checkpoint, search = load_checkpoint(model), Search(beam, free=free)
    other = load_checkpoint(against) if against else None
    if plot:
        from amrnlg.evaluation.attention_plot import plot_attention, require_plottable

        require_not_input(plot, [model, domain, against])
        require_plottable(checkpoint, plot, force)
    corpus = load_domain(domain, skip_bad, keys)
    own_split = training_split(checkpoint, corpus)
    if other and not split and training_split(other, corpus) != own_split:
        raise click.UsageError("the two models have different test parts; choose one with --split")
    held_out = HeldOut(corpus, split or own_split)
    rows = score_model(checkpoint, held_out, search)
    result = summarise(rows, held_out)
    if other:
        comparison = compare(rows, score_model(other, held_out, search))
        result["against"] = {"model": str(against), **comparison}
        if seen := comparison["rows_in_training"]:
            result["notes"].append(f"{against} was trained on {seen:,} of these rows, or on copies")
    if show_errors:
        result["worst"] = worst_outputs(rows, _WORST)
    if plot:
        plot_attention(checkpoint, rows, search, plot)
    return result, rows


def _table(result: dict[str, Any]) -> str:
    lines = [
        f"{label:34}{result[k]:{style}}" for k, (label, style) in _LINES.items() if k in result
    ]
    if "against" in result:
        lines += _comparison(result["against"])
    for row in result.get("worst", ()):
        lines += ["", f"line {row['line']}: {row['graph']}", f"  reference: {row['reference']}"]
        lines.append(f"  {'fallback: ' if row['fallback'] else 'output:   '} {row['output']}")
        lines += [
            f"  {key + ':':10} {', '.join(row[key])}"
            for key in ("missed", "added", "wrong")
            if row[key]
        ]
    return "\n".join(lines)


def _comparison(against: dict[str, Any]) -> list[str]:
    lines = ["", f"Against {against['model']} (paired bootstrap)"]
    lines.append(f"{'':22}{'other':>7}{'difference':>12}{'95% interval':>20}{'p':>7}")
    for metric in (key for key in _LINES if key in against["difference"]):
        entry, (label, style) = against["difference"][metric], _LINES[metric]
        value, low, high = (format(entry[key], f"+z{style}") for key in ("value", "low", "high"))
        other, interval = format(against["scores"][metric], style), f"{low} to {high}"
        lines.append(f"{label:22}{other:>7}{value:>12}{interval:>20}{entry['p']:7.3f}")
    return lines
