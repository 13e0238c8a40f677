"""The places at which English allows another wording."""

from collections import Counter
from collections.abc import Collection

Choice = tuple[str, int]  # what is chosen, and how many such choices came before it


class Choices:
    """Each goes the usual way, unless it is among `changed`. `made` lists those that came up."""

    def __init__(self, changed: Collection[Choice] = ()) -> None:
        self.made: list[Choice] = []
        self._changed = changed
        self._counts: Counter[str] = Counter()

    def choose(self, name: str, usual: bool) -> bool:
        self.made.append((name, self._counts[name]))
        self._counts[name] += 1
        return usual != (self.made[-1] in self._changed)
