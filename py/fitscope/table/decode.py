"""From a file's bytes to UTF-8 text, refusing what is plainly no table."""

import codecs
import re

from .errors import NotATable, TableError, files_extra, quoted

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": "an image",
    rb"%PDF-": "a PDF document",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY": "a compressed archive",
    rb"PAR1\x15": "a Parquet file",
    rb"SQLite format 3": "a database",
}
_OPENINGS = {
    r"(?i)<(!doctype html|!--|(html|head|body|table|div|meta|p|h1)[\s>])": "a web page (HTML)",
    r"<\?xml|<svg|<(\w+)[^<>]*>\s*<": "an XML document",
    r'\{\s*["}]|\[\s*([\[{"\]]|[-\d.]+\s*,)': "JSON",
    r"\{\\rtf": "a rich-text document",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_TEXT = (
    "The file is binary data, or text in an encoding that it does not declare. "
    "If it is a table, choose its encoding, such as UTF-16, or save it as UTF-8."
)


def not_a_table(what: str) -> NotATable:
    return NotATable(f"The file is {what}, not a table. Save the data as CSV or xlsx.")


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 in which every line ends with LF or CRLF, and the encoding it had."""
    for signature, what in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise not_a_table(what)
    text, encoding = _detected(data) if encoding is None else _chosen(data, encoding)
    _check_opening(text[:4096].lstrip("\ufeff \t\r\n"))
    utf8 = text.encode(errors="replace").removeprefix(codecs.BOM_UTF8)
    del text
    if b"\r" in utf8 and re.search(rb"\r[^\n]", utf8):
        utf8 = utf8.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return utf8 if utf8.endswith(b"\n") else utf8 + b"\n", codecs.lookup(encoding).name


def _detected(data: bytes) -> tuple[str, str]:
    with files_extra():
        from charset_normalizer import from_bytes

    # A short table full of symbols looks garbled in every encoding, so scores pick wrongly. With
    # a sample of one character, a byte-order mark decides, then valid UTF-8, then Windows-1252.
    # Only scores could tell UTF-16 that has no mark, and they turn a UTF-8 “€” into “â‚¬”.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise NotATable(_NOT_TEXT)
    return str(match), match.encoding


def _chosen(data: bytes, encoding: str) -> tuple[str, str]:
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise TableError(f"There is no encoding called {quoted(encoding)}.") from None
    except UnicodeError:
        raise TableError(f"The file is not {encoding} text. Choose another encoding.") from None


def _check_opening(opening: str) -> None:
    if len(_CONTROL.findall(opening)) > 1 + len(opening) // 100:
        raise NotATable(_NOT_TEXT)
    for pattern, what in _OPENINGS.items():
        if re.match(pattern, opening):
            raise not_a_table(what)
