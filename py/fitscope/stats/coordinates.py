"""A least-squares fit in its own coordinates, where fitting another response is one product.

The rows of Q are orthonormal and span the weighted model, so the fit to any response y has the
coordinates Qy. Its parameters are a fixed linear function of those.
"""

import numpy as np

from ..model.fit import Fit
from ..model.projection import Projection, projection_of
from ..numerics.arrays import Floats
from ..numerics.double_double import DoubleDouble
from ..numerics.products import HAS_BLAS, dot
from .standard_errors import errors_of_parameters


def model_to_resample(fit: Fit, purpose: str) -> Projection:
    """The projection behind a fit, which must be least squares and leave some residuals."""
    model = projection_of(fit, purpose)
    if fit.n <= fit.rank:
        raise ValueError(
            f"{purpose} needs more rows than parameters, and this fit has {fit.n:,} of each."
        )
    return model


def parameter_steps(model: Projection, unit: float) -> Floats:
    """How far the parameters move when a coordinate grows by `unit`: a row for each coordinate.

    The column of a parameter that the data do not determine is NaN.
    """
    scaling = model.plane.x_scaling
    undetermined = np.isnan(errors_of_parameters(model, 1.0))
    steps = np.zeros((model.rank, len(undetermined)))
    with np.errstate(over="ignore", invalid="ignore"):
        steps[:, 0] = unit * model.coordinates(model.origin())[:, 0]
        for k, slopes in enumerate(model.factor.W):
            steps[k, 1:] = model.basis.coefficients(DoubleDouble.of(slopes), 0, scaling.scale, unit)
    steps[:, undetermined] = np.nan
    return steps if model.intercept else steps[:, 1:]


def coordinates_of(responses: Floats, Q: Floats) -> Floats:
    """Qy for each row y of `responses`."""
    return responses @ Q.T if HAS_BLAS else dot(responses[:, None], Q)
