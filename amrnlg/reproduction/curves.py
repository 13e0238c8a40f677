"""One seed of a learning curve: from scratch and from a prior, on more and more target rows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation.report import score_model
from amrnlg.evaluation.rows import HeldOut
from amrnlg.evaluation.significance import Bootstrap
from amrnlg.generation.proposers import Search
from amrnlg.neural.architecture import Settings, choose_settings
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.scoring import describe_test
from amrnlg.reproduction.systems import IN_DOMAIN, OUT_OF_DOMAIN, PRIOR, row_of
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.storage.shipped import model_file
from amrnlg.training.options import Options
from amrnlg.training.run import run_training


def run_curve(
    target: str,
    prior: Path,
    sizes: Sequence[int],
    options: Options,
    folder: Path,
    full_size: Sequence[Path],
    force: bool,
) -> Record:
    """Train what `folder` lacks, and score it all. `full_size` models stand in for "all rows"."""
    prior = model_file(prior)
    source = load_checkpoint(prior)
    held_out = HeldOut(load_domain(target, keys=options.keys), "random")
    row = row_of(source, held_out.corpus, prior)
    if row.setting != OUT_OF_DOMAIN:
        raise AmrnlgError(f"{prior} was trained on {target}, so it is no prior for it")
    given = {}
    for path in full_size:
        checkpoint = load_checkpoint(path)
        given[row_of(checkpoint, held_out.corpus, path).setting] = checkpoint
    if OUT_OF_DOMAIN in given:
        raise AmrnlgError(f"the full-size models must be trained on {target}")
    folder.mkdir(parents=True, exist_ok=True)
    # The prior's shape, but not the sentence length that its corpus needed.
    shape = replace(source.settings, max_length=choose_settings(source.settings.arch).max_length)
    starts: dict[str, Settings | Path] = {IN_DOMAIN: shape, PRIOR: prior}
    points = [_point(OUT_OF_DOMAIN, 0, source, held_out)]
    for size in [*sorted(size for size in set(sizes) if size < len(held_out.training)), None]:
        for setting, start in starts.items():
            if size is None and setting in given:
                checkpoint = given[setting]
            else:
                output = folder / f"{setting}-{size or 'all'}.h5"
                limited = replace(options, split=held_out.split, limit=size)
                checkpoint = _trained(target, start, output, limited, prior, force)
                row_of(checkpoint, held_out.corpus, output)  # refuses one kept from other data
            rows = checkpoint.provenance["domains"][0]["rows"]
            points.append(_point(setting, rows, checkpoint, held_out))
    about = {"source": row.source, "system": source.settings.arch, "seed": options.seed}
    return describe_test(held_out) | about | {"points": points}


def _trained(
    target: str, start: Settings | Path, output: Path, options: Options, prior: Path, force: bool
) -> Checkpoint:
    # As in Make: whatever is older than the prior is out of date.
    for path in (output, output.with_name(f"{output.name}.partial")):
        if path.exists() and path.stat().st_mtime < prior.stat().st_mtime:
            require_model_or_nothing(path, force)
            path.unlink()
    if output.exists():
        return load_checkpoint(output)
    return run_training([target], start, output, options, resume=True, force=force)


def _point(setting: str, rows: int, checkpoint: Checkpoint, held_out: HeldOut) -> Record:
    scores = Bootstrap(score_model(checkpoint, held_out, Search())).intervals()
    return {"setting": setting, "rows": rows, "all": scores, "model": checkpoint.summary()}
