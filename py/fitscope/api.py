"""The public names, which the package offers as its own."""

from .methods.gradient_descent import gradient_descent
from .methods.least_squares import ols
from .methods.normal_equation import (
    conditioning,
    linear_regression_normal_equation,
    solve_normal_equation,
    solve_pseudoinverse,
    solve_qr,
)
from .methods.polynomial import polyfit
from .model.fit import Fit
from .model.trajectory import Descent
from .penalized.conventions import Equivalents, equivalents
from .penalized.cross_validation import CrossValidation, cross_validate
from .penalized.iterates import CoordinateDescent, coordinate_descent
from .penalized.paths import Path, elastic_net, lasso, path, ridge
from .stats.diagnostics import Diagnostics, diagnostics
from .stats.inference import Inference, inference
from .stats.leave_one_out import leave_one_out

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
