import numpy as np

from ...methods.least_squares import ols
from ...methods.normal_equation import linear_regression_normal_equation as solve
from ..exercise import Case, Exercise, Slip
from ..linear import random_case, two_lines, weight_names

STUB = '''\
import numpy as np


def linear_regression_normal_equation(
    X: list[list[float]], y: list[float]
) -> list[float]:
    """Return [intercept, w1, w2, ...]."""
    raise NotImplementedError
'''

SOLUTION = """\
import numpy as np


def linear_regression_normal_equation(X, y):
    # The coefficient of a column of ones is the intercept.
    A = np.column_stack([np.ones(len(X)), X])
    # Solving is quicker and more exact than inverting.
    return np.linalg.solve(A.T @ A, A.T @ y).tolist()
"""

NO_ONES = (
    "This fit is forced through the origin: there is no column of ones. "
    "Put one in front of `X`, and its coefficient is the intercept."
)

EXERCISE = Exercise(
    order=1,
    title="The normal equation",
    statement=(
        "Fit a linear model by least squares. `X` is a list of rows and `y` a list of targets. "
        "Put a column of ones in front of `X` to make A, solve the equation below, and return "
        "`[intercept, w1, …]` as a plain list."
    ),
    formula="AᵀA w = Aᵀy",
    function="linear_regression_normal_equation",
    stub=STUB,
    solution=SOLUTION,
    reference=solve,
    visible=[
        Case("y = 2x + 1", {"X": [[1.0], [2.0], [3.0], [4.0]], "y": [3.0, 5.0, 7.0, 9.0]}),
        Case("A constant target", {"X": [[1.0], [2.0], [3.0]], "y": [5.0, 5.0, 5.0]}),
    ],
    generate=random_case,
    slips=[
        Slip(NO_ONES, lambda X, y: ols(X, y, intercept=False).coef),
        Slip(NO_ONES, lambda X, y: [0, *ols(X, y, intercept=False).coef]),
        Slip(
            "The numbers are right, but the intercept is last. "
            "Put the column of ones before the features, not after them.",
            lambda X, y: np.roll(solve(X, y), -1),
        ),
        Slip(
            "The numbers are right, but in reverse. The intercept comes first.",
            lambda X, y: solve(X, y)[::-1],
        ),
        Slip(
            "The slopes are right, but the intercept is missing from the front of the list.",
            lambda X, y: solve(X, y)[1:],
        ),
        Slip(
            "The intercept is the mean of `y`, which is right only for centred features. "
            "Subtract each slope times its feature's mean.",
            lambda X, y: [np.mean(y), *solve(X, y)[1:]],
        ),
        Slip(
            "Only the first feature has been fitted. `X` may have any number of columns.",
            lambda X, y: solve([row[:1] for row in X], y),
        ),
    ],
    labels=weight_names,
    picture=two_lines,
)
