"""Sentences that more than one solver says to the reader."""

from collections.abc import Sequence

from .arrays import Bools

_MOST_LISTED = 8


def listed(names: Sequence[str]) -> str:
    """Names as running text, "a, b and c", with a long list cut short."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 2], f"{len(names) - _MOST_LISTED + 2} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def chosen(names: Sequence[str], which: Bools) -> list[str]:
    """The names at which `which` is true."""
    return [names[j] for j in which.nonzero()[0].tolist()]


def constant_notes(names: Sequence[str], constant: Bools) -> list[str]:
    """A note that names the constant columns, if there are any."""
    culprits = chosen(names, constant)
    if not culprits:
        return []
    if len(culprits) == 1:
        return [f"{culprits[0]} is constant, so it has no slope; its coefficient is set to 0."]
    return [
        f"{listed(culprits)} are constant, so they have no slope; each gets a coefficient of 0."
    ]
