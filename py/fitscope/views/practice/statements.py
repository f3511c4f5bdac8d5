"""The exercises as the build stores them, for a page that has no Python yet."""

from typing import TypedDict

from ...practice.catalogue import catalogue
from ...practice.compare import TOLERANCE
from ...practice.report import CaseReport, shown


class Statement(TypedDict):
    name: str
    title: str
    statement: str
    formula: str
    stub: str
    solution: str
    tolerance: float
    cases: list[CaseReport]


def view() -> list[Statement]:
    return [
        {
            "name": name,
            "title": exercise.title,
            "statement": exercise.statement,
            "formula": exercise.formula,
            "stub": exercise.stub,
            "solution": exercise.solution,
            "tolerance": TOLERANCE,
            "cases": [shown(exercise, case) for case in exercise.visible],
        }
        for name, exercise in catalogue().items()
    ]
