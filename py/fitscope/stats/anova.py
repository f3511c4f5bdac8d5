"""Analysis of variance: is the fall in RSS from adding terms more than chance would give?

A term that explains nothing still lowers the RSS, by about σ² for each coefficient it adds. So

    F = (fall in RSS / coefficients added) / σ²

is near 1 for such a term, where σ² is estimated from the larger model. A type II table asks this of
each term, added after all the others but those that contain it: a is tested without a:b.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import NDArray

from ..model.design import Design
from ..model.encoder import Encoder
from ..model.fit import Fit
from ..model.notes import Note, counted
from ..model.projection import projection_of
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from ..numerics.products import root_mean_square
from .distributions import f_tail
from .hypotheses import Hypotheses
from .inference import Errors, inference
from .nesting import in_order_of_nesting


@dataclass(frozen=True, repr=False)
class NestedTest:
    """The F test of a model against a larger one, which has `df` more coefficients."""

    f: float
    p: float
    df: int
    df_residual: int
    sum_sq: float
    """The fall in RSS."""
    notes: list[Note]

    def __repr__(self) -> str:
        line = (
            f"F {number(self.f, 4)} on {self.df:,} and {counted(self.df_residual, 'degree')} of "
            f"freedom, p {number(self.p, 3)}; the RSS falls by {number(self.sum_sq)}"
        )
        return paragraphs([line], self.notes)


@dataclass(frozen=True, eq=False, repr=False)
class TermTests:
    """A type II table. Each array has an entry for each of the `terms`."""

    terms: tuple[str, ...]
    sum_sq: Floats
    df: NDArray[np.int32]
    f: Floats
    p: Floats
    rss: float
    df_residual: int
    notes: list[Note]

    def __repr__(self) -> str:
        rows = [["", "sum of squares", "df", "F", "p"]]
        columns = np.column_stack([self.sum_sq, self.df, self.f, self.p])
        for term, values in zip(self.terms, columns.tolist(), strict=True):
            rows.append([term, *map(number, values, (6, 9, 4, 3))])
        rows.append(["residuals", number(self.rss), str(self.df_residual), "", ""])
        return paragraphs(map(str.rstrip, table(rows)), self.notes)


@overload
def anova(fit: Fit, *, errors: Errors = "classical") -> TermTests: ...
@overload
def anova(fit: Fit, large: Fit) -> NestedTest: ...
def anova(
    fit: Fit, large: Fit | None = None, *, errors: Errors = "classical"
) -> TermTests | NestedTest:
    """The F test of a model against a larger one or, given one model, of each of its terms."""
    if large is None:
        source = fit.data.source
        return term_tests(fit, source.design if isinstance(source, Encoder) else None, errors)
    if errors != "classical":
        raise ValueError("Two models are compared with classical errors only.")
    return nested_test(fit, large)


def nested_test(first: Fit, second: Fit) -> NestedTest:
    small, large = in_order_of_nesting(first, second)
    df, df_residual = large.rank - small.rank, large.n - large.rank
    # By Pythagoras this is the difference of the two RSS, and it loses no digits to cancellation.
    gain = root_mean_square(small.weighted_residuals - large.weighted_residuals)
    notes = _why_untestable(large)
    f = math.nan if notes else (gain / large.rmse) ** 2 * df_residual / df
    sum_sq = large.n * large.mean_weight * gain * gain
    return NestedTest(f, _p(f, df, df_residual), df, df_residual, sum_sq, notes)


def term_tests(fit: Fit, design: Design | None = None, errors: Errors = "classical") -> TermTests:
    """`design` says which columns make up each term. Without it, each column is one."""
    model = projection_of(fit, "An analysis of variance")
    df_residual, notes = inference(fit, errors=errors).df, _why_untestable(fit)
    hypotheses = Hypotheses(fit, model, is_robust=errors == "hc3" and not notes)
    names, columns, containing = _terms(fit, design, len(model.Z))
    tests = list(map(hypotheses.test, columns, containing))

    df = np.array([test.df for test in tests], np.int32)
    f = np.array([math.nan if notes else test.f for test in tests])
    p = np.array(
        [_p(each, k, df_residual) for each, k in zip(f.tolist(), df.tolist(), strict=True)]
    )
    if not df.all():
        text = "A term that the others already account for adds nothing, and so has no test."
        notes.append(Note("redundant-term", text))
    if not notes and np.isnan(f).any():
        text = "A test that rests on a row of leverage 1 has no robust form."
        notes.append(Note("leverage-one", text))
    sum_sq = np.array([test.sum_sq for test in tests])
    return TermTests(tuple(names), sum_sq, df, f, p, fit.rss, df_residual, notes)


def _terms(
    fit: Fit, design: Design | None, width: int
) -> tuple[Sequence[str], list[list[int]], list[list[int]]]:
    """Each term's name, its columns, and the columns of the terms that contain it."""
    if fit.degree is not None:
        return [f"poly({fit.data.names[0]}, {fit.degree})"], [list(range(width))], [[]]
    if design is None:
        return fit.names, [[j] for j in range(width)], [[] for _ in range(width)]
    columns = [list(range(span.start, span.stop)) for span in design.spans]
    parts = [{(type(part), part.name) for part in term.parts} for term in design.terms]
    interactions = [k for k, each in enumerate(parts) if len(each) > 1]
    containing = [[j for k in interactions if own < parts[k] for j in columns[k]] for own in parts]
    return [term.name for term in design.terms], columns, containing


def _why_untestable(fit: Fit) -> list[Note]:
    if fit.n == fit.rank:
        return [Note("no-residual-df", "With no residual degrees of freedom, F is undefined.")]
    if fit.is_perfect:
        return [Note("perfect-fit", "The fit is perfect: with no noise, F is undefined.")]
    return []


def _p(f: float, df: int, df_residual: int) -> float:
    return math.nan if math.isnan(f) else f_tail(f, df, df_residual)
