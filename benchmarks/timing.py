"""Timing a generator, and timing a process."""

import os
import platform
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    stdout: str


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor()


def run(*command: object) -> Process:
    with tempfile.TemporaryFile("w+") as stderr:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=stderr)
        stdout = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            stderr.seek(0)
            raise RuntimeError(f"{command} failed:\n{stderr.read()[-2000:]}")
    return Process(seconds, usage.ru_maxrss / 1024, stdout)


def time_decoding(fresh_generator, graphs: Path, repeats: int) -> dict:
    """Sentences a second for the whole file, and the median time for a graph alone."""
    texts = graphs.read_text("utf-8").splitlines()
    fresh_generator()(["(w / warm-01 :ARG1 (e / engine))"])

    def seconds(batch: list[str]) -> tuple[float, list[str]]:
        generate, start = fresh_generator(), time.perf_counter()
        outputs = generate(batch)
        return time.perf_counter() - start, outputs

    runs = [seconds(texts) for _ in range(repeats)]
    return {
        "per_second": len(texts) / statistics.median(elapsed for elapsed, _ in runs),
        "latency": statistics.median(seconds([text])[0] for text in texts[:: len(texts) // 15]),
        "outputs": runs[0][1],
    }
