"""Changes to a model's terms that might follow a curve which it misses, each tried on the data.

A trial refits only the terms that change, to their partial residuals: what is left of the response
once the other terms are taken away. A whole refit could only do better.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from ...methods.least_squares import ols
from ...model.fit import Fit
from ...model.formula import Operation, Variable
from ...model.notes import power_names
from ...model.terms import Numeric
from ...numerics.arrays import Floats
from ...numerics.centring import standardize
from ...numerics.products import combine
from .resolved import ResolvedModel
from .roles import sampled_rows

MOST_DEGREE = 5
_MOST_TERMS_TRIED = 5
_MOST_FEATURES_A_TERM = 5
# The log-likelihood must rise by this much, which the best of so many trials seldom does by chance.
_LEAST_GAIN = 4

Terms = tuple[tuple[Variable, ...], ...]


@dataclass(frozen=True)
class Bend:
    label: str
    terms: Terms
    gain: float


def bends(resolved: ResolvedModel, fit: Fit, feature: str | None) -> list[Bend]:
    """Those that clearly help, the best first. The next power of `feature` leads in any case."""
    design, trials = resolved.design, _Trials(resolved, fit)
    named = [k for k, span in enumerate(design.spans) if feature in design.names[span]]
    strongest = trials.strongest_terms()
    found = [
        *(bend for k in strongest if k not in named for bend in trials.next_power(k)),
        *(bend for k in sorted({*strongest, *named}) for bend in trials.logarithm(k)),
        *(bend for pair in combinations(strongest, 2) for bend in trials.interaction(*pair)),
    ]
    clear = sorted((bend for bend in found if bend.gain > _LEAST_GAIN), key=lambda b: -b.gain)
    return [*(bend for k in named for bend in trials.next_power(k)), *clear]


def log_of(variable: Variable) -> Variable:
    return Variable(Operation("log", (variable.expression,)))


class _Trials:
    """Terms go by their numbers. Each method yields its bend only if the terms can take it."""

    def __init__(self, resolved: ResolvedModel, fit: Fit) -> None:
        self.resolved, self.design, self.formula = resolved, resolved.design, resolved.formula
        rows, weights = sampled_rows(fit.n), resolved.sample.weights
        self.X, self.coef, self.residuals = fit.data.X[rows], fit.coef, fit.residuals[rows]
        self.weights = None if weights is None else weights[rows]
        self.spans = self.design.spans

    def strongest_terms(self) -> list[int]:
        """A few of the main effects, by how far they move the fit."""
        reach = np.abs(self.coef) * np.ptp(self.X, axis=0)
        alone = [
            k
            for k, term in enumerate(self.design.terms)
            if len(term.parts) == 1 and 0 < term.width <= _MOST_FEATURES_A_TERM
        ]
        return sorted(sorted(alone, key=lambda k: -reach[self.spans[k]].max())[:_MOST_TERMS_TRIED])

    def next_power(self, k: int) -> Iterator[Bend]:
        variable = self._lone_number(k)
        if variable and variable.degree < MOST_DEGREE:
            higher = replace(variable, degree=variable.degree + 1)
            name = power_names(Variable(variable.expression).text(str), higher.degree)[-1]
            scaled = self._scaled(k)
            gain = self._gain([k], [*scaled, scaled[0] ** higher.degree])
            yield Bend(f"Add {name}", self._reformed(variable, higher), gain)

    def logarithm(self, k: int) -> Iterator[Bend]:
        variable = self._lone_number(k)
        if variable and self.resolved.positive_values(variable) is not None:
            logged = log_of(variable)
            gain = self._gain([k], [np.log(self.X[:, self.spans[k].start])])
            yield Bend(f"Use {logged.text(str)}", self._reformed(variable, logged), gain)

    def interaction(self, j: int, k: int) -> Iterator[Bend]:
        terms, (first, second) = self.formula.terms, (self.design.terms[at] for at in (j, k))
        both = terms[j] + terms[k]
        if first.columns != second.columns and set(both) not in map(set, terms):
            A, B = self._scaled(j), self._scaled(k)
            gain = self._gain([j, k], [*A, *B, *(a * b for a, b in product(A, B))])
            yield Bend(f"Add {first.name} × {second.name}", (*terms, both), gain)

    def _lone_number(self, k: int) -> Variable | None:
        """The term's variable, if no other uses its columns: beside I(x^2), x² is a repeat."""
        variable = self.formula.terms[k][0]
        alike = sum(other.columns == variable.columns for other in self.formula.variables)
        return variable if isinstance(self.design.terms[k], Numeric) and alike == 1 else None

    def _reformed(self, old: Variable, new: Variable) -> Terms:
        terms = self.formula.terms
        return tuple(tuple(new if each == old else each for each in term) for term in terms)

    def _scaled(self, k: int) -> Floats:
        """A row for each of the term's features."""
        return standardize(self.X[:, self.spans[k]])[0]

    def _gain(self, replaced: list[int], features: list[Floats]) -> float:
        """The rise in log-likelihood, less 1 for each coefficient more, as AIC has it."""
        own = [j for k in replaced for j in range(self.spans[k].start, self.spans[k].stop)]
        partial = self.residuals + combine(self.coef[own], self.X[:, own].T)
        before = ols(self.X[:, own], partial, weights=self.weights)
        after = ols(np.column_stack(features), partial, weights=self.weights)
        return np.inf if after.is_perfect else (before.aic - after.aic) / 2
