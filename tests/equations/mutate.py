"""Plants a slip beside each numbered equation, and checks that the equation's test notices.

The slips are made in a temporary copy of the file, so the sources are only ever read.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import groupby, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "docs"))

from mutants import Mutant, mutants_of  # noqa: E402
from relink import DoesNotBuild, Relinker  # noqa: E402
from weave.book import Book  # noqa: E402
from weave.equations import Equation, find_equations  # noqa: E402
from weave.source import Source  # noqa: E402

# A slip can make a loop endless, and such a test has not passed.
MOST_SECONDS = 60
MOST_BYTES = 4 << 30


def test_of(equation: Equation) -> str:
    return f"test-{Path(equation.folder).name}"


def build_tests(book: Book, equations: list[Equation]) -> None:
    configure = ["cmake", "--preset", "default", "-DLSQ_TESTS=ON"]
    build = ["cmake", "--build", "build", "--target", *sorted(set(map(test_of, equations)))]
    for command in (configure, build):
        if subprocess.run(command, cwd=book.root, stdout=sys.stderr).returncode != 0:
            sys.exit("mutate: the tests must build before anything is changed")


def passes(program: Path, label: str) -> bool:
    try:
        run = subprocess.run(
            [program, f"--gtest_filter=Equation.{label}"],
            cwd=program.parent,
            capture_output=True,
            timeout=MOST_SECONDS,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES)),
        )
    except subprocess.TimeoutExpired:
        return False
    return run.returncode == 0 and b"[  PASSED  ] 1 test." in run.stdout


def try_mutants(relinker: Relinker, source: Source, equation: Equation, most: int) -> list[str]:
    """The verdict on each mutant that compiles, up to `most` of them."""
    slips, negations = (
        (try_mutant(relinker, source, equation, mutant) for mutant in mutants)
        for mutants in mutants_of(source, equation.row)
    )
    return list(islice(filter(None, slips), most)) or list(islice(filter(None, negations), 1))


def try_mutant(relinker: Relinker, source: Source, equation: Equation, slip: Mutant) -> str | None:
    text = slip.apply(source.text)
    try:
        program = relinker.program_with(text)
    except DoesNotBuild:
        return None
    verdict = "MISSED" if passes(program, equation.label) else "caught"
    line = text.split("\n")[slip.line - 1].strip()
    report(verdict, equation, f"{source.name}:{slip.line}: {line}")
    return verdict


def check_file(book: Book, equations: list[Equation], most: int) -> Counter[str]:
    source = book.source(equations[0].place.path)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        test = test_of(equations[0])
        relinker = Relinker(book.build, test, book.root / source.path, Path(scratch))
        # A failure is the slip's doing only if the unchanged copy, built alike, passes.
        try:
            unchanged = relinker.program_with(source.text)
        except DoesNotBuild as error:
            sys.exit(f"mutate: an unchanged copy of {source.path} does not build:\n{error}")
        sound = [e.label for e in equations if passes(unchanged, e.label)]
        for equation in equations:
            if equation.label not in sound:
                report("UNTRIED", equation, "its test is missing, or fails with nothing changed")
                counts["UNTRIED"] += 1
            elif verdicts := try_mutants(relinker, source, equation, most):
                counts.update(verdicts)
            else:
                report("UNTRIED", equation, "no slip in the code beside it compiles")
                counts["UNTRIED"] += 1
    return counts


def report(verdict: str, equation: Equation, detail: str) -> None:
    print(f"{verdict:7} {equation.label:24} {detail}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", help="the equations to try (default: all)")
    parser.add_argument("--slips", type=int, default=1, help="the most for each (default: 1)")
    arguments = parser.parse_args()
    book = Book(ROOT)
    known = find_equations(book)
    if unknown := [label for label in arguments.labels if label not in known]:
        parser.error(f"no equation has the label {', '.join(unknown)}")
    if arguments.slips < 1:
        parser.error("--slips must be 1 or more")
    equations = sorted(
        (known[label] for label in {*arguments.labels} or known), key=lambda e: e.place
    )

    build_tests(book, equations)
    counts: Counter[str] = Counter()
    for _, in_file in groupby(equations, key=lambda equation: equation.place.path):
        counts += check_file(book, list(in_file), arguments.slips)
    print(
        f"{len(equations)} equations: {counts['caught']} slips caught, "
        f"{counts['MISSED']} missed, {counts['UNTRIED']} equations untried"
    )
    return 1 if counts["MISSED"] or counts["UNTRIED"] else 0


if __name__ == "__main__":
    sys.exit(main())
