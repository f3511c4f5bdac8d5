"""Numbers as people write them: 1,234.5  1.234,5  1 234,5  (12.50)  $3  7.483,-  45%  1.2k."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ...numerics.arrays import Floats
from ..grid import STORED
from .shapes import Group

MARKS = {"point": ".", "comma": ","}

CURRENCY = (
    r"[A-Z]{0,2}\$|[¢-¥₠-₿￥฿֏]|USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK"
    r"|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?|Rp\.?|RM"
)
UNIT = (
    rf"{CURRENCY}|%|° ?[CF]?|℃|[kmµμ]?g|lbs?|oz|[kcmµμn]?m[²³]?|mi|ft|in|m?[lL]|m?s|sec|min|hr?s?"
    r"|days?|years?|yrs?|km/h|m/s|mph|[kM]?Wh?|m?V|[kMG]?Hz|[kh]?Pa|k?cal|[kKMGT]B|ppm|pcs|units?"
)
# A footnote's sign or letter, an uncertainty, or a remark. What may multiply (5 k) is no flag.
_FLAG = (
    r" ?[*#†‡§¹²³]{1,3}| ?\([a-zA-Z]\)| ?\[[^\]]{1,24}\]| \([0.,]+\)| [a-z0]\)| ?(?:±|\+/-) ?[0.,]+"
    r"| +(?:#|//) .*|[*#]?  +[^\W\d].*| ?(?i:[cd]r)\.?"
    r"| (?![kKMBGTt]$|[bm]n$)(?:[a-z]{1,2}|bep|[A-Z])"
)
# Flags that may stand for a sign, the likelier minus first. A lone letter does only beside its own.
SIGNS = [("▼", "▲"), ("▽", "△"), ("CR", "DR"), ("S", "H"), ("C", "D"), ("S", "N"), ("W", "E")]
_POWERS = {"k": 3, "K": 3, "M": 6, "mn": 6, "Mio": 6, "B": 9, "bn": 9, "Mrd": 9}
_POWERS |= {"万": 4, "億": 8, "亿": 8}
_ATTACHED_FLAG = r"(?![kKMBGTtb])[a-zA-Z]"
_OTHER_UNIT = r" [^\W\d][^\s0]{0,11}|[^\x00-\x7f]{1,3}"
_ACCOUNTING_ZERO = re.compile(rf"({CURRENCY}) *-|- *({CURRENCY})")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<arrow>[▲△▼▽])? ?(?P<lead>[-+(]?) ?(?P<before>{CURRENCY}|%)? *(?P<sign>[-+(]?) ?"
        rf"(?P<whole>0*|0{{1,3}}(?P<gap>[{grouping} '])(?:000(?P=gap)|(?:00,)+)*000)"
        rf"(?:[.,:/]--?|[{mark}](?P<fraction>0*))?"
        r"(?:[eED](?P<exponent>[-+]?0{1,4}))?"
        rf"(?P<multiplier> ?(?:{'|'.join(_POWERS)})\.?(?![^\W\d]))?"
        rf"(?P<close>\)?)(?: ?(?P<after>{UNIT}))?(?P<trail>[-)]?)"
        rf"(?:(?P<flag>{_FLAG})|(?P<letter>{_ATTACHED_FLAG})|(?P<other>{_OTHER_UNIT}))?"
    )


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


@dataclass(frozen=True)
class Form:
    """What a shape means. `plain` is the same number as `float` reads it, such as -0000.00."""

    plain: str
    unit: str = ""
    flag: str = ""
    multiplier: str = ""  # as it is written, with any space before it
    is_grouped: bool = False
    has_mark: bool = False  # a point or comma, whose meaning depends on the convention
    is_sure: bool = True  # else its unit is unknown, and only the whole column can vouch for it


@lru_cache(maxsize=4096)
def number_form(shape: str, mark: str) -> Form | None:
    if shape.startswith(STORED):
        return Form(shape[1:])
    if zero := _ACCOUNTING_ZERO.fullmatch(shape):
        return Form("", zero[1] or zero[2])
    match = _PATTERNS[mark].fullmatch(shape) if "0" in shape and len(shape) <= 120 else None
    if not match or not (match["whole"] or match["fraction"]):
        return None
    signs = "".join(match.group("lead", "sign", "close", "trail"))
    units = list(filter(None, match.group("before", "after", "other")))
    if signs not in {"", "+", "-", "()"} or len(units) > 1:
        return None
    multiplier = match["multiplier"] or ""
    if multiplier and (match["exponent"] or not all(map(is_currency, units))):
        return None
    if match["exponent"] and (match["gap"] or units == ["%"]):
        return None
    # Without decimals, 12A is a name.
    if match["letter"] and not match["fraction"]:
        return None
    sign = "-" if signs in {"-", "()"} else ""
    exponent = "-2" if units == ["%"] else match["exponent"]
    plain = f"{sign}{'0' * match['whole'].count('0')}.{match['fraction'] or ''}"
    return Form(
        plain=f"{plain}e{exponent}" if exponent else plain,
        unit="".join(units).strip(),
        flag=spelt_flag(match["arrow"] or match["flag"] or match["letter"] or ""),
        multiplier=multiplier.rstrip("."),
        is_grouped=bool(match["gap"]),
        has_mark=bool(match["fraction"]) or match["gap"] in {".", ","},
        is_sure=not match["other"] and (not multiplier or bool(units or match["fraction"])),
    )


def spelt_flag(text: str) -> str:
    """Cr. and CR are one flag, even in the same column."""
    flag = text.strip(" .")
    return flag.upper() if flag.upper() in {"CR", "DR"} else flag


Forms = list[tuple[Group, Form]]


def forms_of(groups: list[Group], mark: str) -> tuple[Forms, str]:
    """The groups that are numbers with this decimal mark and the column's unit, and that unit."""
    forms = []
    for group in groups:
        form = number_form(group.shape, mark)
        # No thousands start with a zero: 0,123 has a decimal comma.
        if form and not (form.is_grouped and _starts_with_zero(group)):
            forms.append((group, form))
    forms = _multiplied(forms)
    unit = _unit(forms)
    # Among 1, 2 and 3, the letter of 3 a makes one more category.
    are_measured = any(form.has_mark or form.plain.count("0") > 2 for _, form in forms)

    def belongs(group: Group, form: Form) -> bool:
        if form.flag.isalpha() and form.flag not in {"CR", "DR"} and not are_measured:
            return False
        if form.unit or unit != "%":
            return form.unit in {unit, ""}
        return not read_group(group, form).any()  # leaving off a percent sign changes the value

    return [(group, form) for group, form in forms if belongs(group, form)], unit


def _multiplied(forms: Forms) -> Forms:
    """1.2k is 1200 beside 950 or 3M. What may be a unit (300 K) or a name (7B) needs more."""
    written = {form.multiplier for _, form in forms}
    are_several = len({_POWERS[each.strip()] for each in written if each}) > 1

    def scaled(form: Form) -> Form:
        symbol = form.multiplier.strip()
        is_plain = len(written) > 1 and form.multiplier not in {" K", " M", " B", "B"}
        if are_several or form.unit or is_plain:
            return replace(form, plain=f"{form.plain}e{_POWERS[symbol]}")
        return replace(form, unit=symbol, multiplier="")

    return [(group, scaled(form) if form.multiplier else form) for group, form in forms]


def sign_flags(flags: Collection[str], are_all_flagged: bool) -> list[str]:
    """Those of a column's flags that may mean minus, as ▲ does in Japan and CR in a ledger."""
    for pair in SIGNS:
        found = [flag for flag in pair if flag in flags]
        is_letter = all(len(flag) == 1 and flag.isalpha() for flag in found)
        if found and (not is_letter or (are_all_flagged and set(flags) == set(pair))):
            return found
    return []


def _starts_with_zero(group: Group) -> bool:
    return not group.integers(0, group.shape.index("0") + 1).all()


def _unit(forms: Forms) -> str:
    counts: Counter[str] = Counter()
    for group, form in forms:
        counts[form.unit] += len(group.rows)
    unit = max(counts, key=lambda unit: (counts[unit], unit), default="")
    if unit and not re.fullmatch(UNIT, unit) and counts[unit] < max(2, 0.9 * counts.total()):
        unit = ""
    # A currency sign is often on a few cells only.
    return unit or next((unit for unit, _ in counts.most_common() if is_currency(unit)), "")


def is_currency(unit: str | None) -> bool:
    return bool(unit and re.fullmatch(CURRENCY, unit))


def read_numbers(forms: Forms, count: int) -> Floats:
    values = np.full(count, np.nan)
    for group, form in forms:
        values[group.rows] = read_group(group, form)
    values[np.isinf(values)] = np.nan
    return values


def read_group(group: Group, form: Form) -> Floats:
    """Puts each cell's digits into the plain form, which NumPy reads and rounds correctly."""
    if not form.plain:
        return np.zeros(len(group.rows))
    template = np.frombuffer(form.plain.encode(), np.uint8)
    places = np.flatnonzero(template == ord("0"))
    texts = np.tile(template, (len(group.rows), 1))
    texts[:, places] = group.digits(0, len(group.shape))[:, : len(places)]
    with np.errstate(over="ignore"):
        return texts.view(f"S{len(template)}").ravel().astype(float)
