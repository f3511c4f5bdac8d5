"""What an exercise is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypedDict

from ..numerics.arrays import Measure

Arguments = dict[str, Any]
Answer = list[float]


class Points(TypedDict):
    x: list[float]
    y: list[float]


class Picture(TypedDict):
    """Some points, and the curves of the right answer and the reader's, above `x`."""

    xLabel: str
    yLabel: str
    points: Points
    x: list[float]
    expected: list[float]
    actual: list[Measure] | None


@dataclass(frozen=True)
class Case:
    title: str
    arguments: Arguments
    """Plain lists and numbers, in the order of the function's parameters."""


@dataclass(frozen=True)
class Slip:
    """A usual mistake, known by the answer that it gives."""

    hint: str
    answer: Callable[..., Any]
    """The wrong numbers, from a case's arguments."""


@dataclass(frozen=True)
class Exercise:
    order: int
    title: str
    statement: str
    """Plain text, with `code` between backticks."""
    formula: str
    function: str
    stub: str
    solution: str
    reference: Callable[..., Answer]
    visible: Sequence[Case]
    generate: Callable[[Random, int], Case]
    """The generated case of a given size, from 1 up."""
    slips: Sequence[Slip]
    labels: Callable[[Arguments], list[str]]
    """A name for each number in the answer."""
    picture: Callable[[Arguments, Answer, Answer | None], Picture]
    """What to draw, from the arguments, the right answer and the reader's."""
