"""Least squares in exact rational arithmetic: the truth for data exactly as stored."""

from fractions import Fraction

import numpy as np


def exact_columns(X, degree=None, intercept=True):
    """The design as columns of fractions: those of X, or the powers of its one column."""
    columns = [list(map(Fraction, c)) for c in np.reshape(X, (len(X), -1)).T.tolist()]
    if degree is not None:
        columns = [[x**k for x in columns[0]] for k in range(1, degree + 1)]
    return [[Fraction(1)] * len(X)] * intercept + columns


def exact_solution(columns, y):
    """The parameters and the residuals, by elimination on the normal equation."""
    y = list(map(Fraction, np.asarray(y).tolist()))
    rows = [[_dot(a, b) for b in [*columns, y]] for a in columns]
    for k in range(len(rows)):
        pivot = [value / rows[k][k] for value in rows[k]]
        rows = [[v - row[k] * w for v, w in zip(row, pivot, strict=True)] for row in rows]
        rows[k] = pivot
    parameters = [row[-1] for row in rows]
    residuals = [v - _dot(row, parameters) for v, *row in zip(y, *columns, strict=True)]
    return np.array(parameters, dtype=float), np.array(residuals, dtype=float)


def _dot(a, b):
    return sum(u * v for u, v in zip(a, b, strict=True))
