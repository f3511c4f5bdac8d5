"""The zip archive in which an xlsx, xlsb or ods workbook keeps its parts."""

import io
import posixpath
import zipfile
from xml.etree import ElementTree

from .. import limits
from ..errors import not_a_table
from .outline import UNPACKED

_OTHERS = {"word/document.xml": "a Word document", "ppt/presentation.xml": "a presentation"}


class Package:
    def __init__(self, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = {part.filename.replace("\\", "/").lower(): part for part in archive.filelist}
        books = [name for name in names if name.endswith(("workbook.xml", "workbook.bin"))]
        self.main = min(books, key=len) if books else "content.xml"
        if self.main not in names:
            known = (what for part, what in _OTHERS.items() if part in names)
            raise not_a_table(next(known, "a zip archive"))
        limits.check_bytes(sum(part.file_size for part in archive.filelist), UNPACKED)

        # Packed afresh, the parts are checked against their claimed sizes, and calamine does not
        # trip over slips in the original's headers.
        self.file = io.BytesIO()
        with zipfile.ZipFile(self.file, "w") as fresh:
            for part in names.values():
                fresh.writestr(zipfile.ZipInfo(part.filename), archive.read(part))
        self._archive = zipfile.ZipFile(self.file)
        self._names = {name: part.filename for name, part in names.items()}

    def read(self, path: str) -> bytes:
        """A part's bytes, or none if it is absent."""
        name = self._names.get(path.lower())
        return self._archive.read(name) if name else b""

    def beside_main(self, path: str) -> bytes:
        folder = posixpath.dirname(self.main)
        path = path.removeprefix(f"{folder}/") if folder else path
        return self.read(posixpath.normpath(posixpath.join("/", folder, path))[1:])

    def linked(self, key: str) -> bytes:
        """The part that the workbook's main part refers to by this key."""
        links = self.beside_main(f"_rels/{posixpath.basename(self.main)}.rels")
        link = next(link for link in ElementTree.fromstring(links) if link.get("Id") == key)
        return self.beside_main(link.attrib["Target"])
