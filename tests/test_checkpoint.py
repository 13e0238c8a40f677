import json
import os
import random
import shutil

import h5py
import numpy as np
import pytest

import amrnlg
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.storage.hdf5 import read_arrays, write_arrays


@pytest.fixture
def copy(paper_model, tmp_path):
    return shutil.copy(paper_model, tmp_path / "model")


def replace(path, name, value=None, **dataset):
    with h5py.File(path, "r+") as file:
        del file[name]
        if dataset:
            file.create_dataset(name, **dataset)
        elif value is not None:
            file[name] = value


def describe(path, change):
    with h5py.File(path) as file:
        description = json.loads(file["amrnlg.json"][()])
    change(description)
    replace(path, "amrnlg.json", np.bytes_(json.dumps(description)))


DAMAGE = {
    "not an amrnlg model": lambda path: path.write_text("hello"),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:200_000]),
    "No such file": lambda path: path.unlink(),
    "an HDF5 file, but not": lambda path: replace(path, "amrnlg.json"),
    "upgrade amrnlg": lambda path: describe(path, lambda d: d.update(format_version=4)),
    "do not fit its settings": lambda path: describe(
        path, lambda d: d["settings"].update(layers=3)
    ),
    "units must be": lambda path: describe(path, lambda d: d["settings"].update(units=10**9)),
    "has shape": lambda path: describe(path, lambda d: d["vocabularies"]["words"].pop()),
    "malformed": lambda path: describe(path, lambda d: d["lexicon"].update(names=[1])),
    "lexicon or provenance": lambda path: describe(
        path, lambda d: d["lexicon"].update(length_line=[1, float("nan")])
    ),
    "damaged model": lambda path: describe(
        path, lambda d: d["provenance"].update(prior={"domains": 3})
    ),
    "'lexicon' is missing": lambda path: describe(path, lambda d: d.pop("lexicon")),
    "finite": lambda path: replace(path, "encoder.bias", np.full(200, np.nan, np.float32)),
    "larger than the file": lambda path: replace(path, "encoder.bias", shape=(10**11,), dtype="f"),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_bad_model_gets_one_clear_line(refused, copy, message):
    DAMAGE[message](copy)
    error = refused("generate", copy, input="(a / ball)")
    assert message in error and str(copy) in error


def test_nothing_outside_the_file_is_read(refused, copy, tmp_path):
    other = shutil.copy(copy, tmp_path / "other")
    replace(copy, "encoder.bias", h5py.ExternalLink(str(other), "encoder.bias"))
    assert "not a plain array" in refused("info", copy)
    replace(copy, "encoder.bias", shape=(200,), dtype="f", external=[(str(other), 0, 800)])
    assert "not a plain array" in refused("info", copy)


def test_flipped_bytes_are_refused_or_harmless(copy):
    original, rng, refusals = copy.read_bytes(), random.Random(0), 0
    for _ in range(150):
        damaged = bytearray(original)
        damaged[rng.randrange(-3000, 12_000)] ^= 0xFF
        copy.write_bytes(damaged)
        try:
            assert amrnlg.load(copy).generate("(b / ball :quant 7)").count("7") == 1
        except amrnlg.ModelError:
            refusals += 1
    assert refusals


def test_a_full_disk_leaves_the_old_file_whole(copy, attention_model, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = copy.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(amrnlg.AmrnlgError, match="No space left"):
        load_checkpoint(attention_model).save(copy)
    assert copy.read_bytes() == before and list(copy.parent.iterdir()) == [copy]


def test_info_shows_settings_and_provenance(run, paper_model):
    info = json.loads(run("info", paper_model, "--json").stdout)
    assert info["settings"].items() >= {"units": 50, "layers": 4, "peepholes": True}.items()
    assert info["provenance"]["domains"][0]["name"] == "demo-source"
    text = run("info", paper_model).stdout
    assert all(key in text for key in ("format_version: 1", "data_hash:", "split: random", "seed:"))


def test_format_1_is_upgraded_on_load_and_saved_as_today(model, tmp_path):
    old = load_checkpoint(model)
    old.save(tmp_path / "new.h5")
    new = load_checkpoint(tmp_path / "new.h5")
    assert (old.format_version, new.format_version) == (1, 3)
    assert new.lexicon == old.lexicon and "carry" in new.lexicon.light_verbs
    assert all(np.array_equal(new.weights[name], array) for name, array in old.weights.items())


@pytest.fixture
def new(paper_model, tmp_path):
    load_checkpoint(paper_model).save(tmp_path / "new.h5")
    return tmp_path / "new.h5"


def test_zeroed_bytes_anywhere_in_a_new_file_are_noticed(refused, new):
    whole = new.read_bytes()
    with h5py.File(new) as file:
        assert all(dataset.fletcher32 for dataset in file.values())
        chunks = [dataset.id.get_chunk_info(0) for dataset in file.values()]
    # An array with its checksum, a few bytes of each, and pages.
    spans = [(chunk.byte_offset, size) for chunk in chunks for size in (chunk.size, 8)]
    spans += [(len(whole) * tenth // 10, 4096) for tenth in range(1, 10)]
    for start, size in spans:
        if any(whole[start : start + size]):
            new.write_bytes(whole[:start] + bytes(size) + whole[start + size :])
            assert str(new) in refused("info", new)


def test_a_changed_word_in_the_description_is_noticed(refused, new):
    new.write_bytes(new.read_bytes().replace(b'"carry"', b'"marry"'))
    assert "'amrnlg.json' fails its checksum" in refused("info", new)


@pytest.mark.parametrize(
    "layout",
    [
        {"chunks": (200,), "compression": "gzip"},
        {"chunks": (200,), "shuffle": True},
        {"chunks": (10,)},
        {"chunks": (10**6,), "maxshape": (None,)},
    ],
)
def test_a_checksum_lets_in_no_other_filter_or_chunking(refused, new, layout):
    replace(new, "encoder.bias", data=np.ones(200, np.float32), fletcher32=True, **layout)
    assert "not a plain array" in refused("info", new)


def test_scalars_and_empty_arrays_keep_their_shapes(tmp_path):
    arrays = {"step": np.array(7), "none": np.zeros((0, 3), np.float32), "zeros": np.zeros(4)}
    write_arrays(tmp_path / "a.h5", {}, arrays)
    _, read = read_arrays(tmp_path / "a.h5")
    assert all(np.array_equal(read[name], array) for name, array in arrays.items())
