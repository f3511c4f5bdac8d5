"""A polynomial in the plainest form that, typed back in, gives its curve."""

import numpy as np

from ..methods.polynomial import polyfit
from ..model.notes import Note
from ..model.projection import projection_of
from ..numerics.arrays import Floats
from .array_points import ends_of
from .equation import equation
from .poly_equation import can_be_written, nested_equation, with_margin
from .poly_reply import Written
from .poly_study import Study
from .sample import Sample

_MOST_REFITTED = 100


def written_fit(
    sample: Sample, study: Study, degree: int, hurry: bool
) -> tuple[Written, list[Note]]:
    """The least-squares fit. Refining its last digits is half the work, so a hurry skips it."""
    if hurry and (written := _roughly(sample, study, degree)):
        return written, []
    return sample.remember(f"poly fit {degree}", None, lambda: _exactly(sample, study, degree))


def in_powers(parameters: Floats, sample: Sample, study: Study) -> Written:
    text = _equation(parameters, study.x, study.y, sample.names[0])
    return {"parameters": parameters, "equation": text}


def in_shifted_powers(parameters: Floats, sample: Sample, study: Study) -> Written:
    name, shift = sample.names[0], study.shift
    letter = next(each for each in "tux" if each not in (name, sample.response))
    ends = shift.apply(np.array(ends_of(study.x)))
    return {
        "parameters": parameters,
        "equation": _equation(parameters, ends, study.y, letter),
        "shift": {
            "centre": shift.centre,
            "unit": shift.unit,
            "letter": letter,
            "text": shift.text(name),
        },
    }


def _roughly(sample: Sample, study: Study, degree: int) -> Written | None:
    """None if the fit is not unique, or is exact, so that some parameters may be exactly 0."""
    degrees = study.degrees
    if degree > degrees.determined or degrees.train_mse[degree] == 0:
        return None
    parameters = degrees.rough_parameters(degree)
    if can_be_written(parameters, study.x, study.y):
        return in_powers(parameters, sample, study)
    parameters = degrees.rough_parameters(degree, *study.shift)
    if can_be_written(parameters, study.shift.apply(study.x), study.y):
        return in_shifted_powers(parameters, sample, study)
    return None


def _exactly(sample: Sample, study: Study, degree: int) -> tuple[Written, list[Note]]:
    x, y = study.x, study.y
    # Multiplying a fit out into powers is slow work per point, and a few of the curve's do as well.
    is_large = study.n > _MOST_REFITTED and study.degrees.train_mse[degree] > 0
    at, heights = study.degrees.interpolation_points(degree) if is_large else (x, y)
    fit = polyfit(at, heights, degree, names=sample.names)
    # Only the note on uniqueness still holds once the variable has been shifted.
    notes = [note for note in fit.solver_notes if note.code == "degree-too-high"]
    parameters = fit.model.parameters
    used = parameters[: fit.rank]
    if can_be_written(used, x, y):
        return {**in_powers(used, sample, study), "parameters": parameters}, notes
    parameters = polyfit(study.shift.apply(at), heights, degree).model.parameters
    written = in_shifted_powers(parameters, sample, study)
    if not can_be_written(parameters, study.shift.apply(x), y):
        model = projection_of(fit, "Writing an equation")
        written["equation"] = nested_equation(model, sample.names[0])
    return written, notes


def _equation(parameters: Floats, x: Floats, y: Floats, variable: str) -> str:
    return equation(parameters.tolist(), with_margin(ends_of(x)), ends_of(y), variable)
