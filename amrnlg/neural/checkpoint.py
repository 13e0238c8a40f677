"""A trained model, and its file. docs/formats.md describes the layout."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.vocabulary import SPECIAL_TOKENS, Vocabulary
from amrnlg.checks.style import RecordStyle, Style
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.errors import AmrnlgError, ModelError
from amrnlg.neural.actions import Decoder, Writer
from amrnlg.neural.architecture import MAX_LENGTH, Settings, Weights
from amrnlg.phrasebook.book import Phrasebook
from amrnlg.records.schema import Schema
from amrnlg.selector import Policy
from amrnlg.storage.shipped import model_file
from amrnlg.storage.versions import FORMAT_VERSION, read_model, write_model

HAS_TEST_ROWS = "phrasebook_has_test_rows"  # a key of the provenance
_RETRAIN = (
    "its network words records freely, and can be wrong with no warning; trained again, it gains "
    "a phrasebook, which says only what the rows vouch for, and types for its fields"
)


@dataclass(frozen=True)
class Checkpoint:
    settings: Settings
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    lexicon: Lexicon = field(default_factory=Lexicon)
    weights: Weights = field(default_factory=dict)
    provenance: dict[str, Any] = field(default_factory=dict)
    trained_on: Fingerprints = field(default_factory=Fingerprints)
    style: Style = field(default_factory=Style)
    schema: Schema = field(default_factory=Schema)
    policy: Policy = Policy()
    phrasebook: Phrasebook | None = None
    format_version: int = FORMAT_VERSION  # of the file that it came from, for `info` to show

    @cached_property
    def constructions(self) -> frozenset[str]:
        """The roles and frames that its network was trained on."""
        return frozenset(self.style.constructions)

    @property
    def knows_english(self) -> bool:
        """Whether it is the shipped model, or was made from it."""
        return bool(self.provenance.get("general_english"))

    def decoder(self) -> Decoder:
        return self.settings.architecture.decoder(self.settings, self.vocabularies, self.weights)

    def writer(self) -> Writer:
        make = type(self.settings.architecture).writer
        assert make
        return make(self.settings, self.weights)

    def save(self, path: Path) -> None:
        description = {
            "settings": asdict(self.settings),
            "vocabularies": {name: table.tokens for name, table in self.vocabularies.items()},
            "lexicon": asdict(self.lexicon),
            "style": asdict(self.style),
            "schema": self.schema.to_json(),
            "policy": asdict(self.policy),
            "phrasebook": self.phrasebook and self.phrasebook.to_json(),
            "provenance": self.provenance,
        }
        seen = {
            "trained_on.rows": self.trained_on.rows,
            "trained_on.graphs": self.trained_on.graphs,
        }
        write_model(path, description, self.weights | seen)

    def domains(self) -> Iterator[dict[str, Any]]:
        """The domains that the model was trained on, then those of its prior, and so on."""
        provenance: Any = self.provenance
        while provenance:
            yield from provenance["domains"]
            provenance = provenance.get("prior")

    def summary(self) -> dict[str, Any]:
        return {
            "format_version": self.format_version,
            "settings": asdict(self.settings) if self.weights else {"arch": self.settings.arch},
            "parameters": sum(array.size for array in self.weights.values()),
            "vocabulary": {name: len(table) for name, table in self.vocabularies.items()},
            "phrasebook": self.phrasebook and self.phrasebook.summary(),
            "policy": asdict(self.policy),
            "provenance": self.provenance,
        } | ({"advice": _RETRAIN} if self.schema.uses and not self.phrasebook else {})


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        description, arrays = read_model(model_file(path))
        settings = Settings(**description["settings"])
        tables, style = description["vocabularies"], description["style"]
        schema, phrases = Schema.from_json(description["schema"]), description["phrasebook"]
        checkpoint = Checkpoint(
            settings,
            {name: Vocabulary(tables[name]) for name in settings.architecture.vocabularies},
            Lexicon(**description["lexicon"]),
            {name: array for name, array in arrays.items() if not name.startswith("trained_on.")},
            dict(description["provenance"]),
            Fingerprints(arrays["trained_on.rows"], arrays["trained_on.graphs"]),
            Style(**style | {"records": RecordStyle(**style["records"])}),
            schema,
            Policy(**description["policy"]),
            phrases and Phrasebook.from_json(phrases, schema),
            description["format_version"],
        )
        _check_weights(checkpoint)
        _check_description(checkpoint)
        _check_style(checkpoint.style)
    except ModelError:
        raise
    except KeyError as error:
        raise ModelError(f"{path}: damaged model: {error} is missing") from error
    except (AmrnlgError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(f"{path}: damaged model: {error}") from error
    return checkpoint


def _check_weights(checkpoint: Checkpoint) -> None:
    shapes = checkpoint.settings.architecture.weight_shapes(checkpoint.settings)
    if odd := sorted(shapes.keys() ^ checkpoint.weights.keys()):
        raise ValueError(f"its arrays do not fit its settings (see '{odd[0]}')")
    for name, axes in shapes.items():
        array = checkpoint.weights[name]
        shape = tuple(a if isinstance(a, int) else len(checkpoint.vocabularies[a]) for a in axes)
        if array.shape != shape:
            raise ValueError(f"'{name}' has shape {array.shape}, but its settings need {shape}")
        if array.dtype not in (np.float32, np.float16) or not np.isfinite(array).all():
            raise ValueError(f"'{name}' does not hold finite floating-point numbers")


def _check_style(style: Style) -> None:
    records = style.records
    lists = [style.habits, style.constructions, records.fields, records.names, records.habits]
    for table in (style.wordings, style.additions, records.wordings, records.signs, records.cues):
        lists += table.values()
    texts = [text for found in lists for text in found]
    if not all(isinstance(text, str) for text in texts) or not all(records.cues.values()):
        raise ValueError("its style is malformed")


def _check_description(checkpoint: Checkpoint) -> None:
    lexicon, seen = checkpoint.lexicon, checkpoint.trained_on
    texts = [*lexicon.names, *lexicon.light_verbs, *lexicon.spellings.values()]
    for table in checkpoint.vocabularies.values():
        if table.tokens[: len(SPECIAL_TOKENS)] != SPECIAL_TOKENS:
            raise ValueError("a vocabulary lacks its special tokens")
        texts += table.tokens
    for domain in checkpoint.domains():
        texts += [domain["name"], domain["data_hash"], domain["split"]]
    if not (
        all(isinstance(text, str) and text and text.splitlines() == [text] for text in texts)
        and all(0 <= said <= count for count, said in lexicon.concepts.values())
        and isinstance(lexicon.longest_graph, int)
        and [abs(term) <= MAX_LENGTH for term in lexicon.length_line] == [True, True]
        and all(0 < count <= 2 * MAX_LENGTH for count in lexicon.extra_tokens.values())
        and all(array.ndim == 1 and array.dtype == "<u8" for array in (seen.rows, seen.graphs))
    ):
        raise ValueError("its vocabulary, lexicon or provenance is malformed")
