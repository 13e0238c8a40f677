import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from manual import run_console_blocks

from amrnlg.cli.main import main

FIXTURES = Path(__file__).parent / "fixtures"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run():
    """Run the real command. An exception that would be a traceback fails the test."""

    def invoke(*arguments, input=None):
        arguments = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def refused(run):
    """Run a command that must fail with one error line, and return that line."""

    def invoke(*arguments, input=None):
        result = run(*arguments, input=input)
        errors = [line for line in result.stderr.splitlines() if line.startswith("Error:")]
        assert result.exit_code != 0
        assert errors == result.stderr.splitlines()[-1:]
        return errors[0]

    return invoke


@pytest.fixture(scope="session")
def paper_model():
    return FIXTURES / "paper-format-1.h5"


@pytest.fixture(scope="session")
def attention_model():
    return FIXTURES / "attention-format-1.h5"


@pytest.fixture(scope="session", params=["paper", "attention"])
def model(request):
    return FIXTURES / f"{request.param}-format-1.h5"


@pytest.fixture(scope="session")
def real_corpora():
    if not os.environ.get("AMRNLG_DATA"):
        pytest.skip("AMRNLG_DATA is not set")


@pytest.fixture(scope="session")
def after_readme(tmp_path_factory):
    """A folder in which the README's example has run, and so made parcels.h5."""
    folder = tmp_path_factory.mktemp("manual")
    run_console_blocks(Path(__file__).parent.parent / "README.md", folder)
    assert (folder / "parcels.h5").stat().st_size < 10_000_000
    return folder
