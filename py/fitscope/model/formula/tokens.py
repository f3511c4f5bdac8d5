"""A formula's text as a series of names, numbers and signs, and the error that points into it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Tokens are counted, and not characters, since a column's name may be a whole survey question.
MOST_TOKENS = 100_000

# A name has no space in it, and none of ASCII's punctuation but the dot and the underscore.
_LETTER = r"[^\s\x00-\x2d/:-@\[-^`{-\x7f]"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
BARE_NAME = re.compile(rf"(?!\.?[0-9]|\.(?!{_LETTER})){_LETTER}+")
_TOKEN = re.compile(
    rf"(?P<number>{_NUMBER})|(?P<name>{BARE_NAME.pattern})"
    r"|(?P<backticked>`(?:[^`\\]|\\.)*`)"
    r"""|(?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
    r"|(?P<sign>\*\*|\S)",
    re.DOTALL,
)
# An error quotes this many characters on each side of the fault.
_CONTEXT = 30


class FormulaError(ValueError):
    """The `reason` why the characters from `start` up to `end` of a formula cannot be read."""

    def __init__(self, reason: str, formula: str, start: int, end: int) -> None:
        super().__init__(reason, formula, start, end)
        self.reason, self.formula, self.start, self.end = reason, formula, start, end

    def __str__(self) -> str:
        first, stop = max(self.start - _CONTEXT, 0), min(self.end, self.start + _CONTEXT)
        before = ("…" if first else "") + self.formula[first : self.start]
        after = self.formula[self.start : stop + _CONTEXT]
        if stop + _CONTEXT < len(self.formula):
            after += "…"
        line = re.sub(r"\s", " ", before + after)
        return (
            f"{self.reason}\n    {line}\n    {' ' * len(before)}{'^' * max(stop - self.start, 1)}"
        )


class Token(NamedTuple):
    kind: str
    """One of number, name, backticked, text and end; or else the sign itself."""
    value: str
    start: int
    end: int


def tokens(formula: str) -> Iterator[Token]:
    if not isinstance(formula, str):
        raise ValueError(f'A formula is text, such as "y ~ x", not a {type(formula).__name__}.')
    for count, match in enumerate(_TOKEN.finditer(formula)):
        if count == MOST_TOKENS:
            reason = f"The formula is past the limit of {MOST_TOKENS:,} names, numbers and signs."
            raise FormulaError(reason, formula, match.start(), len(formula))
        kind, value = str(match.lastgroup), match.group()
        if kind in {"backticked", "text"}:
            value = re.sub(r"\\([\\`\"'])", r"\1", value[1:-1])
        elif value in {"`", '"', "'"}:
            raise FormulaError(f"This {value} is never closed.", formula, *match.span())
        elif kind == "sign":
            kind = "^" if value == "**" else value
        yield Token(kind, value, *match.span())
    yield Token("end", "", len(formula), len(formula))


def enclosed(text: str, mark: str) -> str:
    """Text between two backticks or quotation marks, written so that it reads back the same."""
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark
