"""`amrnlg check`."""

import logging

import click

from amrnlg.cli import options
from amrnlg.corpus.rows import Keys

logger = logging.getLogger(__name__)


@click.command("check")
@click.argument("corpus")
@click.option("--errors-only", is_flag=True, help="Leave out the warnings.")
@options.keys
def command(corpus: str, errors_only: bool, keys: Keys) -> None:
    """Report the faults of a corpus (a name or a path) by line.

    Errors are malformed graphs, and names or numbers that only one of sentence and graph has;
    with any, the exit status is 1. Warnings are content words without a node, slips that reading
    repairs, and the output check's other faults: a lost negation, a swapped role and the like.
    Those of a sheet are the rows that `audit` would list.

    \b
    Example:
      amrnlg check new.amr
    """
    from amrnlg.annotation.validation import check_examples, check_file
    from amrnlg.domains import domain_files, load_domain

    reports = [check_file(path, keys) for path in domain_files(corpus)]
    reports = reports or [check_examples(load_domain(corpus).examples, corpus)]
    findings = [finding for report in reports for finding in report.findings]
    for finding in findings:
        if finding.is_error or not errors_only:
            click.echo(finding)
    errors = sum(finding.is_error for finding in findings)
    records = sum(report.records for report in reports)
    logger.info(
        "%s", f"{records:,} records: {errors:,} errors, {len(findings) - errors:,} warnings"
    )
    if errors:
        raise click.exceptions.Exit(1)
