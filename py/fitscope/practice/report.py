"""What the reader is told about a run."""

from typing import Literal, NotRequired, TypedDict

from ..numerics.arrays import Measure
from .exercise import Answer, Case, Exercise, Picture
from .running import Failure


class Printed(TypedDict, total=False):
    output: str
    error: Failure | None
    hints: list[str]  # plain text, with code between backticks


class CaseReport(Printed):
    title: str
    arguments: dict[str, object]
    labels: list[str]
    expected: list[float]
    actual: list[Measure] | None
    picture: Picture
    verdict: NotRequired[Literal["passed", "failed", "error"]]  # once the case has been run
    agrees: NotRequired[list[bool]]
    returned: NotRequired[str | None]  # what came back, if it was not a plain list of numbers


class Report(Printed):
    """Its own `Printed` is from the top level of the reader's code."""

    cases: list[CaseReport]
    passed: int
    score: int | None  # out of 100, plus the bonus; only Submit gives one
    bonus: int
    numpyLine: int | None  # the first line that made use of NumPy


def shown(exercise: Exercise, case: Case, actual: Answer | None = None) -> CaseReport:
    """A case as the page shows it, with or without the reader's answer."""
    expected = exercise.reference(**case.arguments)
    drawable = actual is not None and len(actual) == len(expected)
    return {
        "title": case.title,
        "arguments": case.arguments,
        "labels": exercise.labels(case.arguments),
        "expected": expected,
        "actual": actual,
        "picture": exercise.picture(case.arguments, expected, actual if drawable else None),
    }
