"""Robust lines beside least squares: the one part of the fit view that needs NumPy."""

from ..methods.huber import huber
from ..methods.quantile import quantile_regression
from ..model.notes import Note
from .fit_line import Line
from .fit_reply import RobustLine, RobustMethod

TITLES = {"least-absolute": "Least absolute values", "huber": "Huber's line"}


def robust_line(method: RobustMethod, line: Line) -> tuple[RobustLine, list[Note]]:
    """Fitted to the points and weights of `line`, and through the origin if that is."""
    if method not in TITLES:
        raise ValueError(f"A robust line is {' or '.join(TITLES)}, not {method}.")
    points = line.points
    solve = huber if method == "huber" else quantile_regression
    fit = solve(points.x, points.y, intercept=not line.origin, weights=points.weights)
    x = 0.0 if line.origin else line.x_ends[0]
    robust: RobustLine = {
        "method": method,
        "through": {"x": x, "y": float(fit.predict([x])[0])},
        "slope": float(fit.coef[0]),
        "intercept": float(fit.intercept),
    }
    notes = [
        Note(note.code, f"{TITLES[method]}: {note[0].lower()}{note[1:]}")
        for note in fit.solver_notes
    ]
    return robust, notes
