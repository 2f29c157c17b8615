"""lsq::fit and lsq::infer against statsmodels, scikit-learn, SciPy and exact arithmetic."""

from fractions import Fraction
from itertools import product

import accuracy
import numpy as np
import ours
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from statsmodels.regression.linear_model import OLS


def problem(seed):
    """Correlated features and uneven noise. Every fourth is large enough for the fast path."""
    random = np.random.default_rng(seed)
    p = random.integers(2, 6)
    n = 60_000 // p if seed % 4 == 0 else random.integers(20, 300)
    X = random.normal(size=(n, p)) + random.normal(size=(n, 1)) + random.normal(size=p)
    noise = random.normal(size=n) * (1 + abs(X[:, 0])) * np.sqrt(n) / 10
    return X, X @ random.normal(size=p) + 3 + noise, 1 + seed % 2, seed % 3 != 0


@pytest.mark.parametrize(("seed", "robust"), list(product(range(13), [False, True])))
def test_inference_matches_statsmodels(seed, robust):
    X, y, degree, intercept = problem(seed)
    found = ours.fit(X, y, degree, intercept, robust=robust)
    model = OLS(y, ours.design(X, degree, intercept))
    usual = model.fit()
    tested = model.fit(cov_type="HC3", use_t=True) if robust else usual
    influence = usual.get_influence()
    expected = {
        "estimates": usual.params,
        "errors": tested.bse,
        "t": tested.tvalues,
        "p": tested.pvalues,
        "low": tested.conf_int()[:, 0],
        "high": tested.conf_int()[:, 1],
        "f": tested.fvalue,
        "f_p": tested.f_pvalue,
        "residual_sd": np.sqrt(usual.scale),
        "r_squared": usual.rsquared,
        "adjusted_r_squared": usual.rsquared_adj,
        "leverage": influence.hat_matrix_diag,
    }
    for name, values in expected.items():
        assert_allclose(found[name], values, rtol=1e-9, err_msg=name)
    passing_through_zero = {
        "residuals": usual.resid,
        "studentised": influence.resid_studentized_internal,
        "cooks_distance": influence.cooks_distance[0],
        "line_low": usual.get_prediction().conf_int()[:, 0],
        "point_high": usual.get_prediction().conf_int(obs=True)[:, 1],
    }
    for name, values in passing_through_zero.items():
        assert_allclose(found[name], values, rtol=1e-9, atol=1e-11, err_msg=name)
    for j in range(intercept, model.exog.shape[1]):
        explained = OLS(model.exog[:, j], np.delete(model.exog, j, axis=1)).fit().rsquared
        assert_allclose(found["inflation"][j], 1 / (1 - explained), rtol=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_predictions_match_scikit_learn(seed):
    X, y, degree, _ = problem(seed)
    terms = ours.design(X, degree, intercept=False)
    Z = (terms - terms.mean(axis=0)) / terms.std(axis=0)
    for options, peer in [
        ({}, LinearRegression()),
        ({"ridge": 0.3}, Ridge(alpha=0.3 * len(y))),
        ({"lasso": 0.3}, Lasso(alpha=0.3, tol=1e-14, max_iter=100_000)),
    ]:
        found = ours.fit(X, y, degree, **options)["predictions"]
        assert_allclose(found, peer.fit(Z, y).predict(Z), atol=1e-8)


def solve_exactly(X, y, degree):
    """The coefficients and their standard errors, in fractions until the last step."""
    exact = np.frompyfunc(Fraction, 1, 1)
    A, b = exact(ours.design(exact(X), degree)), exact(y)
    k = A.shape[1]
    table = np.column_stack([A.T @ A, A.T @ b, exact(np.eye(k))])
    for j in range(k):
        pivot = table[j] / table[j, j]
        table -= np.outer(table[:, j], pivot)
        table[j] = pivot
    residuals = b - A @ table[:, k]
    variances = table[:, k + 1 :].diagonal() * (residuals @ residuals) / (len(y) - k)
    return table[:, k].astype(float), np.sqrt(variances.astype(float))


@pytest.mark.parametrize("seed", range(24))
def test_hard_problems_match_exact_arithmetic(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(30, 1))
    X, degree = [
        (x * 3600 + 1.7e9, 4),
        (np.exp(x), 8),
        (x + 10 ** random.uniform(-11, -5) * random.normal(size=(30, 3)), 1),
        (x * [1e-20, 1e14] + random.normal(size=(30, 2)) * [1e-23, 1e11], 2),
    ][seed % 4]
    y = np.sin(x[:, 0]) + 10 ** random.uniform(-8, 0) * random.normal(size=30)
    estimates, errors = solve_exactly(X, y, degree)
    found = ours.fit(X, y, degree)
    assert_allclose(found["estimates"], estimates, rtol=1e-13)
    assert_allclose(found["errors"], errors, rtol=1e-10)


def ask_each(function, cases):
    return ours.ask(*(word for case in cases for word in (function, *case)))[function]


DOF = [1, 2, 3, 7, 18, 39, 40, 41, 1000, 10**6]
SIZES = [1e-3, 0.5, 0.99, 1, 1.01, 2, 5, 12, 21, 30, 450, 1e4, 1e11, 1e33, 1e66, 1e100]


def assert_tails_match(found, expected):
    in_range = expected > 1e-250
    assert (expected[in_range] < 1e-100).any()
    assert_allclose(found[in_range], expected[in_range], rtol=1e-10)
    assert (found[~in_range] < 2e-250).all()


def test_tails_match_scipy_beyond_1e_100():
    cases = list(product([*SIZES, 0, -2], DOF))
    assert_tails_match(ask_each("t_tail", cases), stats.t.sf(*np.transpose(cases)))
    cases = list(product(SIZES, [1, 2, 5, 100, 5000], DOF))
    assert_tails_match(ask_each("f_tail", cases), stats.f.sf(*np.transpose(cases)))


def test_quantiles_match_scipy():
    cases = list(product([0.01, 0.5, 0.9, 0.95, 0.999, 1 - 1e-12], DOF))
    confidence, dof = np.transpose(cases)
    assert_allclose(ask_each("t_critical", cases), stats.t.isf((1 - confidence) / 2, dof), 1e-11)
    p = [1e-300, 1e-100, 1e-10, 0.025, 0.3, 0.51, 0.975, 1 - 1e-15]
    assert_allclose(ask_each("normal_quantile", zip(p)), special.ndtri(p), rtol=1e-13)


def test_the_manual_states_our_digits():
    """The peers' digits vary with the processor's BLAS kernels. Ours must not."""
    manual = (ours.ROOT / "docs/manual/accuracy.md").read_text().splitlines()
    for line in accuracy.table().splitlines()[2:]:
        cells = line.split(" | ")
        (stated,) = (row.split(" | ") for row in manual if row.startswith(cells[0] + " |"))
        assert (stated[1], stated[6]) == (cells[1], cells[6])
