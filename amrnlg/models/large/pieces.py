"""Text to the base's word pieces and back. A placeholder is one private-use character."""

import re
from collections.abc import Iterable
from functools import lru_cache

from amrnlg.models.large.adapter import PLACEHOLDER_COUNT
from amrnlg.models.large.base import PIECE_COUNT, needing_the_extra

START, END, UNKNOWN = "<pad>", "</s>", "<unk>"
PLACEHOLDERS = "".join(chr(0xE000 + index) for index in range(PLACEHOLDER_COUNT))
_PLACEHOLDER_IDS = {mark: PIECE_COUNT + index for index, mark in enumerate(PLACEHOLDERS)}
_PLACEHOLDER = re.compile(f"[{PLACEHOLDERS}]")


class Pieces:
    def __init__(self, model: bytes) -> None:
        with needing_the_extra():
            from sentencepiece import SentencePieceProcessor

        self._model = SentencePieceProcessor(model_proto=model)
        self.can_spell = lru_cache(1 << 16)(self._can_spell)

    def vocabulary(self) -> list[str]:
        return [*self._model.id_to_piece(list(range(PIECE_COUNT))), *PLACEHOLDERS]

    def split(self, text: str) -> list[str]:
        """With END. SentencePiece gives a run of unknown characters as one piece."""
        pieces: list[str] = []
        for piece in self._model.encode(text, out_type=str):
            pieces += piece if _PLACEHOLDER.search(piece) else [piece]
        return [*pieces, END]

    def ids(self, text: str) -> list[int]:
        pieces = self.split(text)
        return list(map(_PLACEHOLDER_IDS.get, pieces, self._model.piece_to_id(pieces)))

    def _can_spell(self, text: str) -> bool:
        return self._model.decode(self._model.encode(text)) == text


def joined(pieces: Iterable[str]) -> str:
    return " ".join("".join(pieces).replace("▁", " ").split())
