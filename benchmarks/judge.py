"""Two pretrained models judge sentences against people's. They are never used to choose or train.

`same`: an entailment model finds that the sentence implies a reference and follows from it.
`fluent`: GPT-2 finds it at most 7 nats less likely than the first reference. `good`: both.
They are lenient: `same` passes garbled sentences that have all the words, and `fluent` favours
short ones.
"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

ENTAILMENT, LANGUAGE_MODEL = "cross-encoder/nli-deberta-v3-small", "openai-community/gpt2"
_MOST_EXTRA_NATS = 7
_MOST_REFERENCES = 3


def shares(texts: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """In percent, for normalised sentences."""
    same = _mean_the_same(texts, references)
    fluent = [_nats(t) - _nats(found[0]) <= _MOST_EXTRA_NATS for t, found in zip(texts, references)]
    marks = {"same": same, "fluent": fluent, "good": [a and b for a, b in zip(same, fluent)]}
    return {name: 100 * fmean(values) for name, values in marks.items()}


def _mean_the_same(texts: Sequence[str], references: Sequence[Sequence[str]]) -> list[bool]:
    ways = [
        [{(text, other), (other, text)} for other in found[:_MOST_REFERENCES]]
        if text not in found
        else [set()]
        for text, found in zip(texts, references, strict=True)
    ]
    # By length, so that a batch needs little padding.
    asked = sorted(
        {p for row in ways for both in row for p in both}, key=lambda p: (len("".join(p)), p)
    )
    inputs = [{"text": f"{premise}.", "text_pair": f"{claim}."} for premise, claim in asked]
    answers = _entailment()(inputs, batch_size=32, truncation=True) if inputs else []
    implied = {pair for pair, answer in zip(asked, answers) if answer["label"] == "entailment"}
    return [any(both <= implied for both in row) for row in ways]


@cache
def _entailment():
    return pipeline("text-classification", ENTAILMENT, device="cpu")


@cache
def _language_model():
    tokeniser = AutoTokenizer.from_pretrained(LANGUAGE_MODEL)
    return tokeniser, AutoModelForCausalLM.from_pretrained(LANGUAGE_MODEL)


@cache
@torch.no_grad()
def _nats(sentence: str) -> float:
    tokeniser, model = _language_model()
    text = f"{tokeniser.eos_token}{sentence[:1].upper()}{sentence[1:]}."
    ids = tokeniser(text, return_tensors="pt").input_ids
    return -model(ids).logits[0, :-1].log_softmax(-1).gather(1, ids[0, 1:, None]).sum().item()
