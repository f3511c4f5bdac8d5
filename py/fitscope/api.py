"""The public names, which the package offers as its own."""

from .methods.coordinate_descent import coordinate_descent
from .methods.cross_validation import cross_validate
from .methods.elastic_net import elastic_net
from .methods.gradient_descent import gradient_descent
from .methods.huber import huber
from .methods.lasso_path import lasso
from .methods.least_squares import ols
from .methods.linear_model import lm
from .methods.normal_equation import (
    linear_regression_normal_equation,
    solve_normal_equation,
    solve_pseudoinverse,
    solve_qr,
)
from .methods.path import path
from .methods.polynomial import polyfit
from .methods.quantile import quantile_regression
from .methods.ridge import ridge
from .methods.subsets import subsets
from .model.equivalents import Equivalents, equivalents
from .model.fit import Fit
from .model.model_data import design
from .model.path import Path
from .model.subsets import Subsets
from .model.sweeps import CoordinateDescent
from .model.trajectory import Descent
from .model.validation import CrossValidation
from .stats.anova import anova
from .stats.bootstrap import Bootstrap, bootstrap
from .stats.conditioning import conditioning
from .stats.diagnostics import Diagnostics, diagnostics
from .stats.inference import Inference, inference
from .stats.leave_one_out import leave_one_out
from .stats.permutation import PermutationTest, permutation_test
from .stats.stability import Stability, stability

__all__ = [
    "Bootstrap",
    "CoordinateDescent",
    "CrossValidation",
    "Descent",
    "Diagnostics",
    "Equivalents",
    "Fit",
    "Inference",
    "Path",
    "PermutationTest",
    "Stability",
    "Subsets",
    "anova",
    "bootstrap",
    "conditioning",
    "coordinate_descent",
    "cross_validate",
    "design",
    "diagnostics",
    "elastic_net",
    "equivalents",
    "gradient_descent",
    "huber",
    "inference",
    "lasso",
    "leave_one_out",
    "linear_regression_normal_equation",
    "lm",
    "ols",
    "path",
    "permutation_test",
    "polyfit",
    "quantile_regression",
    "ridge",
    "solve_normal_equation",
    "solve_pseudoinverse",
    "solve_qr",
    "stability",
    "subsets",
]
