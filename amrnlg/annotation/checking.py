"""What is wrong with a corpus: graphs that do not parse, or do not match their sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from amrnlg.amr.notation import format_graph, parse_graph
from amrnlg.amr.records import Record
from amrnlg.amr.tree import Node
from amrnlg.annotation.coverage import tokens_by_item, uncovered_words
from amrnlg.annotation.precedents import names_in
from amrnlg.annotation.tagging import tag_sentence
from amrnlg.annotation.tokens import Names, Token
from amrnlg.annotation.wordclasses import Tag
from amrnlg.corpus.examples import Example
from amrnlg.corpus.formats import corpus_records, to_example
from amrnlg.errors import InputError
from amrnlg.lexical.abstraction import NAME, Item, abstract


@dataclass(frozen=True, slots=True)
class Finding:
    """An error makes a record unfit to train on; a warning only makes it teach less."""

    reason: str
    is_error: bool = True
    source: str = ""
    line: int = 0

    def __str__(self) -> str:
        return (
            f"{self.source}:{self.line}: {'error' if self.is_error else 'warning'}: {self.reason}"
        )


@dataclass(frozen=True)
class Report:
    records: int
    findings: Sequence[Finding]


def check_file(path: Path) -> Report:
    examples, findings, records = [], [], 0
    for record in corpus_records(path):
        records += 1
        try:
            examples.append(to_example(record, warn=False))
        except InputError as error:
            findings.append(Finding(error.reason, True, str(path), error.line))
        else:
            assert isinstance(record, Record)
            reasons = _slips(record, examples[-1].graph)
            findings += [Finding(reason, False, str(path), record.line) for reason in reasons]
    if not records:
        raise InputError("no examples in this file", str(path))
    findings += check_examples(examples, str(path)).findings
    return Report(records, sorted(findings, key=lambda finding: finding.line))


def check_examples(examples: Sequence[Example], source: str) -> Report:
    """Examples that come from no file are numbered from 1."""
    names = Names(names_in(dict.fromkeys((e.sentence, e.graph) for e in examples)))
    remembered = cache(lambda sentence, graph: disagreements(sentence, graph, names))
    findings = [
        replace(finding, source=source, line=example.line or number)
        for number, example in enumerate(examples, 1)
        for finding in remembered(example.sentence, example.graph)
    ]
    return Report(len(examples), findings)


def disagreements(sentence: str, graph: Node, names: Names | None = None) -> list[Finding]:
    """`names` are those of the whole corpus, which shows a name that has no capitals."""
    items = abstract(graph)
    tokens = tag_sentence(sentence, names)
    unsaid = _unsaid_values(tokens, items)
    if unsaid:  # this graph may cut a name where the rest of the corpus does not
        plain = tag_sentence(sentence.lower())
        if len(fewer := _unsaid_values(plain, items)) < len(unsaid):
            tokens, unsaid = plain, fewer
    findings = [
        Finding(f"{item.kind} '{item.word}' is in the graph but not in the sentence")
        for item in unsaid
    ]
    words = []
    for token in dict.fromkeys(uncovered_words(tokens, items)):
        if token.tag in (Tag.NAME, Tag.NUMBER) and token.word != "one":  # often a pronoun
            reason = f"{token.tag} '{token.text}' is in the sentence but not in the graph"
            findings.append(Finding(reason))
        else:
            words.append(token.text)
    if words:
        findings.append(Finding(f"no node for {_listed(words)}", is_error=False))
    return findings


def _unsaid_values(tokens: Sequence[Token], items: Sequence[Item]) -> list[Item]:
    said = tokens_by_item(tokens, items)
    # A name may be said once for two nodes.
    names = {items[index].word for index in said if items[index].kind == NAME}
    return [
        item
        for index, item in enumerate(items)
        if item.is_value and index not in said and item.word not in names
    ]


def _slips(record: Record, graph: Node) -> Iterator[str]:
    """The faults that reading puts right by itself."""
    if record.repaired:
        yield f"malformed graph, read as {format_graph(graph)}"
        return
    redeclared: list[str] = []
    parse_graph(record.text, redeclared.append)
    for variable in dict.fromkeys(redeclared):
        yield f"variable '{variable}' is declared twice; both nodes are kept"


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"'{word}'" for word in words)
