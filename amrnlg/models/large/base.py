"""The pretrained models that an adapter may rest on, and checked copies of their files."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from amrnlg.corpus.download import file_hash
from amrnlg.errors import AmrnlgError

logger = logging.getLogger(__name__)

FOLDER_VARIABLE = "AMRNLG_BASE"
WEIGHTS, PIECES = "model.safetensors", "spiece.model"
# The same in every base.
WIDTH, HEAD_WIDTH, PIECE_COUNT, POSITION_BUCKETS, FARTHEST_POSITION = 512, 64, 32000, 32, 128
_PIECES_SHA256 = "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86"


@dataclass(frozen=True)
class Base:
    """`is_gated` marks T5 1.1, which has a gated GELU and an output table of its own."""

    name: str
    commit: str
    sha256: str
    megabytes: int
    layers: int
    heads: int
    inner_width: int
    is_gated: bool

    @property
    def output_table(self) -> str:
        return "lm_head.weight" if self.is_gated else "shared.weight"

    @property
    def output_scale(self) -> float:
        return 1.0 if self.is_gated else WIDTH**-0.5

    def file(self, name: str) -> Path:
        """From the user's folder if there is one, or else from the hub. Its checksum is right."""
        sha256 = self.sha256 if name == WEIGHTS else _PIECES_SHA256
        if not (folder := os.environ.get(FOLDER_VARIABLE)):
            return self._from_hub(name, sha256)
        path = Path(folder).expanduser() / name
        if not path.is_file() or file_hash(path) != sha256:
            fault = "is not the published file (its SHA-256 differs)"
            raise AmrnlgError(
                f"{path} {fault if path.is_file() else 'is missing'}; copy it from {self.name} "
                f"on the Hugging Face hub, or unset {FOLDER_VARIABLE} to download it"
            )
        return path

    def _from_hub(self, name: str, sha256: str) -> Path:
        with needing_the_extra():
            import huggingface_hub as hub

        cached = hub.try_to_load_from_cache(self.name, name, revision=self.commit)
        if isinstance(cached, str) and file_hash(Path(cached)) == sha256:
            return Path(cached)
        size = self.megabytes if name == WEIGHTS else 1
        logger.info(
            "downloading %s of %s (%d MB, Apache-2.0) from %s into %s; this happens once",
            *(name, self.name, size, hub.constants.ENDPOINT, hub.constants.HF_HUB_CACHE),
        )
        hub.logging.set_verbosity_error()
        hint = f"try again, or set {FOLDER_VARIABLE} to a folder with its {WEIGHTS} and {PIECES}"
        try:
            path = Path(
                hub.hf_hub_download(
                    self.name, name, revision=self.commit, force_download=isinstance(cached, str)
                )
            )
        except Exception as error:  # the client raises its HTTP library's errors as well as its own
            cause = str(error.__cause__ or error).strip().partition("\n")[0][:200].rstrip(".")
            raise AmrnlgError(f"cannot download {self.name}: {cause}; {hint}") from error
        if file_hash(path) != sha256:
            path.resolve().unlink()  # other programs read this cache too
            path.unlink(missing_ok=True)
            raise AmrnlgError(
                f"the download of {name} from {self.name} is corrupt (its SHA-256 differs); {hint}"
            )
        return path


BASES: Mapping[str, Base] = {
    base.name: base
    for base in (
        Base(
            "google-t5/t5-small",
            "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
            "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc",
            megabytes=242,
            layers=6,
            heads=8,
            inner_width=2048,
            is_gated=False,
        ),
        Base(
            "google/flan-t5-small",
            "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
            "495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749",
            megabytes=308,
            layers=8,
            heads=6,
            inner_width=1024,
            is_gated=True,
        ),
    )
}


@contextmanager
def needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AmrnlgError(
            f"this model needs {error.name}, which is not installed; "
            "run: pip install 'amrnlg[large]'"
        ) from error
