"""A pretrained T5 with a low-rank adapter, which reads a graph and the grammar's draft."""

from amrnlg.models.large.adapter import adapter_shapes
from amrnlg.models.large.base import BASES
from amrnlg.models.large.writer import LargeWriter
from amrnlg.neural.architecture import Architecture, Settings, Shape


class Large(Architecture, name="large"):
    """`units` is the adapter's rank."""

    defaults = {"units": 32, "base": "google-t5/t5-small"}  # noqa: RUF012
    vocabularies = ()
    writer = LargeWriter
    trainer = "amrnlg.models.large.training:train"

    def objection(self, settings: Settings) -> str | None:
        if settings.base not in BASES:
            return f"the base must be {' or '.join(BASES)}, not {settings.base!r}"
        return None

    def weight_shapes(self, settings: Settings) -> dict[str, Shape]:
        return adapter_shapes(BASES[settings.base], settings.units)
