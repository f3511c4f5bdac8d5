"""What the fit view returns. On a log axis, every coordinate is the log₁₀ of a value."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..model.notes import Note
from ..numerics.arrays import Measure
from .replies import Topic

RobustMethod = Literal["least-absolute", "huber"]


class Point(TypedDict):
    x: float
    y: float


class Working(TypedDict):
    """The slope's numerator and denominator: through the origin, the means of x·y and of x²."""

    covariance: Measure
    variance: Measure


class Edges(TypedDict):
    lower: list[float]
    upper: list[float]


class Bands(TypedDict):
    x: list[float]
    confidence: Edges
    prediction: Edges


class Uncertainty(TypedDict):
    """The slope's standard error, and its 95% confidence interval."""

    error: Measure
    lower: Measure
    upper: Measure


class Summary(TypedDict):
    """A least-squares line. One that has no slope has no equation either."""

    n: int
    centre: NotRequired[Point]
    through: NotRequired[Point]
    """A point on the line: the centre, or the origin."""
    x_range: NotRequired[list[float]]
    slope: NotRequired[Measure]
    intercept: NotRequired[Measure]
    equation: NotRequired[str]
    r: NotRequired[Measure]
    r2: NotRequired[Measure]
    rss: NotRequired[Measure]


class GroupLine(Summary):
    name: str


class RobustLine(TypedDict):
    method: RobustMethod
    through: Point
    slope: float
    intercept: Measure


class FitReply(Summary):
    notes: Sequence[Note]
    topics: list[Topic]
    left: str
    """The left side of every equation, as `variable` is the x on its right."""
    variable: str
    effect: NotRequired[Measure]
    """What a unit of x adds to y. On log axes, read "a doubling" and "multiplies y by"."""
    unlogged: NotRequired[str]
    """For a log y, the right side of the equation of y itself."""
    your_rss: NotRequired[Measure]
    your_equation: NotRequired[str]
    working: NotRequired[Working]
    bands: NotRequired[Bands]
    uncertainty: NotRequired[Uncertainty]
    groups: NotRequired[list[GroupLine]]
    is_simpsons_paradox: NotRequired[bool]
    robust: NotRequired[list[RobustLine]]
