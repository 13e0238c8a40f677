"""amrnlg's side of the decoding benchmark: MODEL GRAPHS. Prints one line of JSON."""

import json
import sys
from pathlib import Path

import amrnlg
from benchmarks.timing import time_decoding


def fresh_generator():
    """Loaded again each time, so that its cache of searches is empty."""
    generator = amrnlg.load(sys.argv[1])
    return lambda graphs: [outputs[0].text for outputs in generator.outputs(graphs)]


if __name__ == "__main__":
    print(json.dumps(time_decoding(fresh_generator, Path(sys.argv[2]), repeats=3)))
