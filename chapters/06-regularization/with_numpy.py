"""Chapter 6 in NumPy."""

import numpy as np

random = np.random.RandomState(42)
x, noise = np.array([(random.uniform(-1, 1), random.normal(0, 0.3)) for _ in range(1030)]).T
target = np.sin(np.pi * x) + noise

n, d, penalty = 30, 12, 0.01  # The first n rows train, and the others test.
powers = x[:, None] ** np.arange(1, d + 1)
scaled = (powers - powers[:n].mean(axis=0)) / powers[:n].std(axis=0)
b = target[:n].mean()
Z, y = scaled[:n], target[:n] - b

plain = np.linalg.lstsq(Z, y)[0]
ridge = np.linalg.solve(Z.T @ Z / n + penalty * np.eye(d), Z.T @ y / n)
lasso = np.zeros(d)
for _ in range(2000):
    for j in range(d):
        rho = Z[:, j] @ (y - Z @ lasso) / n + lasso[j]
        lasso[j] = np.sign(rho) * max(abs(rho) - penalty, 0)

errors = [np.mean((b + scaled[n:] @ w - target[n:]) ** 2) for w in (plain, ridge, lasso)]
print(f"x^1 {plain[0]:.4f} {ridge[0]:.4f} {lasso[0]:.4f}")
print("test MSE", *(f"{error:.4f}" for error in errors))
