"""Chapter 2 in NumPy."""

import numpy as np

random = np.random.RandomState(42)
x = random.uniform(0, 10, 100)
y = 2.5 * x + 1.2 + random.normal(0, 1.5, 100)

X = np.column_stack([np.ones(100), x])
b, w = np.linalg.solve(X.T @ X, X.T @ y)
print(f"exact: intercept {b:.8f}  slope {w:.8f}")
print(f"through the origin: slope {x @ y / (x @ x):.8f}")
