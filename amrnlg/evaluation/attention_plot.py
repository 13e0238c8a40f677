"""A picture of where the attention model looks while it says a sentence."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
from matplotlib.figure import Figure

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import realise
from amrnlg.atomic import require_replaceable, require_writable, write_atomically
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation.rows import ScoredRow
from amrnlg.generation.case import Case
from amrnlg.generation.generator import Generator, typed, word_inputs
from amrnlg.generation.proposers import Search
from amrnlg.neural.actions import Attending
from amrnlg.neural.checkpoint import Checkpoint

_FORMATS = (".png", ".svg", ".pdf")
_READABLE_SLOTS = 6
_TITLE = "amrnlg attention plot"


def require_plottable(checkpoint: Checkpoint, path: Path, force: bool = False) -> None:
    has_decoder = hasattr(checkpoint.settings.architecture, "decoder")
    if not (has_decoder and isinstance(checkpoint.decoder(), Attending)):
        raise AmrnlgError("--plot needs a model trained with --arch attention")
    if path.suffix.lower() not in _FORMATS:
        raise AmrnlgError(f"{path}: a plot's name must end in one of {', '.join(_FORMATS)}")
    require_writable(path)
    require_replaceable(path, rb"(\x89PNG|<\?xml|%PDF).*?" + _TITLE.encode(), f"an {_TITLE}", force)


def plot_attention(
    checkpoint: Checkpoint, rows: Sequence[ScoredRow], search: Search, path: Path
) -> None:
    """Draw the first row of a readable size, preferring one that passed the check."""
    rows = [row for row in rows if not row.output.error] or rows
    row = min(rows, key=lambda row: (row.output.fallback, abs(row.slots - _READABLE_SLOTS)))
    generator = Generator(checkpoint)
    given = typed(generator, row.example.input)
    ((output,),) = word_inputs(generator, [given], replace(search, free=True), 0)
    if not (template := output._template):
        raise AmrnlgError("nothing to plot: the network has no wording for this domain")
    items = Case(given, checkpoint).items
    network = cast(Attending, checkpoint.decoder())
    weights = np.array(network.attention(items, template)).reshape(-1, len(items))
    figure = Figure((3 + 0.45 * len(template), 1.8 + 0.35 * len(items)), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(weights.T, cmap="Blues", vmin=0, vmax=1), label="attention")
    words = [realise((token,), items, Lexicon()) for token in template]
    axes.set_xticks(range(len(words)), words, rotation=45, ha="right", parse_math=False)
    axes.set_yticks(range(len(items)), [f":{i.role} {i.word}" for i in items], parse_math=False)
    axes.set(xlabel="word being said", ylabel="graph")
    image = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # of glyphs that the font lacks
        figure.savefig(image, format=path.suffix[1:].lower(), dpi=150, metadata={"Title": _TITLE})
    write_atomically(path, image.getvalue())
