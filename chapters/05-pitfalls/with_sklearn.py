"""Checks chapter 5's two answers against scikit-learn on the same data."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression

seed = sys.argv[1] if len(sys.argv) > 1 else "42"
random = np.random.RandomState(int(seed))
x = random.uniform(0, 10, 100)
y = 2.5 * x + 1.2 + random.normal(0, 1.5, 100)
model = LinearRegression().fit(x.reshape(-1, 1), y)
theirs = np.array([model.intercept_, model.coef_[0]])
print(f"scikit-learn: intercept {theirs[0]:.12f}  slope {theirs[1]:.12f}")

book = Path(__file__).resolve().parents[2] / "book"
command = [str(book), "run", "5", "--pitfall", "unchecked", "--seed", seed]
output = subprocess.check_output(command, text=True)
for name, b, w in re.findall(r"  (\S.*?) +intercept (\S+)  slope (\S+)", output):
    gap = np.abs(np.array([float(b), float(w)]) - theirs).max()
    print(f"{name}: {'agrees' if gap < 1e-10 else 'DIFFERS'}, by {gap:.0e}")
