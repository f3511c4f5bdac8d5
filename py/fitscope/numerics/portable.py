"""What the modules that also run on MicroPython need, and it lacks.

The straight line's view runs there, with all that it imports: see docs/architecture.md.
MicroPython skips annotations, so a name that only they use is imported under `if HAS_TYPING`.
"""

import math
import sys

IS_MICROPYTHON = sys.implementation.name == "micropython"
HAS_TYPING = not IS_MICROPYTHON

if not IS_MICROPYTHON:
    from functools import lru_cache as lru_cache
    from math import log1p as log1p
else:

    def lru_cache(maxsize):  # type: ignore[no-redef, no-untyped-def]
        """It remembers only the last call, which is the one that a drag repeats."""

        def decorate(function):  # type: ignore[no-untyped-def]
            last: dict[object, object] = {}

            def remembering(*arguments):  # type: ignore[no-untyped-def]
                if arguments not in last:
                    last.clear()
                    last[arguments] = function(*arguments)
                return last[arguments]

            return remembering

        return decorate

    def log1p(x):  # type: ignore[misc, no-untyped-def]
        """log(1 + x). The ratio undoes the rounding of 1 + x, as Kahan showed."""
        rounded = 1 + x
        if rounded == 1 or rounded == math.inf:
            return x
        return math.log(rounded) * (x / (rounded - 1))
