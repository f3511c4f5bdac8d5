from random import Random

import numpy as np
from numpy.typing import ArrayLike

from ...methods.ridge import ridge
from ...numerics.arrays import Floats, with_ones
from ..exercise import Answer, Case, Exercise, Slip
from ..linear import random_case, two_lines, weight_names

STUB = '''\
import numpy as np


def ridge_regression(
    X: list[list[float]], y: list[float], lam: float
) -> list[float]:
    """Return [intercept, w1, w2, ...]."""
    raise NotImplementedError
'''

SOLUTION = """\
import numpy as np


def ridge_regression(X, y, lam):
    A = np.column_stack([np.ones(len(X)), X])
    D = np.eye(A.shape[1])
    D[0, 0] = 0  # The intercept is not penalized.
    return np.linalg.solve(A.T @ A + lam * D, A.T @ y).tolist()
"""


def solve(X: list[list[float]], y: list[float], lam: float, standardize: bool = False) -> Answer:
    fit = ridge(X, y, lam, standardize)
    return [float(fit.intercept), *fit.coef.tolist()]


def penalizing_all(A: Floats, y: list[float], lam: float) -> ArrayLike:
    return np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ y)


def adding_everywhere(X: list[list[float]], y: list[float], lam: float) -> ArrayLike:
    A = with_ones(np.array(X))
    return np.linalg.solve(A.T @ A + lam, A.T @ y)


def generate(random: Random, size: int) -> Case:
    return random_case(random, size, lam=random.choice([0.5, 2.0, 10.0, 40.0]))


EXERCISE = Exercise(
    order=3,
    title="Ridge regression",
    statement=(
        "Minimize RSS + λ(w1² + w2² + …), with `lam` for λ and the features as they are. A is `X` "
        "with a column of ones in front, and D is the identity with a 0 for the intercept. "
        "Return `[intercept, w1, …]` as a plain list."
    ),
    formula="(AᵀA + λD) w = Aᵀy",
    function="ridge_regression",
    stub=STUB,
    solution=SOLUTION,
    reference=solve,
    visible=[
        Case(
            "y = 2x + 1, with λ = 5",
            {"X": [[1.0], [2.0], [3.0], [4.0]], "y": [3.0, 5.0, 7.0, 9.0], "lam": 5.0},
        ),
        Case("A constant target", {"X": [[1.0], [2.0], [3.0]], "y": [5.0, 5.0, 5.0], "lam": 2.0}),
    ],
    generate=generate,
    slips=[
        Slip(
            "The intercept has been penalized too. Set the first entry of the identity to 0.",
            lambda X, y, lam: penalizing_all(with_ones(np.array(X)), y, lam),
        ),
        Slip(
            "There is no column of ones, and so no intercept. Put one in front of `X`.",
            lambda X, y, lam: penalizing_all(np.array(X), y, lam),
        ),
        Slip("That is plain least squares: `lam` has no effect.", lambda X, y, lam: solve(X, y, 0)),
        Slip(
            "λ has been added to every entry of AᵀA. It belongs on the diagonal alone.",
            adding_everywhere,
        ),
        Slip(
            "The penalty is n times too strong. It is added to the sum of squares, not the mean.",
            lambda X, y, lam: solve(X, y, lam * len(y)),
        ),
        Slip(
            "The penalty is twice too strong. The 2 in its derivative cancels the RSS's own.",
            lambda X, y, lam: solve(X, y, 2 * lam),
        ),
        Slip(
            "The features have been standardized. Here the penalty is on raw coefficients.",
            lambda X, y, lam: solve(X, y, lam, standardize=True),
        ),
        Slip(
            "The numbers are right, but the intercept is last. It goes first.",
            lambda X, y, lam: np.roll(solve(X, y, lam), -1),
        ),
    ],
    labels=weight_names,
    picture=two_lines,
)
