"""A linear model, described by a formula.

"Linear" is said of the coefficients, not of the columns. A logarithm, a power, an indicator of a
category, or a product of any of those is just one more column of X. So a formula needs no new
solver: it is spelt out into X and y, and least squares does the rest.
"""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ..model.data import as_data
from ..model.fit import Fit
from ..model.fit_notes import polynomial_notes
from ..model.model_data import ModelData, design
from ..model.notes import Note
from ..model.terms import Numeric
from .least_squares import ols_of
from .polynomial import best_polynomial


def lm(formula: str, data: Any, *, weights: ArrayLike | str | None = None) -> Fit:
    """Least squares for a formula such as "log(y) ~ a * b", on columns that have names."""
    spelt_out = design(formula, data, weights=weights)
    match spelt_out.encoder.design.terms:
        case (Numeric() as only,) if only.degree > 1:
            fit = _polynomial(spelt_out, only)
        case _:
            fit = _plane(spelt_out)
            if _has_powers(spelt_out) and fit.rank < len(fit.parameters):
                fit = _centred(fit, design(formula, data, weights=weights, centre_powers=True))
    return replace(fit, solver_notes=(*spelt_out.notes, *fit.solver_notes))


def _plane(spelt_out: ModelData) -> Fit:
    X, y, names = spelt_out
    data = as_data(X, y, names, spelt_out.weights, may_have_no_columns=True)
    data = data._replace(precision=spelt_out.precision, source=spelt_out.encoder)
    return ols_of(data, spelt_out.has_intercept)


def _has_powers(spelt_out: ModelData) -> bool:
    return any(isinstance(p, Numeric) and p.degree > 1 for p in spelt_out.encoder.design.parts)


def _centred(raw: Fit, centred: ModelData) -> Fit:
    """Far from 0, powers are too alike to tell apart. About their middle they give the same fit."""
    fit = _plane(centred)
    if fit.rank > raw.rank:
        text = "Powers are taken about the middle of their values, which their names show."
        return replace(fit, solver_notes=(*fit.solver_notes, Note("centred-powers", text)))
    text = "If powers far from 0 are too alike to tell apart, centre them: poly(x - 2000, 2)."
    return replace(raw, solver_notes=(*raw.solver_notes, Note("centre-powers", text)))


def _polynomial(spelt_out: ModelData, term: Numeric) -> Fit:
    """Powers alone are fitted from x itself, which is exact however far from 0 it lies."""
    plain = replace(term, degree=1)
    encoder = replace(spelt_out.encoder, design=replace(spelt_out.encoder.design, terms=(plain,)))
    data = as_data(spelt_out.X[:, :1], spelt_out.y, plain.names, spelt_out.weights)
    data = data._replace(precision=spelt_out.precision[:1], source=encoder)
    model = best_polynomial(data, term.degree, spelt_out.has_intercept)
    return model.as_fit(data, polynomial_notes(model, plain.name), term.degree)
