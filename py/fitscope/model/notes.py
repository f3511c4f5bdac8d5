"""Notes to the reader, and the wording that more than one of them shares.

This file also runs on MicroPython: see numerics/portable.py.
"""

from ..numerics.portable import HAS_TYPING, IS_MICROPYTHON

if HAS_TYPING:
    from collections.abc import Sequence

    from ..numerics.arrays import Bools

_MOST_LISTED = 8
_SUPERSCRIPTS = dict(zip("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


class Note(str):
    """A sentence for people, with a `code` for programs, which must never read the text."""

    code: str

    if IS_MICROPYTHON:  # There a built-in base takes its value in __init__.

        def __init__(self, code: str, text: str) -> None:
            super().__init__(text)  # type: ignore[call-arg]
            self.code = code

    else:

        def __new__(cls, code: str, text: str) -> "Note":
            note = super().__new__(cls, text)
            note.code = code
            return note

    def __reduce__(self) -> tuple[object, ...]:
        return Note, (self.code, str(self))


def listed(names: Sequence[str]) -> str:
    """Names as running text, "a, b and c", with a long list cut short."""
    if len(names) > _MOST_LISTED:
        names = list(names[: _MOST_LISTED - 2]) + [f"{len(names) - _MOST_LISTED + 2} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def chosen(names: Sequence[str], which: Bools) -> list[str]:
    """The names at which `which` is true."""
    return [names[j] for j in which.nonzero()[0].tolist()]


def constant_notes(names: Sequence[str], constant: Bools) -> list[Note]:
    """A note that names the constant columns, if there are any."""
    culprits = chosen(names, constant)
    if not culprits:
        return []
    if len(culprits) == 1:
        rest = "is constant, so it has no slope; its coefficient is set to 0."
    else:
        rest = "are constant, so they have no slope; each gets a coefficient of 0."
    return [Note("constant-columns", f"{listed(culprits)} {rest}")]


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 row", "1,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def superscript(exponent: int) -> str:
    return "".join(_SUPERSCRIPTS[digit] for digit in str(exponent))


def power_names(name: str, degree: int) -> tuple[str, ...]:
    """x, x², …, up to the given degree."""
    return tuple(name + superscript(k) if k > 1 else name for k in range(1, degree + 1))


def leverage_one_note(which: Bools, quantities_are: str) -> Note:
    """A note on the rows of leverage 1, and what they leave undefined."""
    rows = [str(i + 1) for i in which.nonzero()[0].tolist()]
    subject = f"Row {rows[0]} has" if len(rows) == 1 else f"Rows {listed(rows)} have"
    text = (
        f"{subject} leverage 1: the fit passes through such a point wherever it lies, "
        f"so its {quantities_are} undefined."
    )
    return Note("leverage-one", text)
