"""The errors that amrnlg raises for bad input."""

import logging

logger = logging.getLogger(__name__)


class AmrnlgError(Exception):
    """Something the user can put right. The message is one line and names the cause."""


class InputError(AmrnlgError):
    """A bad graph, sentence or file, with its place when that is known."""

    def __init__(self, reason: str, source: str = "", line: int = 0, record_id: str = "") -> None:
        self.reason, self.source, self.line, self.record_id = reason, source, line, record_id
        place = f"{source}:{line}" if source and line else source
        if record_id:
            place += f" (id {record_id})"
        super().__init__(f"{place}: {reason}" if place else reason)

    def raise_or_report(self, skip_bad: bool) -> None:
        if not skip_bad:
            raise self
        logger.warning("skipped %s", self)


class ModelError(AmrnlgError):
    """A file that is not a model that this release can open."""


class CheckError(AmrnlgError):
    """In strict mode: no sentence of the network's passed the output check."""
