"""What the exercises on a linear model share: their data, and the picture of two lines."""

from random import Random

import numpy as np

from ..model.notes import counted
from ..stats.conditioning import conditioning
from .exercise import Answer, Arguments, Case, Picture

# Low enough that any correct method, even an explicit inverse, is far inside the tolerance.
WORST_CONDITION = 30


def random_case(random: Random, features: int, **more: object) -> Case:
    """Noisy data from a random linear model. `more` are the arguments that follow X and y."""
    rows = 8 + 4 * features
    while True:
        X = [[round(random.uniform(-2, 4), 2) for _ in range(features)] for _ in range(rows)]
        if conditioning(X).condition <= WORST_CONDITION:
            break
    intercept, *slopes = [
        random.choice([-1, 1]) * random.uniform(1, 4) for _ in range(features + 1)
    ]
    y = [round(intercept + float(np.dot(row, slopes)) + random.gauss(0, 1), 2) for row in X]
    return Case(f"{counted(features, 'feature')}, {rows} rows", {"X": X, "y": y, **more})


def weight_names(arguments: Arguments) -> list[str]:
    return ["intercept", *(f"w{j + 1}" for j in range(len(arguments["X"][0])))]


def two_lines(arguments: Arguments, expected: Answer, actual: Answer | None) -> Picture:
    """Both models along the feature on which they differ most, with the rest at their means."""
    X, y = np.array(arguments["X"], float), np.array(arguments["y"], float)
    means = X.mean(axis=0)
    gaps = [abs(a - b) for a, b in zip(actual or expected, expected, strict=True)][1:]
    # Rounding errors do not choose the feature.
    j = int(np.argmax(np.round(np.minimum(gaps, 1e9), 6)))
    ends = np.array([means, means])
    ends[:, j] = X[:, j].min(), X[:, j].max()
    others = np.delete(X - means, j, axis=1) @ np.delete(expected[1:], j)

    def line(parameters: Answer) -> list[float]:
        with np.errstate(all="ignore"):
            return [float(height) for height in parameters[0] + ends @ parameters[1:]]

    several = X.shape[1] > 1
    return {
        "xLabel": f"x{j + 1}" if several else "x",
        "yLabel": "y, with the other features at their means" if several else "y",
        "points": {"x": X[:, j].tolist(), "y": (y - others).tolist()},
        "x": ends[:, j].tolist(),
        "expected": line(expected),
        "actual": line(actual) if actual else None,
    }
