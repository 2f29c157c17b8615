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

    def add(self, place: Place, fault: str, fix: str) -> None:
        self._found.add((place, f"{fault}. {fix}."))

    def __iter__(self) -> Iterator[tuple[Place, str]]:
        return iter(sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)


def read_text(path: Path) -> str:
    """A file's text, whichever line ends or byte-order mark an editor saved it with."""
    return path.read_text(encoding="utf-8-sig", errors="replace")
