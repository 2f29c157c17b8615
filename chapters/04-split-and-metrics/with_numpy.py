"""Chapter 4 in NumPy."""

import numpy as np

random = np.random.RandomState(42)
x = random.uniform(0, 10, 100)
y = 2.5 * x + 1.2 + random.normal(0, 1.5, 100)
train, test = np.split(random.permutation(100), [80])

w, b = np.polyfit(x[train], y[train], 1)
error = w * x[test] + b - y[test]
mse = np.mean(error**2)
r2 = 1 - mse / y[test].var()
print(f"learned: intercept {b:.4f}  slope {w:.4f}")
print(f"on test rows {mse:.4f} {np.sqrt(mse):.4f} {np.abs(error).mean():.4f} {r2:.4f}")
