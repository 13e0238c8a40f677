"""Running the manual's examples as a reader would."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path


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
