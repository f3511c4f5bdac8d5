"""How far slopes wobble from sample to sample, and how far ridge pulls them from the truth.

Let y = Xw + noise, with X fixed and centred, and independent noise of deviation σ. Along a
principal axis of X, whose singular value is s, least squares finds the true slope give or take σ/s.
Correlated columns have an axis with a small s, so the slopes wobble along it.

Ridge keeps a share s² / (s² + λ) of that answer: of its wobble, and of the true slope too.
"""

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.svd import SVD


def slope_deviations(svd: SVD, lam: float, noise: float) -> Floats:
    """The wobble: each slope's standard deviation over all samples. At λ = 0, its standard error.

    The noise along one axis is independent of that along another, so their variances add.
    """
    s, Vt, _ = svd
    share = s**2 / (s**2 + lam)
    deviations: Floats = np.sqrt((share * noise / s) ** 2 @ Vt**2)
    return deviations


def slope_biases(svd: SVD, lam: float, true_slopes: Floats) -> Floats:
    """The bias: each slope's mean over all samples, less its true value. At λ = 0 there is none."""
    s, Vt, _ = svd
    lost = lam / (s**2 + lam)
    biases: Floats = -(lost * (Vt @ true_slopes)) @ Vt
    return biases
