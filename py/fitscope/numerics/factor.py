"""The pseudoinverse of ZZᵀ for standardized features Z, and the rank that goes with it."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import EPSILON, Bools, Floats, blocks, runs
from .blocked import MANY_COLUMNS, householder_triangle, largest_singular_value, lower_inverse
from .centring import Scaling
from .products import HAS_BLAS, combine, dot, gram

# Forming ZZᵀ loses as many digits as its condition number has. Past this one, QR is used instead.
CHOLESKY_LIMIT = 1e5
# Below this many multiplications, skipping the zeros of a triangular factor saves nothing.
_FEW_TERMS = 100_000
# A column counts as collinear once this share of it lies outside the directions that are kept:
# as much as rounding may have tilted them, within these bounds.
_LEAST_TILT, _MOST_TILT = 1e-6, 0.01


@dataclass(frozen=True, eq=False)
class Factor:
    """A matrix W (rank, p) with (ZZᵀ)⁺ = WᵀW, so that the rows of WZ are orthonormal."""

    W: Floats
    condition: float
    """Roughly the condition number of ZZᵀ, over the directions that the data determine."""
    directions: Floats | None = None
    """Orthonormal rows that span those directions, if collinearity leaves others out."""
    tolerance: float = 0.0
    """How far rounding alone may have tilted the directions."""

    @property
    def rank(self) -> int:
        return len(self.W)

    def solve(self, right_side: Floats) -> Floats:
        """The w of least norm with ZZᵀw = right_side."""
        return (self.W @ right_side) @ self.W

    def whiten(self, Z: Floats, out: Floats) -> Floats:
        """WZ, written into `out`."""
        rank, p = self.W.shape
        if HAS_BLAS or rank * Z.size < _FEW_TERMS:
            return np.matmul(self.W, Z, out=out)
        band = max(rank // 16, 4)
        for top in range(0, rank, band):
            # W is often triangular, and its zeros need no multiplying.
            part = self.W[top : top + band]
            used = p - int(np.argmax(abs(part[:, ::-1]).sum(axis=0) > 0))
            for run in blocks(Z.shape[1], used):
                out[top : top + band, run] = combine(part[:, :used], Z[:used, run])
        return out

    def collinear(self, constant: Bools) -> Bools:
        """Which columns, of those that vary, are combinations of other columns."""
        if self.directions is None:
            return np.zeros(len(constant), dtype=bool)
        undetermined = 1 - dot(self.directions.T, self.directions.T)
        return (undetermined > self.tolerance**2) & ~constant

    def determines(self, Z: Floats) -> Bools:
        """For each column of Z, whether all least-squares solutions predict the same there."""
        if self.directions is None:
            return np.ones(Z.shape[1], dtype=bool)
        outside = Z - combine(self.directions.T, combine(self.directions, Z))
        size = np.abs(Z).max(axis=0, initial=1)
        return np.asarray(np.abs(outside).max(axis=0) <= self.tolerance * size)


def factorize(Z: Floats, scaling: Scaling, products: Floats | None = None) -> Factor:
    """Factor Z (p, n) in the quickest way that its conditioning allows. `products` may be ZZᵀ."""
    if scaling.constant.all():
        return Factor(np.zeros((0, len(Z))), 1.0)
    if len(Z) == 1:  # A standardized column's sum of squares is n.
        return Factor(np.array([[Z.shape[1] ** -0.5]]), 1.0)
    if factor := _by_cholesky(Z, ~scaling.constant, products):
        return factor
    varying = Z[~scaling.constant] if scaling.constant.any() else Z
    n = Z.shape[1]
    R = qr_triangle(varying) if n > len(Z) else varying.T
    return _by_triangle(R, n, scaling) or _by_singular_values(R, n, scaling)


def rank_cutoff(A: Floats) -> float:
    """The usual rule: singular values below this share of the largest are 0."""
    return float(max(A.shape) * EPSILON)


def singular_values_and_rank(A: Floats) -> tuple[Floats, int]:
    singular: Floats = np.linalg.svdvals(A)
    return singular, int(np.count_nonzero(singular > singular[0] * rank_cutoff(A)))


def qr_triangle(rows: Floats) -> Floats:
    """R of the QR factorization of rows.T: at most p × p, with RᵀR = rows @ rows.T."""
    p, n = rows.shape
    parts = [householder_triangle(rows[:, run]) for run in runs(n, max(2048, 16 * p))]
    return parts[0] if len(parts) == 1 else qr_triangle(np.concatenate(parts).T)


def _by_cholesky(Z: Floats, varies: Bools, products: Floats | None) -> Factor | None:
    """ZZᵀ = LLᵀ, and W = L⁻¹."""
    if np.count_nonzero(varies) > Z.shape[1]:
        return None
    if products is None:
        products = gram(Z if varies.all() else Z[varies])
    elif not varies.all():
        products = products[varies][:, varies]
    try:
        L = np.asarray(np.linalg.cholesky(products))
        inverse = lower_inverse(L)
    except np.linalg.LinAlgError:
        return None
    if len(L) < MANY_COLUMNS:
        sizes = np.abs(inverse)
        condition = np.abs(products).sum(0).max() * sizes.sum(0).max() * sizes.sum(1).max()
    else:  # That bound is too high by a factor that grows with the square of the columns.
        condition = _estimated_condition(L, inverse)
    if not condition < CHOLESKY_LIMIT:
        return None
    return Factor(_for_all_columns(inverse, varies), float(condition))


def _by_triangle(R: Floats, n: int, scaling: Scaling) -> Factor | None:
    """Zᵀ = QR, and W = R⁻ᵀ, where that spares a long SVD that would leave nothing out."""
    p = len(scaling.constant)
    if not MANY_COLUMNS <= p < n:
        return None
    most_noise = math.sqrt(n) * scaling.rounding[~scaling.constant].max()
    most_noise += _error_of_qr(n, p) * math.sqrt(n * p)
    if np.abs(R.diagonal()).min() <= most_noise:
        return None
    L = np.ascontiguousarray(R.T)
    inverse = lower_inverse(L)
    # No singular value of R is below 1 / ‖R⁻¹‖, in Frobenius's norm.
    if not np.linalg.norm(inverse) * most_noise < 1:
        return None
    return Factor(_for_all_columns(inverse, ~scaling.constant), _estimated_condition(L, inverse))


def _estimated_condition(L: Floats, inverse: Floats) -> float:
    """That of LLᵀ, erring on the high side."""
    return 2 * (largest_singular_value(L) * largest_singular_value(inverse)) ** 2


def _for_all_columns(rows: Floats, varies: Bools) -> Floats:
    """With zeros for the constant columns."""
    every = np.zeros((len(rows), len(varies)))
    every[:, varies] = rows
    return every


def _error_of_qr(n: int, p: int) -> float:
    """Over repeated values, as in indicators, the errors of QR's sums all lean the same way."""
    return EPSILON * (4 + min(max(n, p), 4096) / 2)


def _by_singular_values(R: Floats, n: int, scaling: Scaling) -> Factor:
    """Zᵀ = QR and R = USV, and W = S⁻¹V without the singular values that are only rounding."""
    vectors, singular, _ = np.linalg.svd(R.T, full_matrices=False)
    V = _for_all_columns(vectors.T, ~scaling.constant)
    own_error = _error_of_qr(n, V.shape[1]) * singular[0]
    noise = np.sqrt(n * dot(V * V, scaling.rounding**2)) + own_error
    real = singular > noise
    kept, V = singular[real], V[real]
    W, condition = V / kept[:, None], float(kept[0] / kept[-1]) ** 2
    if len(kept) == R.shape[1]:
        return Factor(W, condition)
    tilt = noise[~real].max(initial=own_error) / kept[-1]
    return Factor(W, condition, V, min(max(float(tilt), _LEAST_TILT), _MOST_TILT))
