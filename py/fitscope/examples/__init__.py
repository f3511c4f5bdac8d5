"""The built-in examples. The build stores them, so the browser needs no numpy.random."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..numerics.arrays import Floats
from ..views.sample import Truth

Example = dict[str, Any]
SEED = 42
DIABETES_CREDIT = "Efron, Hastie, Johnstone and Tibshirani (2004)"
PENGUINS_CREDIT = "Horst, Hill and Gorman (2020), CC0"
# The rows of penguins.csv come a species at a time.
PENGUINS_OF_EACH_SPECIES = {"Adélie": 151, "Gentoo": 123, "Chinstrap": 68}
DIABETES_TITLES = {
    "bmi": "BMI",
    "bp": "blood pressure",
    "s1": "cholesterol",
    "s2": "LDL",
    "s3": "HDL",
    "s4": "cholesterol/HDL",
    "s5": "log triglycerides",
    "s6": "glucose",
}


def all_examples() -> dict[str, Example]:
    five_features = _plane(RandomState(SEED), 200, [3, -1.5, 0, 2, 0], 4, 0.5)
    scales = [1, 10, 0.1, 5, 100]
    residual_study = RandomState(SEED)
    return {
        "empty": _example({"x": np.empty(0), "y": np.empty(0)}),
        "few": _example(
            {
                "x": np.array([1, 2.2, 3.5, 5, 6.2, 7.8, 9]),
                "y": np.array([2.0, 4.1, 3.2, 6.0, 5.1, 8.2, 7.4]),
            }
        ),
        "line": _line(),
        "two-features": _two_features(),
        "five-features": five_features,
        "collinear": _with_doubled_first_column(five_features),
        "mixed-scales": _plane(RandomState(SEED), 500, [3, -1.5, 0, 2, 0], 4, 0.5, scales),
        "sine": _sine(),
        "sparse": _plane(RandomState(SEED), 100, [4, -2, 3, 0, 0, 0], 1, 0.5),
        "well-specified": _plane(residual_study, 200, [2, -1, 0.5], 3, 0.8),
        "misspecified": _misspecified(residual_study),
        "diabetes": _example(_read("diabetes.csv"), credit=DIABETES_CREDIT, titles=DIABETES_TITLES),
        "cholesterol": _cholesterol(),
        "penguins": _example(_read("penguins.csv"), credit=PENGUINS_CREDIT),
        "penguin-bills": _penguin_bills(),
        **{f"anscombe-{number}": _anscombe(number) for number in range(1, 5)},
    }


def _example(columns: dict[str, Floats], **about: object) -> Example:
    return {"columns": [_column(name, values) for name, values in columns.items()], **about}


def _column(name: str, values: Floats) -> dict[str, Any]:
    return {"name": name, "kind": "number", "values": values}


def _line() -> Example:
    random = RandomState(SEED)
    x = 2 * random.rand(100)
    y = 3 * x + 7 + 0.8 * random.randn(100)
    return _example({"x": x, "y": y}, truth=Truth(intercept=7, coef=np.array([3.0]), noise=0.8))


def _plane(
    random: RandomState,
    n: int,
    slopes: list[float],
    intercept: float,
    noise: float,
    scales: list[float] | None = None,
) -> Example:
    coef = np.array(slopes, dtype=float)
    X = random.randn(n, len(coef)) * np.array(scales or 1)
    y = X @ coef + intercept + noise * random.randn(n)
    columns = {f"x{j + 1}": column for j, column in enumerate(X.T)}
    return _example(columns | {"y": y}, truth=Truth(intercept=intercept, coef=coef, noise=noise))


def _two_features() -> Example:
    """Exactly uncorrelated, and within a disc, so that any mix of the two has the same range."""
    # This seed's slopes are off by a typical amount. The usual one's happen to be all but exact.
    random, n = RandomState(2), 50
    disc = np.sqrt(random.rand(n)) * np.exp(2j * np.pi * random.rand(n))
    x1, x2 = disc.real - disc.real.mean(), disc.imag - disc.imag.mean()
    x2 -= x1 * (x1 @ x2) / (x1 @ x1)
    x1, x2 = x1 / x1.std(), x2 / x2.std()
    truth = Truth(intercept=10, coef=np.array([2.0, 1.0]), noise=1.5)
    y = 10 + 2 * x1 + x2 + 1.5 * random.randn(n)
    return _example({"x1": x1, "x2": x2, "y": y}, truth=truth)


def _with_doubled_first_column(example: Example) -> Example:
    *predictors, response = example["columns"]
    doubled = _column(f"x{len(predictors) + 1}", 2 * predictors[0]["values"])
    truth = example["truth"] | {"coef": np.append(example["truth"]["coef"], 0)}
    return {"columns": [*predictors, doubled, response], "truth": truth}


def _sine() -> Example:
    random = RandomState(SEED)
    x = np.sort(random.uniform(0, 2 * np.pi, 20))
    y = np.sin(x) + 0.3 * random.randn(20)
    grid = np.linspace(0, 2 * np.pi, 200)
    return _example({"x": x, "y": y}, truth=Truth(curve_x=grid, curve_y=np.sin(grid), noise=0.3))


def _misspecified(random: RandomState) -> Example:
    x = random.randn(200)
    return _example({"x": x, "y": 2 * np.sin(x) + x**2 + 0.3 * random.randn(200)})


def _cholesterol() -> Example:
    """Two of the diabetes study's predictors, of which one is most of the other."""
    study = _read("diabetes.csv")
    columns = {DIABETES_TITLES.get(name, name): study[name] for name in ["s1", "s2", "progression"]}
    return _example(columns, credit=DIABETES_CREDIT)


def _penguin_bills() -> Example:
    """Longer bills are deeper within each species, but shallower across them."""
    penguins = _read("penguins.csv")
    bills = {name: penguins[name] for name in ["bill_length_mm", "bill_depth_mm"]}
    names = [name.encode() for name in PENGUINS_OF_EACH_SPECIES]
    counts = list(PENGUINS_OF_EACH_SPECIES.values())
    species = {
        "name": "species",
        "kind": "text",
        "values": np.arange(len(names), dtype=np.int32).repeat(counts),
        "text": np.frombuffer(b"".join(names), np.uint8),
        "ends": np.cumsum([len(name) for name in names], dtype=np.int32),
    }
    example = _example(bills, credit=PENGUINS_CREDIT)
    example["columns"].append(species)
    return example


def _anscombe(number: int) -> Example:
    quartet = _read("anscombe.csv")
    rows = quartet.pop("set") == number
    return _example({k: v[rows] for k, v in quartet.items()}, credit="Anscombe (1973)")


def _read(name: str) -> dict[str, Floats]:
    header, *lines = (Path(__file__).parent / name).read_text().splitlines()
    return dict(zip(header.split(","), np.loadtxt(lines, delimiter=",").T, strict=True))
