"""The tasks, as a reader would write them with NumPy, scikit-learn or statsmodels.

Each function prepares off the clock, and returns the work to time. That work returns the
numbers that all contestants must agree on.
"""

from collections.abc import Callable

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from data import Array
from sklearn import linear_model
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

Work = Callable[[], Array]
Peer = Callable[[Array, Array], Work]

LEARNING_RATE, EPOCHS = 0.002, 1000
PENALTIES = np.geomspace(3, 3e-3, 100)
FOLDS = KFold(5, shuffle=True, random_state=42)


def _centred(X: Array, y: Array) -> tuple[Array, Array]:
    return X - X.mean(axis=0), y - y.mean()


def _standardised(X: Array, y: Array) -> tuple[Array, Array]:
    return _centred(X / X.std(axis=0), y)


def normal_equation(X: Array, y: Array) -> Work:
    """With no intercept and no checks: the least that a fit can do."""
    X, y = _centred(X, y)
    return lambda: np.linalg.solve(X.T @ X, X.T @ y)


def linear_regression(X: Array, y: Array) -> Work:
    return lambda: linear_model.LinearRegression().fit(X, y).coef_


def lstsq(X: Array, y: Array) -> Work:
    return lambda: np.linalg.lstsq(X, y)[0]


def centred_lstsq(X: Array, y: Array) -> Work:
    return lstsq(*_centred(X, y))


def cubic(X: Array, y: Array) -> Work:
    def work() -> Array:
        powers = [power for x in X.T for power in (x, x * x, x * x * x)]
        return np.linalg.lstsq(np.array([np.ones_like(y), *powers]).T, y)[0][1:]

    return work


def standard_errors(X: Array, y: Array) -> Work:
    """The fit and its table: statsmodels does the costly part of inference as it fits."""
    design = np.array(sm.add_constant(X), order="F" if np.isfortran(X) else "C")

    def work() -> Array:
        result = sm.OLS(y, design).fit()
        _ = result.pvalues, result.conf_int(), result.rsquared_adj, result.f_pvalue
        return np.asarray(result.bse[1:])

    return work


def predict(X: Array, y: Array) -> Work:
    w = normal_equation(X, y)()
    b = y.mean() - X.mean(axis=0) @ w
    return lambda: X @ w + b


def descent(X: Array, y: Array) -> Work:
    def work() -> Array:
        theta = np.zeros(X.shape[1])
        error = np.empty_like(y)
        for _ in range(EPOCHS):
            np.matmul(X, theta, out=error)
            error -= y
            theta -= LEARNING_RATE / len(y) * (X.T @ error)
        return theta

    return work


def lasso_path(X: Array, y: Array) -> Work:
    X, y = _standardised(X, y)
    return lambda: linear_model.lasso_path(X, y, alphas=PENALTIES, copy_X=False)[1]


def exact_lasso_path(X: Array, y: Array) -> Work:
    """`lasso_path` stops at about two digits. LARS finds each corner of the path exactly."""
    X, y = _standardised(X, y)
    corners, _, weights = linear_model.lars_path(
        X, y, method="lasso", alpha_min=PENALTIES[-1] / 2, max_iter=100_000
    )
    return lambda: np.array([np.interp(PENALTIES, corners[::-1], w[::-1]) for w in weights])


def lasso_cv(X: Array, y: Array) -> Work:
    X, y = _standardised(X, y)
    return lambda: linear_model.LassoCV(alphas=PENALTIES, cv=FOLDS).fit(X, y).coef_


def ridge_cv(X: Array, y: Array) -> Work:
    """Each fold fits all penalties at once, as copies of y. RidgeCV is several times slower."""
    X, y = _standardised(X, y)

    def work() -> Array:
        errors = np.zeros_like(PENALTIES)
        for train, test in FOLDS.split(X):
            ridge = linear_model.Ridge(alpha=len(train) * PENALTIES, copy_X=False)
            ridge.fit(X[train], np.tile(y[train, None], len(PENALTIES)))
            errors += ((ridge.predict(X[test]) - y[test, None]) ** 2).mean(axis=0)
        return linear_model.Ridge(alpha=len(y) * PENALTIES[errors.argmin()]).fit(X, y).coef_

    return work


def z_scores(X: Array, _y: Array) -> Work:
    def work() -> Array:
        Z = X - X.mean(axis=0)
        Z /= np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        return Z

    return work


def standard_scaler(X: Array, _y: Array) -> Work:
    return lambda: StandardScaler().fit_transform(X)


def product(X: Array, _y: Array) -> Work:
    B = X[: X.shape[1]].copy(order="K")
    return lambda: X @ B


def gram(X: Array, _y: Array) -> Work:
    return lambda: X.T @ X


def times_vector(X: Array, y: Array) -> Work:
    return lambda: X @ y[: X.shape[1]]


def lu(X: Array, y: Array) -> Work:
    return lambda: np.linalg.solve(X, y)


def cholesky(X: Array, y: Array) -> Work:
    return lambda: scipy.linalg.cho_solve(scipy.linalg.cho_factor(X), y)


def svd(X: Array, _y: Array) -> Work:
    return lambda: np.linalg.svd(X, full_matrices=False).S
