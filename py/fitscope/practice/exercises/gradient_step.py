from random import Random

import numpy as np

from ...methods.gradient_descent import gradient_descent
from ..exercise import Answer, Case, Exercise, Slip
from ..linear import random_case, two_lines, weight_names

STUB = '''\
import numpy as np


def gradient_step(
    X: list[list[float]],
    y: list[float],
    w: list[float],
    rate: float,
) -> list[float]:
    """Return [intercept, w1, ...] after one step."""
    raise NotImplementedError
'''

SOLUTION = """\
import numpy as np


def gradient_step(X, y, w, rate):
    A = np.column_stack([np.ones(len(X)), X])
    errors = A @ w - y
    gradient = 2 / len(y) * (A.T @ errors)
    return (w - rate * gradient).tolist()
"""


def step(X: list[list[float]], y: list[float], w: Answer, rate: float) -> Answer:
    run = gradient_descent(X, y, rate, 1, standardize=False, start=w)
    return [float(coefficient) for coefficient in run.iterates[1]]


def one_by_one(X: list[list[float]], y: list[float], w: Answer, rate: float) -> Answer:
    w = list(w)
    for j in range(len(w)):
        w[j] = step(X, y, w, rate)[j]
    return w


def generate(random: Random, size: int) -> Case:
    w = [round(random.uniform(-2, 2), 2) for _ in range(size + 1)]
    return random_case(random, size, w=w, rate=random.choice([0.02, 0.03, 0.05]))


LINE = {"X": [[1.0], [2.0], [3.0], [4.0]], "y": [3.0, 5.0, 7.0, 9.0]}

EXERCISE = Exercise(
    order=2,
    title="A step of gradient descent",
    statement=(
        "Take one step down the mean squared error of n rows. `w` is `[intercept, w1, …]`, and "
        "A is `X` with a column of ones in front. Return the new coefficients as a plain list."
    ),
    formula="w ← w − rate · (2/n) Aᵀ(Aw − y)",
    function="gradient_step",
    stub=STUB,
    solution=SOLUTION,
    reference=step,
    visible=[
        Case("From zero", {**LINE, "w": [0.0, 0.0], "rate": 0.05}),
        Case("From too steep a line", {**LINE, "w": [-1.0, 4.0], "rate": 0.02}),
    ],
    generate=generate,
    slips=[
        Slip(
            "That step goes uphill. The errors are `A @ w - y`, and the gradient is subtracted.",
            lambda X, y, w, rate: 2 * np.array(w) - step(X, y, w, rate),
        ),
        Slip(
            "The step is half as long as it should be. The derivative of a square brings a 2.",
            lambda X, y, w, rate: step(X, y, w, rate / 2),
        ),
        Slip(
            "The step is n times too long. The loss is a mean, so divide by the number of rows.",
            lambda X, y, w, rate: step(X, y, w, rate * len(y)),
        ),
        Slip(
            "The factor 2/n is missing from the gradient.",
            lambda X, y, w, rate: step(X, y, w, rate * len(y) / 2),
        ),
        Slip(
            "The whole gradient was subtracted. Multiply it by `rate` first.",
            lambda X, y, w, rate: step(X, y, w, 1),
        ),
        Slip(
            "That is the gradient itself. Return `w` minus `rate` times it.",
            lambda X, y, w, rate: np.subtract(w, step(X, y, w, 1)),
        ),
        Slip(
            "The intercept has not moved. It is the coefficient of a column of ones.",
            lambda X, y, w, rate: [w[0], *step(X, y, w, rate)[1:]],
        ),
        Slip(
            "The coefficients changed one at a time, so the later ones saw the earlier changes. "
            "Compute the whole gradient from the old `w` first.",
            one_by_one,
        ),
        Slip(
            "The intercept was taken to be last. It is `w[0]`, so the column of ones goes first.",
            lambda X, y, w, rate: np.roll(step(X, y, [w[-1], *w[:-1]], rate), -1),
        ),
    ],
    labels=weight_names,
    picture=two_lines,
)
