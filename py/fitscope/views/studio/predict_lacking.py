"""The first few predictions for the table's own rows that lack only the response."""

from .description import Description, Method
from .many_cases import lacking_the_response
from .predict_rows import PredictRowsReply, first_rows
from .resolved import resolve


def view(model: Description, method: Method) -> PredictRowsReply:
    resolved = resolve(model)
    return {"rows": first_rows(resolved, method, lacking_the_response(resolved))}
