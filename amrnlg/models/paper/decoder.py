"""The paper's encoder-decoder in NumPy; network.py is its Keras twin."""

from collections.abc import Sequence

import numpy as np

from amrnlg.abstraction.alignment import copy_symbol, forms_of
from amrnlg.abstraction.items import Items, symbols
from amrnlg.abstraction.vocabulary import BOS, EOS, PAD, UNKNOWN, Vocabulary
from amrnlg.lexicon.inflection import FORMS
from amrnlg.neural.actions import FORM_COUNT, IMPOSSIBLE, pad
from amrnlg.neural.architecture import Settings, Weights
from amrnlg.neural.numpy_layers import Lstm, log_softmax


def encode_symbols(sequence: Sequence[str], words: Vocabulary, reverse: bool) -> tuple[int, ...]:
    ids = [words[symbol] for symbol in sequence]
    return (BOS, *(reversed(ids) if reverse else ids), EOS)


class PaperDecoder:
    def __init__(
        self, settings: Settings, vocabularies: dict[str, Vocabulary], weights: Weights
    ) -> None:
        self.settings, self.words, self.weights = settings, vocabularies["words"], weights
        self._encoder = Lstm(weights, "encoder")
        self.decoders = [Lstm(weights, f"decoder{layer}") for layer in range(settings.layers)]

    def encode(self, items: Items) -> tuple[str, ...]:
        return symbols(items)

    def max_steps(self, items: Items) -> int:
        return self.settings.max_length + 1

    def begin(self, graphs: Sequence[Items]) -> "_Decoding":
        sources = [encode_symbols(symbols(g), self.words, self.settings.reverse) for g in graphs]
        ids = pad(sources, left=True).T
        summary = self._encoder.run(self._encoder.project_one_hot(ids), ids[..., None] != PAD)[-1]
        return _Decoding(self, summary, self._placeholders(graphs))

    def _placeholders(self, graphs: Sequence[Items]) -> np.ndarray:
        """(G, S * F): the token that says each item in each form, or UNKNOWN."""
        tokens = np.full((len(graphs), max(map(len, graphs)), FORM_COUNT), UNKNOWN)
        for row, items in zip(tokens, graphs):
            for index, item in enumerate(items):
                for form in forms_of(item) if item.is_placeholder else ():
                    row[index, FORMS.index(form)] = self.words[copy_symbol(item, form)]
        return tokens.reshape(len(graphs), -1)


class _Decoding:
    """No word is fed back, so all hypotheses of a graph share one state."""

    def __init__(self, decoder: PaperDecoder, summary: np.ndarray, tokens: np.ndarray) -> None:
        self._decoder, self._tokens = decoder, tokens
        self._repeated = decoder.decoders[0].project(summary)
        self._states = [layer.zero_state(len(summary)) for layer in decoder.decoders]
        self._advance()  # the first output is BOS

    def _advance(self) -> np.ndarray:
        for index, layer in enumerate(self._decoder.decoders):
            inputs = layer.project(self._states[index - 1][0]) if index else self._repeated
            self._states[index] = layer.step(inputs, self._states[index])
        return self._states[-1][0]

    def step(self, previous: np.ndarray) -> np.ndarray:
        weights = self._decoder.weights
        words = log_softmax(self._advance() @ weights["output.kernel"] + weights["output.bias"])
        words[:, UNKNOWN] = IMPOSSIBLE
        copies = np.take_along_axis(words, self._tokens, axis=1)
        # What is left among the words are the placeholders that this graph cannot fill.
        np.put_along_axis(words, self._tokens, IMPOSSIBLE, axis=1)
        return np.concatenate([words, copies], axis=1)[:, None].repeat(previous.shape[1], axis=1)

    def select(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        self._repeated, self._tokens = self._repeated[graphs], self._tokens[graphs]
        self._states = [(hidden[graphs], cell[graphs]) for hidden, cell in self._states]
