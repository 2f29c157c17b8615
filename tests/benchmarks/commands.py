"""The rows that time the lsq command as a whole process, on a CSV file."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import data
import numpy as np
import polars as pl
from results import Limit, Race, require_agreement
from timing import Process, Setting, time_program


class File:
    """A table with eight digits in each number, and the programs that can be run on it."""

    def __init__(self, setting: Setting, rows: int, columns: int) -> None:
        self.setting = setting
        self.path, self.printed = setting.scratch / "table.csv", setting.scratch / "printed"
        X, y = data.ordinary(rows, columns - 1)
        table = pl.DataFrame({f"x{j}": x for j, x in enumerate(X.T)} | {"y": y})
        table.select(pl.all().round_sig_figs(8)).write_csv(self.path)

    def lsq(self, *arguments: object, repeats: int = 5) -> Process:
        return self._run([self.setting.build / "bin/lsq", *arguments], repeats)

    def script(self, name: str, *arguments: object) -> Process:
        scripts = Path(__file__).with_name("scripts.py")
        return self._run([sys.executable, scripts, name, self.path, *arguments], 3)

    def fit(self, *options: object, repeats: int = 5) -> tuple[Process, data.Array]:
        process = self.lsq("fit", self.path, "--target", "y", "--json", *options, repeats=repeats)
        terms = json.loads(self.printed.read_text())["terms"]
        return process, np.array([term["estimate"] for term in terms])

    def printed_predictions(self) -> data.Array:
        return pl.read_csv(self.printed, columns=["prediction"]).to_numpy()

    def repeat_rows(self, times: int) -> None:
        rows = self.path.read_bytes().partition(b"\n")[2]
        with self.path.open("ab") as file:
            file.writelines([rows] * (times - 1))

    def _run(self, command: list[object], repeats: int) -> Process:
        self.setting.settle()
        return time_program(command, self.printed, self.setting.repeats(repeats))


def fit(
    file: File, targets: tuple[float | None, ...] = (None, None, None)
) -> Iterator[Race | Limit]:
    ours, estimates = file.fit()
    scripts = {
        "Polars + NumPy": ("fit_with_polars",),
        "pandas + scikit-learn": ("fit_with_pandas", "c"),
        "pandas (pyarrow) + scikit-learn": ("fit_with_pandas", "pyarrow"),
    }
    for (peer, script), target in zip(scripts.items(), targets, strict=True):
        theirs = file.script(*script)
        require_agreement(estimates, np.loadtxt(file.printed), peer, 1e-9)
        yield Race(ours.seconds, peer, theirs.seconds, target)


def fit_against_targets(file: File) -> Iterator[Race | Limit]:
    return fit(file, (1.25, 5, None))


def growth(file: File) -> Iterator[Race | Limit]:
    small, estimates = file.fit()
    yield Limit(small.seconds, "size of the file, MB", file.path.stat().st_size / 1e6, None)
    yield Limit(small.seconds, "peak memory, MiB", small.peak / 2**20, 450)
    file.repeat_rows(10)
    large, same = file.fit(repeats=2)
    require_agreement(same, estimates, "the rows taken once", 1e-9)
    yield Limit(large.seconds, "10× the rows: growth in time", large.seconds / small.seconds, 11)
    yield Limit(large.seconds, "10× the rows: growth in memory", large.peak / small.peak, 11)


def predict(file: File) -> Iterator[Race | Limit]:
    model = file.setting.scratch / "model.json"
    _, estimates = file.fit("--save", model, repeats=1)
    ours = file.lsq("predict", model, file.path, repeats=3)
    predictions = file.printed_predictions()
    theirs = file.script("predict_with_polars", *estimates)
    require_agreement(predictions, file.printed_predictions(), "Polars", 1e-9)
    yield Race(ours.seconds, "Polars", theirs.seconds, None)


def report(file: File) -> Iterator[Race | Limit]:
    page = file.setting.scratch / "report.html"
    ours, _ = file.fit("--report", page, repeats=3)
    yield Limit(ours.seconds, "size of the page, MB", page.stat().st_size / 1e6, 2)


@dataclass(frozen=True)
class Command:
    task: str
    rows: int
    columns: int
    measure: Callable[[File], Iterator[Race | Limit]]

    @property
    def name(self) -> str:
        return f"lsq-{self.task}/{self.rows}x{self.columns}"

    def shrunk(self) -> "Command":
        return replace(self, rows=min(self.rows, 6001))

    def run(self, setting: Setting) -> Iterator[Race | Limit]:
        return self.measure(File(setting, self.rows, self.columns))


COMMANDS = (
    Command("fit", 1_000_000, 11, fit_against_targets),
    Command("fit", 347, 5, fit),
    Command("fit", 20_011, 203, fit),
    Command("predict", 1_000_000, 11, predict),
    Command("growth", 1_000_000, 11, growth),
    Command("report", 1_000_000, 11, report),
)
