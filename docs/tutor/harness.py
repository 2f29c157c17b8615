"""Builds and runs the program that puts an answer, and the known ones, through their trials.

The answer and the key are separate source files. So nothing that the reader writes can change
the key, and only the answer is compiled again after an edit.
"""

import fcntl
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .exercise import Exercise
from .records import Run, read_trials

TRIALS = 48

# The compiler reports errors after the end of the reader's file under these names.
END_OF_ANSWER = "end-of-answer"
CALL_OF_ANSWER = "call-of-answer"


class Variant(NamedTuple):
    """An exercise's function with this body."""

    exercise: Exercise
    body: str


class BuildFailed(Exception):
    """Carries what the build printed."""


@dataclass
class Harness:
    program: Path
    key: list[Variant]
    log: str  # of the build
    _runs: dict[tuple[int, range], Run] = field(default_factory=dict)

    def run(self, variant: Variant | None, trials: range = range(TRIALS)) -> Run:
        """Runs a variant of the key, or with None the answer."""
        number = self.key.index(variant) + 1 if variant else 0
        if (number, trials) not in self._runs:
            self._runs[number, trials] = self._run(number, trials)
        return self._runs[number, trials]

    def _run(self, number: int, trials: range) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            record, printed = Path(folder, "record"), Path(folder, "printed")
            record.touch()
            command = list(map(str, (self.program, record, number, trials.start, trials.stop)))
            with printed.open("wb") as output:
                status = _status_of(command, folder, output.fileno())
            text = printed.read_text("utf-8", errors="replace")
            return Run(read_trials(record.read_text("utf-8", errors="replace")), status, text)


def _status_of(command: list[str], folder: str, output: int) -> int:
    """The program limits its own computing. This limit is for code that only waits."""
    try:
        return subprocess.call(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output, timeout=30
        )
    except subprocess.TimeoutExpired:
        return -signal.SIGPROF


def key_of(exercise: Exercise) -> list[Variant]:
    bodies = [exercise.body, *(mistake.body for mistake in exercise.mistakes)]
    return [Variant(exercise, body) for body in bodies]


@contextmanager
def built(root: Path, exercise: Exercise, answer: Path, key: list[Variant]) -> Iterator[Harness]:
    """The harness for an answer. Other checks wait until it has been used."""
    build = root / "build/practice"
    folder = build / "tutor" / exercise.chapter
    folder.mkdir(parents=True, exist_ok=True)
    with (folder.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # The answer is always compiled afresh, so that its warnings are always there to show.
        (folder / "answer.cpp").write_text(_answer_source(exercise, answer), "utf-8")
        _write_if_changed(folder / "key.cpp", _key_source(key))
        if not (build / "build.ninja").exists():
            print("The first check also compiles the book's modules.", file=sys.stderr)
            _cmake("-S", root, "--preset", "practice")
        log = _cmake("--build", build, "--target", f"tutor-{exercise.chapter}")
        yield Harness(folder / "trials", key, log)


def _write_if_changed(file: Path, text: str) -> None:
    if not file.exists() or file.read_text("utf-8") != text:
        file.write_text(text, "utf-8")


def _cmake(*arguments: str | Path) -> str:
    command = ["cmake", *arguments]
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    log = process.stdout.decode(errors="replace")
    if process.returncode:
        raise BuildFailed(log)
    return log


def _trial_function(exercise: Exercise) -> str:
    return f"void put_to_trial(Trial& trial, auto answer) {{\n{exercise.trial}}}\n"


def _answer_source(exercise: Exercise, answer: Path) -> str:
    includes = [line for line in exercise.headers if line.startswith("#")]
    imports = [line for line in exercise.headers if not line.startswith("#")]
    usings = [line for line in exercise.setting.splitlines() if line.startswith("using ")]
    lines = [
        *includes,
        f'#include "{answer}"',
        f'#line 1 "{END_OF_ANSWER}"',
        "namespace {}",
        f'#line 1 "{CALL_OF_ANSWER}"',
        *dict.fromkeys([*imports, "import lsq.matrix;", "import lsq.tutor;"]),
        # If the reader's function is missing, this stops the book's namesake standing in for it.
        f"namespace missing {{ extern int {exercise.function}; }} using namespace missing;",
        "namespace lsq::tutor {",
        *usings,
        _trial_function(exercise),
        f"void try_answer(Trial& trial) {{ put_to_trial(trial, ::{exercise.function}); }}",
        "}",
    ]
    return "\n".join(lines) + "\n"


def _key_source(key: list[Variant]) -> str:
    exercises = list(dict.fromkeys(variant.exercise for variant in key))
    headers = {line for exercise in exercises for line in exercise.headers}
    headers |= {f"import lsq.{name};" for name in ("matrix", "tutor")}
    headers.add(f"import lsq.chapter{exercises[0].chapter_number};")
    lines = [*sorted(headers), "namespace lsq::tutor {", "void try_answer(Trial& trial);"]
    for number, exercise in enumerate(exercises):
        lines.append(
            f"namespace exercise{number} {{\n{exercise.setting}{_trial_function(exercise)}}}"
        )
    candidates = ["try_answer"]
    for number, (exercise, body) in enumerate(key):
        space = f"exercise{exercises.index(exercise)}::variant{number}"
        candidates.append(f"{space}::run")
        lines += [
            f"namespace {space} {{\n{exercise.definition(body)}",
            f"void run(Trial& trial) {{ put_to_trial(trial, {exercise.function}); }}\n}}",
        ]
    lines += [
        "}",
        "using namespace lsq::tutor;",
        f"int main(int, char** argv) {{ return serve(argv, {{{', '.join(candidates)}}}); }}",
    ]
    return "\n".join(lines) + "\n"
