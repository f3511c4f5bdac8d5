"""Whether the rows' order comes from sorting by the response, and so says nothing about time."""

import math

import numpy as np

from ..numerics.arrays import Bools, Floats

# A sorted table may since have had one row in this many added or moved.
_ROWS_PER_STRAY = 50
# Sorted within groups of three rows or more, at most this share of the steps go backwards.
_MOST_BACKWARDS = 1 / 3
# Shuffled rows seldom have more steps one way than the other by this many deviations.
_DEVIATIONS = 3


def is_sorted_by_response(X: Floats, y: Floats) -> bool:
    """Whether y is sorted, overall or within groups, and no predictor accounts for the order.

    One that keeps its own direction at least as well as y does may be the time.
    """
    steps = np.diff(y)
    if np.count_nonzero(steps < 0) > np.count_nonzero(steps > 0):
        steps = -steps
    if not (_is_nearly_rising(steps) or _rises_within_groups(steps)):
        return False
    backwards, moves = np.count_nonzero(steps < 0), steps != 0
    return all(_breaks(np.diff(column), moves) > backwards for column in X.T)


def _is_nearly_rising(steps: Floats) -> bool:
    return bool(np.count_nonzero(steps < 0) <= max(len(steps) // _ROWS_PER_STRAY, 1))


def _rises_within_groups(steps: Floats) -> bool:
    """Many small rises and a few large drops. In a noisy trend, the drops are the smaller."""
    rises, drops = steps[steps > 0], -steps[steps < 0]
    moves = len(rises) + len(drops)
    deviation = math.sqrt((moves + 2) / 3)  # of rises less drops, in shuffled rows
    is_lopsided = len(rises) - len(drops) > _DEVIATIONS * deviation
    are_few = len(drops) <= _MOST_BACKWARDS * moves
    return is_lopsided and are_few and bool(drops.mean() > rises.mean())


def _breaks(steps: Floats, y_moves: Bools) -> int:
    """How often a predictor fails to explain a step: it turns back, or stands while y moves."""
    backwards = min(np.count_nonzero(steps < 0), np.count_nonzero(steps > 0))
    return int(backwards + np.count_nonzero((steps == 0) & y_moves))
