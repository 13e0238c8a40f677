"""English from Abstract Meaning Representation graphs, with domain transfer.

The names in `__all__` are the public API, and keep working in later releases. Everything else in
the package may change.
"""

from amrnlg.api import check, evaluate, load, train, transfer
from amrnlg.checks.fault import Fault
from amrnlg.errors import AmrnlgError, CheckError, InputError, ModelError
from amrnlg.generation.generator import Generator
from amrnlg.generation.output import Output
from amrnlg.version import __version__

__all__ = [
    "AmrnlgError",
    "CheckError",
    "Fault",
    "Generator",
    "InputError",
    "ModelError",
    "Output",
    "__version__",
    "check",
    "evaluate",
    "load",
    "train",
    "transfer",
]
