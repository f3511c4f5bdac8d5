"""The float nearest to m × 10ᵉ, for whole arrays: the same bits as `float` gives for the text."""

import numpy as np
from numpy.typing import NDArray

from .result import Floats, Indices

_REACH = 250  # within 10^±250 nothing below overflows or underflows


def _power_of_ten(exponent: int) -> tuple[float, float]:
    """10ᵉ as the nearest float, and what that leaves over."""
    top, bottom = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    high = top / bottom
    numerator, denominator = high.as_integer_ratio()
    return high, (top * denominator - numerator * bottom) / (bottom * denominator)


_HIGH, _LOW = np.array([_power_of_ten(e) for e in range(-_REACH, _REACH + 1)]).T.copy()


def nearest_floats(mantissas: NDArray[np.uint64], exponents: Indices | int) -> Floats:
    m = mantissas.astype(np.float64)
    exponents = np.asarray(exponents)
    least, most = exponents.min(), exponents.max()
    if least >= -22 and most <= 0 and m.max() < 2**53:
        # Both are exact, so there is one rounding. Most files keep to one number of decimals.
        quotients: Floats = m / _HIGH[_REACH - (least if least == most else exponents)]
        return quotients

    # The product is taken to about 100 bits, as a sum of two floats (Dekker, 1971).
    m_low = (mantissas - m.astype(np.uint64)).view(np.int64).astype(np.float64)
    powers = np.clip(exponents + _REACH, 0, 2 * _REACH)
    p, p_low = _HIGH[powers], _LOW[powers]
    (m1, m2), (p1, p2) = _halves(m), _halves(p)
    high = m * p
    low = (m1 * p1 - high + m1 * p2 + m2 * p1 + m2 * p2) + (m * p_low + m_low * p)

    # That settles the rounding unless the product is all but halfway between two floats.
    margin = high * 2.0**-95
    values: Floats = high + (low + margin)
    unsure = np.flatnonzero((values != high + (low - margin)) | (np.abs(exponents) > _REACH))
    if len(unsure):
        written = np.broadcast_to(exponents, len(m))[unsure].tolist()
        pairs = zip(mantissas[unsure].tolist(), written, strict=True)
        values[unsure] = [float(f"{mantissa}e{power}") for mantissa, power in pairs]
    return values


def _halves(x: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits that add up to x, so that their products are exact."""
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high
