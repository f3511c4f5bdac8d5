import numpy as np


def slope(x, y):
    dx = x - x.mean()
    return (dx * y).sum() / (dx * dx).sum()


random = np.random.default_rng(0)
x, n = X[:, 0], len(y)
w = slope(x, y)

# Shuffled, y has nothing to do with x. How steep is luck alone?
lucky = [slope(x, random.permutation(y)) for _ in range(4999)]
p = (1 + np.sum(np.abs(lucky) >= abs(w))) / (1 + len(lucky))

# Drawn with replacement, the rows stand in for a new sample.
draws = random.integers(n, size=(5000, n))
slopes = [slope(x[rows], y[rows]) for rows in draws if np.ptp(x[rows])]
low, high = np.percentile(slopes, [2.5, 97.5])

print(f"slope {w:.3g}, p = {p:.2g}")
print(f"The middle 95% of the slopes: {low:.3g} to {high:.3g}")
