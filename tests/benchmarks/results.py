"""What a row of the benchmark finds, and how it is printed: as lines of a Markdown table."""

from dataclasses import dataclass

import numpy as np
from data import Array
from timing import Failure


def require_agreement(ours: Array, theirs: Array, peer: str, tolerance: float) -> None:
    """Each number must be within `tolerance` times the largest of the peer's."""
    ours, theirs = ours.ravel(order="F"), theirs.ravel(order="F")
    if ours.size != theirs.size:
        raise Failure(f"we give {ours.size} numbers, and {peer} gives {theirs.size}")
    gap = np.abs(ours - theirs).max() / np.abs(theirs).max()
    if not gap <= tolerance:
        raise Failure(f"our answer differs from that of {peer} by {gap:.1e}, over {tolerance:.0e}")


def _figure(number: float) -> str:
    """Three digits, and no exponent."""
    return np.format_float_positional(number, precision=3, fractional=False, trim="-")


def _verdict(goal: float | None, met: bool) -> str:
    return "" if goal is None else "met" if met else "missed"


@dataclass(frozen=True)
class Layout:
    """A table's headings and widths. No cell mixes words with a measured number, so that a new
    run leaves nothing new to translate."""

    widths: dict[str, int]

    def line(self, *cells: str) -> str:
        padded = (cell.ljust(w) for cell, w in zip(cells, self.widths.values(), strict=True))
        return f"| {' | '.join(padded)} |"

    def head(self) -> list[str]:
        return [self.line(*self.widths), self.line(*("-" * w for w in self.widths.values()))]


RACES = Layout(
    {"Work": 24, "Ours, ms": 8, "Peer": 31, "Theirs, ms": 10, "Ratio": 6, "Target": 6, "Verdict": 7}
)
LIMITS = Layout(
    {"Work": 24, "Ours, ms": 8, "Quantity": 31, "Measured": 10, "Limit": 6, "Verdict": 7}
)


@dataclass(frozen=True)
class Race:
    ours: float
    peer: str
    theirs: float
    target: float | None

    def line(self, name: str) -> str:
        ratio = self.theirs / self.ours
        return RACES.line(
            f"`{name}`",
            _figure(1000 * self.ours),
            self.peer,
            _figure(1000 * self.theirs),
            f"{_figure(ratio)}×",
            f"{self.target:g}×" if self.target else "",
            _verdict(self.target, ratio >= (self.target or 0)),
        )


@dataclass(frozen=True)
class Limit:
    ours: float
    what: str
    measured: float
    limit: float | None

    def line(self, name: str) -> str:
        return LIMITS.line(
            f"`{name}`",
            _figure(1000 * self.ours),
            self.what,
            _figure(self.measured),
            f"{self.limit:g}" if self.limit else "",
            _verdict(self.limit, self.measured <= (self.limit or 0)),
        )
