"""Chapter 1 in NumPy."""

import numpy as np

state, draws = 42, []
for _ in range(400):  # NumPy has no xorshift, and Python's integers never overflow
    state ^= state << 13 & (2**64 - 1)
    state ^= state >> 7
    state ^= state << 17 & (2**64 - 1)
    draws.append((state >> 11) / 2**53)
x = -5 + 10 * np.array(draws[0::2])
y = 3 * x + 2 + (-1 + 2 * np.array(draws[1::2]))

w = b = 0.0
for _ in range(2000):
    error = w * x + b - y
    w, b = w - 0.01 * np.mean(error * x), b - 0.01 * np.mean(error)

loss = np.mean((w * x + b - y) ** 2) / 2
print(f"trained line  w = {w:.4f}  b = {b:.4f}  loss = {loss:.6f}")
