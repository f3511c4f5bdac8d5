"""The view that is called only to carry a release of arrays to the worker."""


def view() -> None:
    return None
