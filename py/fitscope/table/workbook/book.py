"""A workbook's sheets as grids, whichever of xlsx, xlsb, xls and ods it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO

from ..errors import TableError, files_extra
from .ods import ods_outlines
from .outline import Outline, check_together
from .package import Package
from .sheet import Sheet, read_sheet
from .xls import xls_outlines
from .xlsb import xlsb_outline
from .xlsx import xlsx_outline


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._package = Package(data) if data.startswith(b"PK") else None
            outlines = []
            if self._package is None:
                outlines = xls_outlines(data)
                check_together({str(at): outline for at, outline in enumerate(outlines, 1)})
            elif self._package.main == "content.xml":
                named = ods_outlines(self._package)
                check_together(named)
                outlines = list(named.values())
        with files_extra():
            import python_calamine as calamine

        with _damage_reported():
            file = self._package.file if self._package else BytesIO(data)
            file.seek(0)
            self._book = calamine.CalamineWorkbook.from_filelike(file)
        self._outlines = dict(zip(self._book.sheet_names, outlines, strict=False))
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.sheets = [sheet.name for sheet in sheets]
        self.visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]

    def sheet(self, name: str, hidden: bool, progress: Callable[[float], None]) -> Sheet:
        """With `hidden`, the hidden rows and columns are like any others."""
        with _damage_reported():
            outline = self._outline(name)
            outline.check(name)
            is_ods = self._package is not None and self._package.main == "content.xml"
            cells = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            if not is_ods:
                outline.merged = cells.merged_cell_ranges or []
            if hidden:
                outline.hidden_rows, outline.hidden_columns = [], []
            return read_sheet(cells, outline, progress)

    def _outline(self, name: str) -> Outline:
        if self._package is None or name in self._outlines:
            return self._outlines[name]
        if self._package.main.endswith(".bin"):
            return xlsb_outline(self._package, name)
        return xlsx_outline(self._package, name)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise TableError(
            "The workbook is damaged or incomplete. Open it in a spreadsheet and save it again."
        ) from error
