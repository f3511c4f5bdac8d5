"""The record of a gradient descent, and the verdict on it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ..numerics.arrays import Floats
from ..numerics.centring import Scaling
from .data import as_count, as_number
from .fit import Fit, LinearModel
from .landscape import Landscape
from .notes import Note, constant_notes, counted
from .summary import number, rounded_limit

Status = Literal["converged", "running", "diverged"]

MAX_STEPS = 1_000_000
# Every step is recorded, so many columns lower the limit.
_MOST_RECORDED = 10_000_000


def as_rate_and_steps(rate: float, steps: int, columns: int) -> tuple[float, int]:
    """The settings of a run, checked."""
    rate, steps = as_number(rate, "rate"), as_count(steps, "steps")
    if rate <= 0:
        raise ValueError(f"rate must be above 0, not {rate:g}.")
    if steps > (most := min(MAX_STEPS, _MOST_RECORDED // columns)):
        raise ValueError(f"steps must be at most {most:,} for this data, not {steps:,}.")
    return rate, steps


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """Row k of each array is the state after k steps. A run that blows up ends early."""

    landscape: Landscape
    rate: float
    max_stable_rate: float
    steps: int
    """The number of steps asked for."""
    points: Floats
    """In the descent's own coordinates: points[k + 1] = points[k] − rate · gradients[k]."""
    losses: Floats
    gradients: Floats

    @cached_property
    def iterates(self) -> Floats:
        """The points as [intercept, w1, …] in the user's units."""
        return self.landscape.to_user_units(self.points)

    @cached_property
    def status(self) -> Status:
        if self.landscape.is_at_minimum(self._last.residuals):
            return "converged"
        # The loss is convex in the step number, so once it has risen it rises for ever.
        blew_up = len(self.losses) <= self.steps or self.losses[-1] > self.losses.min()
        return "diverged" if self.rate > self.max_stable_rate and blew_up else "running"

    @cached_property
    def fit(self) -> Fit:
        """The model at the last step."""
        notes = constant_notes(self.landscape.data.names, self.landscape.scaling.constant)
        if self.status != "converged":
            notes.append(self._why_not_converged())
        return replace(self._last, converged=self.status == "converged", solver_notes=tuple(notes))

    @property
    def notes(self) -> list[Note]:
        return self.fit.notes

    def __repr__(self) -> str:
        return (
            f"Status {self.status} after {counted(len(self.losses) - 1, 'step')} at rate "
            f"{number(self.rate, 4)} (stable below {self._limit}), "
            f"loss {number(self.losses[-1])}\n{self.fit}"
        )

    @cached_property
    def _last(self) -> Fit:
        landscape, point = self.landscape, self.points[-1]
        level = replace(Scaling.identity(1), mean=point[:1])
        model = LinearModel(landscape.scaling, level, landscape.to_user_units(point)[1:])
        rank = landscape.best.rank
        return Fit(landscape.data, model, rank, rank, "Gradient descent")

    @property
    def _limit(self) -> str:
        return number(rounded_limit(self.max_stable_rate, 4, math.floor), 4)

    def _why_not_converged(self) -> Note:
        if self.rate >= self.max_stable_rate:
            outcome = "has diverged" if self.status == "diverged" else "cannot settle"
            return Note(
                "rate-too-high",
                f"Descent {outcome}: each step overshoots the minimum, because the rate "
                f"{number(self.rate, 4)} is not below this data's largest stable rate, "
                f"{self._limit}.",
            )
        if len(self.losses) <= self.steps:
            text = "Descent has stopped, because the squared errors are too large to store."
            return Note("errors-overflow", text)
        text = f"Descent has not reached the minimum after {counted(self.steps, 'step')}."
        return Note("not-converged", text)
