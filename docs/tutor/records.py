"""What a function did in its trials, as trial.cppm recorded it."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Value(NamedTuple):
    """A number, a vector, or a matrix row after row."""

    shape: tuple[int, ...]
    entries: tuple[float, ...]

    @property
    def kind(self) -> str:
        if len(self.shape) == 2:
            return f"a {self.shape[0]}×{self.shape[1]} matrix"
        return f"a vector of {self.shape[0]}" if self.shape else "a number"

    def lines(self, digits: int = 6) -> list[str]:
        """The value as text. A long one is cut short."""
        words = [f"{entry + 0:.{digits}g}".replace("nan", "NaN") for entry in self.entries]
        if not self.shape:
            return words
        if len(self.shape) == 1 or not words:
            return [f"[{', '.join(_at_most(12, words))}]"]
        rows, columns = self.shape
        width = max(map(len, words))
        table = [words[i * columns : (i + 1) * columns] for i in range(rows)]
        texts = ["  ".join(word.rjust(width) for word in _at_most(8, row)) for row in table]
        return _at_most(12, [f"[{text}]" for text in texts])


def _at_most(count: int, items: list[str]) -> list[str]:
    return items[:count] + ["…"] * (len(items) > count)


@dataclass
class Trial:
    rows: int = 0
    given: dict[str, Value] = field(default_factory=dict)
    results: dict[str, Value] = field(default_factory=dict)
    threw: str | None = None
    ended: bool = False


class Run(NamedTuple):
    trials: list[Trial]
    status: int  # of the process: negative for a signal
    printed: str


def read_trials(record: str) -> list[Trial]:
    trials: list[Trial] = []
    # A crash may have cut the last line short.
    for line in record.split("\n")[:-1]:
        match line.split("\t"):
            case ["begin"]:
                trials.append(Trial())
            case ["rows", count]:
                trials[-1].rows = int(count)
            case ["given" | "result" as event, name, shape, entries]:
                value = Value(tuple(map(int, shape.split())), tuple(map(float, entries.split())))
                (trials[-1].given if event == "given" else trials[-1].results)[name] = value
            case ["threw", *message]:
                trials[-1].threw = " ".join(message)
            case ["end"]:
                trials[-1].ended = True
    return trials
