import numpy as np

k = 1.345  # A miss counts in full up to k typical misses.
trust = np.ones(len(y))
for _ in range(200):
    # Least squares, with each point counted as far as it is trusted.
    dx = x - np.average(x, weights=trust)
    w = (trust * dx * y).sum() / (trust * dx * dx).sum()
    b = np.average(y - w * x, weights=trust)

    misses = abs(y - b - w * x)
    limit = k * np.median(misses) / 0.6745
    if limit == 0:  # Most of the points are exactly on the line.
        break
    trust = limit / np.maximum(misses, limit)


def predict(x):
    return b + w * x


print(f"slope {w:.4g}, intercept {b:.4g}")
print(f"The least trusted point counts for {trust.min():.2g}.")
