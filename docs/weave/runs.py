"""Runs the programs whose output and figures a page shows."""

import hashlib
import json
import re
import shlex
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .book import Book, Kind, Page
from .problems import Place, read_text
from .source import CPP_SUFFIXES

MOST_SECONDS = 60

_RUN = re.compile(r"(?P<name>[\w-]+)(?P<fails>\s+\(fails\))?(?P<other>\s+\$)?(?P<words>\s.*)?")
_HEADING = re.compile(r"^== (.+) ==$", re.M)


@dataclass
class Run:
    place: Place
    words: list[str]  # the program and its arguments
    command: str  # as a reader would type it
    shares_folder: bool = False
    should_fail: bool = False
    output: str | None = None  # None if the program is not built
    figures: Path = Path()

    def sections(self) -> dict[str, str]:
        """The output by heading, each part with its heading's line."""
        text = self.output or ""
        marks = list(_HEADING.finditer(text))
        ends = [mark.start() for mark in marks[1:]] + [len(text)]
        return {mark[1]: text[mark.start() : end] for mark, end in zip(marks, ends, strict=False)}


def run_programs(book: Book, page: Page, runs: dict[str, Run]) -> None:
    """Fills in each run's output. They are repeated only if a program, option or file changes."""
    built = {name: run for name, run in runs.items() if _check_built(book, run)}
    if not built:
        return
    data = [
        file
        for file in sorted((book.root / page.folder).iterdir())
        if file.is_file() and file.suffix not in (*CPP_SUFFIXES, ".md")
    ]
    inputs = data + [book.build / "bin" / run.words[0] for run in built.values()]
    recipe = [(name, run.words, run.shares_folder) for name, run in built.items()]
    key = hashlib.sha256(repr((recipe, [(f.name, f.stat().st_mtime_ns) for f in inputs])).encode())
    folder = book.work / "runs" / page.name
    record = folder / f"{key.hexdigest()}.json"
    if not record.is_file():
        shutil.rmtree(folder, ignore_errors=True)
        results = {name: _execute(book, run, data, folder, name) for name, run in built.items()}
        record.write_text(json.dumps(results))
    for name, (failure, output) in json.loads(record.read_text()).items():
        run = runs[name]
        run.output, run.figures = output, folder / "figures" / name
        if failure and not run.should_fail:
            last = output.strip().rpartition("\n")[2]
            fault = f"`{run.command}` {failure}" + (f", after printing “{last}”" if last else "")
            book.problems.add(run.place, fault, "Run it, and mend the program or its options")
        elif run.should_fail and not failure:
            book.problems.add(run.place, f"`{run.command}` succeeded", "Remove `(fails)`")


def declared_runs(book: Book, page: Page) -> dict[str, Run]:
    """A page's runs, by name."""
    program, launch = page.folder.rpartition("/")[2], f"./book run {page.mark}"
    runs = (
        {"default": Run(Place(page.path), [program], launch)} if page.kind is Kind.CHAPTER else {}
    )
    for _, argument, place in page.directives("run"):
        match = _RUN.fullmatch(argument)
        typed = (match["words"] or "").strip() if match else ""
        try:
            words = shlex.split(typed)
        except ValueError:
            match = None
        if not match or not (words if match["other"] else page.kind is Kind.CHAPTER):
            fix = "Write `@run NAME OPTIONS` in a chapter, or `@run NAME $ PROGRAM OPTIONS`"
            book.problems.add(place, "this run cannot be read", fix)
        elif match["name"] in runs:
            book.problems.add(place, f"there is already a run `{match['name']}`", "Rename this one")
        elif match["other"]:
            runs[match["name"]] = Run(place, words, typed, True, bool(match["fails"]))
        else:
            command = f"{launch} {typed}".strip()
            runs[match["name"]] = Run(
                place, [program, *words], command, False, bool(match["fails"])
            )
    return runs


def _check_built(book: Book, run: Run) -> bool:
    """A program that the present configuration leaves out may be stale, so it does not count."""
    program = run.words[0]
    listed, cache = book.build / "chapters.txt", book.build / "CMakeCache.txt"
    current = (listed.is_file() and program in read_text(listed).split()) or (
        cache.is_file() and "LSQ_ARROW:BOOL=ON" in read_text(cache)
    )
    if not current:
        fault = "LSQ_ARROW is off, so the pages that need Apache Arrow lack their output"
        fix = "`./book docs --strict` installs it"
        book.problems.add(Place("build/CMakeCache.txt"), fault, fix)
    elif "/" in program or not (book.build / "bin" / program).is_file():
        fault = f"build/bin/{program} is not built, so the page lacks its output"
        book.problems.add(Place(run.place.path), fault, "Mend what keeps it from compiling")
    else:
        return True
    return False


def _execute(book: Book, run: Run, data: list[Path], folder: Path, name: str) -> tuple[str, str]:
    """How the run failed, if it did, and what it printed. Its figures are set aside."""
    scratch = folder / ("shared" if run.shares_folder else f"own/{name}")
    if not scratch.exists():
        scratch.mkdir(parents=True)
        for file in data:
            shutil.copy(file, scratch)
    try:
        done = subprocess.run(
            run.words,
            executable=book.build / "bin" / run.words[0],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=MOST_SECONDS,
        )
        failure, output = _failure(done.returncode), done.stdout
    except subprocess.TimeoutExpired as timeout:
        failure, output = (
            f"was stopped after {MOST_SECONDS} seconds",
            (timeout.stdout or b"")[:9999],
        )
    figures = folder / "figures" / name
    figures.mkdir(parents=True)
    for figure in scratch.rglob("*.svg"):
        shutil.copy(figure, figures)
    return failure, output.decode(errors="replace")


def _failure(status: int) -> str:
    if status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    return f"exited with status {status}" if status else ""
