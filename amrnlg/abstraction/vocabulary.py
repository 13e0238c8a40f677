"""A table of tokens. It only ever grows at its end, so a token keeps its row through transfer."""

from collections.abc import Iterable

SPECIAL_TOKENS = ("<pad>", "<unk>", "<bos>", "<eos>")
PAD, UNKNOWN, BOS, EOS = range(4)


class Vocabulary:
    def __init__(self, tokens: Iterable[str] = SPECIAL_TOKENS) -> None:
        self.tokens = tuple(tokens)
        self._rows = {token: row for row, token in enumerate(self.tokens)}

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, token: str) -> int:
        return self._rows.get(token, UNKNOWN)

    def grown(self, tokens: Iterable[str]) -> "Vocabulary":
        return Vocabulary((*self.tokens, *sorted(set(tokens) - self._rows.keys())))
