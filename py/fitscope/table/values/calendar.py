"""What only a whole column of dates can tell: its century, and that 20240131 is a date at all."""

import re
from collections.abc import Collection

import numpy as np

from ...numerics.arrays import Floats
from .dates import FIRST_YEAR, midnight

_COMPACT = "YYYYMMDDhhmmss"
_LATEST_LIKELY = 2049
_NAMES_A_DATE = re.compile(r"dat[aeou]|day|time|y+m+d|fecha|jour|дата|日|일자|날짜", re.IGNORECASE)


def centuries(years: Collection[int]) -> list[int]:
    """The first year of each century that these two-digit years may fall in; one, if it is clear.

    Years come in a run, which begins after the longest stretch of the hundred in which none falls.
    """
    usual = sorted(FIRST_YEAR + (year - FIRST_YEAR) % 100 for year in years)
    gaps = np.diff(usual, prepend=usual[-1] - 100)
    start = int(gaps.argmax())
    if start == 0:
        is_far_ahead = usual[0] >= 2000 and usual[-1] > _LATEST_LIKELY
        return [usual[0] - 100, FIRST_YEAR] if is_far_ahead else [FIRST_YEAR]
    earlier = usual[start] - 100
    is_clear = gaps[start] >= max(10, 2 * gaps[0])
    return [earlier] if is_clear else [earlier, FIRST_YEAR]


def compact_dates(numbers: Floats) -> tuple[Floats, str] | None:
    """The numbers as dates, with their format, if every one of them is a date such as 20240131."""
    if numbers[0] < 180_000:
        return None
    length = len(f"{np.fmax.reduce(numbers):.0f}")
    if length not in {6, 8, 10, 12, 14} or np.fmin.reduce(numbers) < 18 * 10 ** (length - 2):
        return None
    present = ~np.isnan(numbers)
    if (numbers[present] % 1).any():
        return None
    rest = numbers[present].astype(np.int64) * 10 ** (14 - length)
    fields = []
    for _ in range(5):
        rest, field = np.divmod(rest, 100)
        fields.append(field)
    second, minute, hour, day, month = fields
    if rest.max() > 2100 or hour.max() > 24 or max(minute.max(), second.max()) > 59:
        return None
    dates = numbers.copy()
    dates[present] = midnight(rest, month, day if length > 6 else 1)
    dates[present] += 3600 * hour + 60 * minute + second
    return None if np.isnan(dates[present]).any() else (dates, _COMPACT[:length])


def dotted_months(numbers: Floats) -> tuple[Floats, str] | None:
    """The numbers as months, if all are like 01.2024 or 2024.01, and they pass a new year."""
    is_month_first = 1 < numbers[0] < 13
    if not (is_month_first or 1800 < numbers[0] < 2101) or (np.abs(numbers) > 2101).any():
        return None
    whole = np.floor(numbers)
    decimals = ((numbers - whole) * (10_000 if is_month_first else 100)).round(6)
    year, month = (decimals, whole) if is_month_first else (whole, decimals)
    if (month > 12).any() or (year < 1800).any() or (decimals > np.floor(decimals)).any():
        return None
    months = 100 * year + month
    found = compact_dates(months)
    if not found or found[1] != "YYYYMM" or not pass_a_new_year(months):
        return None
    return found[0], "MM.YYYY" if is_month_first else "YYYY.MM"


def are_surely_days(dates: Floats, name: str) -> bool:
    """Whether numbers such as 20010101, which all read as dates, cannot be serial numbers.

    Those count from 1 within a class or batch. Hours start at 0, and days run on into a new month.
    """
    clock = dates % 86_400
    if _NAMES_A_DATE.search(name) or np.nanmin(clock) == 0 < np.nanmax(clock):
        return True
    days = np.array(sorted(set((dates[~np.isnan(dates)] // 86_400).tolist())), np.int64)
    steps = np.diff(days)
    month_ends = steps[np.diff(days.astype("M8[D]").astype("M8[M]").astype(np.int64)) > 0]
    if len(days) < 3 or not len(month_ends):
        return False
    return bool(month_ends.min() <= 4 or 2 * np.count_nonzero(steps == 1) < len(steps))


def pass_a_new_year(months: Floats) -> bool:
    """One number in 8 of the right size is a month by chance, so it takes 202312 and 202401."""
    distinct = set(months[~np.isnan(months)].tolist())
    return any(month % 100 == 12 and month + 89 in distinct for month in distinct)
