"""Seeded tables to time on. Each is (X, y), with X stored column after column."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Table = tuple[Array, Array]


def _with_target(X: Array, random: np.random.Generator) -> Table:
    n, p = X.shape
    return X, 3 + X @ random.normal(size=p) + random.normal(size=n)


def ordinary(n: int, p: int) -> Table:
    """Independent features with means other than 0, and a noisy linear target."""
    random = np.random.default_rng([n, p])
    return _with_target(random.normal(size=(p, n)).T + random.uniform(-1, 1, size=p), random)


def collinear(n: int, p: int) -> Table:
    """Features that agree to six digits, so that XᵀX in doubles loses twelve."""
    random = np.random.default_rng([n, p])
    X, y = _with_target(random.normal(size=(p, n)).T, random)
    X[:, 1:] = X[:, :1] + 1e-6 * X[:, 1:]
    return X, y


def positive_definite(n: int, p: int) -> Table:
    X, y = ordinary(n, p)
    return np.asfortranarray(X.T @ X + n * np.eye(p)), y
