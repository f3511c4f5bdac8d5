"""Grade the reader's code: call it on each case, and compare with Fitscope's own answer."""

import reprlib
from dataclasses import replace
from random import Random

from . import hints
from .compare import agreement, form_fault, matches, numbers_in
from .exercise import Case, Exercise
from .program import Program, apart_from_the_grader
from .report import CaseReport, Printed, Report, shown
from .running import Outcome

POINTS = 100
BONUS = 10
GENERATED_SIZES = range(1, 7)


def grade(exercise: Exercise, code: str, submit: bool, seed: int, seconds: float) -> Report:
    """Run tries the visible cases. Submit adds generated ones, and gives a score."""
    random = Random(seed)
    cases = list(exercise.visible)
    if submit:
        cases += [exercise.generate(random, size) for size in GENERATED_SIZES]

    program = Program(code, seconds)
    with apart_from_the_grader():
        start = program.load()
        # A script may end by calling sys.exit(), as unittest.main() does, with its work done.
        exited = start.failure is not None and start.failure.kind == "SystemExit"
        if exited and exercise.function in program.names:
            start = replace(start, failure=None)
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
    return {
        **report,
        "cases": marked,
        "passed": passed,
        "score": POINTS * passed // len(cases) + bonus if submit else None,
        "bonus": bonus,
        "numpyLine": program.watch.numpy_line,
    }


def _printed_and_raised(outcome: Outcome) -> Printed:
    failure = outcome.failure
    return {
        "output": outcome.output,
        "error": failure,
        "hints": hints.for_failure(failure) if failure else [],
    }


def _marked(exercise: Exercise, case: Case, outcome: Outcome) -> CaseReport:
    actual = numbers_in(outcome.value)
    report = shown(exercise, case, actual)
    printed = _printed_and_raised(outcome)
    if outcome.failure:
        return {**report, **printed, "verdict": "error"}
    fault = form_fault(outcome.value)
    right = not fault and actual is not None and matches(actual, report["expected"])
    return {
        **report,
        **printed,
        "verdict": "passed" if right else "failed",
        "agrees": agreement(actual or [], report["expected"]),
        "returned": reprlib.repr(outcome.value) if actual is None else None,
        "hints": [fault] if fault else [],
    }


def _explain_wrong_numbers(exercise: Exercise, marked: list[CaseReport]) -> None:
    wrong = [
        (case, actual)
        for case in marked
        if (actual := case["actual"]) is not None and not matches(actual, case["expected"])
    ]
    slip = hints.slip_behind(exercise, [(case["arguments"], actual) for case, actual in wrong])
    for case, actual in wrong:
        case["hints"] += [slip.hint] if slip else hints.for_numbers(actual, case["expected"])
