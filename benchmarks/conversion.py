"""How near the converter's graphs come to people's, and the list of what no pair may hold.

python -m benchmarks.conversion smatch build/english
python -m benchmarks.conversion hold-out FILE...
"""

import json
import random
from collections import Counter
from pathlib import Path

import click
import smatch

from amrnlg.corpus.download import locate
from amrnlg.corpus.reader import read_corpus
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.pretraining import gold, held_out
from amrnlg.pretraining.conversion.senses import Gold
from amrnlg.pretraining.conversion.sentences import convert
from amrnlg.pretraining.conversion.values import Unconvertible
from amrnlg.pretraining.parses import parses
from amrnlg.pretraining.prose import prose

PRINCE = "little-prince/amr-bank-struct-v1.6-training.txt"


@click.group()
def main():
    pass


@main.command("smatch")
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--show", is_flag=True, help="List each sentence with both graphs.")
def score(work, show):
    """Senses come from the counts in WISeR's training batches, so only the others are fair."""
    sets = {
        "wiser 1-15": gold.wiser_pairs(gold.TRAINING_BATCHES),
        "wiser 16-17": gold.wiser_pairs(gold.VALIDATION_BATCHES),
        "prince, training part": read_corpus(locate(PRINCE)).examples,
    }
    work.mkdir(parents=True, exist_ok=True)
    for name, examples in sets.items():
        graphs = {prose(e.sentence): format_graph(e.graph) for e in examples if prose(e.sentence)}
        rng, totals = random.Random(0), Counter()
        for (sentence, wanted), rows in zip(
            graphs.items(), parses([*graphs], work / "gold.parses")
        ):
            try:
                found = format_graph(convert(rows, rng, gold.concept_counts(), Gold()).to_tree())
            except Unconvertible:
                continue
            smatch.match_triple_dict.clear()
            same, ours, theirs = smatch.get_amr_match(found, wanted)
            totals.update(converted=1, same=2 * same, triples=ours + theirs)
            if show:
                print(f"{2 * same / (ours + theirs):.2f} {sentence}\n  {found}\n  {wanted}")
        share, f_score = totals["converted"] / len(graphs), totals["same"] / totals["triples"]
        print(f"{name}: {share:.0%} of {len(graphs)} converted, Smatch {f_score:.3f}")


@main.command("hold-out")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def hold_out(files):
    """Add references (a line has several, with tabs between) or a suite in JSON Lines."""
    texts = []
    for line in (line for path in files for line in path.read_text("utf-8").splitlines()):
        if not line.startswith("{"):
            texts += line.split("\t")
            continue
        for key, value in json.loads(line).items():
            if key == "amr":
                texts.append(format_graph(parse_graph(value)))
            elif key in ("right", "wrong"):
                texts += [value] if isinstance(value, str) else value
    known = set(held_out.FILE.read_text("utf-8").split())
    known.update(*(held_out.fingerprints(form) for text in texts for form in (text, prose(text))))
    held_out.FILE.write_text("\n".join(sorted(known)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
