"""The worksheet on disk. Its user may save it at any time, so each write starts from the file."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from amrnlg.annotation.annotator import Annotator, Proposal
from amrnlg.annotation.precedents import Precedents
from amrnlg.annotation.worksheet.layout import read_layouts
from amrnlg.annotation.worksheet.provenance import METHOD_KEY, Method
from amrnlg.annotation.worksheet.sentences import Sentence
from amrnlg.annotation.worksheet.sheet import Entry, Worksheet
from amrnlg.atomic import has_signature, require_writable, update_atomically
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_corpus
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node
from amrnlg.lines import read_lines

logger = logging.getLogger(__name__)

_SIGNATURE = rf".*?::{METHOD_KEY}\s+({'|'.join(Method)})(?!\S)".encode()


class WorksheetFile:
    """Only a sound worksheet may be written over, or with `force` a file that is none at all."""

    sheet: Worksheet

    def __init__(self, path: Path, force: bool = False) -> None:
        if path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl", ".ndjson"):
            raise AmrnlgError(f"cannot write {path}: the output is PENMAN, so end its name in .amr")
        require_writable(path)
        self._path, self._force = path, force
        self._seen = b""  # the content that `sheet` stands for
        self._read()  # refuses now, rather than after the work

    def annotate(self, sentences: Sequence[Sentence], annotator: Annotator) -> None:
        def propose() -> None:
            preamble, earlier = self._read()
            self.sheet = Worksheet.annotate(sentences, annotator, earlier, preamble)

        self._update(propose)

    def resume(self, names: Iterable[tuple[str, str]]) -> None:
        """The records as they are. Their own graphs say which phrases are names."""
        preamble, entries = self._read()
        examples = (Example(entry.sentence, entry.proposal.graph) for entry in entries)
        self.sheet = Worksheet((), Precedents(examples, names), preamble)
        self._update(self.refresh)

    def refresh(self) -> None:
        """Take in what has been saved to the file since."""
        if (content := self._path.read_bytes()) != self._seen:
            preamble, entries = self._read()
            self.sheet, self._seen = Worksheet(entries, self.sheet.known, preamble), content

    def correct(self, shown: Entry, graph: Node) -> None:
        """Save the graph that the user gave for this entry of `sheet`."""
        copies = [entry for entry in self.sheet.entries if entry.sentence == shown.sentence]
        try:
            self._update(lambda: self._apply(shown, copies.index(shown), graph))
        except (AmrnlgError, OSError) as error:
            lost = f"the graph of '{shown.sentence}' is not saved: {format_graph(graph)}"
            raise AmrnlgError(f"{error}; {lost}") from None

    def _apply(self, shown: Entry, rank: int, graph: Node) -> None:
        self.refresh()
        entries = self.sheet.entries
        places = [index for index, entry in enumerate(entries) if entry.sentence == shown.sentence]
        if rank >= len(places):
            entries.append(Entry(shown.sentence, Proposal(graph, Method.CORRECTED)))
            return
        now = entries[places[rank]]
        if not now.is_corrected or now.proposal.graph in (shown.proposal.graph, graph):
            self.sheet.correct(places[rank], graph)
        elif graph != shown.proposal.graph:
            note = now.layout.with_note(f"From --review: {format_graph(graph)}")
            entries[places[rank]] = replace(now, layout=note)
            reason = "was corrected in the file too; that graph stays, and this one is a comment"
            logger.warning("'%s' %s", shown.sentence, reason)

    def _update(self, change: Callable[[], None]) -> None:
        """`change` is made again if the file is saved meanwhile."""

        def updated() -> str:
            change()
            self._seen = (text := self.sheet.text()).encode()
            return text

        update_atomically(self._path, updated)

    def _read(self) -> tuple[str, list[Entry]]:
        path = self._path
        if not path.exists() or not path.stat().st_size:
            return "", []
        if not has_signature(path, _SIGNATURE):
            if self._force:
                return "", []
            raise AmrnlgError(
                f"{path} is a file that annotate did not write, so it is left as it is; "
                "choose another output, or give --force"
            )
        while True:
            try:
                lines, examples = read_lines(path), read_corpus(path).examples
                if lines == read_lines(path):  # or else it was saved between the readings
                    break
            except InputError as error:
                hint = "mend or remove this file, as it may hold corrections"
                raise AmrnlgError(f"{error}; {hint}") from None
        preamble, layouts = read_layouts(lines, examples)
        return preamble, list(map(Entry.of, examples, layouts))
