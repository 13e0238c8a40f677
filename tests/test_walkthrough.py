"""Runs the commands of docs/own-domain.md as a reader would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from amrnlg.corpus.reader import read_corpus

ROOT = Path(__file__).parent.parent


def test_from_plain_sentences_to_a_generator(tmp_path):
    manual = (ROOT / "docs" / "own-domain.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"^```sh\n(.*?)^```", manual, re.DOTALL | re.MULTILINE))
    shutil.copytree(ROOT / "resources" / "examples", tmp_path / "resources" / "examples")
    variables = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "VISUAL": "touch",  # saves each graph as it is, which accepts it
    }
    result = subprocess.run(
        ["bash", "-euc", script], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr

    examples = read_corpus(tmp_path / "kitchen.amr").examples
    assert len(examples) == 200
    assert {example.metadata["review"] for example in examples} == {"no"}
    record = re.search(r"^# ::id 3\n.*?(?=^```)", manual, re.DOTALL | re.MULTILINE)[0]
    assert record in (tmp_path / "kitchen.amr").read_text()

    command, place, denial = (tmp_path / "sentences.txt").read_text().splitlines()
    assert re.fullmatch(r"Wash (the |a )?dirty colanders?\.", command)
    assert re.fullmatch(r"(The )?saffrons? (is|are) in (the|a) drawers?\.", place, re.IGNORECASE)
    assert re.fullmatch(r"Oksana (does|did) not need (the |a )?ladles?\.", denial)
