import numpy as np

degree = 5
middle, reach = x.mean(), np.ptp(x) / 2


def columns(x):
    t = (x - middle) / reach  # Powers of a small number keep digits.
    return np.column_stack([t**k for k in range(degree + 1)])


w = np.linalg.lstsq(columns(x), y)[0]


def predict(x):
    return columns(x) @ w


print(f"training error {np.mean((y - predict(x)) ** 2):.4g}")
