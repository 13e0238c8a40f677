"""What an architecture's trainer is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Any

from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.neural.architecture import Settings, Weights
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.training.options import Options
from amrnlg.training.progress import Report, ResumeFile
from amrnlg.training.selection import TrainingData


@dataclass(frozen=True)
class Run:
    settings: Settings
    data: TrainingData
    options: Options
    prior: Checkpoint | None
    resume_file: ResumeFile
    resume: bool
    report: Report


@dataclass(frozen=True)
class Trained:
    """`outcome` goes into the model's provenance."""

    weights: Weights
    outcome: dict[str, Any]
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
