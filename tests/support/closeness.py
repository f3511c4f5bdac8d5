"""Comparing numbers without numpy.testing, which the shipped runtime leaves out."""

import numpy as np


def assert_close(actual, expected, rel=1e-12, absolute=0.0):
    """Each entry is within `absolute + rel·|expected|`. NaN matches only NaN."""
    actual, expected = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    assert expected.ndim == 0 or actual.shape == expected.shape, (actual.shape, expected.shape)
    close = np.isclose(actual, expected, rtol=rel, atol=absolute, equal_nan=True)
    assert close.all(), f"{actual.tolist()} is not {expected.tolist()}"[:2000]
