"""The verdict on each assumption of least squares, with the remedies that one click can apply."""

from typing import TypedDict

from ...stats.assumptions import Check
from ..diagnostics import remembered_diagnostics
from .description import Description, Method
from .offers import Offer, Offers
from .resolved import resolve


class Checked(TypedDict):
    check: Check
    advice: str  # whatever is left to say beside the offers
    offers: list[Offer]


class ChecksReply(TypedDict):
    checks: list[Checked]


def view(model: Description, method: Method, alphabetical: bool = False) -> ChecksReply:
    """`alphabetical` says that the rows have names, and are in the order of those."""
    resolved = resolve(model)
    found = remembered_diagnostics(resolved.sample, resolved.design.has_intercept, alphabetical)
    offers = Offers(resolved, method, found)

    against_spread = offers.against(found.equal_variance)
    needs_weights = any("weights" in offer.get("model", {}) for offer in against_spread)

    def checked(check: Check) -> Checked:
        if check is found.normality and check.remedy and needs_weights and not found.misses_curve:
            advice = "Mend the spread first: it can cause this."
            return {"check": check, "advice": advice, "offers": []}
        offered = against_spread if check is found.equal_variance else offers.against(check)
        return {"check": check, "advice": _advice(check, method, offered), "offers": offered}

    checks = found.linearity, found.equal_variance, found.normality, found.independence
    return {"checks": [checked(check) for check in checks]}


def _advice(check: Check, method: Method, offered: list[Offer]) -> str:
    if check.remedy is None:
        return ""
    has_robust_errors = method["name"] == "ols" and method["errors"] == "hc3"
    if check.assumption == "equal variance" and has_robust_errors:
        return "Your robust standard errors allow for that."
    if check.remedy.code == "robust-fit" and method["name"] in {"huber", "quantile"}:
        return "Your method does not need them to be."
    return check.remedy.text if not offered or check.remedy.code == "mend-curve" else ""
