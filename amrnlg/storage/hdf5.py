"""Named arrays and a JSON description in one HDF5 file, read without trusting the file."""

import io
import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from amrnlg.atomic import require_replaceable, write_atomically
from amrnlg.errors import ModelError

_DESCRIPTION = "amrnlg.json"
# By its bytes, since a damaged file may not open: HDF5's start or a zeroed one, then our names.
_SIGNATURE = rb"(\x89HDF\r\n\x1a\n|\0{8}).*?(amrnlg\.json|amrnlg model|trained_on\.)"
_CHECKSUM_BYTES = 4
# Attributes of a dataset. Only their presence is read.
_SCALAR = "scalar"  # HDF5 has no checksum for a scalar, so it is stored as one element
_NONZERO = "nonzero"  # Fletcher's sum of zeros is zero, so a wholly zeroed array would pass


def require_model_or_nothing(path: Path, force: bool = False) -> None:
    """A damaged or newer model may be replaced too, but not another program's HDF5 file."""
    require_replaceable(path, _SIGNATURE, "an amrnlg model", force)


def write_arrays(path: Path, description: Any, arrays: Mapping[str, np.ndarray]) -> None:
    buffer = io.BytesIO()
    # From 1.10 on, HDF5 guards its own structures with checksums.
    with h5py.File(buffer, "w", libver=("v110", "v110")) as file:
        _write_dataset(file, _DESCRIPTION, np.array(json.dumps(description).encode()))
        for name, array in arrays.items():
            _write_dataset(file, name, np.asarray(array))
    write_atomically(path, buffer.getvalue())


def _write_dataset(file: h5py.File, name: str, array: np.ndarray) -> None:
    data = np.atleast_1d(array)
    chunk = _one_chunk(data.shape)
    dataset = file.create_dataset(name, data=data, chunks=chunk, maxshape=chunk, fletcher32=True)
    if not array.ndim:
        dataset.attrs[_SCALAR] = 1
    if np.count_nonzero(data):
        dataset.attrs[_NONZERO] = 1


def _one_chunk(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(max(length, 1) for length in shape)


def read_arrays(path: Path) -> tuple[Any, dict[str, np.ndarray]]:
    """Follows no link, runs no filter but the checksum, and reads no more than the file's size."""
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
            arrays = {
                name: _read_dataset(dataset, name, path) for name, dataset in datasets.items()
            }
        return json.loads(arrays.pop(_DESCRIPTION).item()), arrays
    except (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise ModelError(f"{path}: not an amrnlg model, or a truncated or damaged one") from error


def _plain_dataset(file: h5py.File, name: str, path: Path) -> h5py.Dataset:
    if isinstance(file.get(name, getlink=True), h5py.HardLink):
        dataset = file[name]
        if (
            isinstance(dataset, h5py.Dataset)
            and dataset.dtype.kind in "fiuS"
            and not (dataset.is_virtual or dataset.external)
            and (not dataset.chunks or _is_one_checked_chunk(dataset))
        ):
            return dataset
    raise ModelError(f"{path}: '{name}' is not a plain array stored in this file")


def _is_one_checked_chunk(dataset: h5py.Dataset) -> bool:
    """HDF5 allocates for a chunk what the file declares, so that must be the array's own size."""
    settings = dataset.id.get_create_plist()
    filters = [settings.get_filter(index)[0] for index in range(settings.get_nfilters())]
    stored = dataset.nbytes + _CHECKSUM_BYTES if math.prod(dataset.shape) else 0
    return (
        filters == [h5py.h5z.FILTER_FLETCHER32]
        and dataset.chunks == _one_chunk(dataset.shape)
        and dataset.id.get_storage_size() == stored
    )


def _read_dataset(dataset: h5py.Dataset, name: str, path: Path) -> np.ndarray:
    damaged = ModelError(f"{path}: damaged model: '{name}' fails its checksum")
    try:
        array = np.asarray(dataset[()])
    except OSError as error:
        if dataset.chunks:
            raise damaged from error
        raise
    if _NONZERO in dataset.attrs and not np.count_nonzero(array):
        raise damaged
    return array.reshape(()) if _SCALAR in dataset.attrs else array
