"""The rows of Table II, and which of them a trained model is on a given domain."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from amrnlg.corpus.examples import Corpus
from amrnlg.errors import AmrnlgError
from amrnlg.neural.checkpoint import Checkpoint

HUMAN, IN_DOMAIN, OUT_OF_DOMAIN, PRIOR = "human", "in-domain", "out-of-domain", "prior"
MODEL_SETTINGS = (IN_DOMAIN, OUT_OF_DOMAIN, PRIOR)
LOOK_UP, PAPER, ATTENTION = "look-up", "paper", "attention"  # the systems that have columns


class Row(NamedTuple):
    setting: str
    domain: str
    source: str | None = None

    @property
    def label(self) -> str:
        if self.setting == OUT_OF_DOMAIN:
            return f"{self.domain} from {self.source}"
        return f"{self.domain} with {self.source} prior" if self.setting == PRIOR else self.domain


def short_name(domain: str) -> str:
    """A corpus file is known by its stem, so that no result holds a path."""
    return Path(domain).stem


def row_of(checkpoint: Checkpoint, corpus: Corpus, path: Path) -> Row:
    """Read from the model's provenance, so that no result can be filed under the wrong row."""
    domains, prior = checkpoint.provenance["domains"], checkpoint.provenance.get("prior")
    name = short_name(corpus.name)
    if corpus.data_hash not in (domain["data_hash"] for domain in domains):
        if corpus.name in (domain["name"] for domain in domains):
            raise AmrnlgError(f"{path} was trained on another version of {name}; train it again")
        return Row(OUT_OF_DOMAIN, name, "+".join(short_name(d["name"]) for d in domains))
    if prior:
        return Row(PRIOR, name, "+".join(short_name(d["name"]) for d in prior["domains"]))
    return Row(IN_DOMAIN, name)


def common_split(checkpoints: Iterable[Checkpoint], corpus: Corpus) -> str:
    """The split of those models that were trained on the corpus; `random` if none was."""
    domains = (domain for checkpoint in checkpoints for domain in checkpoint.provenance["domains"])
    splits = {domain["split"] for domain in domains if domain["data_hash"] == corpus.data_hash}
    if len(splits) > 1:
        raise AmrnlgError(f"the models were trained on different splits of {corpus.name}")
    return splits.pop() if splits else "random"
