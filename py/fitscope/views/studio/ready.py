"""Does nothing, so that calling it fetches and imports the file reader ahead of need."""

from . import read  # noqa: F401


def view() -> None:
    return None
