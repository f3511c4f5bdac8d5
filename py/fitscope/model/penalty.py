"""Which penalty is meant, and checks on its strength and mix."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..numerics.arrays import Floats
from .data import as_non_negative, as_number, as_vector

_FIXED_MIX = {"ridge": 0.0, "lasso": 1.0}


@dataclass(frozen=True)
class Penalty:
    """λ(a‖w‖₁ + (1 − a)‖w‖²) with a = `l1_ratio`, on standardized or raw columns."""

    l1_ratio: float
    standardize: bool

    @property
    def name(self) -> str:
        return {0.0: "Ridge", 1.0: "Lasso"}.get(self.l1_ratio, "Elastic net")

    def __str__(self) -> str:
        mix = f", l1_ratio = {self.l1_ratio:.6g}" if 0 < self.l1_ratio < 1 else ""
        return f"{self.name} on {'standardized' if self.standardize else 'raw'} columns{mix}"


def as_penalty(name: str, l1_ratio: float | None, standardize: bool) -> Penalty:
    """Check a penalty's name against its mix."""
    if name not in (*_FIXED_MIX, "elastic_net"):
        raise ValueError(f'penalty must be "lasso", "ridge" or "elastic_net", not {name!r}.')
    if l1_ratio is None and name not in _FIXED_MIX:
        raise ValueError("The elastic net needs an l1_ratio, from 0 (ridge) to 1 (lasso).")
    mix = _FIXED_MIX[name] if l1_ratio is None else as_mix(l1_ratio)
    if mix != _FIXED_MIX.get(name, mix):
        raise ValueError(f'An l1_ratio of {mix:g} needs penalty="elastic_net", not "{name}".')
    return Penalty(mix, bool(standardize))


def as_mix(l1_ratio: float) -> float:
    """A number from 0 to 1."""
    mix = as_number(l1_ratio, "l1_ratio")
    if not 0 <= mix <= 1:
        raise ValueError(f"l1_ratio must be from 0 (ridge) to 1 (lasso), not {mix:g}.")
    return mix


def as_lambda(lam: float) -> float:
    return as_non_negative(lam, "λ")


def as_lambdas(lambdas: ArrayLike) -> Floats:
    """At least one λ, all finite and none negative."""
    values = as_vector(lambdas, "lambdas")
    if not len(values):
        raise ValueError("lambdas is empty: give at least one λ.")
    as_lambda(values.min())
    return values
