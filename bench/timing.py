"""Run a command, and measure its time and memory. Needs Linux or macOS."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import NamedTuple

RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    seconds: float
    peak_bytes: int = 0


@contextmanager
def start(command: Sequence[object], folder: Path) -> Iterator[Popen[bytes]]:
    with Popen([str(word) for word in command], cwd=folder, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as process:
        try:
            yield process
        finally:
            process.kill()


def peak_of(process: Popen[bytes]) -> int:
    """Wait for a process to end, and return the most memory that it held."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * RSS_UNIT


def run(command: Sequence[object], folder: Path) -> Run:
    began, last = time.perf_counter(), b""
    with start(command, folder) as process:
        assert process.stdout
        while chunk := process.stdout.read(1 << 20):
            last = chunk
        peak = peak_of(process)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} failed: {last[-500:].decode(errors='replace')}")
    return Run(time.perf_counter() - began, peak)
