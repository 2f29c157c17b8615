"""The commands of `./book practice`."""

import difflib
import os
import signal
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from .compiler import explain_failure, first_warning
from .exercise import Exercise, TutorError, find_exercises
from .harness import TRIALS, BuildFailed, built, key_of
from .plain_text import plain
from .verdict import judge, report
from .workbook import Workbook, shown

ROOT = Path(__file__).resolve().parents[2]
USAGE = """\
./book practice                 your progress, and the next exercise
./book practice list            every exercise, one a line
./book practice check NAME      run your answer, and say what is wrong with it
./book practice hint NAME       one more hint each time
./book practice solution NAME   the solution, explained"""


def say(*paragraphs: str) -> None:
    print("\n\n".join(paragraphs))


@dataclass
class Tutor:
    exercises: list[Exercise]
    workbook: Workbook

    def find(self, typed: str) -> Exercise:
        """The exercise with this name, or with this file."""
        name = Path(typed).stem.lower().replace("_", "-")
        names = [exercise.name for exercise in self.exercises]
        if name in names:
            return self.exercises[names.index(name)]
        near = difflib.get_close_matches(name, names) + [n for n in names if name and name in n]
        guess = f"Did you mean {' or '.join(list(dict.fromkeys(near))[:4])}? " * bool(near)
        raise TutorError(
            f"there is no exercise '{typed}'. {guess}`./book practice list` has them all"
        )

    def unsolved(self) -> list[Exercise]:
        return [e for e in self.exercises if self.workbook.state(e) != "solved"]

    def progress(self) -> None:
        unsolved = self.unsolved()
        print(f"You have solved {len(self.exercises) - len(unsolved)} of {len(self.exercises)}.\n")
        for number, group in groupby(self.exercises, lambda exercise: exercise.chapter_number):
            print(f"    Chapter {number}  {' '.join('○' if e in unsolved else '●' for e in group)}")
        if not unsolved:
            say("\nThat is all of them. To do one again from memory, delete its file.")
            return
        exercise = unsolved[0]
        site = ROOT / f"build/site/{exercise.reread_page.parent.name}.html"
        page = site if site.exists() else exercise.reread_page
        say(
            f"\nNext is {exercise.name}: {exercise.title}",
            plain(exercise.question),
            f"Edit    {shown(self.workbook.file(exercise))}\n"
            f"Check   ./book practice check {exercise.name}\n"
            f"Stuck?  ./book practice hint {exercise.name}\n"
            f"Reread  “{exercise.reread}” in {shown(page)}",
        )

    def catalogue(self) -> None:
        width = max(len(exercise.name) for exercise in self.exercises)
        for exercise in self.exercises:
            kind = "find the bug" if exercise.planted else "write it"
            state = self.workbook.state(exercise)
            chapter = f"chapter {exercise.chapter_number}"
            print(f"{exercise.name:{width}}  {chapter}  {state:7}  {kind:12}  {exercise.title}")

    def hint(self, exercise: Exercise) -> None:
        count, total = self.workbook.take_hint(exercise), len(exercise.hints)
        hints = [plain(h.text, f"{k}. ", "   ") for k, h in enumerate(exercise.hints[:count], 1)]
        if count < total:
            say(*hints, f"That was hint {count} of {total}. Ask again for the next.")
        else:
            say(
                *hints,
                f"That was the last hint. After it: ./book practice solution {exercise.name}",
            )

    def solution(self, exercise: Exercise) -> None:
        """Prints a file that would pass, with the explanation as its opening comment."""
        explanation = plain(
            f"{exercise.title}\n\n{exercise.explanation.text.strip()}", "// ", "// "
        )
        say(explanation, exercise.program(exercise.body).rstrip())

    def check(self, exercise: Exercise) -> bool:
        file = self.workbook.file(exercise)
        answer = file.read_bytes()
        try:
            with built(ROOT, exercise, file, key_of(exercise)) as harness:
                verdict = judge(harness, exercise)
        except BuildFailed as failure:
            say(
                f"✗ {exercise.name} does not compile.",
                explain_failure(str(failure), exercise, file),
            )
            return False

        if verdict.is_right:
            self.workbook.mark_solved(exercise, answer)
            onwards = f"Compare it with ours: ./book practice solution {exercise.name}\nGo on: "
            onwards += "./book practice" if self.unsolved() else "you have solved every exercise."
            say(f"✓ {exercise.name} is right on all {TRIALS} inputs.", *report(verdict), onwards)
            return True
        if self.workbook.is_untouched(exercise):
            # Naming a planted bug before the reader has looked for it would spoil the hunt.
            task = "The planted bug is still in" if exercise.planted else "Write your code in"
            verdict = verdict._replace(findings=(f"{task} `{shown(file)}`.",))
        warning = first_warning(harness.log, file)
        clue = (
            [f"The compiler noticed this:\n{warning}"] if warning and not verdict.mistakes else []
        )
        stuck = f"Stuck? ./book practice hint {exercise.name}"
        say(f"✗ {exercise.name} is not right yet.", *report(verdict), *clue, stuck)
        return False


def main(arguments: list[str]) -> int:
    if {"help", "--help", "-h"} & set(arguments):
        print(USAGE)
        return 0
    folder = Path(os.environ.get("LSQ_PRACTICE_FOLDER") or ROOT / "practice").resolve()
    tutor = Tutor(find_exercises(ROOT), Workbook(folder))
    tutor.workbook.hand_out(tutor.exercises)
    match arguments:
        case []:
            tutor.progress()
        case ["list"]:
            tutor.catalogue()
        case ["check", name]:
            return 0 if tutor.check(tutor.find(name)) else 1
        case ["hint", name]:
            tutor.hint(tutor.find(name))
        case ["solution", name]:
            tutor.solution(tutor.find(name))
        case ["check" | "hint" | "solution" as command, *_]:
            raise TutorError(
                f"{command} takes the name of one exercise, from `./book practice list`"
            )
        case _:
            raise TutorError(f"practice cannot '{' '.join(arguments)}'. It can do these:\n{USAGE}")
    return 0


if __name__ == "__main__":
    # End quietly on Ctrl-C, and when the output is piped into `head`.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        sys.exit(main(sys.argv[1:]))
    except (TutorError, OSError) as error:
        print(f"book: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
