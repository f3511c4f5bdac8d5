"""A random clean table, and a file that holds it as a person or a program might have saved it."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta

from support.tables import seconds, sheet_xml, xlsx

NAMES = ["mass", "Größe", "цена", "身高", "y", "rate", "gain", "depth", "poids", "ancho"]
PLACES = ["North", "Süd", "Восток", "東京", "Oeste", "Nord-Est"]
TOTALS = ["Total", "Razem", "Yhteensä", "Σύνολο", "合計", "All", "Toplam", ""]
TITLES = ["Quarterly report", "Отчёт за 2024 год", "Readings, taken by hand, at the pier", "Tab 3"]
COMMENTS = ["# checked twice", "# 12 stations, 3 years", "% see the manual", "#", "# x y"]
SOURCES = ["Source: our survey of 2024", "Quelle: Amt für Statistik", "* provisional", "(c) 2025"]
LOCALES = [(".", ""), (".", ""), (".", ","), (",", ""), (",", "."), (",", "\u202f"), (".", "'")]
DATES = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%y", "%Y%m%d", "%d-%b-%Y"]


@dataclass
class Clean:
    """Each column is a list of floats and None, of dates, or of texts."""

    columns: dict[str, list]
    decimals: dict[str, int]

    def expected(self):
        return {
            name: [seconds(*v.timetuple()[:3]) if isinstance(v, date) else v for v in values]
            for name, values in self.columns.items()
        }


def clean_table(rng):
    count = rng.choice([6, 9, 14, 25, 40])
    columns, decimals = {}, {}
    if rng.random() < 0.6:
        places = rng.sample(PLACES, 3)
        columns["place"] = sorted(places[row % 3] for row in range(count))
    if rng.random() < 0.3:
        first = date(2019, 1, 1) + timedelta(rng.randrange(1500))
        columns["day"] = [first + timedelta(9 * row) for row in range(count)]
    for name in rng.sample(NAMES, rng.randint(2, 4)):
        decimals[name] = places = rng.choice([0, 1, 2, 2, 3, 4])
        size, low = rng.choice([60, 900, 40_000]), rng.choice([0.1, 0.1, -0.5])
        columns[name] = [float(round(size * rng.uniform(low, 1), places)) for _ in range(count)]
    if rng.random() < 0.4:
        for row in rng.sample(range(count), 2):
            columns[name][row] = None
    elif rng.random() < 0.2:  # rows to predict for
        columns[name][-2:] = None, None
    return Clean(columns, decimals)


def dressed(clean, rng):
    """The bytes of a file that holds the table."""
    layout = rng.choice([",", ",", ";", ";", "\t", "\t", "|", "aligned", "spaces", "xlsx"])
    rows = _with_totals(clean, rng, may_be_blank=layout != "spaces")
    spell = _speller(clean, rng, layout)
    header = list(clean.columns)
    rows = [list(map(spell, header, row)) for row in rows]
    if layout not in {"aligned", "spaces"} and rng.random() < 0.15:
        return _written(_in_office_dress(header, rows, rng), layout, rng)
    is_text = layout != "xlsx"
    if rng.random() < 0.15:
        rows.insert(rng.randrange(2, len(rows)), header)
    if rng.random() < 0.15:
        rows.insert(rng.randrange(1, len(rows)), rng.choice(COMMENTS) if is_text else "")
    if rng.random() < 0.15:
        rows.insert(rng.randrange(1, len(rows)), "")
    if rng.random() < 0.15 and layout != "spaces":
        rows.insert(0, ["(kg)" if name in clean.decimals else "" for name in header])
    above = rng.sample(TITLES, rng.randrange(3)) + [""] * rng.randrange(2)
    if rng.random() < 0.3:
        above = rng.choices(COMMENTS, k=rng.choice([1, 3, 60])) + above
    below = [""] * rng.randrange(2) + rng.sample(SOURCES, rng.randrange(3))
    if rng.random() < 0.15:
        below += ["", "Appendix", ["from", "to"], ["1", "5"], ["2", "8"]]
    return _written([*above, header, *rows, *below], layout, rng)


def _in_office_dress(header, rows, rng):
    """With a second table beside or below it, a label for some rows, or a count of them."""
    kind = rng.choice(["beside", "runs", "label", "count"])
    gaps = [""] * (len(header) - 1)
    if kind == "beside":
        other = [["from", "to"], ["1", "5"], ["2", "8"], *[["", ""]] * len(rows)]
        return [[*row, "", *cells] for row, cells in zip([header, *rows], other, strict=False)]
    if kind == "runs":
        return ["Run 1", header, *rows, *[""] * rng.randrange(2), "Run 2", header, *rows[1:6:2]]
    if kind == "label" and len(header) > 2:
        return [header, *rows[:3], ["Southern sites", *gaps], *rows[3:]]
    return [header, *rows, f"{len(rows)} rows"]


def _with_totals(clean, rng, may_be_blank):
    rows = [list(row) for row in zip(*clean.columns.values(), strict=True)]
    label = rng.choice(TOTALS if may_be_blank else TOTALS[:-1])

    def summary(rows, label, is_mean=False):
        cells = []
        for name, column in zip(clean.columns, zip(*rows, strict=True), strict=True):
            if name in clean.decimals:
                terms = [value for value in column if value is not None]
                cells.append(sum(terms) / (len(terms) if is_mean else 1))
            else:
                cells.append("" if cells and may_be_blank else label)
        return cells

    kind = rng.choice(["none", "none", "last", "last", "first", "and mean", "groups"])
    if kind == "groups" and "place" in clean.columns and len(rows) > 6:
        grouped = []
        for place in sorted(set(clean.columns["place"])):
            group = [row for row in rows if row[0] == place]
            grouped += [*group, summary(group, f"{label}-{place}")]
        return [*grouped, summary(rows, label)]
    if kind == "and mean":
        return [*rows, summary(rows, label), summary(rows, "Ø", is_mean=True)]
    if kind == "first":
        return [summary(rows, label), *rows]
    return [*rows, summary(rows, label)] if kind == "last" else rows


def _speller(clean, rng, layout):
    mark, grouping = rng.choice(LOCALES)
    if layout in {",", "aligned", "spaces"} and (mark, grouping) == (",", "."):
        grouping = ""  # there, 1.234 has a decimal point by rule
    is_spaced = layout in {"aligned", "spaces"}
    grouping = "" if is_spaced and grouping == "\u202f" else grouping
    gap = rng.choice(["NA", "n/a", "?", "code", "code", *([] if layout == "spaces" else [""])])
    currency = rng.choice(["", "", "", "€"])
    date_format = rng.choice(DATES)
    negative = rng.choice(["-{}"] * 5 + ["({})", "({})", "▲{}", "\u200e-{}", "{}CR"])

    def spell(name, value):
        if isinstance(value, date):
            return value.strftime(date_format)
        if isinstance(value, str):
            return value
        if value is None and gap != "code":
            return gap
        value = -999_999 if value is None else value
        decimals = clean.decimals[name]
        if layout == "xlsx":
            return round(value, decimals)
        text = f"{abs(value):,.{decimals}f}".translate({ord(","): grouping, ord("."): mark})
        text += currency
        return text if value >= 0 else negative.format(text)

    return spell


def _written(rows, layout, rng):
    """A row is a list of cells, or a line of prose."""
    if layout == "xlsx":
        cells = [[row or None] if isinstance(row, str) else row for row in rows]
        return xlsx({"Sheet": sheet_xml(cells, top=rng.choice([1, 3]))})
    width = max(len(row) for row in rows if not isinstance(row, str))
    is_padded = rng.random() < 0.3
    file = io.StringIO()
    for row in rows:
        if isinstance(row, str) and (layout in {"aligned", "spaces"} or not is_padded):
            file.write(row + "\n")
        elif layout == "aligned":
            file.write("".join(cell.rjust(20) for cell in row) + "\n")
        elif layout == "spaces":
            file.write(" ".join(row) + "\n")
        else:
            cells = [row] if isinstance(row, str) else row
            padding = [""] * (width - len(cells)) if is_padded else []
            csv.writer(file, delimiter=layout, lineterminator="\n").writerow(cells + padding)
    text = file.getvalue().replace("\n", rng.choice(["\n", "\r\n"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
