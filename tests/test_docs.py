"""The manual's examples, run as a reader would run them, and its links."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from amrnlg.cli.main import main

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def run_console_blocks(page, folder):
    """A `$` line and its indented continuation are a command; the lines after it are its output."""
    variables = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        for command, output in re.findall(r"^\$ (.*\n(?: {4}.*\n)*)((?:[^$].*\n)*)", block, re.M):
            result = subprocess.run(
                ["bash", "-ec", command], cwd=folder, env=variables, capture_output=True, text=True
            )
            assert result.returncode == 0, result.stderr
            matches = doctest.OutputChecker().check_output(output, result.stdout, doctest.ELLIPSIS)
            assert matches, f"{command}printed:\n{result.stdout}"


@pytest.fixture(scope="module")
def after_readme(tmp_path_factory):
    """A folder in which the README's example has run, and so made demo.h5."""
    folder = tmp_path_factory.mktemp("manual")
    run_console_blocks(README, folder)
    assert (folder / "demo.h5").stat().st_size < 10_000_000
    return folder


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda p: p.name,
)
def test_console_examples(after_readme, page):
    run_console_blocks(page, after_readme)


def test_python_examples(after_readme, monkeypatch):
    monkeypatch.chdir(after_readme)
    result = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def command_paths(command, path=()):
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from command_paths(command.get_command(None, name), (*path, name))


@pytest.mark.parametrize("path", list(command_paths(main)), ids=" ".join)
def test_every_command_has_help_with_an_example(run, path):
    assert "Example" in run(*path, "--help").stdout


def test_version(run):
    assert re.fullmatch(r"amrnlg, version \d+\.\d+\.\d+\n", run("--version").stdout)
