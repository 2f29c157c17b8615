"""What a row of the benchmark finds, and how it is printed: as lines of a Markdown table."""

from dataclasses import dataclass

import numpy as np
from data import Array
from timing import Failure

WIDTHS = (23, 8, 31, 8, 7, 13)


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


def _duration(seconds: float) -> str:
    if seconds < 1e-4:
        return f"{_figure(seconds * 1e6)} µs"
    return f"{_figure(seconds * 1e3)} ms" if seconds < 1 else f"{_figure(seconds)} s"


def _verdict(met: bool) -> str:
    return "met" if met else "missed"


@dataclass(frozen=True)
class Race:
    ours: float
    peer: str
    theirs: float
    target: float | None

    HEADINGS = ("Work", "Ours", "Peer", "Theirs", "Ratio", "Target")

    def cells(self) -> tuple[str, ...]:
        ratio = self.theirs / self.ours
        target = f"{self.target:g}×, {_verdict(ratio >= self.target)}" if self.target else ""
        return _duration(self.ours), self.peer, _duration(self.theirs), f"{ratio:.2f}×", target


@dataclass(frozen=True)
class Limit:
    ours: float
    what: str
    measured: float
    limit: float | None

    HEADINGS = ("Work", "Time", "Quantity", "Measured", "Limit", "Verdict")

    def cells(self) -> tuple[str, ...]:
        limit = (
            (f"{self.limit:g}", _verdict(self.measured <= self.limit)) if self.limit else ("", "")
        )
        return _duration(self.ours), self.what, _figure(self.measured), *limit


def table_line(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(c.ljust(w) for c, w in zip(cells, WIDTHS, strict=True)) + " |"


def table_head(headings: tuple[str, ...]) -> list[str]:
    return [table_line(headings), table_line(tuple("-" * width for width in WIDTHS))]
