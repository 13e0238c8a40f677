"""`english-large` beside the same weights under transformers. See docs/english-large.md."""

import json
import statistics
import sys
import time
from pathlib import Path

import click

from amrnlg.domains import load_domain
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.models.large.adapter import merged
from amrnlg.models.large.base import BASES, PIECES
from amrnlg.models.large.pieces import Pieces
from amrnlg.models.large.writer import MOST_TARGET_PIECES, core_count, filled, request_for
from amrnlg.neural.checkpoint import load_checkpoint
from benchmarks.timing import processor, run

WORK = Path("build/bench")
BEAM, PEER_BATCH = 4, 16


def word_with_transformers(model: Path, graphs: Path) -> dict:
    """In 32 bits, with the same beam, and batched by length. Only its decoding is timed."""
    import torch
    from transformers import AutoConfig, T5ForConditionalGeneration

    checkpoint = load_checkpoint(model)
    base = BASES[checkpoint.settings.base]
    pieces = Pieces(base.file(PIECES).read_bytes())
    vocabulary = pieces.vocabulary()
    ids = {piece: index for index, piece in enumerate(vocabulary)}
    config = AutoConfig.from_pretrained(base.name, vocab_size=len(vocabulary))
    network = T5ForConditionalGeneration(config).eval()
    weights = {n: torch.from_numpy(w) for n, w in merged(base, checkpoint.weights).items()}
    network.lm_head.weight = torch.nn.Parameter(weights["lm_head.weight"])  # no longer tied
    network.load_state_dict(weights, strict=False)
    torch.set_num_threads(core_count())
    lines = graphs.read_text("utf-8").splitlines()
    requests = [request_for(parse_graph(line), pieces) for line in lines]
    order = sorted((i for i, r in enumerate(requests) if r), key=lambda i: len(requests[i].pieces))
    sentences, started, cpu = [""] * len(lines), time.perf_counter(), time.process_time()
    for start in range(0, len(order), PEER_BATCH):
        batch = order[start : start + PEER_BATCH]
        rows = [torch.tensor([ids.get(p, 2) for p in requests[i].pieces]) for i in batch]
        sources = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        written = network.generate(
            sources,
            attention_mask=sources > 0,
            num_beams=BEAM,
            early_stopping=True,
            max_new_tokens=MOST_TARGET_PIECES,
        )
        for index, row in zip(batch, written.tolist()):
            sentences[index] = filled(requests[index], [vocabulary[i] for i in row if i], 0).text
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    return {"seconds": seconds, "cpu_seconds": cpu, "sentences": sentences}


@click.command(help=__doc__)
@click.option("--model", default="english-large", show_default=True)
@click.option("--domain", default="prince", show_default=True, help="Where the graphs are from.")
@click.option("--graphs", "count", default=512, show_default=True)
@click.option("--peer", type=Path, hidden=True)
def main(model: str, domain: str, count: int, peer: Path | None) -> None:
    if peer:
        click.echo(json.dumps(word_with_transformers(Path(model), peer)))
        return
    WORK.mkdir(parents=True, exist_ok=True)
    lines = [*dict.fromkeys(format_graph(e.graph) for e in load_domain(domain).examples)][:count]
    one, many = WORK / "large-one.graphs", WORK / "large.graphs"
    one.write_text("(s / sleep-01 :ARG0 (c / cat))\n", "utf-8")
    many.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    generate = (sys.executable, "-m", "amrnlg", "generate", model)
    run(*generate, one)  # fills the cache

    def median_seconds(*command: object) -> float:
        return statistics.median(run(*command).seconds for _ in range(3))

    start_up = median_seconds(*generate, one)
    tensorflow = median_seconds(sys.executable, "-c", "import tensorflow")
    ours = run(*generate, many)
    process = run(sys.executable, "-m", "benchmarks.large", "--model", model, "--peer", many)
    theirs = json.loads(process.stdout.splitlines()[-1])
    rates = len(lines) / (ours.seconds - start_up), len(lines) / theirs["seconds"]
    alike = sum(a == b for a, b in zip(ours.stdout.splitlines(), theirs["sentences"]))
    click.echo(f"{processor()}; {len(lines)} graphs of {domain}; a beam of {BEAM}\n")
    click.echo("| | amrnlg | Baseline |\n|---|--:|--:|")
    click.echo(f"| Graphs a second (transformers) | {rates[0]:.1f} | {rates[1]:.1f} |")
    click.echo(f"| Peak memory, MB | {ours.megabytes:.0f} | {process.megabytes:.0f} |")
    click.echo(f"| First sentence, s (importing TensorFlow) | {start_up:.1f} | {tensorflow:.1f} |")
    click.echo(f"\n{rates[0] / rates[1]:.1f} times as fast; {alike} sentences are the same.")


if __name__ == "__main__":
    main()
