import numpy as np

rate, steps = 0.1, 200
Z = (X - X.mean(axis=0)) / X.std(axis=0)  # This rounds the valley.

level, slopes = 0.0, np.zeros(len(names))
for step in range(steps + 1):
    misses = y - level - Z @ slopes
    if step in (0, 1, 2, 5, 10, 20, steps):
        print(f"step {step:3}: loss {np.mean(misses**2):.5g}")
    level += rate * 2 * misses.mean()
    slopes += rate * 2 * (misses @ Z) / len(y)

w = slopes / X.std(axis=0)  # Back to the data's own units.
b = level - X.mean(axis=0) @ w
print(f"intercept {b:.4g}, slopes {w.round(4)}")
