"""Load what a cell needs ahead of its run, so that loading never counts against the time limit."""

from . import run  # noqa: F401


def view() -> None:
    pass
