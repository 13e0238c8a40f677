"""Table III: patterns learnt in one domain and used in another."""

from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.systems import ATTENTION, IN_DOMAIN, OUT_OF_DOMAIN, PAPER, Row
from amrnlg.reproduction.tables.cells import NOT_RUN, Marks
from amrnlg.reproduction.tables.markup import Table

_FAILED = "(x) marks a sentence that fails the output check; a user would get a rule-based one."


def pattern_tables(results: Results) -> list[Table]:
    return [*(_realised(results, group) for group in results.paper.table3), _shared(results)]


def _realised(results: Results, group: Record) -> Table:
    marks, examples = Marks(results), group["examples"]
    rows = [
        ["graph", "", *(example["graph"] for example in examples)],
        ["published", "", *(f"{e['sentence']} ({e['domain']})" for e in examples)],
    ]
    for arch in (PAPER, ATTENTION):
        for row in results.plan.rows(IN_DOMAIN):
            wordings = [_wording(results, arch, row, example["graph"]) for example in examples]
            rows.append([arch, marks.label(row), *wordings])
    header = ["Model", "Trained on", *(f"Example {n + 1}" for n in range(len(examples)))]
    notes = [*marks.notes, f"The paper's pattern: {group['pattern']}", _FAILED]
    return Table(f"Table III: {group['name']}", header, rows, "ll" + "p" * len(examples), notes)


def _shared(results: Results) -> Table:
    marks, rows = Marks(results), []
    for row in results.plan.rows(OUT_OF_DOMAIN):
        source = results.sources.get((str(row.source), row.domain))
        if not source or not source["patterns"]:
            rows.append([marks.label(row), "none" if source else NOT_RUN, *[""] * 4])
            continue
        for shared in source["patterns"]:
            key = shared["pattern"]
            shares = [f"{shared[share]:.1%}" for share in ("source_share", "target_share")]
            wordings = [_wording(results, arch, row, key) for arch in (PAPER, ATTENTION)]
            rows.append([marks.label(row), key, *shares, *wordings])
    header = ["Pair", "Pattern", "Source rows", "Target rows", "Paper model", "Attention model"]
    notes = [
        *marks.notes,
        "The shares are of the source's rows and the target's test rows. Each sentence is "
        "the source model's, for the first test graph of the target that has the pattern.",
        _FAILED,
    ]
    return Table("The commonest patterns that carry over", header, rows, "lprrpp", notes)


def _wording(results: Results, arch: str, row: Row, key: str) -> str:
    """That of the lowest seed."""
    runs = results.runs(arch, row)
    if not runs or key not in runs[0]["examples"]:
        return NOT_RUN
    wording = runs[0]["examples"][key]
    return wording["text"] + ("" if wording["passes_check"] else " (x)")
