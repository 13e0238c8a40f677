"""Scoring a model on a domain."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from amrnlg.abstraction.items import Items
from amrnlg.corpus.examples import Corpus
from amrnlg.errors import InputError
from amrnlg.evaluation.paper_bleu import BLEU_KEYS
from amrnlg.evaluation.relearning import without_test_rows
from amrnlg.evaluation.rows import HeldOut, ScoredRow
from amrnlg.evaluation.surface import surface_scores
from amrnlg.generation.case import Case
from amrnlg.generation.generator import Generator, typed, word_inputs
from amrnlg.generation.output import Output
from amrnlg.generation.proposers import Search
from amrnlg.graph.notation import format_graph
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.records.record import Record


def training_split(checkpoint: Checkpoint, corpus: Corpus) -> str:
    """The split with which the model, or a prior of it, was trained on this corpus; or `random`."""
    same = (domain for domain in checkpoint.domains() if domain["data_hash"] == corpus.data_hash)
    return next((domain["split"] for domain in same), "random")


def score_model(checkpoint: Checkpoint, held_out: HeldOut, search: Search) -> list[ScoredRow]:
    """A record that the model refuses counts as an empty output, with every slot missed."""
    model = without_test_rows(checkpoint, held_out.corpus, held_out.training)
    generator = Generator(model)
    items = {e.input: held_out.pairs[e].items for e in held_out.examples}
    read, best = {}, {}
    for given in items:
        try:
            read[given] = typed(generator, given)
        except InputError as error:
            slots = tuple(item.word for item in items[given] if item.is_slot)
            best[given] = Output("", 0.0, slots, (), (error.reason,), error=error.reason)
    for given, (output, *_) in zip(read, word_inputs(generator, [*read.values()], search, 0)):
        best[given] = _as_scored(output, Case(read[given], model), items[given])
    return held_out.score({e: best[e.input] for e in held_out.examples}, model.trained_on)


def _as_scored(output: Output, case: Case, items: Items) -> Output:
    if isinstance(case.input, Record) and not output.faults:
        # A sentence that the phrasebook put in the network's place is the model's own too.
        output = replace(output, missed=(), added=())
    # The model may have read fewer items than the corpus has: it skips a silent field, for one.
    return output if case.items == items else replace(output, _template=None)


def summarise(rows: Sequence[ScoredRow], held_out: HeldOut) -> dict[str, Any]:
    """`bleu` and `chrf` score the final text; the other measures score the network's own."""
    corpus, references = held_out.corpus, [row.references for row in rows]
    surface = surface_scores([row.text for row in rows], references)
    own = surface_scores([row.network_text for row in rows], references)
    repeated = sum(row.row_in_training for row in rows)
    notes = surface.pop("notes")
    if refused := [row for row in rows if row.output.error]:
        first = refused[0].example.error(refused[0].output.error)
        notes.append(f"the model refused {len(refused):,} row(s), scored as empty; first {first}")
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
    distinct = {row.example.input: row for row in rows}.values()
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
            "wrong": list(row.wrong),
            "fallback": row.output.fallback,
        }
        for row in ranked[:count]
    ]
