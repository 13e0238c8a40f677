"""The time of the table chain, beside that of an earlier checkout.

    git worktree add ../released f9ae585
    python -m benchmarks.tables ../released -o resources/benchmarks/tables.json

Each chain is one `make` on one core. Two run at once, the longest first, as under `make -j2`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from benchmarks.timing import processor

ROOT = Path(__file__).resolve().parent.parent
CHAINS = {
    "quick": ["tables", "QUICK=1"],
    "sfxr": ["table2", "SEEDS=0", "DOMAINS=sfxr", "PAIRS=", "PROBES=", "CURVES="],
}


def measure(checkout: Path, chain: str) -> dict:
    """Training stops on validation, so the steps show whether both sides did the same work."""
    with tempfile.TemporaryDirectory() as work:
        folders = [f"WORK={work}", f"RESULTS={work}/results", f"TABLES={work}/tables"]
        make = ["make", "-C", checkout, "-f", "resources/tables.mk", f"PYTHON={sys.executable}"]
        environment = os.environ | {"MAKEFLAGS": "", "PYTHONPATH": str(checkout)}
        start, command = time.perf_counter(), [*make, *CHAINS[chain], *folders]
        child = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            raise click.ClickException(f"the {chain} chain failed in {checkout}")
        results = [json.loads(path.read_text()) for path in Path(work).glob("results/*/paper/*")]
    systems = [system for result in results for system in result["systems"]]
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "paper_steps": sum(system["model"]["provenance"]["steps"] for system in systems),
        "paper_bleu4": max(system["all"]["paper_bleu4"]["value"] for system in systems),
    }


@click.command()
@click.argument("earlier", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("chains", nargs=-1, type=click.Choice(list(CHAINS)))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Also write the JSON here.")
def main(earlier: Path, chains: tuple[str, ...], output: Path | None) -> None:
    sides, chains = {"earlier": earlier, "now": ROOT}, chains or tuple(CHAINS)
    with ThreadPoolExecutor(2) as pool:
        jobs = {(s, c): pool.submit(measure, sides[s], c) for s in sides for c in chains}
    report: dict = {"processor": processor()}
    for chain in chains:
        before, now = (jobs[side, chain].result() for side in sides)
        shares = {key: round(now[key] / before[key], 3) for key in ("seconds", "cpu_seconds")}
        report[chain] = {"earlier": before, "now": now, "now / earlier": shares}
    click.echo(text := json.dumps(report, indent=1))
    if output:
        output.write_text(text + "\n")


if __name__ == "__main__":
    main()
