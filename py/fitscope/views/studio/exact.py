"""A response that is arithmetic on other columns, and so is fitted by them whatever it holds."""

import numpy as np

from ...methods.least_squares import ols
from ...model.fit import Fit
from ...model.notes import Note, listed
from ...numerics.arrays import Floats

_MOST_TERMS = 6  # in a formula that is spelt out
_MOST_PARTS = 40


def sources(fit: Fit) -> list[int]:
    """The columns that an exact fit rests on. The others' effects are rounding error."""
    X, y = fit.data.X, fit.data.y
    effects = np.abs(fit.coef) * np.ptp(X, axis=0)
    noise = max(10 * fit.rmse, 1e-9 * float(np.ptp(y)))
    return list(map(int, np.flatnonzero(effects > noise)))


def exact_fit_notes(fit: Fit, response: str) -> list[Note]:
    """Traces a perfect fit to its columns, unless a lack of rows explains it."""
    if not fit.is_perfect or fit.df_residual < 1 or not (columns := sources(fit)):
        return []
    names = [fit.names[j] for j in columns]
    cause = f"{response} follows exactly from {listed(names)}"
    if len(columns) <= _MOST_TERMS:
        cause = f"{response} is exactly {_formula(fit, columns)}"
    text = f"The fit is perfect because {cause}."
    if len(columns) < len(fit.names):
        text += f" Leave out {listed(names)} to see what the other predictors explain."
    return [Note("exact-relation", text)]


def _formula(fit: Fit, columns: list[int]) -> str:
    terms = [(float(fit.coef[j]), fit.names[j]) for j in columns]
    if abs(fit.intercept) > 1e-9 * np.abs(fit.data.y).max():
        terms.append((fit.intercept, ""))
    text = ""
    for coef, name in terms:
        size = f"{abs(coef):.6g}"
        term = name if size == "1" and name else " × ".join(filter(None, [size, name]))
        if text:
            text += f" − {term}" if coef < 0 else f" + {term}"
        else:
            text = f"−{term}" if coef < 0 else term
    return text


def parts_of(fit: Fit) -> list[int]:
    """The columns that, added or subtracted, make the response to within their rounding."""
    X, y = fit.data.X, fit.data.y
    if fit.df_residual < 2 or not fit.r2 > 0.999:
        return []
    parts = sources(fit)
    if not 0 < len(parts) <= _MOST_PARTS:
        return []
    # A subtotal beside its own parts would share their coefficients.
    independent: list[int] = []
    for j in parts:
        if ols(X[:, [*independent, j]], y).rank == len(independent) + 2:
            independent.append(j)
    terms = X[:, independent]
    signs = np.round(ols(terms, y).coef)
    if (np.abs(signs) > 1).any():
        return []
    gaps = np.abs(y - (terms * signs).sum(axis=1))
    allowed = rounding_error(y) + sum(rounding_error(column) for column in terms.T)
    return parts if gaps.max() <= allowed else []


def rounding_error(values: Floats) -> float:
    """Half a unit in the last decimal place that the values use."""
    floor = 1e-12 * float(np.abs(values).max())
    for places in range(10):
        if np.abs(values - np.round(values, places)).max() <= floor:
            return 0.5 * 10.0**-places + floor
    return floor
