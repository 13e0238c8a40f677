"""Named arrays and a JSON description in one HDF5 file, read without trusting the file."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from amrnlg.atomic import write_atomically
from amrnlg.errors import ModelError

_DESCRIPTION = "amrnlg.json"


def write_arrays(path: Path, description: Any, arrays: Mapping[str, np.ndarray]) -> None:
    buffer = io.BytesIO()
    # From 1.10 on, HDF5 guards its own structures with checksums.
    with h5py.File(buffer, "w", libver=("v110", "v110")) as file:
        file[_DESCRIPTION] = np.bytes_(json.dumps(description))
        for name, array in arrays.items():
            file[name] = array
    write_atomically(path, buffer.getvalue())


def read_arrays(path: Path) -> tuple[Any, dict[str, np.ndarray]]:
    """No link is followed, no filter is run, and no more is allocated than the file's size."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error
    try:
        with stream, h5py.File(stream, "r") as file:
            # Iterating over the file would sort the names, in which HDF5 crashes on a damaged one.
            links: list[bytes] = []
            file.id.links.iterate(links.append, order=h5py.h5.ITER_NATIVE)
            names = sorted(link.decode() for link in links)
            if _DESCRIPTION not in names:
                raise ModelError(f"{path}: an HDF5 file, but not an amrnlg model")
            datasets = {name: _plain_dataset(file, name, path) for name in names}
            if sum(dataset.nbytes for dataset in datasets.values()) > path.stat().st_size:
                raise ModelError(f"{path}: damaged model: its arrays are larger than the file")
            arrays = {name: np.asarray(dataset[()]) for name, dataset in datasets.items()}
        return json.loads(arrays.pop(_DESCRIPTION).item()), arrays
    except (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise ModelError(f"{path}: not an amrnlg model, or a truncated or damaged one") from error


def _plain_dataset(file: h5py.File, name: str, path: Path) -> h5py.Dataset:
    if isinstance(file.get(name, getlink=True), h5py.HardLink):
        dataset = file[name]
        if (
            isinstance(dataset, h5py.Dataset)
            and dataset.dtype.kind in "fiuS"
            and not (dataset.is_virtual or dataset.external or dataset.chunks)
        ):
            return dataset
    raise ModelError(f"{path}: '{name}' is not a plain array stored in this file")
