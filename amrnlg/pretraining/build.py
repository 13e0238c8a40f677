"""From the open corpora to the English model. Every stage goes on from where it was stopped."""

import re
from dataclasses import replace
from pathlib import Path

from amrnlg.abstraction.vocabulary import UNKNOWN
from amrnlg.checks.style import RecordStyle, Style
from amrnlg.lexicon.wordlists import FUNCTION_WORDS
from amrnlg.neural.architecture import choose_settings
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.pretraining import card, sgd
from amrnlg.pretraining.corpus import training_files
from amrnlg.pretraining.pairs import GOLD
from amrnlg.records.schema import Schema
from amrnlg.selector import ALWAYS, GRAMMAR, NETWORK, Policy
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.training.options import Options
from amrnlg.training.progress import Report
from amrnlg.training.run import run_training

UNITS, MEMBERS, EPOCHS, LEARNING_RATE = 128, 1, 6, 0.003
# Where this network departs from the grammar it is too often wrong; see docs/english.md.
POLICY = Policy((NETWORK, GRAMMAR), second_opinion=ALWAYS, network_sets_tense=True)
_PROPER = re.compile(r"[a-z]+(days?|ese|ish|[eic]an|ench)|celsius|fahrenheit|german|greek")
_FEWEST_UNSAID, _UNSAID_SHARE = 5, 0.1  # for a concept that a construction says, as `more` is


def build_english(folder: Path, output: Path, seed: int, epochs: int, report: Report) -> None:
    require_model_or_nothing(output)
    if not (network := folder / "network.h5").exists():
        settings = choose_settings("attention", units=UNITS, members=MEMBERS)
        options = Options("none", seed, epochs, LEARNING_RATE)
        files = training_files(folder, seed)
        run_training(files, settings, network, options, resume=True, report=report)
    _for_any_domain(load_checkpoint(network)).save(output)


def _for_any_domain(checkpoint: Checkpoint) -> Checkpoint:
    """Without its corpora's names, fields, phrases and habits, which would mislead elsewhere."""
    features = checkpoint.vocabularies["features"]  # it lacks the rarest roles and frames
    topical = sgd.topical_words()
    style = Style(
        constructions=[c for c in checkpoint.style.constructions if features[c] != UNKNOWN],
        records=RecordStyle(names=sorted(topical & {*checkpoint.vocabularies["words"].tokens})),
    )
    spellings = {
        word: spelling
        for word, spelling in checkpoint.lexicon.spellings.items()
        if spelling.istitle() and _PROPER.fullmatch(word)
    }
    # Any other concept counts as new, so it must be said, and the grammar gives a second opinion.
    concepts = {
        concept: [seen, said]
        for concept, (seen, said) in checkpoint.lexicon.concepts.items()
        if concept in FUNCTION_WORDS or seen - said > max(_FEWEST_UNSAID, _UNSAID_SHARE * seen)
    }
    lexicon = replace(
        checkpoint.lexicon,
        concepts=concepts,
        spellings=spellings,
        names=[],
        extra_tokens={},
        light_verbs=[],
    )
    domains = [
        domain | {"name": (name := Path(domain["name"]).stem), "automatic": name not in GOLD}
        for domain in checkpoint.provenance["domains"]
    ]
    credit = {"licence": card.LICENCE, "sources": card.SOURCES, "general_english": True}
    provenance = credit | checkpoint.provenance | {"domains": domains}
    checkpoint = replace(checkpoint, style=style, schema=Schema(), lexicon=lexicon)
    return replace(checkpoint, provenance=provenance, policy=POLICY, phrasebook=None)
