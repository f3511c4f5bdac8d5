"""The sheets of an xlsx workbook, written out as the cells of a grid."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

from . import limits
from .errors import TableError, files_extra
from .grid import RESERVED, Block, block_of
from .workbook_size import Package

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_RESERVED = dict.fromkeys(RESERVED, " ")


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._package = Package(data)
        with files_extra():
            import python_calamine as calamine

        with _damage_reported():
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.sheets = [sheet.name for sheet in sheets]
        self.visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]

    def blocks(self, name: str, progress: Callable[[float], None]) -> Iterator[Block]:
        with _damage_reported():
            self._package.check_sheet(name)
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            return
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        line, size = 1, 0
        while True:
            with _damage_reported():
                batch = list(islice(rows, 1 + 20_000 // sheet.width))
            if not batch:
                return
            texts = ([_text(cell) for cell in row] for row in batch)
            block = block_of(texts, range(line, line + len(batch)))
            size += len(block[0])
            limits.check_bytes(size, "Unpacked, the workbook")
            yield block
            line += len(batch)
            progress(min(1, line / (sheet.end[0] + 2)))


def _text(cell: object) -> str:
    """A cell as text that reads back as exactly the same value, whatever stands around it."""
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if len(text) < 9 and _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(cell, str):
        return cell if cell.isprintable() else cell.translate(_RESERVED)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta) and cell >= timedelta(0):
        hours, rest = divmod(cell, timedelta(hours=1))
        return f"{hours}:{str(rest).removeprefix('0:')}"
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0!, a date, or an integer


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
