import numpy as np

lam = 2000
Z = (X - X.mean(axis=0)) / X.std(axis=0)

slopes = np.zeros(len(names))
misses = y - y.mean()
for _ in range(300):
    for j, column in enumerate(Z.T):
        misses += slopes[j] * column  # Take this feature out,
        pull = column @ misses  # see how hard the data pulls on it,
        pull -= np.clip(pull, -lam / 2, lam / 2)  # pay the penalty,
        slopes[j] = pull / len(y)
        misses -= slopes[j] * column  # and put it back.

w = slopes / X.std(axis=0)
for name, coefficient in zip(names, w, strict=True):
    print(f"{name:>6} {coefficient:9.4f}")
