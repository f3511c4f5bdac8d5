"""The public names, which the package offers as its own."""

from .descent import gradient_descent
from .fit import Fit
from .influence import Diagnostics, diagnostics
from .least_squares import ols
from .penalized.conventions import Equivalents, equivalents
from .penalized.cross_validation import CrossValidation, cross_validate
from .penalized.iterates import CoordinateDescent, coordinate_descent
from .penalized.paths import Path, elastic_net, lasso, path, ridge
from .polynomial import polyfit
from .textbook import (
    conditioning,
    linear_regression_normal_equation,
    solve_normal_equation,
    solve_pseudoinverse,
    solve_qr,
)
from .trajectory import Descent
from .uncertainty import Inference, inference
from .validation import leave_one_out

__all__ = [
    "CoordinateDescent",
    "CrossValidation",
    "Descent",
    "Diagnostics",
    "Equivalents",
    "Fit",
    "Inference",
    "Path",
    "conditioning",
    "coordinate_descent",
    "cross_validate",
    "diagnostics",
    "elastic_net",
    "equivalents",
    "gradient_descent",
    "inference",
    "lasso",
    "leave_one_out",
    "linear_regression_normal_equation",
    "ols",
    "path",
    "polyfit",
    "ridge",
    "solve_normal_equation",
    "solve_pseudoinverse",
    "solve_qr",
]
