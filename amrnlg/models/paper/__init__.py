"""The paper's encoder-decoder (Section III)."""

from amrnlg.models.paper.decoder import PaperDecoder
from amrnlg.neural.architecture import Architecture, Settings, Shape


class Paper(Architecture, name="paper"):
    """Words and semantic symbols share one vocabulary."""

    defaults = {"units": 50, "layers": 4, "peepholes": True, "reverse": True}
    is_greedy = validates = has_published_results = True
    decoder = PaperDecoder
    recipe = "amrnlg.models.paper.recipe:PaperRecipe"

    def objection(self, settings: Settings) -> str | None:
        if settings.members > 1:
            return "the paper model is one network; only attention has several members"
        return None

    def weight_shapes(self, settings: Settings) -> dict[str, Shape]:
        shapes = settings.lstm_shapes("encoder", "words")
        for layer in range(settings.layers):
            shapes |= settings.lstm_shapes(f"decoder{layer}", settings.units)
        return shapes | {"output.kernel": (settings.units, "words"), "output.bias": ("words",)}
