"""Grade the reader's code: call it on each case, and compare with Fitscope's own answer."""

import reprlib
from dataclasses import asdict
from random import Random
from typing import Any

from . import hints
from .catalogue import catalogue, shown
from .compare import agreement, form_fault, matches, numbers_in
from .exercise import Case, Exercise
from .program import Outcome, Program, apart_from_the_grader

POINTS = 100
BONUS = 10
GENERATED_SIZES = range(1, 7)


def view(name: str, code: str, submit: bool, seed: int, seconds: float) -> dict[str, Any]:
    """Run tries the visible cases. Submit adds generated ones, and gives a score."""
    exercise, random = catalogue()[name], Random(seed)
    cases = list(exercise.visible)
    if submit:
        cases += [exercise.generate(random, size) for size in GENERATED_SIZES]

    program = Program(code, seconds)
    with apart_from_the_grader():
        start = program.load()
        defined = not start.failure and exercise.function in program.names
        outcomes = [
            program.call(exercise.function, case.arguments)
            for case in cases
            if defined and not program.exhausted
        ]

    report = _printed_and_raised(start)
    if not start.failure and not defined:
        report["hints"] = [f"Define a function named `{exercise.function}`, as the stub does."]
    marked = [_marked(exercise, *pair) for pair in zip(cases, outcomes, strict=False)]
    marked += [shown(exercise, case) for case in cases[len(outcomes) :]]
    _explain_wrong_numbers(exercise, marked)

    passed = sum(case.get("verdict") == "passed" for case in marked)
    bonus = BONUS if submit and passed == len(cases) and program.watch.numpy_line is None else 0
    return report | {
        "cases": marked,
        "passed": passed,
        "score": POINTS * passed // len(cases) + bonus if submit else None,
        "bonus": bonus,
        "numpyLine": program.watch.numpy_line,
    }


def _printed_and_raised(outcome: Outcome) -> dict[str, Any]:
    failure = outcome.failure
    return {
        "output": outcome.output,
        "error": asdict(failure) if failure else None,
        "hints": hints.for_failure(failure) if failure else [],
    }


def _marked(exercise: Exercise, case: Case, outcome: Outcome) -> dict[str, Any]:
    actual = numbers_in(outcome.value)
    report = shown(exercise, case, actual) | _printed_and_raised(outcome)
    if outcome.failure:
        return report | {"verdict": "error"}
    fault = form_fault(outcome.value)
    right = not fault and actual is not None and matches(actual, report["expected"])
    return report | {
        "verdict": "passed" if right else "failed",
        "agrees": agreement(actual or [], report["expected"]),
        "returned": reprlib.repr(outcome.value) if actual is None else None,
        "hints": [fault] if fault else [],
    }


def _explain_wrong_numbers(exercise: Exercise, marked: list[dict[str, Any]]) -> None:
    answered = [case for case in marked if case["actual"] is not None]
    wrong = [case for case in answered if not matches(case["actual"], case["expected"])]
    slip = hints.slip_behind(exercise, [(case["arguments"], case["actual"]) for case in wrong])
    for case in wrong:
        case["hints"] += (
            [slip.hint] if slip else hints.for_numbers(case["actual"], case["expected"])
        )
