"""Outputs and references as files that sacrebleu's command reads."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from amrnlg.atomic import write_atomically
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.evaluation.surface import References
from amrnlg.lines import read_lines

_REFERENCES, _COMMANDS = "references.tsv", "sacrebleu.sh"
_HEADING = "# Written by amrnlg. Run it in this folder.\n"


def read_scored(outputs: Path, references: Path) -> tuple[list[str], References]:
    """One output a line; on the same line of `references`, its references separated by tabs."""
    hypotheses, lines = read_lines(outputs), read_lines(references)
    while lines and not lines[-1].strip():
        lines.pop()
    # An empty line is an empty output, unless it lies beyond the last reference.
    while len(hypotheses) > len(lines) and not hypotheses[-1].strip():
        hypotheses.pop()
    if len(hypotheses) != len(lines):
        counts = f"{outputs} has {len(hypotheses)} line(s) but {references} has {len(lines)}"
        raise AmrnlgError(f"{counts}; they must match line by line")
    wanted = [line.rstrip().split("\t") for line in lines]  # as sacrebleu splits them
    if [""] in wanted:
        raise InputError("no reference on this line", str(references), wanted.index([""]) + 1)
    return hypotheses, wanted


def require_own_folder(folder: Path, force: bool) -> None:
    """Plain sentences bear no mark of who wrote them, so the folder does."""
    script = folder / _COMMANDS
    is_ours = script.is_file() and script.read_bytes().startswith(_HEADING.encode())
    if not (force or is_ours) and folder.exists() and any(folder.iterdir()):
        raise AmrnlgError(f"{folder} holds other files; choose another folder, or give --force")


def written_files(folder: Path, systems: Iterable[str]) -> list[Path]:
    return [folder / name for name in (_COMMANDS, _REFERENCES, *(f"{s}.txt" for s in systems))]


def padded(references: References) -> References:
    """The command needs as many on every line. Repeating one changes neither score."""
    most = max(map(len, references))
    return [[*row, *[row[-1]] * (most - len(row))] for row in references]


def write_scored(
    folder: Path, systems: Mapping[str, Sequence[str]], references: References
) -> None:
    """NAME.txt for each system, the references, and the commands that score them."""
    references = padded(references)
    script, table, *files = written_files(folder, systems)
    flags = f"--num-refs {len(references[0])} -m bleu chrf --lowercase --chrf-lowercase --force"
    commands = [f"sacrebleu {table.name} -i {shlex.quote(file.name)} {flags}\n" for file in files]
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(script, _HEADING + "".join(commands))
    write_atomically(table, "".join("\t".join(row) + "\n" for row in references))
    for file, outputs in zip(files, systems.values()):
        write_atomically(file, "".join(f"{output}\n" for output in outputs))
