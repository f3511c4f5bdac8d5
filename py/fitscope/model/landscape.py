"""The loss surface that gradient descent walks on, in raw or standardized coordinates."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Floats, with_ones
from ..numerics.centring import Scaling, standardize
from ..numerics.factor import qr_triangle
from ..numerics.products import root_mean_square
from .data import Data, as_vector
from .projection import Projection

# With no more rows than this, a step costs its NumPy calls and not its arithmetic.
_FEW_ROWS = 200
# A run has converged within this share of y's deviation: closer than any figure or summary shows.
_CONVERGED = 1e-6
# Descent does not centre y, so it cannot resolve a deviation below this share of y's size.
_LEAST_DEVIATION = 1e-8


class Landscape:
    """The loss ‖Aθ − y‖² / n at a point θ = [b, w] of the descent's coordinates."""

    def __init__(self, data: Data, standardized: bool, solve: Callable[[], Projection]) -> None:
        """`solve` gives the least-squares solution, if it is asked for."""
        self.data, self._solve = data, solve
        self.n, p = len(data.y), len(data.names)
        if standardized:
            Z, self.scaling = standardize(data.X, precision=data.precision)
        else:
            Z, self.scaling = data.X.T, Scaling.identity(p)
        if self.n > max(_FEW_ROWS, 2 * p):
            # Rotating [A y] changes no loss and no gradient. The rotation that leaves only p + 2
            # rows makes a step cost the same however tall the data is.
            R = qr_triangle(np.vstack([np.ones(self.n), Z, data.y]))
            self.A, self.y = R[:, :-1].copy(), R[:, -1].copy()
        else:
            self.A, self.y = with_ones(Z.T), data.y

    @property
    def hessian(self) -> Floats:
        """(2/n)·AᵀA. Its eigenvalues are the curvatures; its eigenvectors, the contours' axes."""
        return (2 / self.n) * (self.A.T @ self.A)

    @cached_property
    def largest_curvature(self) -> float:
        singular = float(np.linalg.norm(self.A, 2))
        return (2 / self.n) * singular * singular

    def condition_and_steepest(self) -> tuple[float, Floats]:
        """The largest curvature over the smallest, and the direction of the largest."""
        _, singular, directions = np.linalg.svd(self.A, full_matrices=False)
        # A direction with no curvature at all is never walked along, so it slows nothing.
        flattest = max(float(singular[self.best.rank - 1]), 1e-150 * float(singular[0]))
        return (float(singular[0]) / flattest) ** 2, directions[0]

    @cached_property
    def best(self) -> Projection:
        """The least-squares solution."""
        return self._solve()

    @property
    def minimum(self) -> Floats:
        """A lowest point."""
        return self.from_user_units(self.best.parameters)

    def loss(self, points: Floats) -> Floats:
        """The loss at a point, or at each row of an array of points."""
        errors = points @ self.A.T - self.y
        return np.asarray((errors * errors).sum(axis=-1) / self.n)

    def to_user_units(self, points: Floats) -> Floats:
        """A point, or rows of points, as [intercept, w1, …] for the columns as given."""
        coef = np.where(self.scaling.constant, 0.0, points[..., 1:] / self.scaling.scale)
        intercept = points[..., 0] - coef @ self.scaling.mean - coef @ self.scaling.remainder
        return np.concatenate([intercept[..., None], coef], axis=-1)

    def from_user_units(self, parameters: Floats) -> Floats:
        """The point at which the model is [intercept, w1, …]."""
        coef = parameters[1:]
        level = parameters[0] + coef @ self.scaling.mean + coef @ self.scaling.remainder
        return np.concatenate([[level], coef * self.scaling.scale])

    def starting_point(self, start: ArrayLike | None) -> Floats:
        size = self.A.shape[1]
        parameters = np.zeros(size) if start is None else as_vector(start, "start")
        if len(parameters) != size:
            raise ValueError(
                f"start must hold the intercept and the coefficients, {size} numbers in all, "
                f"not {len(parameters)}."
            )
        return self.from_user_units(parameters)

    def is_at_minimum(self, residuals: Floats) -> bool:
        """Whether a fit with these residuals is the best.

        A small gradient or a flat loss would prove nothing: both also occur far down a long valley.
        The distance left is measured in standardized coefficients, so that units play no part.
        """
        best, y = self.best, self.best.plane.y_scaling
        size = root_mean_square(self.data.y)
        unit = max(float(y.scale[0]), _LEAST_DEVIATION * size)
        if y.constant[0]:
            unit = size or 1.0
        with np.errstate(over="ignore", invalid="ignore"):
            errors = residuals / unit
            distances = np.append(best.factor.solve(best.Z @ errors), errors.mean())
        return bool(np.abs(distances).max() <= _CONVERGED)
