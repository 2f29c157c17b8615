"""The rows that time a call of the library."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import data
import numpy as np
import peers
from results import Limit, Race, require_agreement
from timing import Setting, time_function, time_program


@dataclass(frozen=True)
class Rival:
    name: str
    prepare: peers.Peer | None  # None for Eigen, which is a program like ours.
    target: float | None = None
    exact: peers.Peer | None = None  # Gives the answer to check, if `prepare` is too rough.


def eigen(target: float | None = None) -> Rival:
    return Rival("Eigen", None, target)


def numpy(prepare: peers.Peer, target: float | None = None) -> Rival:
    return Rival("NumPy", prepare, target)


def sklearn(prepare: peers.Peer, target: float | None = None) -> Rival:
    return Rival("scikit-learn", prepare, target)


@dataclass(frozen=True)
class Call:
    task: str
    n: int
    p: int
    rivals: tuple[Rival, ...] = ()
    make: Callable[[int, int], data.Table] = data.ordinary
    tolerance: float = 1e-9
    repeats: int = 7
    memory: float | None = None  # The most that the process may hold, over the size of the data.
    megabytes: float | None = None  # The limit for a task whose answer is the size of a file.

    @property
    def name(self) -> str:
        return f"{self.task}/{self.n}x{self.p}"

    def shrunk(self) -> "Call":
        p = min(self.p, 67)
        return replace(self, n=min(self.n, 6001) if self.n > self.p else self.n * p // self.p, p=p)

    def run(self, setting: Setting) -> Iterator[Race | Limit]:
        X, y = self.make(self.n, self.p)
        repeats = setting.repeats(self.repeats)
        file, printed = setting.scratch / "table", setting.scratch / "printed"
        with file.open("wb") as stream:
            X.T.tofile(stream)
            y.tofile(stream)

        def in_cpp(program: str) -> tuple[float, data.Array, int]:
            setting.settle()
            command = [setting.build / "tests/bin" / program, self.task, file, self.n, self.p]
            peak = time_program([*command, repeats], printed).peak
            return float(printed.read_text()), np.fromfile(f"{file}.answer"), peak

        def in_python(prepare: peers.Peer) -> tuple[float, data.Array]:
            layouts = (time_function(prepare(X.copy(order), y), repeats) for order in "CF")
            return min(layouts, key=lambda timed: timed[0])

        ours, answer, peak = in_cpp("bench-ours")
        for rival in self.rivals:
            theirs, other = in_python(rival.prepare) if rival.prepare else in_cpp("bench-eigen")[:2]
            other = rival.exact(X, y)() if rival.exact else other
            require_agreement(answer, other, rival.name, self.tolerance)
            yield Race(ours, rival.name, theirs, rival.target)
        if self.memory:
            ratio = peak / file.stat().st_size
            yield Limit(ours, "peak memory ÷ size of data", ratio, self.memory)
        if self.megabytes:
            yield Limit(ours, "size of the figure, MB", answer[0] / 1e6, self.megabytes)


def fit(n: int, p: int, target: float | None, memory: float | None = None) -> Call:
    full = sklearn(peers.linear_regression, 8 if target else None)
    rivals = (numpy(peers.normal_equation, target), eigen(target), full)
    return Call("fit", n, p, rivals, memory=memory, repeats=5)


def careful(n: int, p: int) -> Call:
    rivals = (eigen(), numpy(peers.centred_lstsq))
    return Call("careful", n, p, rivals, data.collinear, tolerance=1e-6, repeats=3)


def lasso_path(n: int, p: int, target: float | None) -> Call:
    rival = replace(sklearn(peers.lasso_path, target), exact=peers.exact_lasso_path)
    return Call("lasso-path", n, p, (rival,), tolerance=1e-7, repeats=3)


def cross_validation(task: str, peer: peers.Peer) -> Call:
    # scikit-learn scales once where we scale in each fold, so it may pick the next penalty.
    return Call(task, 200_000, 100, (sklearn(peer, 3),), tolerance=2e-3, repeats=2)


def inference(n: int, p: int) -> Call:
    return Call("inference", n, p, (Rival("statsmodels", peers.standard_errors),), repeats=2)


CALLS = (
    fit(10_000, 10, 3),
    fit(1_000_000, 10, 3, memory=1.25),
    fit(200_000, 100, 2, memory=1.25),
    fit(20_000, 500, 1),
    Call("descent", 1_000_000, 10, (numpy(peers.descent, 2), eigen(2)), repeats=1),
    lasso_path(200_000, 100, 3),
    cross_validation("lasso-cv", peers.lasso_cv),
    cross_validation("ridge-cv", peers.ridge_cv),
    fit(101, 3, None),
    fit(3001, 13, None),
    fit(77_777, 37, None),
    careful(1_000_000, 10),
    careful(50_021, 101),
    Call("cubic", 300_007, 3, (numpy(peers.cubic),), repeats=3),
    inference(1_000_000, 10),
    inference(50_021, 101),
    Call("predict", 1_000_003, 13, (numpy(peers.predict),)),
    lasso_path(301, 2003, None),
    Call("scale", 300_007, 23, (numpy(peers.z_scores), sklearn(peers.standard_scaler))),
    Call("times-vector", 300_007, 23, (numpy(peers.times_vector), eigen())),
    Call("gram", 300_007, 7, (numpy(peers.gram), eigen())),
    Call("gram", 5003, 601, (numpy(peers.gram), eigen())),
    Call("product", 3001, 777, (numpy(peers.product), eigen())),
    Call("lu", 1001, 1001, (numpy(peers.lu), eigen()), tolerance=1e-7),
    Call("cholesky", 1001, 1001, (Rival("SciPy", peers.cholesky), eigen()), data.positive_definite),
    Call("qr", 5003, 201, (numpy(peers.lstsq), eigen())),
    Call("svd", 2003, 151, (numpy(peers.svd),)),
    Call("plot-dots", 1_000_000, 1, megabytes=2, repeats=3),
    Call("plot-line", 1_000_000, 1, megabytes=2, repeats=3),
)
