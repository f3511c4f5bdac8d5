"""A fit of any design as one line of text."""

import numpy as np

from ...model.fit import Fit
from ...model.notes import counted
from ..equation import height, leading, signed

MOST_TERMS = 12


def model_equation(fit: Fit, response: str) -> str:
    """It has the digits to give the fitted values to a thousandth of the response's range."""
    X, y = fit.data.X, fit.data.y
    kept = np.flatnonzero(fit.coef).tolist()
    shown, rest = kept[:MOST_TERMS], kept[MOST_TERMS:]
    budget = 1e-3 * height([float(y.min()), float(y.max())]) / (len(shown) + 1)
    text = signed(fit.intercept, budget) if fit.intercept else ""
    for j in shown:
        largest = float(np.abs(X[:, j]).max()) or 1.0
        name = fit.names[j]
        is_category = " = " in name and "(" not in name.partition(" = ")[0]
        text += signed(float(fit.coef[j]), budget / largest)
        text += f" × ({name})" if is_category else f" × {name}"
    more = f" + {counted(len(rest), 'more term')}" if rest else ""
    return f"{response} = {leading(text)}{more}"
