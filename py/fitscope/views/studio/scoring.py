"""How the Compare section tests a model: on which rows, and with what measure of error."""

from typing import Literal, TypedDict

import numpy as np

from ...methods.cross_validation import cross_validate
from ...model.fit import SOLVER_ERROR, Fit
from ...model.notes import counted
from ...model.validation import fold_numbers
from ...numerics.arrays import Bools, Floats, Measure
from ...numerics.centring import standardize
from ...numerics.weighting import Weights
from ...stats.comparison import FoldErrors
from ...stats.holdout import Split
from ..progress import Progress, part
from ..remembered import FOLDS
from .description import Method
from .fitting import FEWEST_ROWS, fit_rows, fold_choices, folds_of, l1_ratio, validation
from .resolved import ResolvedModel


class RandomRows(TypedDict):
    kind: Literal["random"]
    parts: int  # one row in so many is held out
    seed: int


class MarkedRows(TypedDict):
    kind: Literal["column"]
    column: int
    level: float | None  # the value that marks a row as held out, if the column still has it


Holdout = RandomRows | MarkedRows | None
"""None is cross-validation."""


class Testing(TypedDict):
    response: str  # in whose units the errors are
    is_weighted: bool
    rows: int
    tested: int
    folds: int  # 1 for a single held-out set


class Score(TypedDict):
    rmse: float
    mse: Measure
    se: float  # the standard error of `rmse`
    ratio: tuple[float, float]  # the 95% interval for its error over that of the best
    is_behind: bool  # clearly, that is


def split_of(resolved: ResolvedModel, holdout: Holdout) -> Split:
    """A held-out set is drawn from the whole table, so it stays the same as the model changes."""
    n = resolved.sample.n
    if holdout is None:
        return Split(folds_of(resolved.sample))
    if holdout["kind"] == "column":
        marked = resolved.columns[holdout["column"]]["values"] == holdout["level"]
    else:
        rows = max(len(resolved.used), holdout["parts"])
        marked = fold_numbers(holdout["parts"], rows, holdout["seed"])[: len(resolved.used)] == 0
    tested = marked[resolved.used]
    count = int(np.count_nonzero(tested))
    if min(count, n - count) < FEWEST_ROWS:
        raise ValueError(
            f"That holds out {count:,} of the {counted(n, 'row')} in use. At least {FEWEST_ROWS} "
            f"are needed to test on, and {FEWEST_ROWS} to fit."
        )
    return Split(tested.astype(np.intp) - 1)


class Yardstick:
    """One response, with one set of weights, against which all predictions are measured."""

    def __init__(self, split: Split, name: str, y: Floats, weights: Floats | None) -> None:
        self.split, self._name, self._y, self._weights = split, name, y, weights
        _, scaling = standardize(y[:, None], weights=None if weights is None else Weights(weights))
        self._scale = scaling.deviation.item() or abs(y.item(0)) or 1.0

    @staticmethod
    def of(resolved: ResolvedModel, holdout: Holdout) -> "Yardstick":
        sample = resolved.sample
        return Yardstick(split_of(resolved, holdout), sample.response, sample.y, sample.weights)

    @property
    def testing(self) -> Testing:
        return {
            "response": self._name,
            "is_weighted": self._weights is not None,
            "rows": len(self._y),
            "tested": int(np.count_nonzero(self.split.tested)),
            "folds": self.split.count,
        }

    def errors(self, predictions: Floats) -> FoldErrors:
        return self.split.errors((self._y - predictions) / self._scale, self._weights)

    def errors_of_the_mean(self) -> FoldErrors:
        return self.errors(self.split.means(self._y, self._weights))

    def rmse(self, errors: FoldErrors) -> float:
        """In the units of y. A perfect fit's is 0, not its rounding error."""
        return errors.rmse * self._scale if errors.rmse > SOLVER_ERROR else 0.0

    def score(self, errors: FoldErrors, best: FoldErrors) -> Score:
        rmse = self.rmse(errors)
        return {
            "rmse": rmse,
            "mse": rmse * rmse,
            "se": errors.se * self._scale if rmse else 0.0,
            "ratio": errors.ratio_to(best),
            "is_behind": errors.is_clearly_above(best),
        }


def held_out_predictions(
    resolved: ResolvedModel, method: Method, split: Split, progress: Progress = None
) -> Floats:
    """Each tested row's prediction by a fit, and a λ, that were made without it."""
    sample, mix = resolved.sample, l1_ratio(method)
    lambdas = None
    if mix is not None and method["penalty"] == "min" and split.count > 1:
        # The folds share their inner fits, which is several times quicker.
        lambdas = validation(sample, mix).lambdas[fold_choices(sample, mix, part(progress, 0, 2))]
        progress = part(progress, 1, 2)
    predictions = np.zeros(sample.n)
    for fold, (training, test) in enumerate(split):
        own = method if lambdas is None else method | {"penalty": float(lambdas[fold])}
        predictions[test] = fit_on(resolved, own, training)[0].predict(sample.X[test])
        if progress:
            progress((fold + 1) / split.count)
    return predictions


def fit_on(resolved: ResolvedModel, method: Method, rows: Bools) -> tuple[Fit, float | None]:
    """The fit to some rows, and its λ: by their own cross-validation, or a share of a set one."""
    sample, mix, penalty = resolved.sample, l1_ratio(method), method["penalty"]
    count = int(np.count_nonzero(rows))
    if mix is None:
        lam = None
    elif isinstance(penalty, str):
        weights = None if sample.weights is None else sample.weights[rows]
        X, y, folds = sample.X[rows], sample.y[rows], min(FOLDS, count)
        scores = cross_validate(X, y, "elastic_net", folds, l1_ratio=mix, weights=weights)
        lam = scores.lambda_min if penalty == "min" else scores.lambda_1se
    else:
        lam = penalty * count / sample.n
    return fit_rows(resolved, method, lam, rows), lam
