"""Files and formulas with random damage, and what must hold of each: a result or a clear error."""

import io
import random
import re
import zipfile
from pathlib import Path

import numpy as np

from fitscope.model.coding import design_of
from fitscope.model.formula import FormulaError, parse
from fitscope.model.undefined import Undefined
from fitscope.table import READINGS, AmbiguousTable, TableError, merge_options
from support.dressing import clean_table, dressed
from support.tables import read, sheet_xml, xlsx, zipped

SAVED = Path(__file__).parents[1] / "py" / "table" / "files"
TEXTS = [
    'Title\n\nname,x,when\n"Lee, A",1.5,2024-01-02 03:04\nBo,-2e-03,3/14/24\nTotal,1,\n',
    "a;b;c\r\n1.234,5;7 %;31.01.2024\r\n(2);NA;1. Mai 2024\r\n",
    "   x      y\n 1.5  10:30\n12.5  11:00\n",
    "1\t2\n3\t4.25\n5\t6\n",
    "| x | y |\n|---|---|\n| 5 kg | $1,200 |\n| 7 kg | 30 CR |\n| -999 | <0.5 |\n",
    "x,y\n2024-Q1,1:02:03.5\n2024-Q2,11:59 PM\n2024-01-02T03:04:05+01:00,25:00\n",
]
ROWS = [["x", "y"], [1.5, ('s="2"', 45000.5)], ["a", ('s="3"', 0.5)], [2, ('t="e"', "#N/A")]]
MERGED = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
HIDDEN = '<cols><col min="3" max="3" hidden="1"/></cols>'
CELLS = ["1.2.0", "1,234", "1.234", "2020", "2021", "1/2/03", "10:30", "5 kg", "(m)", "7%", "-999"]
CELLS += ["Total", "Mean", "NA", "# a", "-", "---", '"', "1e308", "-1e308", "0", "May", "<1", "3*"]
PIECES = [
    *'",;\t\r\n |.-:/#%$e09(\\\x00\x1c\x1e\x1f\xa0é１²İß−\u2028\u202e\ufeff',
    *["sep=", "Total", "NA", "inf", "\n\n"],
]
NUMBERS = ["0", "-1", "13", "1999", "65536", "1048576", "4294967295", "1e308", "1e999", "1e-320"]
NUMBERS += ["9" * 30, "9" * 400, "9" * 5000]


def damaged_text(text, rng, most):
    for _ in range(rng.randrange(most)):
        at = rng.randrange(len(text) + 1)
        if rng.random() < 0.3 and (number := re.compile(r"\d+").search(text, at)):
            text = text[: number.start()] + rng.choice(NUMBERS) + text[number.end() :]
            continue
        copied = text[max(0, at - rng.randrange(200)) : at]
        piece = rng.choice([rng.choice(PIECES)] * 3 + ["", copied])
        times = rng.choice([1] * 12 + [3, 3, 3, 20_000 // (1 + len(piece) ** 2)])
        text = text[:at] + piece * times + text[at + rng.choice([0, 1, 9]) :]
    return text


def damaged_bytes(data, rng, count):
    data = bytearray(data)
    # Most of an xls file is padding.
    filled = [at for at, byte in enumerate(data) if byte not in {0, 255}]
    for at in rng.sample(filled, min(count, len(filled))):
        data[at : at + 1] = rng.choice([rng.randbytes(1), b"\0", b"\xff"])
        if rng.random() < 0.3:
            data[at + 1 : at + 4] = rng.choice([b"\xff\xff\xff", b"\xff\xff\x7f", b"\0\0\x10"])
    return bytes(data)


def _damaged_workbook(data, rng):
    """An archive's checksums would give damage away, so it is done to the parts inside."""
    if not data.startswith(b"PK") or rng.random() < 0.1:
        return damaged_bytes(data, rng, rng.randint(1, 4))
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([name for name in parts if re.search("sheet|content|book|Str|xl/st", name)])
    xml = parts[name].decode()
    start = max(0, xml.find("<office:body"), xml.find("<sheetData"))
    parts[name] = xml[:start] + damaged_text(xml[start:], rng, 4)
    return zipped(parts)


def _jumbled_cells(rng):
    """A few ragged rows, in which every row is near an end of the file."""
    separator, width = rng.choice([",", ";", "\t", " ", "   "]), rng.randint(1, 4)
    cells = ["1", "2", "3", "x", "y", "", *rng.sample(CELLS, 4)]
    widths = [rng.choice([width] * 5 + [0, 1, width + 1]) for _ in range(rng.randint(1, 9))]
    return "\n".join(separator.join(rng.choices(cells, k=count)) for count in widths).encode()


def damaged_file(rng):
    saved = rng.choice(sorted(SAVED.iterdir()))
    kind = rng.choice(["small", "jumbled", "dressed", "saved"] * 2 + ["sheet"])
    if kind == "jumbled":
        return _jumbled_cells(rng)
    if kind == "small":
        encoding = rng.choice(["utf-8"] * 4 + ["utf-16", "cp1252"])
        data = damaged_text(rng.choice(TEXTS), rng, 9).encode(encoding, "replace")
        return damaged_bytes(data, rng, rng.choice([0] * 17 + [1, 1, 200]))
    if kind == "sheet":
        data = xlsx({"S": sheet_xml(ROWS)}, HIDDEN, MERGED)
    else:
        data = saved.read_bytes() if kind == "saved" else dressed(clean_table(rng), rng)
    if data.startswith((b"PK", b"\xd0\xcf")):
        return _damaged_workbook(data, rng)
    return damaged_text(data.decode(errors="replace"), rng, 6).encode()


def random_options(rng):
    def line():
        return rng.choice([1, 2, 3, 4, 7, 12, 2**31 - 1])

    column = rng.choice(["x", "x", "y", "a", "day", "mass"])
    options = {
        "separator": rng.choice(["", " ", *PIECES]),
        "encoding": rng.choice(["latin-1", "utf-16", "utf-7", "idna", "hex", "\0"]),
        "sheet": rng.choice(["S", ""]),
        "table": line(),
        "header": rng.choice([True, False, line()]),
        "rows": [rng.choice([None, line()]), rng.choice([None, line()])],
        "keep": [line(), line()],
        "drop": [line(), line()],
        "hidden": True,
        "types": {column: rng.choice(list(READINGS))},
        "missing": {column: [rng.choice([-999, 1.5, 10**400, np.nan, "", *PIECES])]},
        "years": {column: rng.choice([1000, 1950, 9899])},
        "minus": {column: rng.choice(["CR", "", *PIECES])},
    }
    nonsense = [None, -1, 0.5, "", [[]], {"x": None}]
    share = rng.choice([0, 0.1, 0.2])
    return {
        name: rng.choice(nonsense) if rng.random() < 0.05 else value
        for name, value in options.items()
        if rng.random() < share
    }


def check_file(seed):
    """Reads a damaged file, with any answer to its questions, and says how that ended."""
    rng = random.Random(seed)
    data, options = damaged_file(rng), random_options(rng)
    while True:
        try:
            table = read(data, **options)
            break
        except AmbiguousTable as doubt:
            answered = merge_options(options, rng.choice(doubt.questions[0].choices).options)
            assert answered != options, f"The answer changes nothing: {doubt}"
            options = answered
        except TableError as error:
            assert str(error).endswith((".", "?")) and len(str(error)) < 2000, str(error)[:200]
            return "refused"
    assert table.columns and len(table.lines)
    for column in table.details.values():
        assert len(column.values) == len(table.lines)
        assert column.kind == "text" or not np.isinf(column.values).any()
    lines = [line for rows in [table, *table.left_out] for line in rows.lines.tolist()]
    assert len(lines) == len(set(lines))
    return "accepted"


def random_formula(rng):
    def arithmetic(depth):
        if depth == 0 or rng.random() < 0.3:
            return rng.choice(["a", "b", "`c`", "2", ".5"])
        shape = rng.choice(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "{}^{}", "-{}", "({})", "log({})"])
        return shape.format(arithmetic(depth - 1), arithmetic(depth - 1))

    def terms(depth):
        if depth == 0 or rng.random() < 0.2:
            shapes = ["factor(a)", "factor(a, baseline = 5)", "I({})", "poly({}, 2)", "sqrt({})"]
            return rng.choice([*"abcfg.01", *shapes]).format(arithmetic(3))
        shape = rng.choice(["{}+{}", "{} + {}", "{}-{}", "{}*{}", "{}:{}", "({})", "({})^2"])
        return shape.format(terms(depth - 1), terms(depth - 1))

    text = f"{rng.choice(['y', 'log(y)', 'y/2'])} ~ {terms(3)}"
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.randrange(len(text))
        piece = rng.choice(["", *"()`'\"\\,=~^.-e9 \n\0é²"])
        text = text[:at] + piece + text[at + rng.randrange(2) :]
    return damaged_text(text, rng, 3) if rng.random() < 0.2 else text


def check_formula(seed):
    """A formula is refused at a place, or else prints back as the same model and can be fitted."""
    text = random_formula(random.Random(seed))
    data = {name: np.array([1.0, 2, 3, 5]) + k for k, name in enumerate("fghabcy")}
    try:
        formula = parse(text, data)
    except FormulaError as error:
        assert 0 <= error.start <= error.end <= len(text), text
        return "refused"
    again = parse(formula.text(), data)
    assert list(map(set, again.terms)) == list(map(set, formula.terms)), text
    assert (again.response, again.has_intercept) == (formula.response, formula.has_intercept)
    try:
        design = design_of(formula, data, np.ones(4, bool))
        assert np.isfinite(design.matrix(data)).all(), text
        assert len(set(design.names)) == design.width, text
    except Undefined as error:
        assert len(error.rows), text
    except ValueError as error:
        assert re.search("to store|category|baseline|limit", str(error)), (text, error)
    return "accepted"
