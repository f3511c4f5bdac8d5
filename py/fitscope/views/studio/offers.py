"""A remedy for a failed check, worked out as a change to this very model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ...model.formula import Operation, Variable
from ...model.notes import power_names
from ...model.terms import Numeric
from ...numerics.arrays import Floats
from ...numerics.centring import standardize
from ...numerics.products import dot
from ...stats.assumptions import Check
from ...stats.diagnostics import Diagnostics
from ..sample import selection
from .description import Errors, Method
from .resolved import ResolvedModel
from .saved import ModelChange, Saver

MOST_DEGREE = 5
# Over a narrower range, a logarithm is too nearly straight to change much.
_LEAST_RATIO_FOR_LOG = 3
# Weights must raise the log-likelihood by this much, which chance seldom does.
_LEAST_GAIN = 3
_MOST_TERMS_TO_PAIR = 6
_MOST_FEATURES_TO_PAIR = 4


class MethodChange(TypedDict, total=False):
    name: Literal["huber"]
    errors: Errors


class Offer(TypedDict):
    """It changes the model or the method, or else excludes rows."""

    label: str
    model: NotRequired[ModelChange]
    method: NotRequired[MethodChange]
    rows: NotRequired[list[int]]


@dataclass(frozen=True)
class Offers:
    resolved: ResolvedModel
    method: Method
    found: Diagnostics

    def against(self, check: Check) -> list[Offer]:
        code = check.remedy.code if check.remedy else None
        offers: list[Offer] = []
        if code == "add-powers":
            offers += self._bends(check.predictor)
        if code == "add-interactions":
            offers += self._interaction()
        if code == "log-response":
            offers += self._log_response()
        if check.assumption == "equal variance" and code not in {None, "mend-curve"}:
            offers += [*self._weights(), *self._robust_errors()]
        if code == "check-influential":
            offers += self._exclusion()
        if code in {"robust-fit", "check-influential"} and self.method["name"] == "ols":
            offers.append({"label": "Fit by Huber’s method", "method": {"name": "huber"}})
        return offers

    @property
    def _saver(self) -> Saver:
        return Saver(self.resolved.columns)

    def _bends(self, feature: str | None) -> Iterator[Offer]:
        """The next power of the term that has this feature, or its logarithm."""
        design, terms = self.resolved.design, self.resolved.formula.terms
        k = next(k for k, span in enumerate(design.spans) if feature in design.names[span])
        term, variable = design.terms[k], terms[k][0]
        alike = [
            each for each in self.resolved.formula.variables if each.columns == variable.columns
        ]
        # Beside I(x^2), a higher degree of x would only repeat it.
        if not isinstance(term, Numeric) or len(alike) > 1:
            return

        def reformed(new: Variable) -> ModelChange:
            changed = ([new if each == variable else each for each in term] for term in terms)
            return {"terms": self._saver.terms(changed)}

        if variable.degree < MOST_DEGREE:
            higher = replace(variable, degree=variable.degree + 1)
            power = power_names(Variable(variable.expression).text(str), higher.degree)[-1]
            yield {"label": f"Add {power}", "model": reformed(higher)}
        values = self._positive(variable)
        if values is not None and values.max() > _LEAST_RATIO_FOR_LOG * values.min():
            yield {"label": f"Use log({term.name})", "model": reformed(_log_of(variable))}

    def _log_response(self) -> Iterator[Offer]:
        response = self.resolved.formula.response
        if self._positive(response) is not None:
            change: ModelChange = {"response": self._saver.variable(_log_of(response))}
            yield {"label": f"Explain log({response.columns[0]})", "model": change}

    def _interaction(self) -> Iterator[Offer]:
        """Among the strongest terms, the pair whose product is most like the residuals."""
        design, terms, fit = self.resolved.design, self.resolved.formula.terms, self.found.fit
        features = {k: standardize(fit.data.X[:, span])[0] for k, span in self._strongest_terms()}
        errors = fit.weighted_residuals / fit.rmse

        def likeness(pair: tuple[int, int]) -> float:
            products = (a * b for a, b in product(*(features[k] for k in pair)))
            scaled = (standardize(each[:, None])[0][0] for each in products)
            return max(abs(float(dot(z, errors))) for z in scaled)

        present = {frozenset(term) for term in terms}
        pairs = combinations(sorted(features), 2)
        if new := [(a, b) for a, b in pairs if frozenset(terms[a] + terms[b]) not in present]:
            a, b = max(new, key=likeness)
            change: ModelChange = {"terms": self._saver.terms([*terms, terms[a] + terms[b]])}
            yield {"label": f"Add {design.terms[a].name} × {design.terms[b].name}", "model": change}

    def _strongest_terms(self) -> list[tuple[int, slice]]:
        """A few of the main effects, by how far they move the fit."""
        design, fit = self.resolved.design, self.found.fit
        reach = np.abs(fit.coef) * np.ptp(fit.data.X, axis=0)
        alone = [
            (k, span)
            for k, (term, span) in enumerate(zip(design.terms, design.spans, strict=True))
            if len(term.parts) == 1 and 0 < term.width <= _MOST_FEATURES_TO_PAIR
        ]
        return sorted(alone, key=lambda each: -reach[each[1]].max())[:_MOST_TERMS_TO_PAIR]

    def _weights(self) -> Iterator[Offer]:
        """1/x or 1/x², for whichever predictor makes the residuals likeliest."""
        if self.resolved.weight:
            return
        fit = self.found.fit
        squares = (fit.residuals / fit.rmse) ** 2
        with np.errstate(all="ignore"):
            gains = {
                (name, power): _gain_from_weights(squares, (x.max() / x) ** power)
                for name in self.resolved.predictors
                if (x := self._positive(Variable(name))) is not None
                for power in (1, 2)
            }
        if clear := [choice for choice, gain in gains.items() if gain > _LEAST_GAIN]:
            name, power = max(clear, key=gains.__getitem__)
            divisor = Operation("^", (name, 2.0)) if power == 2 else name
            weights = self._saver.weights(Variable(Operation("/", (1.0, divisor))))
            label = f"Weight by 1/{power_names(name, power)[-1]}"
            yield {"label": label, "model": {"weights": weights}}

    def _robust_errors(self) -> Iterator[Offer]:
        if (self.method["name"], self.method["errors"]) == ("ols", "classical"):
            yield {"label": "Use robust standard errors", "method": {"errors": "hc3"}}

    def _exclusion(self) -> Iterator[Offer]:
        if self.found.most_influential is not None:
            row = int(np.flatnonzero(self.resolved.used)[self.found.most_influential])
            yield {"label": f"Exclude row {row + 1:,}", "rows": [row]}

    def _positive(self, variable: Variable) -> Floats | None:
        """Its values in the rows in use, if it is a plain column of positive numbers."""
        name = variable.columns[0]
        is_number = self.resolved.column(name)["kind"] == "number"
        if variable != Variable(name) or not is_number or self.resolved.design.levels_of(name):
            return None
        values = self.resolved.data[name][selection(self.resolved.used)]
        return values if values.min() > 0 else None


def _log_of(variable: Variable) -> Variable:
    return Variable(Operation("log", (variable.expression,)))


def _gain_from_weights(squares: Floats, weights: Floats) -> float:
    """The rise in the normal log-likelihood of residuals whose `squares` have mean 1."""
    return float(np.log(weights).sum() - len(squares) * np.log((weights * squares).mean())) / 2
