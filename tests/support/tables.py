"""Small files for the table reader, and its results as plain lists."""

import io
import zipfile
from datetime import UTC, datetime
from xml.sax.saxutils import escape

import pytest

from fitscope import read_table
from fitscope.table import AmbiguousTable, merge_options


def read(text, **options):
    return read_table(text if isinstance(text, bytes) else text.encode(), "data.csv", **options)


def lists(table):
    """Each column as a list, with None for NaN."""
    return {
        name: [None if value != value else value for value in values.tolist()]
        for name, values in table.columns.items()
    }


def column(cells, **options):
    """How these cells are read as the column `x` of a tab-separated file."""
    rows = "".join(f"{row}\t{cell}\n" for row, cell in enumerate(cells))
    return read(f"row\tx\n{rows}", **options).details["x"]


def left_out(table):
    return {rows.reason: rows.lines.tolist() for rows in table.left_out}


def seconds(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp()


def sheet_xml(rows, top=1):
    """A cell is a number, a text, None, or (attributes, stored value)."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        attributes, value = value if isinstance(value, tuple) else ("", value)
        return "" if value is None else f'<c r="{place}" {attributes}><v>{value}</v></c>'

    return "".join(
        f'<row r="{line}">'
        + "".join(cell(f"{chr(ord('A') + at)}{line}", value) for at, value in enumerate(row))
        + "</row>"
        for line, row in enumerate(rows, top)
    )


def xlsx(sheets, before="", after="", **other_parts):
    """A workbook from each sheet's XML. Styles 1 to 4: date, date and time, time, duration."""
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbered = list(enumerate(sheets))
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{links}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{links}"><sheets>'
        + "".join(f'<sheet name="{name}" sheetId="{k}" r:id="s{k}"/>' for k, name in numbered)
        + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(
            f'<Relationship Id="s{k}" Type="{links}/worksheet" Target="worksheets/{k}.xml"/>'
            for k, _ in numbered
        )
        + "</Relationships>",
        "xl/styles.xml": "<styleSheet><cellXfs>"
        + "".join(f'<xf numFmtId="{style}"/>' for style in (0, 14, 22, 21, 46))
        + "</cellXfs></styleSheet>",
    }
    for k, name in numbered:
        parts[f"xl/worksheets/{k}.xml"] = (
            f"<worksheet>{before}<sheetData>{sheets[name]}</sheetData>{after}</worksheet>"
        )
    return zipped(parts | {f"xl/{name}.xml": xml for name, xml in other_parts.items()})


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def asked(text, **options):
    """The one question that a file raises."""
    with pytest.raises(AmbiguousTable) as raised:
        read(text, **options)
    (question,) = raised.value.questions
    return question


def answers(text, **options):
    """The table that each choice of that question gives."""
    choices = asked(text, **options).choices
    return [read(text, **merge_options(options, choice.options)) for choice in choices]


def csv_of(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def codes_of(table):
    return [note.code for note in table.notes]
