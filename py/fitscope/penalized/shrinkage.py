"""Ridge regression at every λ from one singular value decomposition.

Setting the gradient of ‖y − Xw‖² + α‖w‖² to zero gives (XᵀX + αI)w = Xᵀy. With X = U·diag(s)·Vᵀ,

    w = V·diag(s / (s² + α))·Uᵀy

so the fit keeps a share s² / (s² + α) of y along each principal axis: nearly all of it where the
data spreads widely, and little where it hardly varies. The shares add up to the effective degrees
of freedom. At α = 0 this is least squares, and the solution of least norm if there are many.
"""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import combine
from .spectrum import Spectrum


@dataclass(frozen=True, eq=False)
class RidgeSolution:
    spectrum: Spectrum

    def shares(self, alphas: Floats) -> Floats:
        """How much of each axis is kept, with a row for each α."""
        squares = self.spectrum.singular**2
        return squares / (squares + alphas[:, None])

    def weights(self, alphas: Floats) -> Floats:
        singular, axes, rotated_y = self.spectrum
        return combine(self.shares(alphas) * (rotated_y / singular), axes)

    def df(self, alphas: Floats) -> Floats:
        total: Floats = self.shares(alphas).sum(axis=1)
        return total

    def alpha_for_df(self, df: float) -> float:
        """Newton's method from α = 0. The df is convex and falling, so it never overshoots."""
        alpha, squares = 0.0, self.spectrum.singular**2
        while (excess := float((shares := squares / (squares + alpha)).sum()) - df) > 1e-13 * df:
            alpha += excess / float(np.sum(shares / (squares + alpha)))
        return alpha
