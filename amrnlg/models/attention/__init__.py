"""An ensemble of small encoder-decoders with attention and copying. See network.py."""

from amrnlg.lexicon.inflection import FORMS
from amrnlg.models.attention.decoder import AttentionDecoder
from amrnlg.models.attention.relations import RELATIONS
from amrnlg.neural.architecture import Architecture, Settings, Shape


class Attention(Architecture, name="attention"):
    defaults = {"units": 64, "layers": 2, "members": 3}
    vocabularies = ("words", "features")
    decoder = AttentionDecoder
    recipe = "amrnlg.models.attention.recipe:AttentionRecipe"

    def objection(self, settings: Settings) -> str | None:
        if settings.reverse:
            return "the attention model reads both ways, so it cannot be reversed"
        return "layers must be 2 or more for the attention model" if settings.layers < 2 else None

    def weight_shapes(self, settings: Settings) -> dict[str, Shape]:
        units, members = settings.units, settings.members
        shapes: dict[str, Shape] = {"output.bias": ("words",)}
        for layer in range(settings.layers):
            shapes |= settings.lstm_shapes(f"decoder{layer}", units)
        shapes |= {
            "features.embeddings": ("features", units),
            "words.embeddings": ("words", units),
            "forms.embeddings": (len(FORMS), units),
            "parent.kernel": (units, units),
            "memory.kernel": (units, 5 * units + len(FORMS)),
            "order.kernel": (units, 8 * len(RELATIONS)),
            "hidden.kernel": (units, units),
            "hidden.bias": (units,),
            "forms.kernel": (units, len(FORMS)),
            "forms.bias": (len(FORMS),),
        }
        encoder = settings.lstm_shapes("encoder", units)
        both_ways = {name: (2, members, *axes) for name, axes in encoder.items()}
        return {name: (members, *axes) for name, axes in shapes.items()} | both_ways
