"""English from Abstract Meaning Representation graphs, with domain transfer.

The names in `__all__` are the public API, and keep working in later releases. Everything else in
the package may change.
"""

from amrnlg.api import evaluate, load, train, transfer
from amrnlg.errors import AmrnlgError, CheckError, InputError, ModelError
from amrnlg.generation.generator import Generator
from amrnlg.generation.output import Output
from amrnlg.version import __version__

__all__ = [
    "AmrnlgError",
    "CheckError",
    "Generator",
    "InputError",
    "ModelError",
    "Output",
    "__version__",
    "evaluate",
    "load",
    "train",
    "transfer",
]
