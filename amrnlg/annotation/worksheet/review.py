"""The correcting step: doubtful patterns, one at a time, in the user's editor."""

import logging
from collections.abc import Callable

from amrnlg.annotation.validation import disagreements
from amrnlg.annotation.worksheet.file import WorksheetFile
from amrnlg.annotation.worksheet.sheet import Entry
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.graph.tree import Node

logger = logging.getLogger(__name__)

Editor = Callable[[str], str | None]  # the text as saved, or None if it was not saved

_OTHERS_SHOWN = 5
_HELP = """\
# Correct the graph and save; saving it unchanged accepts it.
# Delete the graph and save to skip this pattern. Quit without saving to stop.
"""


def review_patterns(file: WorksheetFile, edit: Editor) -> None:
    """Go through the doubtful patterns, the most frequent first.

    Each correction is saved at once, so that stopping at any moment loses none.
    """
    skipped: set[str] = set()
    # A sentence that a correction does not fit stays doubtful, and has its own turn.
    while turn := _next_turn(file, skipped):
        pattern, entry, sentences = turn
        others = [other for other in dict.fromkeys(sentences) if other != entry.sentence]
        header = _HELP + f"# Pattern: {pattern} ({len(sentences):,} sentence(s))\n"
        header += "".join(f"#   also: {other}\n" for other in others[:_OTHERS_SHOWN])
        header += f"# Doubt: {entry.doubt}\n# ::snt {entry.sentence}\n"
        try:
            graph = _edited(entry, header, edit)
        except _Stopped:
            break
        if graph is None:
            skipped.add(pattern)
        else:
            file.correct(entry, graph)
            logger.info("corrected %s: %s sentence(s)", pattern, f"{len(sentences):,}")


def _next_turn(file: WorksheetFile, skipped: set[str]) -> tuple[str, Entry, list[str]] | None:
    """A pattern, its first doubtful entry, and all its sentences."""
    file.refresh()
    for pattern, indices in sorted(file.sheet.patterns.items(), key=lambda item: -len(item[1])):
        entries = [file.sheet.entries[index] for index in indices if pattern not in skipped]
        if doubtful := next((entry for entry in entries if entry.doubt), None):
            return pattern, doubtful, [entry.sentence for entry in entries]
    return None


class _Stopped(Exception):
    pass


def _edited(entry: Entry, header: str, edit: Editor) -> Node | None:
    """The user's graph, once it is valid; None to skip. A fault reopens what they wrote."""
    body, complaint, refused = format_graph(entry.proposal.graph, indent=True), "", None
    while (saved := edit(f"{complaint}{header}{body}\n")) is not None:
        lines = saved.removeprefix("\ufeff").splitlines()
        body = "\n".join(line for line in lines if not line.lstrip().startswith("#")).strip()
        if not body:
            return None
        try:
            graph = parse_graph(body)
        except InputError as error:
            if body == refused:
                raise AmrnlgError(f"the graph of '{entry.sentence}': {error.reason}") from None
            complaint = f"# ERROR in line {error.line} of the graph: {error.reason}\n"
        else:
            faults = [f.reason for f in disagreements(entry.sentence, graph) if f.is_error]
            if not faults or body == refused:
                return graph
            complaint = f"# WARNING: {'; '.join(faults)}. Save again to keep it so.\n"
        refused = body
    raise _Stopped
