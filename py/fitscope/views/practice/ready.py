"""Load the exercises ahead of a run, so that loading never counts against the time limit."""

from ...practice.catalogue import catalogue


def view() -> list[str]:
    return list(catalogue())
