"""The reader's folder. Later editions must still open it, so its shape stays this simple:

NAME.cpp                the reader's answer, which is written once and never again
.progress/NAME.solved   a copy of the last answer that passed
.progress/NAME.hints    a line for each hint that has been shown
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .exercise import Exercise
from .plain_text import plain


def starter(exercise: Exercise) -> str:
    task = plain(f"{exercise.title}\n\n{exercise.question}", "// ", "// ")
    return (
        f"{task}\n//\n"
        f"// Check   ./book practice check {exercise.name}\n"
        f"// Stuck?  ./book practice hint {exercise.name}\n"
        f"// Reread  “{exercise.reread}” in {exercise.reread_page.parent.name}\n\n"
        f"{exercise.program(exercise.starter_body)}"
    )


def shown(path: Path) -> str:
    """A path as the reader would type it from where they are."""
    return min(os.path.relpath(path), str(path), key=len)


@dataclass
class Workbook:
    folder: Path

    def file(self, exercise: Exercise) -> Path:
        return self.folder / f"{exercise.name}.cpp"

    def hand_out(self, exercises: list[Exercise]) -> None:
        """Writes the starters that are missing."""
        (self.folder / ".progress").mkdir(parents=True, exist_ok=True)
        for exercise in exercises:
            text = starter(exercise)
            with suppress(FileExistsError), self.file(exercise).open("x", encoding="utf-8") as file:
                file.write(text)

    def is_untouched(self, exercise: Exercise) -> bool:
        """Whether the file still ends with the starter's function, however it is spaced."""
        function = exercise.definition(exercise.starter_body).encode()
        return b"".join(self.file(exercise).read_bytes().split()).endswith(
            b"".join(function.split())
        )

    def state(self, exercise: Exercise) -> str:
        solved = self._progress(exercise, "solved")
        if solved.exists() and solved.read_bytes() == self.file(exercise).read_bytes():
            return "solved"
        return "new" if self.is_untouched(exercise) else "started"

    def mark_solved(self, exercise: Exercise, answer: bytes) -> None:
        self._progress(exercise, "solved").write_bytes(answer)

    def take_hint(self, exercise: Exercise) -> int:
        """How many hints the reader may see, now that they have asked for one more."""
        file = self._progress(exercise, "hints")
        taken = len(file.read_bytes().splitlines()) if file.exists() else 0
        taken = min(taken + 1, len(exercise.hints))
        file.write_text("shown\n" * taken)
        return taken

    def _progress(self, exercise: Exercise, kind: str) -> Path:
        return self.folder / ".progress" / f"{exercise.name}.{kind}"
