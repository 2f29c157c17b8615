"""Stopwatches for a Python function and for a whole program."""

import math
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from data import Array


class Failure(Exception):
    """A contestant failed, or its answer differs from ours."""


@dataclass(frozen=True)
class Setting:
    build: Path
    scratch: Path
    quick: bool

    def repeats(self, wanted: int) -> int:
        return 1 if self.quick else wanted

    def settle(self) -> None:
        """Waits for the last contestant's threads, which spin for a while, to go to sleep."""
        time.sleep(0 if self.quick else 0.2)


@dataclass(frozen=True)
class Process:
    seconds: float
    peak: int


def time_function(work: Callable[[], Array], repeats: int) -> tuple[float, Array]:
    """The time of one call in the best repetition, and the last result.

    As in job.cpp, a repetition makes as many calls as fill a fiftieth of a second.
    """
    best = math.inf
    for _ in range(repeats):
        calls, start = 0, time.perf_counter()
        while calls == 0 or time.perf_counter() - start < 0.02:
            result = work()
            calls += 1
        best = min(best, (time.perf_counter() - start) / calls)
    return best, result


def time_program(command: list[object], output: Path, repeats: int = 1) -> Process:
    """The fastest of several runs. What the program prints goes to `output`."""
    words = [str(word) for word in command]
    launch = [sys.executable, "-S", str(Path(__file__).with_name("launch.py"))]
    runs = []
    for _ in range(repeats):
        with output.open("wb") as file:
            done = subprocess.run(launch + words, stdout=file, stderr=subprocess.PIPE, text=True)
        if done.returncode != 0:
            raise Failure(f"{' '.join(words)} failed:\n{done.stderr}")
        seconds, peak = done.stderr.split()[-2:]
        runs.append(Process(float(seconds), int(peak)))
    return Process(min(run.seconds for run in runs), max(run.peak for run in runs))
