"""The verdict on the reader's code."""

from ...practice.catalogue import catalogue
from ...practice.grader import grade
from ...practice.report import Report


def view(name: str, code: str, submit: bool, seed: int, seconds: float) -> Report:
    return grade(catalogue()[name], code, submit, seed, seconds)
