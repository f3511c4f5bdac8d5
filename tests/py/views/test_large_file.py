"""The reader on a file large enough to meet WebAssembly's 32-bit sizes."""

import numpy as np

from fitscope.table.grid import WIDEST, Cells
from fitscope.table.text import read_text


def test_wide_cells_are_read_from_a_large_file():
    data = b"b" * WIDEST + bytes(2**31 // WIDEST) + b"a" * WIDEST + bytes(WIDEST + 1)
    cells = Cells(data, np.array([0, data.index(b"a")]), np.array([WIDEST, WIDEST]))
    codes, levels = read_text(cells)
    assert (codes.tolist(), levels) == ([1, 0], ["a" * WIDEST, "b" * WIDEST])
