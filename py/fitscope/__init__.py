"""Exact, readable linear regression on NumPy alone."""

from typing import TYPE_CHECKING

from .fit import Fit
from .least_squares import ols

if TYPE_CHECKING:
    from .table import read_table
else:

    def __getattr__(name):
        # The reader needs more of the standard library than the browser's core runtime holds.
        if name == "read_table":
            from .table import read_table

            return read_table
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

from .penalized.cross_validation import CrossValidation, cross_validate
from .penalized.paths import Path, elastic_net, lasso, path, ridge

__all__ = [
    "CrossValidation",
    "Fit",
    "Path",
    "cross_validate",
    "elastic_net",
    "lasso",
    "ols",
    "path",
    "read_table",
    "ridge",
]
