"""No network: a model of records that is its phrasebook alone. See docs/phrasebook.md."""

from amrnlg.neural.architecture import Architecture, Settings


class PhrasebookAlone(Architecture, name="phrasebook"):
    vocabularies = ()

    def objection(self, settings: Settings) -> str | None:
        shape = (settings.units, settings.layers, settings.members)
        if shape != (1, 1, 1) or settings.peepholes or settings.reverse:
            return "a phrasebook has no network to shape; choose one with --arch attention"
        return None
