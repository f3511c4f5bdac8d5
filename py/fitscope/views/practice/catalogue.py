"""Find the exercises, and describe them for a page that has no Python yet."""

import importlib
import json
import pkgutil
from typing import Any

from . import exercises
from .compare import TOLERANCE
from .exercise import Answer, Case, Exercise


def catalogue() -> dict[str, Exercise]:
    found = {
        name.replace("_", "-"): importlib.import_module(f"{exercises.__name__}.{name}").EXERCISE
        for _, name, _ in pkgutil.iter_modules(exercises.__path__)
    }
    return dict(sorted(found.items(), key=lambda entry: entry[1].order))


def shown(exercise: Exercise, case: Case, actual: Answer | None = None) -> dict[str, Any]:
    """A case as the page shows it, with or without the reader's answer."""
    expected = exercise.reference(**case.arguments)
    drawable = actual is not None and len(actual) == len(expected)
    return {
        "title": case.title,
        "arguments": case.arguments,
        "labels": exercise.labels(case.arguments),
        "expected": expected,
        "actual": actual,
        "picture": exercise.picture(case.arguments, expected, actual if drawable else None),
    }


def described() -> str:
    """The JSON that the build stores."""
    return json.dumps(
        [
            {
                "name": name,
                "title": exercise.title,
                "statement": exercise.statement,
                "formula": exercise.formula,
                "stub": exercise.stub,
                "solution": exercise.solution,
                "tolerance": TOLERANCE,
                "cases": [shown(exercise, case) for case in exercise.visible],
            }
            for name, exercise in catalogue().items()
        ]
    )
