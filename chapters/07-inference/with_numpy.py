"""Chapter 7 in NumPy."""

import numpy as np

random = np.random.RandomState(42)
x = random.uniform(0, 10, 20)
y = 2.5 * x + 1.2 + random.normal(0, 4, 20)
X = np.column_stack([np.ones(20), x])

C = np.linalg.inv(X.T @ X)
theta = C @ X.T @ y
r = y - X @ theta
s = np.sqrt(r @ r / (20 - 2))
SE = s * np.sqrt(np.diag(C))
print(f"slope {theta[1]:.4f} {SE[1]:.4f} {theta[1] / SE[1]:.2f}")
print(f"s = {s:.4f} on 18 degrees of freedom")

new = np.array([1, 20])
print(f"20 {new @ C @ new:.3f} {new @ theta:.2f}")
