"""Where TensorFlow cannot be installed."""

import sys
from configparser import ConfigParser
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    ("python", "system", "machine", "trains"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.13", "linux", "aarch64", True),
        ("3.13", "darwin", "arm64", True),
        ("3.12", "win32", "AMD64", True),
        ("3.14", "linux", "x86_64", False),
        ("3.12", "darwin", "x86_64", False),
        ("3.12", "win32", "ARM64", False),
    ],
)
def test_only_the_training_libraries_are_left_out(python, system, machine, trains):
    setup = ConfigParser()
    setup.read(Path(__file__).parent.parent / "setup.cfg")
    wanted = map(Requirement, setup["options"]["install_requires"].strip().splitlines())
    platform = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    left_out = {r.name for r in wanted if r.marker and not r.marker.evaluate(platform)}
    assert left_out == (set() if trains else {"keras", "numba", "tensorflow"})


def test_train_says_which_platforms_train(refused, monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "amrnlg.neural.backend", raising=False)
    monkeypatch.setitem(sys.modules, "keras", None)
    error = refused("train", "--domain", "demo-target", "-o", tmp_path / "m.h5")
    assert "keras is not installed" in error and "Python 3.11 to 3.13" in error
