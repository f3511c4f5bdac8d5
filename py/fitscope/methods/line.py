"""The least-squares line, in plain Python. This file needs no library, so it runs anywhere.

The line y = b + w·x leaves RSS = Σ(y − b − w·x)². Where that is least, both derivatives are 0:

    Σ(y − b − w·x) = 0
    Σ(y − b − w·x)·x = 0

The first says that the line passes through the means: b = ȳ − w·x̄. Put that into the second:

    w = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²
      = Cov(x, y) / Var(x)

Weights change only the sums: each point's term is multiplied by its weight.
"""

TYPE_CHECKING = False  # MicroPython has no `typing` to import this from.
if TYPE_CHECKING:
    from ..numerics.sums import Sums

UNDEFINED = float("nan")
PRECISION = 2.0**-48  # After a little arithmetic, a float has about 15 sound digits.


class PlainSums:
    """The sums that a line needs, over each point's distances dx and dy from the means.

    The weights have mean 1, so that they add up to n.
    """

    def __init__(self, x: list[float], y: list[float], weights: list[float] | None = None) -> None:
        self.n, self.weights = len(x), weights
        self.x_mean, self.x_remainder, self.dx = self.centre(x)
        self.y_mean, _, self.dy = self.centre(y)
        self.xx = self.total([dx * dx for dx in self.dx])
        self.xy = self.total([dx * dy for dx, dy in zip(self.dx, self.dy)])
        self.yy = self.total([dy * dy for dy in self.dy])

    def squared_residuals(self, slope: float) -> float:
        return self.total([(dy - slope * dx) ** 2 for dx, dy in zip(self.dx, self.dy)])

    def total(self, terms: list[float]) -> float:
        if self.weights:
            return sum([weight * term for weight, term in zip(self.weights, terms)])
        return sum(terms)

    def centre(self, values: list[float]) -> tuple[float, float, list[float]]:
        """The mean, the remainder that rounding it lost, and each value's distance from it."""
        mean = self.total(values) / self.n
        distances = [value - mean for value in values]
        remainder = self.total(distances) / self.n
        if is_constant(values):
            return mean + remainder, 0.0, [0.0] * self.n
        return mean, remainder, [distance - remainder for distance in distances]


def best_line(sums: "Sums") -> tuple[float, float]:
    """The least-squares line: its slope is Cov(x, y) / Var(x), and it passes through the means."""
    variance = sums.xx / sums.n  # xx is Σ(x − x̄)²
    covariance = sums.xy / sums.n  # xy is Σ(x − x̄)(y − ȳ)
    if variance == 0:  # Every point has the same x.
        return UNDEFINED, UNDEFINED
    slope = covariance / variance
    intercept = sums.y_mean - slope * sums.x_mean
    return slope, intercept


def goodness_of_fit(sums: "Sums", slope: float) -> tuple[float, float]:
    """RSS is the squared error that the line leaves, and R² the share of it that it removed."""
    rss = sums.squared_residuals(slope)  # Σ(y − ŷ)²
    total = sums.yy  # Σ(y − ȳ)², the error of a flat line
    if total == 0:  # Every point has the same y.
        return 0.0, UNDEFINED
    return rss, 1 - rss / total


def correlation(sums: "Sums") -> float:
    """r is the slope once x and y are each measured in their own standard deviations."""
    spreads: float = sums.xx**0.5 * sums.yy**0.5
    if spreads == 0:
        return UNDEFINED
    return max(-1.0, min(sums.xy / spreads, 1.0))  # Rounding may take it a hair past ±1.


def extra_error(sums: "Sums", lift: float, tilt: float) -> float:
    """Any other line does worse: lifting the best one at x̄, or tilting it, only adds squares."""
    return sums.n * lift * lift + sums.xx * tilt * tilt


def slope_error(sums: "Sums", rss: float) -> float:
    """The slope's standard error: more noise loosens it, and a wider spread of x pins it down."""
    noise = rss / (sums.n - 2)  # σ²
    error: float = noise**0.5 / sums.xx**0.5
    return error


def standard_errors(sums: "Sums", rss: float, dx: float) -> tuple[float, float]:
    """The uncertainty at x̄ + dx: of the line's height, and of where a new point will fall."""
    noise = rss / (sums.n - 2)  # σ². Fitting b and w used up two degrees of freedom.
    of_line = noise * (1 / sums.n + dx * dx / sums.xx)  # Var(ȳ) + dx²·Var(w)
    of_point = of_line + noise
    return of_line**0.5, of_point**0.5


def is_constant(values: list[float]) -> bool:
    """Whether they differ only by rounding. Whole numbers are counts, and have none."""
    spread = max(values) - min(values)
    if unless_rounding(spread, values[0]) != 0:
        return False
    return spread == 0 or not all(abs(value) < 2.0**64 and value % 1 == 0 for value in values)


def unless_rounding(value: float, size: float) -> float:
    """The value, or 0 if it is only the rounding error of numbers of this size."""
    return value if abs(value) > PRECISION * abs(size) else 0.0
