"""A check for figures that show the textbook's arithmetic, which squares the data as it is."""

import numpy as np

from .sample import Sample

LARGEST, SMALLEST = 1e60, 1e-60


def require_squares(sample: Sample) -> None:
    """Refuse a column whose products would overflow or vanish."""
    for name, column in [*zip(sample.names, sample.X.T, strict=True), (sample.response, sample.y)]:
        size = float(np.abs(column).max())
        if size > LARGEST or 0 < size < SMALLEST:
            raise ValueError(
                f"The values of {name} reach {size:.1e}, but this figure needs between "
                f"{SMALLEST:g} and {LARGEST:g}. Change its units."
            )
