"""Find the exercises."""

import importlib
import pkgutil

from . import exercises
from .exercise import Exercise


def catalogue() -> dict[str, Exercise]:
    found = {
        name.replace("_", "-"): importlib.import_module(f"{exercises.__name__}.{name}").EXERCISE
        for _, name, _ in pkgutil.iter_modules(exercises.__path__)
    }
    return dict(sorted(found.items(), key=lambda entry: entry[1].order))
