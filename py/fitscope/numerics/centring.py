"""Centring and scaling columns without losing digits, at any magnitude."""

from dataclasses import dataclass

import numpy as np

from .arrays import EPSILON, Bools, Floats, dot, power_of_two


@dataclass(frozen=True, eq=False)
class Scaling:
    """The map z = (x − centre − drift) / scale, with an entry for each column.

    A column's mean is `centre + drift`. One float cannot hold the mean of timestamps closely
    enough, so `drift` keeps what rounding `centre` lost. `scale` is the deviation (dividing by n),
    or 1 for a constant column, whose z is exactly 0.
    """

    centre: Floats
    drift: Floats
    scale: Floats
    constant: Bools

    @property
    def blur(self) -> Floats:
        """The error in z: a value is known to 15 digits or so, and centring may leave fewer."""
        blur: Floats = np.minimum(16 * EPSILON * np.hypot(1, self.centre / self.scale), 1e-4)
        return blur

    def centred(self, X: Floats) -> Floats:
        """X (n, p) less the means, as one contiguous row per column: (p, n)."""
        rows: Floats = np.subtract(X.T, self.centre[:, None], order="C")
        rows -= self.drift[:, None]
        return rows

    def apply(self, X: Floats) -> Floats:
        """X (n, p) standardized, as one contiguous row per column: (p, n)."""
        rows = self.centred(X)
        rows /= self.scale[:, None]
        return rows


def standardize(X: Floats, centre: bool = True) -> tuple[Floats, Scaling]:
    """The columns of X (n, p) as rows Z (p, n) of mean 0 and mean square 1, and the map used.

    With `centre=False` they are only scaled, and only a column of zeros counts as constant.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        Z, mean, drift, scale = _moments(X.T, centre)
    usual = [is_usual(deviation) for deviation in scale.tolist()]
    if not all(usual):
        # Squares overflowed or vanished. Dividing by a power of two is exact, and cures both.
        extreme = np.logical_not(usual)
        rows = X.T[extreme]
        unit = power_of_two(np.abs(rows).max(axis=1))
        Z[extreme], *moments = _moments(rows / unit[:, None], centre)
        mean[extreme], drift[extreme], scale[extreme] = (moment * unit for moment in moments)
    constant = scale == 0
    return Z, Scaling(mean, drift, scale + constant, constant)


def require_storable_slopes(x: Scaling, y: Scaling) -> None:
    """Refuse units so far apart that a slope would overflow, or silently round to 0."""
    y_scale = y.scale.item()
    for j, x_scale in enumerate(x.scale.tolist()):
        if not (1e-305 < y_scale / x_scale < 1e305 or x.constant[j] or y.constant[0]):
            raise ValueError(
                f"y varies by about {y_scale:.0e} and column {j + 1} by about {x_scale:.0e}, "
                "so the slope is beyond the range of floats. Rescale one of them."
            )


def is_usual(deviation: float) -> bool:
    """Whether squares and products of values this size are safe from overflow and underflow."""
    return 1e-140 < deviation < 1e140


def _moments(rows: Floats, centre: bool) -> tuple[Floats, Floats, Floats, Floats]:
    p, n = rows.shape
    if centre:
        mean = np.add.reduce(rows, axis=1) / n
        Z = np.subtract(rows, mean[:, None], order="C")
        drift = np.add.reduce(Z, axis=1) / n
        Z -= drift[:, None]
    else:
        Z, mean, drift = rows.copy(), np.zeros(p), np.zeros(p)
    scale = np.sqrt(dot(Z, Z) / n)
    Z *= 1 / np.maximum(scale, 1e-140)[:, None]
    return Z, mean, drift, scale
