"""The type II analysis of variance of a least-squares fit."""

from collections.abc import Sequence
from typing import TypedDict

from ...model.notes import Note
from ...numerics.arrays import Measure
from ...stats.anova import term_tests
from .description import Description, Method
from .fitting import chosen_fit
from .resolved import resolve


class TermTest(TypedDict):
    name: str
    sum_sq: Measure
    df: int
    f: Measure
    p: Measure


class AnovaReply(TypedDict):
    terms: list[TermTest]
    rss: Measure
    df_residual: int
    is_robust: bool
    notes: Sequence[Note]


def view(model: Description, method: Method) -> AnovaReply:
    resolved = resolve(model)
    fit, _ = chosen_fit(resolved, method)
    tests = term_tests(fit, resolved.design, method["errors"])
    columns = (each.tolist() for each in (tests.sum_sq, tests.df, tests.f, tests.p))
    return {
        "terms": [
            {"name": name, "sum_sq": sum_sq, "df": df, "f": f, "p": p}
            for name, sum_sq, df, f, p in zip(tests.terms, *columns, strict=True)
        ],
        "rss": 0.0 if fit.is_perfect else tests.rss,
        "df_residual": tests.df_residual,
        "is_robust": method["errors"] == "hc3",
        "notes": tests.notes,
    }
