"""How a slow view tells the page how far it has come."""

from typing import Protocol


class Report(Protocol):
    """It takes the share of the work that is done, and perhaps a partial reply.

    That is of the type that the view's module names as `PARTIAL_REPLY`, and true as far as it goes.
    """

    def __call__(self, done: float, partial: object = None, /) -> object: ...


Progress = Report | None


def part(progress: Progress, done_before: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a job."""
    if progress is None:
        return None
    return lambda done, *partial: progress((done_before + done) / count, *partial)
