"""Prints the table in docs/manual/accuracy.md: correct digits on NIST's eleven problems."""

import warnings

import numpy as np
import ours
from sklearn.linear_model import LinearRegression
from statsmodels.regression.linear_model import OLS


def problems():
    text = (ours.ROOT / "tests/modules/regression/fit/nist.txt").read_text()
    for block in text.split("\nproblem ")[1:]:
        name, *lines = block.splitlines()
        yield name, ours.fields(lines)


def digits(found, certified):
    """Those of the worst entry, from 0 to the 15 that NIST certifies."""
    if not certified.any():
        return "–"
    error = np.nan_to_num(np.abs(found / certified - 1), nan=1).max()
    return f"{abs(np.log10(np.clip(error, 1e-15, 1))):.1f}"


def rows():
    for name, nist in problems():
        y = nist["y"]
        X = nist["x"].reshape(-1, len(y)).T
        degree, intercept = int(nist["degree"][0]), bool(nist["intercept"][0])
        A = ours.design(X, degree, intercept)
        lsq = ours.fit(X, y, degree, intercept)
        learned = LinearRegression(fit_intercept=intercept).fit(A[:, intercept:], y)
        pinv, qr = (OLS(y, A).fit(method=method) for method in ("pinv", "qr"))
        estimates = [
            lsq["estimates"],
            np.linalg.lstsq(A, y)[0],
            np.array([learned.intercept_] * intercept + list(learned.coef_)),
            pinv.params,
            qr.params,
        ]
        yield [
            name,
            *(digits(found, nist["estimates"]) for found in estimates),
            *(digits(found, nist["errors"]) for found in (lsq["errors"], pinv.bse, qr.bse)),
        ]


def table():
    names = ["Problem", "`lsq::fit`", "NumPy", "scikit-learn", "statsmodels", "its QR"]
    names += ["Errors: `lsq::infer`", "statsmodels", "its QR"]
    with warnings.catch_warnings(action="ignore"):
        lines = [names, ["---"] + ["--:"] * 8, *rows()]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


if __name__ == "__main__":
    print(table())
