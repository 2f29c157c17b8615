"""Ridge, lasso and cross-validation against scikit-learn, on seeded random problems."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

PROGRAM = Path(__file__).parents[2] / "build/tests/bin/penalised-fits"
SHAPES = [(12, 1), (40, 5), (400, 30), (30, 20), (25, 25), (15, 60)]

pytestmark = pytest.mark.filterwarnings("error")  # An unconverged reference proves nothing.


def problem(n, p):
    random = np.random.default_rng([n, p])
    z = random.normal(size=(n, p)) + 0.7 * random.normal(size=(n, 1))
    y = z @ (random.normal(size=p) * (np.arange(p) % 3 == 0)) + random.normal(3, 1, n)
    return (z + random.normal(size=p)) * 10 ** random.uniform(-6, 6, p), y


def ours(method, X, y, penalties, intercept, folds=0, seed=0):
    header = [method, int(intercept), folds, seed, *X.shape, len(penalties)]
    script = " ".join(map(str, [*header, *X.T.ravel(), *y, *penalties]))
    done = subprocess.run(PROGRAM, input=script, capture_output=True, text=True, check=True)
    return [np.array(line.split(), dtype=float) for line in done.stdout.splitlines()]


def theirs(method, X, y, penalty, intercept):
    """The intercept and slopes, in the units of X."""
    scaler = StandardScaler(with_mean=intercept).fit(X)
    if method == "ridge":
        model = Ridge(alpha=len(y) * penalty, fit_intercept=intercept, solver="svd")
    else:
        model = Lasso(alpha=penalty, fit_intercept=intercept, tol=1e-13, max_iter=10**6)
    model.fit(scaler.transform(X), y)
    slopes = model.coef_ / scaler.scale_
    return np.r_[model.intercept_ - slopes @ scaler.mean_ if intercept else 0, slopes]


def assert_same_fit(actual, expected, X):
    scales = np.r_[1, X.std(axis=0)]
    assert_allclose(actual * scales, expected * scales, rtol=0, atol=1e-8)
    assert np.array_equal(actual == 0, expected == 0)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_a_path_matches(method, shape, intercept):
    X, y = problem(*shape)
    penalties = [30, 1, 0.1, 0.01] + ([1e-5] if method == "ridge" else [])
    for penalty, fit in zip(penalties, ours(method, X, y, penalties, intercept), strict=True):
        assert_same_fit(fit, theirs(method, X, y, penalty, intercept), X)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_cross_validation_matches_scaling_inside_each_fold(method, shape, intercept):
    X, y = problem(*shape)
    grid, folds, seed = [3, 0.5, 0.1, 0.02], 4, sum(shape)
    penalties, errors, standard_errors, fit = ours(method, X, y, grid, intercept, folds, seed)

    def held_out_mse(train, test, penalty):
        theta = theirs(method, X[train], y[train], penalty, intercept)
        return np.mean((theta[0] + X[test] @ theta[1:] - y[test]) ** 2)

    splits = KFold(folds, shuffle=True, random_state=seed).split(X)
    table = np.array([[held_out_mse(*split, penalty) for penalty in grid] for split in splits])
    assert penalties.tolist() == grid
    assert_allclose(errors, table.mean(axis=0), rtol=1e-8)
    assert_allclose(standard_errors, table.std(axis=0, ddof=1) / np.sqrt(folds), rtol=1e-7)
    assert_same_fit(fit, theirs(method, X, y, grid[table.mean(axis=0).argmin()], intercept), X)
