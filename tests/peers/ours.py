"""Calls lsq.regression from Python, through the test program `fit-driver`."""

import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]


def fields(lines):
    """Lines of a name and its numbers, as arrays. Lines of the same name join up."""
    found = {}
    for name, *numbers in (line.split() for line in lines if line.strip()):
        found.setdefault(name, []).extend(map(float, numbers))
    return {name: np.array(numbers) for name, numbers in found.items()}


def ask(*words):
    request = " ".join(map(str, words))
    driver = ROOT / "build/tests/bin/fit-driver"
    return fields(subprocess.check_output(driver, input=request, text=True).splitlines())


def fit(X, y, degree=1, intercept=True, ridge=0, lasso=0, robust=False):
    options = degree, int(intercept), ridge, lasso, int(robust)
    return ask("fit", *X.shape, *options, *X.T.ravel().tolist(), *y.tolist())


def design(X, degree=1, intercept=True):
    """The terms of our model, as the matrix that other libraries need."""
    powers = [x**k for x in X.T for k in range(1, degree + 1)]
    return np.column_stack([np.ones(len(X))] * intercept + powers)
