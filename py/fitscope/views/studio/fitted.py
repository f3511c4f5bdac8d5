"""The chosen fit in each row of the table, which is NaN in the rows that are left out."""

from typing import TypedDict

from ...numerics.arrays import Floats
from .description import Description, Method
from .fitting import chosen_fit
from .resolved import resolve


class FittedReply(TypedDict):
    fitted: Floats
    residuals: Floats


def view(model: Description, method: Method) -> FittedReply:
    resolved = resolve(model)
    sample, (fit, _) = resolved.sample, chosen_fit(resolved, method)
    return {"fitted": sample.per_row(fit.fitted), "residuals": sample.per_row(fit.residuals)}
