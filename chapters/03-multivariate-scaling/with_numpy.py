"""Chapter 3 in NumPy."""

import numpy as np

random = np.random.RandomState(42)
rows = [
    (random.uniform(20, 60), random.uniform(30_000, 2_000_000), random.normal(0, 2000))
    for _ in range(200)
]
age, income, noise = np.array(rows).T
y = 5000 + 400 * age + 0.02 * income + noise

X = np.column_stack([age, income])
mu, sigma = X.mean(axis=0), X.std(axis=0)
Z = np.column_stack([np.ones(200), (X - mu) / sigma])
print(f"must stay under {2 / np.linalg.eigvalsh(Z.T @ Z / 200).max():.3g}.")

theta = np.zeros(3)
for _ in range(1000):
    theta -= 0.1 * Z.T @ (Z @ theta - y) / 200
w = theta[1:] / sigma
print(f"back in real units {theta[0] - w @ mu:.2f} {w[0]:.2f} {w[1]:.6f}")
