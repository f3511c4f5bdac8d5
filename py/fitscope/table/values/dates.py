"""Dates as seconds since 1970-01-01 00:00, and times of day as seconds since midnight."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Floats
from .shapes import Group

# How the fields of 01/02/03 are read. Every other form says for itself which is which.
ORDERS = {
    "dmy": ("day", "month", "year"),
    "mdy": ("month", "day", "year"),
    "ymd": ("year", "month", "day"),
}

# In the languages of western Europe, and in Polish, Russian and Turkish.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari stycznia январь января ocak",
    "february februar février febrero febbraio fevereiro februari lutego февраль февраля şubat",
    "march märz mrz mars marzo março maart mrt marts marca март марта mart",
    "april avril abril aprile kwietnia апрель апреля nisan",
    "may mai mayo maggio maio mei maj maja май мая mayıs",
    "june juni juin junio giugno junho czerwca июнь июня haziran",
    "july juli juillet julio luglio julho lipca июль июля temmuz",
    "august août agosto augustus augusti sierpnia август августа ağustos",
    "september septembre septiembre settembre setembro września сентябрь сентября eylül",
    "october oktober octobre octubre ottobre outubro października октябрь октября ekim",
    "november novembre noviembre novembro listopada ноябрь ноября kasım",
    "december dezember décembre diciembre dicembre dezembro grudnia декабрь декабря aralık",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}

_NAME = r"(?P<name>[^\W\d]{3,12})\.?"
_DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLOCK = (
    r"(?P<hour>0{1,4}):(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<fraction>0{1,9}))?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = r"(?: ?(?:z|utc|gmt))?(?: ?(?P<sign>[-+])(?P<ahead>00?)(?::?(?P<more>00))?)?"
_DATES = [
    re.compile(rf"{_WEEKDAY}{date}(?:(?:t|,? +){_CLOCK}{_ZONE})?", re.IGNORECASE)
    for date in (
        r"(?P<year>0000)(?P<gap>[-/]|\. ?)(?P<month>00?)(?P=gap)(?P<day>00?)\.?",
        r"(?P<year>0000)[年년] ?(?P<month>00?)[月월](?: ?(?P<day>00?)[日일])?",
        r"(?P<year>0000)(?:-|-?m)(?P<month>00)",
        r"(?P<year>0000)[-/ :.]?[qtk](?P<quarter>0)",
        r"[qtk](?P<quarter>0)[-/ ]?(?P<year>0000)",
        r"(?P<quarter>0)[qt][-/ ]?(?P<year>0000)",
        r"(?P<month>00?)/(?P<year>0000)",
        r"(?P<a>00?)(?P<gap>[-/])(?P<b>00?)(?P=gap)(?P<c>0000|00)",
        r"(?P<a>00?)(?P<gap>\. ?)(?P<b>00?)(?P=gap)(?P<c>0000|(?<=00\.00\.)00)",
        rf"{_DAY}(?:[-/ ]| de )?{_NAME}(?:,?[-/ ]?| de )(?P<year>0000|00)(?: ?[гr]\.)?",
        rf"{_NAME}[- ]{_DAY},?[- ](?P<year>0000)",
        rf"(?P<year>0000)[- ]{_NAME}(?:[- ]{_DAY})?",
        rf"{_NAME}[- ](?P<year>0000|(?<=-)00)",  # Excel writes Jan-24 for a month, 24-Jan for a day
    )
]
_TIME = re.compile(rf"(?P<minus>-)?{_CLOCK}", re.IGNORECASE)
_SYMBOLS = {"year": "Y", "month": "M", "day": "D", "hour": "h", "minute": "m", "second": "s"}

FIRST_YEAR = 1969  # of two-digit years, as POSIX has it

Match = re.Match[str]
Integers = NDArray[np.int64]


@lru_cache(maxsize=4096)
def date_form(shape: str) -> Match | None:
    for pattern in _DATES if "00" in shape and len(shape) < 64 else ():
        match = pattern.fullmatch(shape)
        if match and match.groupdict().get("name", "may").lower() in _MONTHS:
            return match
    return None


def time_form(shape: str) -> Match | None:
    return _TIME.fullmatch(shape)


def needs_order(match: Match) -> bool:
    return "a" in match.re.groupindex


def _spans(match: Match, order: str) -> dict[str, tuple[int, int]]:
    names = dict(zip("abc", ORDERS[order], strict=True))
    return {names.get(k, k): match.span(k) for k, text in match.groupdict().items() if text}


def format_of(match: Match, order: str = "ymd") -> str:
    """A shape with its fields named, such as DD/MM/YYYY hh:mm."""
    letters = list(match.string)
    for field, (start, end) in _spans(match, order).items():
        if symbol := (_SYMBOLS | {"name": "M", "fraction": "s", "quarter": "Q"}).get(field):
            letters[start:end] = symbol * (end - start)
    return "".join(letters)


def read_moments(
    forms: list[tuple[Group, Match]], count: int, order: str = "ymd", earliest: int = FIRST_YEAR
) -> Floats:
    """The dates or times of a column. Two-digit years fall in the century from `earliest`."""
    values = np.full(count, np.nan)
    for group, match in forms:
        spans = _spans(match, order)
        fields = {name: group.integers(*span) for name, span in spans.items()}
        seconds = _clock(match, fields) if "hour" in fields else np.zeros(1)
        if "year" in fields:
            year, month = fields["year"], fields.get("month", 1)
            if _is_short(spans["year"]):
                year = earliest + (year - earliest) % 100
            if "name" in fields:
                month = _MONTHS[match["name"].lower()]
            if "quarter" in fields:
                month = 3 * fields["quarter"] - 2
            seconds = seconds + midnight(year, month, fields.get("day", 1))
        values[group.rows] = seconds
    return values


def short_years(forms: list[tuple[Group, Match]], order: str) -> dict[int, int]:
    """The two-digit years that occur, each with a row that has it."""
    rows: dict[int, int] = {}
    for group, match in forms:
        span = _spans(match, order).get("year")
        if span and _is_short(span):
            rows |= zip(group.integers(*span).tolist(), group.rows.tolist(), strict=True)
    return rows


def _is_short(span: tuple[int, int]) -> bool:
    return span[1] - span[0] <= 2


def midnight(year: Integers, month: Integers | int, day: Integers | int) -> Floats:
    """When each day begins. One that does not exist, such as 30 February, is NaN."""
    months = (year - 1970) * 12 + month - 1
    start, end = ((months + k).astype("M8[M]").astype("M8[D]").astype(np.int64) for k in (0, 1))
    exists = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(exists, 86400.0 * (start + day - 1), np.nan)


def _clock(match: Match, fields: dict[str, Integers]) -> Floats:
    hour, minute, second = fields["hour"], fields["minute"], fields.get("second", 0)
    exists = (minute < 60) & (second <= 60)
    if match["half"]:
        exists &= hour <= 12
        hour = hour % 12 + 12 * (match["half"] in "pP")
    elif "year" in fields:  # alone, 36:15 is a duration
        exists &= hour <= 24
    seconds = np.where(exists, 3600 * hour + 60 * minute + second, np.nan)
    if match["fraction"]:
        seconds += fields["fraction"] / 10.0 ** len(match["fraction"])
    if "ahead" in fields:
        offset = 3600 * fields["ahead"] + 60 * fields.get("more", 0)
        seconds += offset if match["sign"] == "-" else -offset
    return -seconds if "minus" in fields else seconds
