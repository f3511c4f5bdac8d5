"""What "Show the Python" lists. Each reply names its topics, and the build cuts out their code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType

from .methods import (
    coordinate_descent,
    cross_validation,
    elastic_net,
    gradient_descent,
    huber,
    lasso_path,
    least_squares,
    line,
    line_through_origin,
    normal_equation,
    polynomial,
    quantile,
    ridge,
    sign_swaps,
)
from .numerics import sums
from .practice import compare, grader
from .stats import (
    assumptions,
    bias_variance,
    bootstrap,
    influence,
    permutation,
    repeated_samples,
    resampling,
    stability,
)
from .views import contours, zeros
from .views.replies import Topic


@dataclass(frozen=True)
class Listing:
    title: str
    functions: Sequence[Callable[..., object]]
    """In reading order. The first paragraph of each one's docstring is its heading."""
    derivation: ModuleType | None = None
    """The module whose docstring leads up to them."""
    given: Sequence[type] = ()
    """Helpers that the first function is handed, and so does not name."""
    folded: bool = False
    """It starts closed, unless it is the first on show."""


LISTINGS: dict[Topic, Listing] = {
    "line": Listing(
        "The line",
        [line.best_line, line.goodness_of_fit, line.correlation],
        line,
        given=[line.PlainSums, sums.ArraySums],
    ),
    "your-line": Listing("Your line", [line.extra_error]),
    "bands": Listing("The bands", [line.standard_errors]),
    "slope-error": Listing("The slope's standard error", [line.slope_error]),
    "origin": Listing(
        "Through the origin",
        [line_through_origin.slope_through_origin, line_through_origin.r2_about_zero],
        line_through_origin,
    ),
    "origin-errors": Listing("Its uncertainty", [line_through_origin.errors_through_origin]),
    "least-absolute": Listing("Least absolute values", [quantile.descend], quantile),
    "huber": Listing("Huber's line", [huber.reweighted_least_squares], huber),
    "least-squares": Listing(
        "Least squares", [least_squares.least_squares], least_squares, folded=True
    ),
    "normal-equation": Listing(
        "The textbook's solvers",
        [normal_equation.by_inverse, normal_equation.by_pseudoinverse],
        normal_equation,
    ),
    "gradient-descent": Listing(
        "Gradient descent",
        [
            gradient_descent.loss_and_gradient,
            gradient_descent.descend,
            gradient_descent.max_stable_rate,
        ],
        gradient_descent,
    ),
    "polynomial": Listing(
        "The polynomial", [polynomial.best_polynomial, polynomial.newton_columns], polynomial
    ),
    "resamples": Listing("The resamples", [resampling.simulated_responses]),
    "repeated-samples": Listing(
        "Sample after sample",
        [repeated_samples.fit_each, repeated_samples.noise_of],
        repeated_samples,
    ),
    "permutation-test": Listing(
        "The permutation test",
        [permutation.explained_share, resampling.random_orders],
        permutation,
    ),
    "bootstrap": Listing(
        "The bootstrap",
        [bootstrap.refit_rows, resampling.random_rows, bootstrap.middle_of],
        bootstrap,
    ),
    "ridge": Listing("Ridge", [ridge.ridge_coefs], ridge),
    "wobble": Listing("The wobble", [bias_variance.slope_deviations], bias_variance),
    "bias": Listing("The bias", [bias_variance.slope_biases]),
    "lasso": Listing(
        "The lasso",
        [lasso_path.follow_path, lasso_path.entry_points, lasso_path.drop_points],
        lasso_path,
        folded=True,
    ),
    "sign-swaps": Listing(
        "The elastic net, at many λ at once",
        [sign_swaps.swap_signs, coordinate_descent.soft_threshold],
        sign_swaps,
        folded=True,
    ),
    "elastic-net": Listing(
        "The elastic net, at one λ", [elastic_net.search_signs], elastic_net, folded=True
    ),
    "cross-validation": Listing(
        "Cross-validation",
        [cross_validation.held_out_error, cross_validation.choose_lambda],
        cross_validation,
        folded=True,
    ),
    "stability": Listing("Resampling", [stability.times_kept], stability),
    "zeros": Listing("The contours and the penalty", [contours.ellipses, zeros.penalty_region]),
    "coordinate-descent": Listing(
        "Coordinate descent",
        [coordinate_descent.sweep, coordinate_descent.soft_threshold],
        coordinate_descent,
    ),
    "influence": Listing(
        "Leverage and influence",
        [influence.one_minus_leverage, influence.studentize, influence.cooks_distance],
    ),
    "assumptions": Listing(
        "The four verdicts",
        [
            assumptions.linearity,
            assumptions.independence,
            assumptions.normality,
            assumptions.equal_variance,
        ],
        folded=True,
    ),
    "grader": Listing("The grader", [grader.grade, compare.agreement]),
}
