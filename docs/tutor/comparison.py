"""Decides whether two functions behave alike, and finds a pattern where they do not."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import median

from .records import Trial, Value

# Wide enough for another algorithm or order of summation, and far below what a slip does.
TOLERANCE = 1e-6


def _size(value: Value) -> float:
    return max((abs(entry) for entry in value.entries if math.isfinite(entry)), default=0)


def _is_close(a: Value, b: Value, slack: float) -> bool:
    return a.shape == b.shape and all(
        x == y or abs(x - y) <= slack or (math.isnan(x) and math.isnan(y))
        for x, y in zip(a.entries, b.entries, strict=True)
    )


def names_of(trials: list[Trial]) -> list[str]:
    return list(dict.fromkeys(name for trial in trials for name in trial.results))


def differences(
    actual: list[Trial], model: list[Trial], name: str, tolerance: float = TOLERANCE
) -> Iterator[int]:
    """The trials in which one result differs. Throwing the same message is no difference."""
    # A result that happens to be near 0 is still as uncertain as a typical one.
    typical = median([_size(t.results[name]) for t in model if name in t.results] or [0])
    for index, (ours, theirs) in enumerate(zip(actual, model, strict=True)):
        if name not in ours.results or name not in theirs.results:
            if ours.threw != theirs.threw:
                yield index
            continue
        slack = tolerance * max(_size(theirs.results[name]), typical)
        if not _is_close(ours.results[name], theirs.results[name], slack):
            yield index


def agrees(
    actual: list[Trial], model: list[Trial], name: str, tolerance: float = TOLERANCE
) -> bool:
    return next(differences(actual, model, name, tolerance), None) is None


def is_constant(trials: list[Trial]) -> bool:
    """Whether the results hold the same numbers, whatever the input."""
    return all(
        len({repr(set(trial.results[name].entries)) for trial in trials if trial.results}) == 1
        for name in names_of(trials)
    ) and not any(trial.threw is not None for trial in trials)


def factor_between(actual: list[Trial], right: list[Trial], name: str) -> list[str]:
    """The slips, if any, that would turn one right result into the actual one every time."""
    signs = {"": 1, "a flipped sign": -1}
    twos = {"": 1, "a factor of 2 too many": 2, "a factor of 2 too few": 0.5}
    counts = {"": lambda _: 1.0}
    if all(trial.rows > 1 for trial in right):
        counts |= {
            "a missing 1/n": float,
            "one division by n too many": lambda n: 1 / n,
            "a division by n − 1 in place of n": lambda n: n / (n - 1),
        }
    for sign, two, count in product(signs, twos, counts):
        factors = [signs[sign] * twos[two] * counts[count](trial.rows) for trial in right]
        model = [_scaled(trial, name, factor) for trial, factor in zip(right, factors, strict=True)]
        if agrees(actual, model, name):
            return [slip for slip in (sign, two, count) if slip]
    return []


def _scaled(trial: Trial, name: str, factor: float) -> Trial:
    shape, entries = trial.results[name]
    return Trial(results={name: Value(shape, tuple(factor * entry for entry in entries))})
