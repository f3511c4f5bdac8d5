"""The points that a line is fitted to, in lists. array_points.py does the same for many points."""

import math

from ..methods.line import PlainSums


class PlainPoints:
    """`weights` are positive, and `levels` number each point's group."""

    def __init__(
        self, x: list[float], y: list[float], weights: list[float] | None, levels: list[int] | None
    ) -> None:
        self.n, self.x, self.y, self.weights, self.levels = len(x), x, y, weights, levels

    def ends(self) -> tuple[list[float], list[float]]:
        """The least and the greatest, of x and of y."""
        return [min(self.x), max(self.x)], [min(self.y), max(self.y)]

    def sums(self, x_unit: float, y_unit: float) -> tuple[PlainSums, float]:
        """The sums in these units and with weights of mean 1, and the weights' own mean."""
        x, y = _over(self.x, x_unit), _over(self.y, y_unit)
        if not self.weights:
            return PlainSums(x, y), 1.0
        greatest = max(self.weights)
        shares = _over(self.weights, greatest)
        mean_share = sum(shares) / self.n
        return PlainSums(x, y, _over(shares, mean_share)), greatest * mean_share

    def logged(self, log_x: bool, log_y: bool) -> "PlainPoints":
        """With log₁₀ of either coordinate, less the points that have none."""
        x, y = self.x, self.y
        rows = [i for i in range(self.n) if (x[i] > 0 or not log_x) and (y[i] > 0 or not log_y)]
        kept = self.in_rows(rows)
        x = list(map(math.log10, kept.x)) if log_x else kept.x
        y = list(map(math.log10, kept.y)) if log_y else kept.y
        return PlainPoints(x, y, kept.weights, kept.levels)

    def levels_present(self) -> list[int]:
        return sorted(set(self.levels or []))

    def of_level(self, level: int) -> "PlainPoints":
        return self.in_rows([i for i, own in enumerate(self.levels or []) if own == level])

    def in_rows(self, rows: list[int]) -> "PlainPoints":
        if len(rows) == self.n:
            return self
        x, y, weights, levels = self.x, self.y, self.weights, self.levels
        return PlainPoints(
            [x[i] for i in rows],
            [y[i] for i in rows],
            weights and [weights[i] for i in rows],
            levels and [levels[i] for i in rows],
        )


def _over(values: list[float], unit: float) -> list[float]:
    return values if unit == 1 else [value / unit for value in values]
