"""The part of the exported script that holds the rows, and spells the model out from them.

The user's text enters it only through `repr`, and never as a comment or an identifier.
"""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.formula.expression import FUNCTIONS, is_arithmetic, written
from ...model.terms import Categorical, Numeric, Part, Term, combinations
from .columns import level_of
from .description import Column
from .resolved import ResolvedModel

_NUMPY = {"^": " ** ", "/": " / "} | {name: f"np.{name}" for name in FUNCTIONS}

_DESIGN = '''
def design(data):
    """The response, and each feature by name."""
    return {response}, {{
{features}
    }}


def row_weights(data):
    return {weights}

'''

UNPACK = """
def unpack(text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<f8")

"""


def design_functions(resolved: ResolvedModel) -> str:
    design = resolved.design
    expressions = [each for term in design.terms for each in _features(term, resolved)]
    features = zip(design.names, expressions, strict=True)
    ones = f"np.ones(len({_column(resolved.response['name'])}))"
    return _DESIGN.format(
        response=_in_numpy(design.response),
        features="\n".join(f"        {name!r}: {expression}," for name, expression in features),
        weights=_in_numpy(resolved.weight) if resolved.weight else ones,
    )


def data_lines(resolved: ResolvedModel, pack: bool) -> Iterator[str]:
    columns = list(map(resolved.column, resolved.columns_in_use))
    yield "\n"
    if any(column["kind"] in {"date", "time"} for column in columns):
        yield "# Dates are days since 1970, and times are hours since midnight.\n"
    yield "DATA = {\n"
    for column in columns:
        yield f"    {column['name']!r}: {_cells(column, column['values'][resolved.used], pack)},\n"
    yield "}\n"


def array_text(values: NDArray[Any], pack: bool) -> str:
    if not pack:
        return f"np.array({values.tolist()!r})"
    squeezed = zlib.compress(values.astype("<f8").tobytes(), level=1)
    return f'unpack("{base64.b64encode(squeezed).decode()}")'


def _cells(column: Column, values: NDArray[Any], pack: bool) -> str:
    if column["kind"] != "text":
        return array_text(values, pack)
    codes = np.flatnonzero(np.bincount(values))
    labels = [level_of(column, code) for code in codes.tolist()]
    places = np.searchsorted(codes, values)
    if pack:
        return f"np.array({labels!r})[{array_text(places, pack)}.astype(int)]"
    return f"np.array({[labels[place] for place in places.tolist()]!r})"


def _features(term: Term, resolved: ResolvedModel) -> list[str]:
    """Each of a term's features, as NumPy on the script's own data."""

    def of_part(part: Part) -> list[str]:
        if isinstance(part, Numeric):
            return _powers(part)
        return _indicators(part, is_text=resolved.column(part.column)["kind"] == "text")

    return [" * ".join(each) for each in combinations(list(map(of_part, term.parts)))]


def _indicators(part: Categorical, is_text: bool) -> list[str]:
    levels = part.labels if is_text else part.levels.tolist()
    return [f"({_column(part.column)} == {level!r})" for level in levels[part.has_baseline :]]


def _powers(part: Numeric) -> list[str]:
    u = _in_numpy(part)
    if is_arithmetic(part.expression):
        u = f"({u})"
    if part.centre:
        u = f"({u} {'-' if part.centre > 0 else '+'} {abs(part.centre)!r})"
    return [u, *(f"{u} ** {power}" for power in range(2, part.degree + 1))]


def _in_numpy(part: Numeric) -> str:
    # Numbers are floats, since Python would work a whole 9 ** 9 ** 9 out to its last digit.
    return written(part.expression, _column, _NUMPY, number=repr)


def _column(name: str) -> str:
    return f"data[{name!r}]"
