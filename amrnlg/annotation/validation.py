"""What is wrong with a corpus: graphs that do not parse, or do not match their sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from amrnlg.abstraction.items import abstract
from amrnlg.abstraction.lexicon import Lexicon, learn_lexicon
from amrnlg.abstraction.pairs import Pair, abstract_pairs
from amrnlg.annotation.coverage import uncovered_words
from amrnlg.annotation.precedents import names_in
from amrnlg.annotation.reading import folded, masked
from amrnlg.annotation.tagging.tagger import tag_sentence
from amrnlg.annotation.tagging.tokens import Names
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.checks.checker import checker_for
from amrnlg.checks.examples import confirmed_faults, respelt
from amrnlg.checks.fault import ADDED, MISSING
from amrnlg.checks.records.learning import learn_record_style
from amrnlg.checks.style import Style
from amrnlg.checks.values import unsaid_values
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import file_blocks, to_example
from amrnlg.corpus.record_blocks import RecordBlock
from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.corpus.typing import schema_of
from amrnlg.errors import InputError
from amrnlg.graph.blocks import Block
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.graph.tree import Node
from amrnlg.phrasebook.learning import learn_phrasebook
from amrnlg.records.record import Record
from amrnlg.text.tokens import tokenise

_FEWEST_ROWS = 15


@dataclass(frozen=True, slots=True)
class Finding:
    """An error makes a record unfit to train on; a warning only makes it teach less."""

    reason: str
    is_error: bool = True
    source: str = ""
    line: int = 0

    def __str__(self) -> str:
        level = "error" if self.is_error else "warning"
        return f"{self.source}:{self.line}: {level}: {self.reason}"


@dataclass(frozen=True)
class Report:
    records: int
    findings: Sequence[Finding]


def check_file(path: Path, keys: Keys = DEFAULT_KEYS) -> Report:
    examples, findings, records = [], [], 0
    for record in file_blocks(path, keys):
        records += 1
        try:
            examples.append(to_example(record, warn=False))
        except InputError as error:
            findings.append(Finding(error.reason, True, str(path), error.line))
        else:
            assert isinstance(record, Block)
            reasons = _slips(record, examples[-1].graph)
            findings += [Finding(reason, False, str(path), record.line) for reason in reasons]
    if not records:
        raise InputError("no examples in this file", str(path))
    findings += check_examples(examples, str(path)).findings
    return Report(records, sorted(findings, key=lambda finding: finding.line))


def check_examples(examples: Sequence[Example], source: str) -> Report:
    """Examples that come from no file are numbered from 1."""
    numbered = [replace(e, line=e.line or number) for number, e in enumerate(examples, 1)]
    findings = [*_graph_findings(numbered), *_sheet_findings(numbered)]
    findings.sort(key=lambda finding: finding.line)
    return Report(len(examples), [replace(finding, source=source) for finding in findings])


def _graph_findings(examples: Sequence[Example]) -> list[Finding]:
    rows = [(e.line, (e.sentence, e.input)) for e in examples if isinstance(e.input, Node)]
    pairs = dict.fromkeys(pair for _, pair in rows)
    names = Names(names_in(pairs))
    found = {pair: disagreements(*pair, names) + _warnings(*pair) for pair in pairs}
    return [replace(finding, line=line) for line, pair in rows for finding in found[pair]]


def _sheet_findings(examples: Sequence[Example]) -> Iterator[Finding]:
    schema, rows, records = schema_of(examples), [], []
    for example in examples:
        if isinstance(example.input, Record):
            try:
                record = schema.for_network(schema.read(example.input))
                records.append(replace(example, input=record))
                rows += [example] * (not any(act.label for act in record.acts))
            except InputError as error:
                yield Finding(error.reason, line=example.line)
    pairs = abstract_pairs(records)
    style = Style(records=learn_record_style(pairs, learn_lexicon(pairs))) if pairs else Style()
    # Enough rows show how a sheet words a boolean or a difference; the record check cannot know.
    rows *= len(rows) >= _FEWEST_ROWS
    doubts = learn_phrasebook(rows, schema, warn=False).findings if rows else ()
    learnt, doubted = {row.line for row in rows}, {doubt.line for doubt in doubts}
    found = {pair.example: _record_findings(pair, style) for pair in pairs}
    findings = [
        replace(finding, line=example.line)
        for example in records
        for finding in found[example]
        if example.line not in learnt or (finding.is_error and example.line in doubted)
    ]
    yield from findings
    doubted -= {finding.line for finding in findings}
    yield from (
        Finding(f"the sentence {reason}", False, line=line)
        for line, reason, _ in doubts
        if line in doubted
    )


def disagreements(sentence: str, graph: Node, names: Names | None = None) -> list[Finding]:
    """`names` are those of the whole corpus, which shows a name that has no capitals."""
    findings = _disagreements(sentence, graph, names)
    if not any(finding.is_error for finding in findings):
        return findings
    # A quantity that the graph has whole is compared as one value, however it is spelt.
    kept, bare = folded(sentence, graph, names or Names())
    second = _disagreements(masked(sentence, kept), bare, names) if kept else findings
    return findings if any(finding.is_error for finding in second) else second


def _disagreements(sentence: str, graph: Node, names: Names | None) -> list[Finding]:
    (written,) = abstract_pairs([Example(sentence, graph)])
    pair = respelt(written)
    findings = [
        Finding(f"{item.kind} '{item.word}' is in the graph but not in the sentence")
        for item in unsaid_values(pair)
    ]
    # Only the tagger can tell which of a person's words are names.
    tokens = dict.fromkeys(uncovered_words(tag_sentence(pair.example.sentence, names), pair.items))
    lexicon = Lexicon(names=[" ".join(tokenise(t.word)) for t in tokens if t.tag == Tag.NAME])
    invented, words = {fault.words for fault in confirmed_faults(pair, lexicon)}, []
    for token in tokens:
        if token.tag in (Tag.NAME, Tag.NUMBER) and " ".join(tokenise(token.word)) in invented:
            reason = f"{token.tag} '{token.text}' is in the sentence but not in the graph"
            findings.append(Finding(reason))
        else:
            words.append(f"'{token.text}'")
    if words:
        findings.append(Finding(f"no node for {', '.join(words)}", is_error=False))
    return findings


def _warnings(sentence: str, graph: Node) -> list[Finding]:
    """What `amrnlg.check` finds, less the words and values that `disagreements` has reported."""
    values = {item.word for item in abstract(graph) if item.is_value}
    return [
        Finding(f"{fault.kind}: {fault}", is_error=False)
        for fault in checker_for(graph)(sentence)
        if fault.kind != ADDED and not (fault.kind == MISSING and fault.words in values)
    ]


def _record_findings(pair: Pair, style: Style) -> list[Finding]:
    """The errors are those for which training leaves a row out."""
    errors = confirmed_faults(respelt(pair), Lexicon())
    faults = checker_for(pair.example.input, style)(pair.example.sentence)
    others = [fault for fault in faults if fault not in errors]
    return [*map(Finding, errors), *(Finding(f"{f.kind}: {f}", is_error=False) for f in others)]


def _slips(record: Block, graph: Node) -> Iterator[str]:
    """The faults that reading puts right by itself."""
    if isinstance(record, RecordBlock):
        yield from ["the act has no ')'"] * record.repaired
        return
    if record.repaired:
        yield f"malformed graph, read as {format_graph(graph)}"
        return
    redeclared: list[str] = []
    parse_graph(record.text, redeclared.append)
    for variable in dict.fromkeys(redeclared):
        yield f"variable '{variable}' is declared twice; both nodes are kept"
