"""The distinct values of a text column, packed so that a million of them cross as two arrays."""

from typing import Any

import numpy as np


def packed(levels: list[str]) -> dict[str, Any]:
    """`text` is all the levels in UTF-8, end to end, and `ends` says where each one stops."""
    encoded = [level.encode(errors="replace") for level in levels]
    return {
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "ends": np.fromiter(map(len, encoded), np.int32, len(encoded)).cumsum(),
    }
