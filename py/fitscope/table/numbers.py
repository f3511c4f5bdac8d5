"""Numbers as people write them: 1,234.5  1.234,5  1 234,5  (12.50)  $3  45%  7 kg  1e-3."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .result import Floats, Indices
from .rounding import nearest_floats
from .shapes import MOST_DIGITS, Group, integers

MARKS = {"point": ".", "comma": ","}

_CURRENCY = (
    r"[A-Z]{0,2}\$|[¢-¥₠-₿￥]|USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK"
    r"|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?"
)
UNIT = (
    rf"{_CURRENCY}|%|° ?[CF]?|℃|[kmµμ]?g|lbs?|oz|[kcmµμn]?m[²³]?|mi|ft|in|m?[lL]|m?s|sec|min|hr?s?"
    r"|days?|years?|yrs?|km/h|m/s|mph|[kM]?Wh?|m?V|[kMG]?Hz|[kh]?Pa|k?cal|[kKMGT]B|ppm|pcs|units?"
)


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<lead>[-+(]?) ?(?P<before>{_CURRENCY}|%)? ?(?P<sign>[-+(]?) ?"
        rf"(?P<digits>(?:0*|0{{1,3}}(?P<gap>[{grouping} '])(?:000(?P=gap)|(?:00,)+)*000)"
        rf"(?:[{mark}](?P<fraction>0*))?)"
        r"(?:[eE](?P<exponent>[-+]?0{1,4}))?"
        rf"(?P<close>\)?) ?(?P<after>{UNIT})?(?P<trail>[-)]?)"
    )


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


@dataclass(frozen=True)
class Form:
    """What the parts of a shape mean."""

    digits: tuple[int, int]
    decimals: int
    exponent: tuple[int, int] | None
    negative: bool
    unit: str
    grouped: bool


@lru_cache(maxsize=4096)
def number_form(shape: str, mark: str) -> Form | None:
    match = _PATTERNS[mark].fullmatch(shape)
    if not match or "0" not in match["digits"] or (match["before"] and match["after"]):
        return None
    signs = "".join(match.group("lead", "sign", "close", "trail"))
    if signs not in {"", "+", "-", "()"}:
        return None
    return Form(
        digits=match.span("digits"),
        decimals=len(match["fraction"] or ""),
        exponent=match.span("exponent") if match["exponent"] else None,
        negative=signs in {"-", "()"},
        unit=match["before"] or match["after"] or "",
        grouped=bool(match["gap"]),
    )


def forms_of(groups: list[Group], mark: str) -> list[tuple[Group, Form]]:
    """The groups that are numbers with this decimal mark."""
    forms = ((group, number_form(group.shape, mark)) for group in groups)
    # No thousands start with a zero: 0,123 has a decimal comma.
    return [(g, form) for g, form in forms if form and (not form.grouped or g.digits[0].all())]


def read_numbers(forms: list[tuple[Group, Form]], count: int) -> tuple[Floats, str]:
    """The values of a column, and its unit. Cells in another unit are NaN."""
    units: Counter[str] = Counter()
    for group, form in forms:
        units[form.unit] += len(group.rows)
    unit = max(units, key=lambda unit: (units[unit], unit), default="")
    # A currency sign is often on a few cells only. Leaving off a percent sign changes the value.
    symbols = [unit for unit, _ in units.most_common() if re.fullmatch(_CURRENCY, unit)]
    unit = unit or next(iter(symbols), "")
    values = np.full(count, np.nan)
    for group, form in forms:
        if form.unit == unit or (not form.unit and (unit != "%" or not group.digits.any())):
            values[group.rows] = _values(group, form)
    values[np.isinf(values)] = np.nan
    return values, unit


def _values(group: Group, form: Form) -> Floats:
    digits = group.within(form.digits)
    exponents: Indices | int = -form.decimals - 2 * (form.unit == "%")
    if form.exponent:
        written = integers(group.within(form.exponent)).astype(np.intp)
        exponents = exponents + (-written if group.shape[form.exponent[0]] == "-" else written)
    values = nearest_floats(integers(digits[-MOST_DIGITS:]), exponents)
    if len(digits) > MOST_DIGITS:
        long = np.flatnonzero(digits[:-MOST_DIGITS].any(axis=0))
        texts = np.ascontiguousarray(digits.T[long] + ord("0")).view(f"S{len(digits)}").ravel()
        powers = np.broadcast_to(exponents, len(values))[long].tolist()
        values[long] = [float(b"%be%d" % pair) for pair in zip(texts.tolist(), powers, strict=True)]
    return -values if form.negative else values
