"""Seeded and reference data, made without numpy.random so that it works in WebAssembly too."""

import csv
import random

import numpy as np

from support.reference import reference_file


def normal(seed, *shape):
    """Standard normal values of the given shape."""
    rng = random.Random(seed)
    return np.array([rng.gauss(0, 1) for _ in range(int(np.prod(shape)))]).reshape(shape)


def linear_problem(seed, n, p, noise=1.0):
    """X (n, p) and y = 3 + Xw + noise, all normal."""
    X = normal(f"X{seed}", n, p)
    return X, 3 + X @ normal(f"w{seed}", p) + noise * normal(f"e{seed}", n)


def shuffled(seed, n):
    """0, …, n − 1 in a random order."""
    return np.array(random.Random(seed).sample(range(n), n))


def reference_rows(name):
    """The complete rows of a reference set, each a dict of text."""
    with reference_file(f"sets/{name}.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if "NA" not in row.values()]


def reference_set(name, response, predictors=None, drop=()):
    """X, y and the column names. Text becomes indicators, named as R does: `DivisionW`."""
    rows = reference_rows(name)
    columns = {}
    for key in predictors or [key for key in rows[0] if key != response and key not in drop]:
        cells = [row[key] for row in rows]
        try:
            columns[key] = [float(cell) for cell in cells]
        except ValueError:
            for level in sorted(set(cells))[1:]:
                columns[key + level] = [float(cell == level) for cell in cells]
    y = np.array([float(row[response]) for row in rows])
    return np.array(list(columns.values())).T, y, list(columns)


def trial():
    """30 rows of numbers, categories and weights, by arithmetic that R can repeat exactly.

    No row has both f = q and g = v.
    """
    i = np.arange(1, 31)
    a, b = i * 7 % 11 + 1, i * 5 % 13 / 2
    f, g = np.array(list("pqr"))[(i * i + i // 4) % 3], np.array(list("uv"))[i // 3 % 2]
    y = 3 + a / 2 + b * (f == "q") + i * i * 3 % 17 / 4
    return {"a": a, "b": b, "f": f, "g": g, "w": i % 4 + 1, "y": y}


STANDARDS = {
    "conc": [1, 1, 2, 2, 5, 5, 10, 10, 20, 20, 50, 50],
    "area": [2.61, 2.48, 4.42, 4.63, 10.9, 10.1, 19.8, 21.3, 42.2, 39.1, 96.4, 104.9],
}
"""A calibration whose noise is proportional to x."""
