"""Tables of plain text as Markdown and LaTeX. No cell, title or note can act as markup."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

# The last three alternatives keep addresses from becoming links.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=//)|(?<=www)\.|@")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # `\\` would take them as arguments
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "§": r"\S{}",
        "¶": r"\P{}",
        "°": r"\textdegree{}",
    }
)
_LATEX_PREAMBLE = "% Needs \\usepackage[T1]{fontenc} and \\usepackage{booktabs,graphicx}.\n"
_LATEX_COLUMNS = {"l": "l", "r": "r", "p": r"p{0.3\linewidth}"}


@dataclass(frozen=True)
class Table:
    """`align` has a letter a column: l, r, or p for text that wraps. Further columns are r."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = "l"
    notes: Sequence[str] = field(default_factory=list)

    @property
    def columns(self) -> str:
        return self.align.ljust(len(self.header), "r")[: len(self.header)]


def markdown_text(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", " ".join(text.split()).translate(_LATEX))


def to_markdown(tables: Sequence[Table]) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(markdown_text, cells))} |"

    blocks = []
    for table in tables:
        rule = "|" + "".join("--:|" if column == "r" else "---|" for column in table.columns)
        blocks.append(f"## {markdown_text(table.title)}")
        blocks.append("\n".join([line(table.header), rule, *map(line, table.rows)]))
        if table.notes:
            blocks.append("\n".join(f"- {markdown_text(note)}" for note in table.notes))
    return "\n\n".join(blocks) + "\n"


def to_latex(tables: Sequence[Table]) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(latex_text, cells)) + r" \\"

    lines = []
    for table in tables:
        lines += [
            r"\begin{table*}",
            rf"\caption{{{latex_text(table.title)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join(_LATEX_COLUMNS[c] for c in table.columns)}}}",
            r"\toprule",
            line(table.header),
            r"\midrule",
            *map(line, table.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            *(rf"\par{{\footnotesize {latex_text(note)}\par}}" for note in table.notes),
            r"\end{table*}",
        ]
    return _LATEX_PREAMBLE + "\n".join(lines) + "\n"
