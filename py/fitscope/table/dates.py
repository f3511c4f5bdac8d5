"""Dates as seconds since 1970-01-01 00:00, and times of day as seconds since midnight."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .result import Floats
from .shapes import Group, integers

# How the fields of 01/02/03 are read. Every other form says for itself which is which.
ORDERS = {
    "dmy": ("day", "month", "year"),
    "mdy": ("month", "day", "year"),
    "ymd": ("year", "month", "day"),
}

# In English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}

_NAME = r"(?P<name>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLOCK = (
    r"(?P<hour>0{1,4}):(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<fraction>0{1,9}))?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = r"(?: ?(?:z|utc|gmt))?(?: ?(?P<zone>[-+]00(?::?00)?))?"
_DATES = [
    re.compile(rf"{_WEEKDAY}{date}(?:(?:t|,? +){_CLOCK}{_ZONE})?", re.IGNORECASE)
    for date in (
        r"(?P<year>0000)(?P<gap>[-/.])(?P<month>00?)(?P=gap)(?P<day>00?)",
        r"(?P<year>0000)年(?P<month>00?)月(?P<day>00?)日",
        r"(?P<year>0000)-(?P<month>00)",
        r"(?P<month>00?)/(?P<year>0000)",
        r"(?P<a>00?)(?P<gap>[-/])(?P<b>00?)(?P=gap)(?P<c>0000|00)",
        r"(?P<a>00?)(?P<gap>\. ?)(?P<b>00?)(?P=gap)(?P<c>0000|(?<=00\.00\.)00)",
        rf"{_DAY}[-/ ]?{_NAME},?[-/ ]?(?P<year>0000|00)",
        rf"{_NAME}[- ]{_DAY},?[- ](?P<year>0000)",
        rf"(?P<year>0000)[- ]{_NAME}(?:[- ]{_DAY})?",
        rf"{_NAME}[- ](?P<year>0000|(?<=-)00)",  # Excel writes Jan-24 for a month, 24-Jan for a day
    )
]
_TIME = re.compile(_CLOCK, re.IGNORECASE)
_SYMBOLS = {"year": "Y", "month": "M", "day": "D", "hour": "h", "minute": "m", "second": "s"}

Match = re.Match[str]


@lru_cache(maxsize=4096)
def date_form(shape: str) -> Match | None:
    for pattern in _DATES if "00" in shape else ():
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
        if symbol := (_SYMBOLS | {"name": "M", "fraction": "s"}).get(field):
            letters[start:end] = symbol * (end - start)
    return "".join(letters)


def read_moments(forms: list[tuple[Group, Match]], count: int, order: str = "ymd") -> Floats:
    """The dates or times of a column. One that does not exist, such as 30 February, is NaN."""
    values = np.full(count, np.nan)
    for group, match in forms:
        spans = _spans(match, order)
        seconds = _clock(group, match, spans) if "hour" in spans else 0
        if "year" in spans:
            seconds = seconds + 86400 * _days(group, match, spans)
        values[group.rows] = seconds
    return values


def _field(group: Group, span: tuple[int, int] | None, default: int = 0) -> NDArray[np.int64]:
    if span is None:
        return np.full(1, default, np.int64)
    return integers(group.within(span)).view(np.int64)


def _days(group: Group, match: Match, spans: dict[str, tuple[int, int]]) -> Floats:
    named = _MONTHS[match["name"].lower()] if "name" in spans else 0
    year = _field(group, spans["year"])
    month = _field(group, spans.get("month"), named)
    day = _field(group, spans.get("day"), 1)
    if len(group.within(spans["year"])) <= 2:
        year += np.where(year < 69, 2000, 1900)  # as POSIX has it
    months = np.clip((year - 1970) * 12 + month - 1, -12 * 970, 12 * 8030)
    earliest = months.min()
    calendar = np.arange(earliest, months.max() + 2).astype("M8[M]").astype("M8[D]").view(np.int64)
    starts, ends = calendar[months - earliest], calendar[months - earliest + 1]
    exists = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= ends - starts)
    return np.where(exists, starts + day - 1, np.nan)


def _clock(group: Group, match: Match, spans: dict[str, tuple[int, int]]) -> Floats:
    hour, minute, second = (_field(group, spans.get(k)) for k in ("hour", "minute", "second"))
    exists = (minute < 60) & (second <= 60)
    if match["half"]:
        exists &= hour <= 12
        hour = hour % 12 + 12 * (match["half"] in "pP")
    elif "year" in spans:  # alone, 36:15 is a duration
        exists &= hour <= 24
    seconds = np.where(exists, 3600 * hour + 60 * minute + second, np.nan)
    if match["fraction"]:
        seconds += _field(group, spans["fraction"]) / 10.0 ** len(match["fraction"])
    if "zone" in spans:
        zone = group.within(spans["zone"])
        offset = 3600.0 * integers(zone[:2]) + 60.0 * integers(zone[2:])
        seconds += offset if match["zone"][0] == "-" else -offset
    return seconds
