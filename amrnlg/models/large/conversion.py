"""An adapter merged with its base, as an int8 model of CTranslate2's, made once and cached."""

import hashlib
import io
import logging
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from amrnlg.atomic import write_atomically
from amrnlg.corpus.download import cache_folder
from amrnlg.errors import AmrnlgError
from amrnlg.models.large.adapter import SUBLAYERS, merged, place, position_table
from amrnlg.models.large.base import FARTHEST_POSITION, PIECES, Base, needing_the_extra
from amrnlg.models.large.pieces import END, START, UNKNOWN, Pieces
from amrnlg.neural.architecture import Weights

logger = logging.getLogger(__name__)

_LAYOUT = 1  # raise it when the same adapter would convert to other files
MOST_CACHED = 8


def converted_files(base: Base, adapter: Weights) -> dict[str, bytes]:
    """The files of CTranslate2's model, and the base's pieces, by name.

    The cache is one zip file, which is replaced whole and has a checksum for each member.
    """
    with needing_the_extra():
        import ctranslate2

    digest = hashlib.sha256(f"{_LAYOUT} {ctranslate2.__version__} {base.sha256}".encode())
    for name in sorted(adapter):
        digest.update(adapter[name].tobytes())
    path = cache_folder() / "converted" / f"{digest.hexdigest()[:32]}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        with suppress(OSError):
            path.touch()
        return files
    files = _convert(base, adapter)
    try:
        _store(path, files)
    except (OSError, AmrnlgError) as error:
        logger.warning("the converted model is not kept (%s); set AMRNLG_CACHE to keep it", error)
    return files


def _store(path: Path, files: dict[str, bytes]) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, buffer.getvalue())
    with suppress(OSError):  # another process may be clearing them too
        by_use = sorted(path.parent.glob("*.zip"), key=lambda file: file.stat().st_mtime)
        for unused in by_use[:-MOST_CACHED]:
            unused.unlink()


def _convert(base: Base, adapter: Weights) -> dict[str, bytes]:
    pieces = base.file(PIECES).read_bytes()
    vocabulary = Pieces(pieces).vocabulary()
    spec = _spec(base, merged(base, adapter))
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.decoder_start_token = START
    spec.config.eos_token, spec.config.unk_token = END, UNKNOWN
    spec.validate()
    spec.optimize("int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()} | {PIECES: pieces}


def _spec(base: Base, weights: Weights) -> Any:
    from ctranslate2.specs import Activation, TransformerSpec

    spec = TransformerSpec.from_config(
        (base.layers, base.layers),
        base.heads,
        pre_norm=True,
        activation=Activation.GELUTanh if base.is_gated else Activation.RELU,
        ffn_glu=base.is_gated,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    spec.decoder.projection.weight = weights["lm_head.weight"]
    spec.decoder.scale_outputs = base.output_scale
    for stack in SUBLAYERS:
        stack_spec = getattr(spec, stack)
        stack_spec.scale_embeddings = False
        stack_spec.layer_norm.gamma = weights[f"{stack}.final_layer_norm.weight"]
        for block, block_spec in enumerate(stack_spec.layer):
            _fill_block(block_spec, weights, stack, block, base.is_gated)
    return spec


def _fill_block(spec: Any, weights: Weights, stack: str, block: int, is_gated: bool) -> None:
    def fill(target: Any, sublayer: str, *linears: tuple[Any, list[str]]) -> None:
        prefix = place(stack, block, sublayer)
        target.layer_norm.gamma = weights[f"{prefix}.layer_norm.weight"]
        for linear, parts in linears:
            fused = [weights.pop(f"{prefix}.{sublayer}.{part}.weight") for part in parts]
            linear.weight = np.concatenate(fused)

    own, dense = spec.self_attention, spec.ffn
    fill(own, "SelfAttention", *zip(own.linear, [["q", "k", "v"], ["o"]]))
    own.queries_scale = 1.0
    own.relative_attention_bias = weights[position_table(stack)]
    own.relative_attention_max_distance = np.int32(FARTHEST_POSITION)
    if stack == "decoder":
        cross = spec.attention
        fill(cross, "EncDecAttention", *zip(cross.linear, [["q"], ["k", "v"], ["o"]]))
        cross.queries_scale = 1.0
    inner = [(dense.linear_0, ["wi_0" if is_gated else "wi"])]
    inner += [(dense.linear_0_noact, ["wi_1"])] if is_gated else []
    fill(dense, "DenseReluDense", *inner, (dense.linear_1, ["wo"]))
