"""The elastic net's linear system for given signs, solved in the cheapest way that is safe."""

import numpy as np

from .arrays import EPSILON, Bools, Floats, Indices
from .problem import Problem
from .products import combine, dot, gram

# A ridge term above this makes XᵀX safe to solve with, however the columns are related.
_SAFE_RIDGE = 1e-6
# The columns of a problem whose systems are solved in a stack, and the height of the stack.
_LARGEST_STACKED, _MOST_STACKED = 24, 32


class SignSystem:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._in_kernel = np.zeros(problem.p)
        self._kernel = np.zeros((0, 0))

    def past_penalty(self, lam: float, w: Floats) -> Floats:
        """The sign of each correlation with the residual that is past ±λ·l1, and otherwise 0."""
        c = self.problem.correlations(w)
        bound = self.problem.l1 * (lam * (1 + 1e-10)) + 4 * EPSILON
        signs: Floats = np.sign(c) * (np.abs(c) > bound)
        return signs

    def solve(self, lam: float, signs: Floats) -> Floats:
        """The w with (XᵀX + λ·diag(l2))w = Xᵀy − λ·l1·signs, and 0 wherever the sign is 0."""
        problem, active = self.problem, signs.nonzero()[0]
        w = np.zeros(problem.p)
        if not len(active):
            return w
        pull, ridge = lam * (problem.l1 * signs)[active], lam * problem.l2[active]
        right = problem.xty[active] - pull
        if not (problem.independent or ridge.min() > _SAFE_RIDGE):
            w[active] = self._by_qr(active, pull, ridge)
        elif problem.well_conditioned or len(active) <= 1.3 * len(problem.y):
            matrix = self._gram(active)
            matrix.reshape(-1)[:: len(active) + 1] += ridge
            w[active] = np.linalg.solve(matrix, right)
        else:
            w[active] = self._by_kernel(active, right, lam)
        return w

    def while_signs_hold(self, lambdas: Floats, signs: Floats) -> Floats:
        """A row of coefficients for each of the first λ at which these signs are optimal, if any.

        Small systems cost less than the calls that solve them, so only they are tried, in a stack.
        """
        problem = self.problem
        if problem.p > _LARGEST_STACKED or not problem.independent:
            return np.zeros((0, problem.p))
        active, lambdas = signs.nonzero()[0], lambdas[:_MOST_STACKED]
        l1 = lambdas[:, None] * problem.l1
        matrices = self._gram(active) + lambdas[:, None, None] * np.diag(problem.l2[active])
        W = np.zeros((len(lambdas), problem.p))
        right = (problem.xty - l1 * signs)[:, active, None]
        W[:, active] = np.linalg.solve(matrices, right)[:, :, 0]
        inside = np.abs(problem.xty - W @ problem.gram) <= l1
        optimal = np.where(signs, W * signs > 0, inside).all(axis=1)
        return W[: np.append(optimal, False).argmin()]

    def _gram(self, active: Indices) -> Floats:
        problem = self.problem
        if problem.well_conditioned or problem.p <= 8 * len(problem.y):
            return problem.gram.take(active, axis=0).take(active, axis=1)
        return gram(problem.columns.take(active, axis=0))

    def _by_qr(self, active: Indices, pull: Floats, ridge: Floats) -> Floats:
        y, columns = self.problem.y, self.problem.columns[active]
        frame, triangle = np.linalg.qr(np.vstack([columns.T, np.diag(np.sqrt(ridge))]))
        # Reversed, the lower triangle is an upper one, which `solve` takes without pivoting.
        pulled = np.linalg.solve(triangle.T[::-1, ::-1], pull[::-1])[::-1]
        return np.linalg.solve(triangle, y @ frame[: len(y)] - pulled)

    def _by_kernel(self, active: Indices, right: Floats, lam: float) -> Floats:
        """With more columns than rows, Woodbury's identity gives a smaller system."""
        columns, ridge = self.problem.columns.take(active, axis=0), lam * self.problem.l2[active]
        matrix = self._kernel_of(active) / lam
        matrix.reshape(-1)[:: len(matrix) + 1] += 1.0
        w, left = np.zeros(len(active)), right
        for _ in range(2):  # The identity cancels digits, which a second round wins back.
            fitted = np.linalg.solve(matrix, (left / ridge) @ columns).astype(np.float64)
            w += (left - dot(columns, fitted)) / ridge
            left = right - dot(columns, w @ columns) - ridge * w
            if (np.abs(left) < 1e-10 * lam * self.problem.l1[active]).all():
                break
        return w

    def _kernel_of(self, active: Indices) -> Floats:
        """Σ xxᵀ/l2 over the active columns, from the last one's by the columns that changed."""
        problem, wanted = self.problem, np.zeros(self.problem.p)
        wanted[active] = 1 / problem.l2[active]
        changed = (wanted != self._in_kernel).nonzero()[0]
        # Raw columns can differ so much in scale that taking one out would leave only its error.
        if 2 * len(changed) > len(active) or not problem.standardize:
            self._kernel = gram(
                np.multiply(problem.columns[active].T, wanted[active] ** 0.5, order="C")
            )
        elif len(changed):
            columns = problem.columns[changed]
            self._kernel += combine(columns.T * (wanted - self._in_kernel)[changed], columns)
        self._in_kernel = wanted
        return self._kernel


def move_until_zero(w: Floats, target: Floats, flipped: Bools) -> tuple[Floats, Indices]:
    """From w towards `target` until the first of the `flipped` is 0, and which ones then are."""
    candidates = flipped.nonzero()[0]
    shares = w[candidates] / (w - target)[candidates]
    first = shares.min()
    at_zero = candidates[shares == first]
    moved = w + first * (target - w)
    moved[at_zero] = 0.0
    return moved, at_zero
