"""Scoring a model on a domain, or another system's file of outputs."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from amrnlg.corpus.examples import Corpus
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.evaluation.paper_bleu import BLEU_KEYS
from amrnlg.evaluation.rows import HeldOut, ScoredRow
from amrnlg.evaluation.surface import surface_scores
from amrnlg.generation.generator import ModelGenerator, Search, generate_trees
from amrnlg.graph.notation import format_graph
from amrnlg.lines import read_lines
from amrnlg.neural.checkpoint import Checkpoint


def training_split(checkpoint: Checkpoint, corpus: Corpus) -> str:
    """The split with which the model, or a prior of it, was trained on this corpus; or `random`."""
    same = (domain for domain in checkpoint.domains() if domain["data_hash"] == corpus.data_hash)
    return next((domain["split"] for domain in same), "random")


def score_model(checkpoint: Checkpoint, held_out: HeldOut, search: Search) -> list[ScoredRow]:
    results = generate_trees(ModelGenerator(checkpoint), held_out.graphs, search)
    best = {graph: outputs[0] for graph, outputs in zip(held_out.graphs, results)}
    return held_out.score({e: best[e.graph] for e in held_out.examples}, checkpoint.trained_on)


def summarise(rows: Sequence[ScoredRow], held_out: HeldOut) -> dict[str, Any]:
    """`bleu` and `chrf` score the final text; the other measures score the network's own."""
    corpus = held_out.corpus
    references = [row.references for row in rows]
    surface = own = surface_scores([row.output.text for row in rows], references)
    if any(row.output.fallback for row in rows):
        own = surface_scores([row.output._network_text for row in rows], references)
    repeated = sum(row.row_in_training for row in rows)
    notes = surface.pop("notes")
    if repeated:
        notes.append(
            f"the model was trained on {repeated:,} of these {len(rows):,} rows, or on copies of "
            "them; train with --split unseen to score new graphs only"
        )
    return {
        "domain": corpus.name,
        "split": held_out.split,
        "n": len(rows),
        **{key: fmean(row.paper_bleu[key] for row in rows) for key in BLEU_KEYS},
        "semantic_error": sum(row.errors for row in rows) / max(sum(row.slots for row in rows), 1),
        "fallback_rate": fmean(row.output.fallback for row in rows),
        **surface,
        "network_bleu": own["bleu"],
        "network_chrf": own["chrf"],
        "highest_possible": held_out.highest_scores(),
        "rows_in_training": repeated,
        "graphs_in_training": sum(row.graph_in_training for row in rows),
        "data_hash": corpus.data_hash,
        "automatic": corpus.automatic,
        "notes": notes,
    }


def worst_outputs(rows: Sequence[ScoredRow], count: int) -> list[dict[str, Any]]:
    """One for each graph: most semantic errors first, then lowest paper BLEU."""
    distinct = {row.example.graph: row for row in rows}.values()
    ranked = sorted(
        distinct, key=lambda r: (-r.errors, not r.output.fallback, r.paper_bleu["paper_bleu3"])
    )
    return [
        {
            "line": row.example.line,
            "graph": format_graph(row.example.graph),
            "reference": row.example.sentence,
            "output": row.output.text,
            "missed": list(row.output.missed),
            "added": list(row.output.added),
            "fallback": row.output.fallback,
        }
        for row in ranked[:count]
    ]


def score_files(outputs: Path, references: Path) -> dict[str, Any]:
    """One output a line; on the same line of `references`, its references separated by tabs."""
    hypotheses, lines = read_lines(outputs), read_lines(references)
    while lines and not lines[-1].strip():
        lines.pop()
    # An empty line is an empty output, unless it lies beyond the last reference.
    while len(hypotheses) > len(lines) and not hypotheses[-1].strip():
        hypotheses.pop()
    if len(hypotheses) != len(lines):
        counts = f"{outputs} has {len(hypotheses)} line(s) but {references} has {len(lines)}"
        raise AmrnlgError(f"{counts}; they must match line by line")
    wanted = [[cell for cell in line.split("\t") if cell.strip()] for line in lines]
    if [] in wanted:
        raise InputError("no reference on this line", str(references), wanted.index([]) + 1)
    return surface_scores(hypotheses, wanted)
