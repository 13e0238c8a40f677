"""The manual's examples, run as a reader would run them, and its links."""

import doctest
import re
from pathlib import Path

import click
import pytest
from manual import run_console_blocks

from amrnlg.cli.main import main

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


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


def table_rows(page, heading):
    section = page.read_text("utf-8").split(f"## {heading}\n\n")[1]
    return section.split("\n\n")[0].splitlines()[2:]


def test_the_reproduction_quotes_the_generated_verdicts():
    quoted = table_rows(ROOT / "docs" / "reproduction.md", "The claims")
    generated = table_rows(ROOT / "resources" / "tables" / "claims.md", "The author's own graphs")
    assert len(quoted) > 15 and quoted == generated[: len(quoted)]
