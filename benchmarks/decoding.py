"""amrnlg's side of the decoding benchmark: MODEL GRAPHS. Prints one line of JSON."""

import json
import sys
from pathlib import Path

import amrnlg
from amrnlg.corpus.reader import read_input
from amrnlg.generation.proposers import Search
from amrnlg.generation.stream import answer_blocks
from benchmarks.timing import time_decoding


def best_text(outputs):
    return outputs[0].text


def fresh_generator():
    """As `generate` runs it, starting its processes each time, and with no search remembered."""
    generator = amrnlg.load(sys.argv[1])
    return lambda graphs: [
        text for _, text in answer_blocks(generator, read_input(graphs, ""), Search(), best_text)
    ]


if __name__ == "__main__":
    print(json.dumps(time_decoding(fresh_generator, Path(sys.argv[2]), repeats=3)))
