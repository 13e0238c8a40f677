"""Running the sacrebleu command with the settings that a signature names."""

import json
import subprocess
import sys


def sacrebleu(outputs, references, signature):
    """{"bleu": (score, signature), "chrf": ...}. The signature gives the flags that we vary."""
    settings = dict(part.split(":") for part in signature.split("|"))
    flags = ["--num-refs", settings["nrefs"], "-m", "bleu", "chrf", "--width", "6"]
    flags += ["--lowercase", "--chrf-lowercase"] * (settings["case"] == "lc")
    command = [sys.executable, "-m", "sacrebleu", references, "-i", outputs, *flags]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {name: (s["score"], s["signature"]) for name, s in zip(("bleu", "chrf"), scores)}
