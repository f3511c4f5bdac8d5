"""The chosen fit as a picture: along one predictor, or as an added-variable plot."""

import numpy as np

from ...model.design import Design
from ...stats.partial import added_variable
from .description import Description, Method
from .fitting import chosen_fit, chosen_inference
from .picture_along import picture_along
from .picture_reply import Line, PictureReply
from .resolved import ResolvedModel, resolve
from .strengths import strengths

MOST_LEADING = 9


def view(
    model: Description,
    method: Method,
    plotted: str | None = None,
    by: str | None = None,
    added: bool = False,
    plain_axes: bool = False,
) -> PictureReply:
    """`plotted` names a predictor or a feature, and `by` another predictor, or "" for none.

    A wish that this model cannot meet gives way to the usual choice.
    """
    resolved = resolve(model)
    sample = resolved.sample
    column, feature = _chosen(resolved, method, plotted)
    if added and method["name"] == "ols" and len(sample.names) > 1:
        reply = _added_variable(resolved, method, feature)
    else:
        reply = picture_along(resolved, method, column, by, plain_axes)
    if sample.weights is not None:
        reply["weights"] = sample.per_row(sample.weights)
    reply["leading"] = _leading(resolved, method)
    return reply


def _owners(design: Design) -> list[tuple[str, ...]]:
    """The predictors that each feature is made of."""
    return [design.terms[k].columns for k in design.term_numbers]


def _leading(resolved: ResolvedModel, method: Method) -> list[str]:
    (fit, _), owners = chosen_fit(resolved, method), _owners(resolved.design)
    order = np.argsort(-np.abs(fit.coef * strengths(resolved.sample).unit), kind="stable")
    return list(dict.fromkeys(name for j in order.tolist() for name in owners[j]))[:MOST_LEADING]


def _chosen(resolved: ResolvedModel, method: Method, plotted: str | None) -> tuple[str, int]:
    """A predictor and a feature of it. Unless one is named, it is the closest to the response.

    One that the lasso has dropped would be a flat line, so it goes last. Numbers go first, since
    categories can be seen beside them as colours.
    """
    design = resolved.design
    owners = _owners(design)
    for j, columns in enumerate(owners):
        if plotted in columns:
            return plotted, j
    if plotted in design.names:
        j = design.names.index(plotted)
        return owners[j][0], j
    closeness = np.abs(strengths(resolved.sample).correlation).tolist()
    is_kept = (chosen_fit(resolved, method)[0].coef != 0).tolist()

    def merit(choice: tuple[str, int]) -> tuple[bool, bool, bool, float]:
        column, j = choice
        return is_kept[j], design.levels_of(column) is None, len(owners[j]) == 1, closeness[j]

    return max(((column, j) for j, columns in enumerate(owners) for column in columns), key=merit)


def _added_variable(resolved: ResolvedModel, method: Method, j: int) -> PictureReply:
    """The line goes through the origin, and its band is the interval of its slope."""
    sample, name = resolved.sample, resolved.sample.names[j]
    (fit, _), inferred = chosen_fit(resolved, method), chosen_inference(resolved, method)
    left = added_variable(fit, j)
    x, slope = np.array([left.x.min(), 0.0, left.x.max()]), float(fit.coef[j])
    line: Line = {"value": 0.0, "x": x, "y": slope * x, "slope": slope}
    if inferred and np.isfinite(ends := inferred.intervals[j + fit.has_intercept]).all():
        lower, upper = np.sort(np.outer(ends, x), axis=0)
        line["band"] = lower, upper
    return {
        "plotted": name,
        "is_added": True,
        "x": {"name": name, "scale": "linear"},
        "y": {"name": sample.response, "scale": "linear"},
        "levels": [],
        "xs": sample.per_row(left.x),
        "ys": sample.per_row(left.y),
        "lines": [line],
        "is_rounded": False,
        "companions": [],
        "interacts_with": [],
        "held": [],
        "held_count": 0,
        "slope_of": name,
        "is_transformed": False,
    }
