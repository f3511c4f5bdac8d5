"""A remedy for a failed check, worked out as a change to this very model."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ...model.formula import Operation, Variable
from ...model.notes import power_names
from ...numerics.arrays import Floats
from ...stats.assumptions import Check
from ...stats.diagnostics import Diagnostics
from .bends import bends, log_of
from .description import Errors, Method
from .resolved import ResolvedModel
from .saved import ModelChange, Saver

_MOST_BENDS = 2
# Weights must raise the log-likelihood by this much, which chance seldom does.
_LEAST_GAIN = 3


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
        if code == "log-response":
            offers += self._log_response()
        if check.assumption == "linearity" and self.found.misses_curve:
            offers += self._bends(check.predictor)
        if check.assumption == "equal variance":
            # A spread that grows can also pass for a curve, so weights are offered even then.
            offers += self._weights()
            offers += [] if code == "mend-curve" else self._robust_errors()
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
                if (x := self.resolved.positive_values(Variable(name))) is not None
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


def _gain_from_weights(squares: Floats, weights: Floats) -> float:
    """The rise in the normal log-likelihood of residuals whose `squares` have mean 1."""
    return float(np.log(weights).sum() - len(squares) * np.log((weights * squares).mean())) / 2
