"""Chapter 5's silent shape mistake, in NumPy."""

import numpy as np

random = np.random.RandomState(42)
x = random.uniform(0, 10, 100)
y = 2.5 * x + 1.2 + random.normal(0, 1.5, 100)
y_hat = np.polyval(np.polyfit(x, y, 1), x)

as_column = y_hat.reshape(100, 1)  # minus y, this becomes 100×100
print(f"every prediction, every target MSE {np.mean((as_column - y) ** 2):.4f}")
print(f"each prediction, its own target MSE {np.mean((y_hat - y) ** 2):.4f}")
