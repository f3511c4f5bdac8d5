"""The elastic net's linear system for given signs, solved in the cheapest way that is safe."""

import numpy as np

from .arrays import EPSILON, Bools, Floats, Indices
from .conjugate_gradients import ROUGH, conjugate_gradients
from .problem import SAFE_RIDGE, Problem
from .products import combine, gram, matvec, symmetric_part, vecmat
from .scatter import Scatter

# Past this many equations, conjugate gradients are tried before elimination.
_LARGEST_ELIMINATED = 120
_MOST_HALVINGS = 20


class SignSystem:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.is_exact = True
        """False if the last answer was a rough one."""
        self._in_kernel = np.zeros(problem.p)
        self._kernel = np.zeros((0, 0))
        self._places = np.full(problem.p, -1)  # where each column is in `_block`, if it is
        self._block = np.zeros((1, 1))
        self._iterates_above = 0.0

    def is_well_posed(self, lam: float) -> bool:
        """Whether the system has an answer of a sensible size, whatever the signs."""
        return bool(lam * self.problem.l2.min() > SAFE_RIDGE) or self.problem.independent

    def past_penalty(self, lam: float, c: Floats) -> Floats:
        """The sign of each correlation that is past ±λ·l1, and otherwise 0."""
        bound = self.problem.l1 * (lam * (1 + 1e-10)) + 4 * EPSILON
        signs: Floats = np.sign(c) * (np.abs(c) > bound)
        return signs

    def solve(
        self, lam: float, signs: Floats, near: Floats | None = None, roughly: bool = False
    ) -> Floats:
        """The w with (XᵀX + λ·diag(l2))w = Xᵀy − λ·l1·signs, and 0 wherever the sign is 0.

        A large system is quicker to solve from a w that is `near`, and more so `roughly`.
        """
        problem, active = self.problem, signs.nonzero()[0]
        w, self.is_exact = np.zeros(problem.p), True
        if not len(active):
            return w
        pull, ridge = lam * (problem.l1 * signs)[active], lam * problem.l2[active]
        if not (ridge.min() > SAFE_RIDGE or problem.independent):
            w[active] = self._by_qr(active, pull, ridge)
            return w
        right = problem.xty[active] - pull
        start = None if near is None else near[active]
        w[active] = self._solve(active, right, lam, start, roughly)
        return w

    def damping(self, lam: float, w: Floats, c: Floats, target: Floats, c_target: Floats) -> float:
        """The share of the move from w to `target` to take: 1, ½, ¼, … Each has correlations c.

        A round of the search is a step of Newton's method on the dual objective, which is a floor
        under the elastic net's own. A step that overshoots lowers the floor, so it is halved until
        it raises it. With next to no ridge term the floor is too steep to be a guide.
        """
        l1, l2 = lam * self.problem.l1, lam * self.problem.l2
        if l2.min() <= SAFE_RIDGE:
            return 1.0

        def floor(w: Floats, c: Floats) -> float:
            excess = np.maximum(np.abs(c) - l1, 0.0)
            return float(1 - w @ (self.problem.xty - c) - excess @ (excess / l2))

        before = floor(w, c)
        for share in (0.5**halvings for halvings in range(_MOST_HALVINGS)):
            if floor(w + share * (target - w), c + share * (c_target - c)) > before:
                return share
        return 1.0  # A rough solve, or rounding, has hidden the way up.

    def rough_df(self, lam: float, active: Indices) -> float:
        """The degrees of freedom, to a few percent if there are hundreds.

        They are a trace, and zᵀMz is close to the trace of M if z has random signs (Hutchinson).
        """
        ridge = lam * self.problem.l2[active]
        if not len(active) or ridge.min() <= SAFE_RIDGE:
            return float(min(len(active), self.problem.capacity))
        z = np.sign(np.sin(1.0 + active.astype(float) ** 2))
        return len(active) - float(z @ self._solve(active, ridge * z, lam, 0 * z, roughly=True))

    def _solve(
        self, active: Indices, right: Floats, lam: float, start: Floats | None, roughly: bool
    ) -> Floats:
        rows = self.problem.scatter.n
        if start is not None and min(len(active), rows) > _LARGEST_ELIMINATED:
            w = self._by_iteration(active, right, lam, start, roughly)
            if w is not None:
                return w
        if len(active) > 1.15 * rows:
            return self._by_kernel(active, right, lam)
        matrix = self._gram(active).copy()
        matrix.reshape(-1)[:: len(active) + 1] += lam * self.problem.l2[active]
        return np.linalg.solve(matrix, right).astype(np.float64, copy=False)

    def _by_iteration(
        self, active: Indices, right: Floats, lam: float, start: Floats, roughly: bool
    ) -> Floats | None:
        """None if that would take longer than elimination, as it then will at any smaller λ."""
        if lam <= self._iterates_above:
            return None
        problem, ridge = self.problem, lam * self.problem.l2[active]
        is_wide = len(active) > 1.5 * problem.scatter.n
        matrix = problem.columns.take(active, axis=0) if is_wide else self._gram(active)

        def times(v: Floats) -> Floats:
            return matvec(matrix, vecmat(v, matrix) if is_wide else v) + ridge * v

        allowed, share = (
            problem.allowed_violation(lam * problem.l1.min()),
            ROUGH if roughly else 0.0,
        )
        most_steps = min(len(active), problem.scatter.n) // 2
        step, reached = conjugate_gradients(times, right - times(start), allowed, share, most_steps)
        if not reached:
            self._iterates_above = lam
            return None
        self.is_exact = not roughly
        return start + step

    def _gram(self, active: Indices) -> Floats:
        """The active columns' Gram matrix, from the last one's and the columns that are new."""
        scatter = self.problem.scatter
        if isinstance(scatter, Scatter) and scatter.gram is not None:
            return scatter.block(active, active)
        places = self._places[active]
        new = (places < 0).nonzero()[0]
        if len(new) == 0 and len(active) == len(self._block):
            return self._block
        block = symmetric_part(self._block, places, places)
        if len(new):
            block[new] = scatter.block(active[new], active)
            block[:, new] = block[new].T
        self._places.fill(-1)
        self._places[active], self._block = np.arange(len(active)), block
        return block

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
        w: Floats = np.zeros(len(active))
        left = right
        allowed = self.problem.allowed_violation(lam * self.problem.l1[active])
        for _ in range(2):  # The identity cancels digits, which a second round wins back.
            fitted = np.linalg.solve(matrix, vecmat(left / ridge, columns)).astype(np.float64)
            w += (left - matvec(columns, fitted)) / ridge
            left = right - matvec(columns, vecmat(w, columns)) - ridge * w
            if (np.abs(left) < allowed / 100).all():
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
