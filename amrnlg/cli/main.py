"""The `amrnlg` command. A subcommand's module is imported only when it is used."""

import errno
import io
import logging
import sys
from importlib import import_module
from typing import Any

import click

from amrnlg.errors import AmrnlgError
from amrnlg.version import __version__

_COMMANDS = (
    "train",
    "transfer",
    "generate",
    "evaluate",
    "info",
    "audit",
    "phrases",
    "annotate",
    "check",
    "data",
    "similarity",
    "tables",
    "study",
    "pretrain",
    "pretrain-large",
    "lexicon",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        return import_module(f"amrnlg.cli.{cmd_name.replace('-', '_')}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AmrnlgError as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            hint = "this is a light install, which only generates"
            raise click.ClickException(f"{error.name} is not installed: {hint}") from error
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly on a closed pipe
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        label = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(label + record.getMessage(), err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="amrnlg")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Turn AMR graphs into English, and carry what was learnt into a new domain.

    \b
    Example:
      echo '(s / stop-01 :ARG1 (b / belt) :mode imperative)' | amrnlg generate english
      amrnlg transfer --prior english --target demo-parcels -o parcels.h5
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    logger, handler = logging.getLogger("amrnlg"), _ToStandardError()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    ctx.call_on_close(lambda: logger.removeHandler(handler))
