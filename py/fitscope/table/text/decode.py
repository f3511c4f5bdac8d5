"""From a file's bytes to its lines, refusing what is plainly no table."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from .. import limits
from ..errors import NotATable, TableError, TableTooLarge, files_extra, not_a_table
from ..grid import RESERVED
from ..wording import quoted

# The first of these that fits is taken. Any bytes at all fit the last.
_TRIED = ["utf_8", "utf_32", "utf_16", "cp1252", "cp932", "cp1250", "latin_1"]
_COMMON = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gbk", "big5", "cp949", "koi8-r", "cp850", "cp866", "mac-roman"),
]

_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": "an image",
    rb"%PDF-": "a PDF document",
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


@dataclass(frozen=True)
class TextFile:
    """A file's bytes and their encoding. As a `Raw`, it splits its lines on first use."""

    data: bytes
    encoding: str

    @property
    def count(self) -> int:
        return len(self._lines)

    def between(self, first: int, last: int) -> list[list[str]]:
        lines = self._lines[max(first, 1) - 1 : max(last, 0)]
        return [[line.removesuffix("\r")] for line in lines]

    def in_encodings(self, line: int = 1) -> dict[str, str]:
        if self.encoding.startswith("utf"):
            return {}
        foreign = (text for text in self.data.splitlines()[line - 1 :] if not text.isascii())
        sample = next(foreign, b"")
        readings = {}
        for encoding in dict.fromkeys([self.encoding, *_COMMON]) if sample else ():
            with suppress(UnicodeError):
                readings[encoding] = sample.decode(encoding)[:200]
        return readings

    @cached_property
    def _lines(self) -> list[str]:
        return self.read_lines()

    def read_lines(self) -> list[str]:
        """A line keeps the CR of a CRLF, which between quotes is part of a cell."""
        text = _decoded(self.data, self.encoding).removeprefix("\ufeff")
        _check_opening(text[:4096].lstrip())
        if "\r" in text and re.search("\r[^\n]", text):
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        for char in RESERVED:
            if char in text:
                text = text.replace(char, " ")
        lines = text.split("\n", limits.MAX_LINES)
        if not lines[-1]:
            lines.pop()
        _check_lines(text, lines)
        return lines


def open_text(data: bytes, encoding: str | None) -> TextFile:
    for signature, what in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise not_a_table(what)
    if encoding is None:
        encoding = _detected(data)
    else:
        _decoded(data, encoding)
    return TextFile(data, codecs.lookup(encoding).name)


def _detected(data: bytes) -> str:
    with files_extra():
        from charset_normalizer import from_bytes

    # A table of numbers has too few letters to score encodings by, so we only ask which ones fit.
    matches = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_TRIED)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    return next((name for name in _TRIED if name in fitting), "utf_8")


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise TableError(f"The file is not {encoding} text. Choose another encoding.") from None
    except (LookupError, ValueError):
        raise TableError(f"There is no encoding called {quoted(encoding)}.") from None


def _check_lines(text: str, lines: list[str]) -> None:
    limits.check_count(len(lines), limits.MAX_LINES, "lines", "The file")
    # A line past the limit would cover one of these stretches whole.
    step = limits.LONGEST_LINE // 2
    has_long = any(text.find("\n", at, at + step) < 0 for at in range(0, len(text) - step, step))
    if has_long and max(map(len, lines)) > limits.LONGEST_LINE:
        raise TableTooLarge(
            f"A line is longer than the limit of {limits.LONGEST_LINE // 10**6} MB."
        )


def _check_opening(opening: str) -> None:
    if len(_CONTROL.findall(opening)) > 1 + len(opening) // 100:
        raise NotATable(_NOT_TEXT)
    for pattern, what in _OPENINGS.items():
        if re.match(pattern, opening):
            raise not_a_table(what)
