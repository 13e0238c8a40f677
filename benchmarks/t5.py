"""The peer: T5-small fine-tuned on a split, then run under CTranslate2. Prints one line of JSON."""

import json
import os
import random
import re
import time
from functools import partial
from pathlib import Path

import click

from benchmarks.timing import time_decoding

MODEL = "google-t5/t5-small"
FULL_STEPS, BATCH, RATE = 900, 16, 1e-3


def linearise(graph: str) -> str:
    without_variables = re.sub(r"\(\s*\w+\s*/", "(", graph)
    return " ".join(re.sub("[_'\"]", " ", without_variables).lower().split())


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("corpus", type=Path)
@click.argument("folder", type=Path)
@click.option("--steps", default=FULL_STEPS)
def tune(corpus: Path, folder: Path, steps: int) -> None:
    """Fine-tune on `sentence === graph` rows, and convert to int8 in FOLDER."""
    import ctranslate2
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.manual_seed(0)
    rng = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).train()
    rows = [line.split(" === ") for line in corpus.read_text("utf-8").splitlines()]
    pairs = sorted({(linearise(g), re.sub(r" -(s|ly|er)\b", r"\1", s.lower())) for s, g in rows})
    optimizer = torch.optim.AdamW(model.parameters(), RATE, fused=True)
    # Where the processor has to emulate bfloat16, float32 is several times faster.
    half = torch.cpu._is_avx512_bf16_supported()
    batches: list[list[tuple[str, str]]] = []
    start = time.perf_counter()
    for step in range(steps):
        if not batches:
            pairs.sort(key=lambda pair: len(pair[0]) * rng.uniform(0.7, 1.3))
            batches = [pairs[first : first + BATCH] for first in range(0, len(pairs), BATCH)]
            rng.shuffle(batches)
        graphs, sentences = map(list, zip(*batches.pop()))
        encoded = tokenizer(graphs, text_target=sentences, padding=True, return_tensors="pt")
        encoded["labels"][encoded["labels"] == tokenizer.pad_token_id] = -100
        optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / 20, 1 - step / steps)
        with torch.autocast("cpu", torch.bfloat16, enabled=half):
            loss = model(**encoded).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
    seconds = (time.perf_counter() - start) * FULL_STEPS / steps
    model.save_pretrained(folder / "torch")
    tokenizer.save_pretrained(folder / "torch")
    converter = ctranslate2.converters.TransformersConverter(str(folder / "torch"))
    converter.convert(str(folder / "int8"), quantization="int8", force=True)
    print(json.dumps({"training": seconds, "steps_run": steps, "bfloat16": half}))


@main.command()
@click.argument("folder", type=Path)
@click.argument("graphs", type=Path)
def decode(folder: Path, graphs: Path) -> None:
    import ctranslate2
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "torch" / "tokenizer.json"))
    tokenizer.no_padding()
    cores = len(os.sched_getaffinity(0))

    def generate(translator: ctranslate2.Translator, texts: list[str]) -> list[str]:
        sources = [tokenizer.encode(linearise(text)).tokens for text in texts]
        results = translator.translate_batch(
            sources, beam_size=4, max_batch_size=32, max_decoding_length=64
        )
        return [tokenizer.decoder.decode(result.hypotheses[0]) for result in results]

    def timed(**threads: int) -> dict:
        translator = ctranslate2.Translator(str(folder / "int8"), compute_type="int8", **threads)
        return time_decoding(lambda: partial(generate, translator), graphs, repeats=1)

    # The cores may share each batch or take one each; the peer gets its best of the two.
    runs = timed(intra_threads=cores), timed(inter_threads=cores, intra_threads=1)
    best = max(runs, key=lambda run: run["per_second"])
    print(json.dumps(best | {"latency": min(run["latency"] for run in runs)}))


if __name__ == "__main__":
    main()
