"""The loss surface that gradient descent walks on, in raw or standardized coordinates."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..methods.least_squares import project
from ..methods.normal_equation import with_ones
from ..model.data import Data, as_vector
from .arrays import Floats
from .bases import Basis
from .centring import Scaling, standardize
from .factor import qr_triangle
from .products import root_mean_square
from .projection import Projection

_FEW_ROWS = 200


class Landscape:
    """The loss ‖Aθ − target‖² / n at a point θ = [level, weights] of the descent's coordinates."""

    def __init__(self, data: Data, standardized: bool) -> None:
        self.data = data
        self.n, p = len(data.y), len(data.names)
        if standardized:
            Z, self.scaling = standardize(data.X, precision=data.precision)
        else:
            Z = data.X.T
            self.scaling = Scaling.identity(p)
        if self.n > max(_FEW_ROWS, 2 * p):
            # Rotating [A y] changes no loss and no gradient. The rotation that leaves only p + 2
            # rows makes a step cost the same however tall the data is.
            R = qr_triangle(np.vstack([np.ones(self.n), Z, data.y]))
            self.A, self.target = R[:, :-1].copy(), R[:, -1].copy()
        else:
            self.A, self.target = with_ones(Z.T), data.y

    @cached_property
    def max_stable_rate(self) -> float:
        """2 over the largest curvature."""
        largest = float(np.linalg.norm(self.A, 2))
        return self.n / largest / largest

    @property
    def hessian(self) -> Floats:
        """(2/n)·AᵀA. Its eigenvalues are the curvatures; its eigenvectors, the contours' axes."""
        return (2 / self.n) * (self.A.T @ self.A)

    @cached_property
    def best(self) -> Projection:
        """The least-squares solution."""
        return project(self.data, Basis(), self.data.X, intercept=True)

    @property
    def minimum(self) -> Floats:
        """A lowest point."""
        return self.from_user_units(self.best.parameters)

    def loss(self, points: Floats) -> Floats:
        """The loss at a point, or at each row of an array of points."""
        errors = points @ self.A.T - self.target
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
        """Whether a fit with these residuals is the best, to a millionth of y's deviation.

        A small gradient or a flat loss would prove nothing: both also occur far down a long valley.
        The distance left is measured in standardized weights, so that units play no part.
        """
        best, y = self.best, self.best.plane.y_scaling
        size = root_mean_square(self.data.y)
        unit = (size or 1.0) if y.constant[0] else max(float(y.scale[0]), 1e-8 * size)
        with np.errstate(over="ignore", invalid="ignore"):
            errors = residuals / unit
            distances = np.append(best.factor.solve(best.Z @ errors), errors.mean())
        return bool(np.abs(distances).max() <= 1e-6)
