"""Exact, readable linear regression on NumPy alone."""

from .fit import Fit
from .least_squares import ols

__all__ = [
    "Fit",
    "ols",
]
