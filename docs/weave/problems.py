"""What the checks find. A problem never stops the build: `--strict` only sets the exit status."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class BuildError(Exception):
    """No site can be written, for instance because a tool is missing."""


class Place(NamedTuple):
    """A line of a file, whose path is given from the root of the checkout."""

    path: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"

    def down(self, lines: int) -> "Place":
        return Place(self.path, self.line + lines)


class Problems:
    """Messages in the order of their places, each once however many pages meet it."""

    def __init__(self) -> None:
        self._found: set[tuple[Place, str]] = set()
        self._settled: set[tuple[str, str]] = set()

    def add(self, place: Place, fault: str, fix: str) -> None:
        message = f"{fault}. {fix}."
        if (place.path, message) not in self._settled:
            self._found.add((place, message))

    def ignore_repeats(self) -> None:
        """A translation meets the faults of its English again, on slightly different lines."""
        self._settled = {(place.path, message) for place, message in self._found}

    def __iter__(self) -> Iterator[tuple[Place, str]]:
        return iter(sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)


def read_text(path: Path) -> str:
    """A file's text, whichever line ends or byte-order mark an editor saved it with."""
    return path.read_text(encoding="utf-8-sig", errors="replace")
