"""A remedy for a failed check, worked out as a change to this very model."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ...methods.least_squares import ols
from ...model.formula import Operation, Variable
from ...model.notes import power_names
from ...numerics.arrays import Floats
from ...stats.assumptions import Check
from ...stats.diagnostics import Diagnostics
from ...stats.inference import Errors
from .bends import bends, log_of
from .description import Method
from .resolved import ResolvedModel
from .roles import sampled_rows
from .saved import ModelChange, Saver

_MOST_BENDS = 2
# Weights must raise the log-likelihood by this much, which chance seldom does.
_LEAST_GAIN = 3
# A smaller x, beside the largest, would have a weight that is too large to store.
_LEAST_SHARE = 1e-100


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
        if check.remedy is None:
            return []
        code, offers = check.remedy.code, list[Offer]()
        if check.assumption == "equal variance":
            offers += self._weights(check)
        # Weights leave a straight line straight, where a logarithm would bend it.
        if code == "log-response" and not offers:
            offers += self._log_response()
        if check.assumption == "linearity" and self.found.misses_curve:
            offers += self._bends(check.predictor)
        if check.assumption == "equal variance" and code != "mend-curve":
            offers += self._robust_errors()
        if code == "check-influential":
            offers += self._exclusion()
        if code in {"robust-fit", "check-influential"} and self.method["name"] == "ols":
            offers.append({"label": "Fit by Huber’s method", "method": {"name": "huber"}})
        return offers

    @property
    def _saver(self) -> Saver:
        return Saver(self.resolved.columns)

    def _bends(self, feature: str | None) -> Iterator[Offer]:
        for bend in bends(self.resolved, self.found.fit, feature)[:_MOST_BENDS]:
            yield {"label": bend.label, "model": {"terms": self._saver.terms(bend.terms)}}

    def _log_response(self) -> Iterator[Offer]:
        response = self.resolved.formula.response
        if self.resolved.positive_values(response) is not None:
            change: ModelChange = {"response": self._saver.variable(log_of(response))}
            yield {"label": f"Explain log({response.columns[0]})", "model": change}

    def _weights(self, check: Check) -> Iterator[Offer]:
        """1/x or 1/x², for whichever predictor makes the residuals likeliest."""
        names = self.resolved.predictors
        if check.predictor is not None and check.predictor in names:
            names = (check.predictor,)
        # A growing spread can pass for a curve, but among many predictors the curve comes first.
        if self.resolved.weight or (self.found.misses_curve and len(names) > 1):
            return
        fit, rows = self.found.fit, sampled_rows(self.found.fit.n)
        positive = {
            name: x[rows] / x[rows].max()
            for name in names
            if (x := self.resolved.positive_values(Variable(name))) is not None
            and x.min() > _LEAST_SHARE * x.max()
        }
        if not positive:
            return
        errors = fit.residuals[rows] / fit.rmse
        name = max(positive, key=lambda name: _gain_from_weights(errors, 1 / positive[name]))
        # Weights move the line, and with it the small residuals that they count the most.
        X = np.column_stack([fit.fitted[rows], positive[name]])
        likelihood = {
            power: ols(X, errors, weights=positive[name] ** -power).log_likelihood
            for power in (0, 1, 2)
        }
        power = max((1, 2), key=likelihood.__getitem__)
        if likelihood[power] > likelihood[0] + _LEAST_GAIN:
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


def _gain_from_weights(errors: Floats, weights: Floats) -> float:
    """The normal log-likelihood of these errors under the weights, but for a constant."""
    return float(np.log(weights).sum() - len(errors) * np.log((weights * errors**2).mean())) / 2
