"""Every exercise: its reference against an independent solution, its data, and its hints."""

import json
from random import Random

import numpy as np
import pytest

from fitscope.practice.catalogue import catalogue
from fitscope.practice.grader import GENERATED_SIZES
from fitscope.views.practice import statements
from fitscope.views.practice.grade import view

EXERCISES = catalogue()
each_exercise = pytest.mark.parametrize("name", EXERCISES)


def submit(name, code, seed=0):
    return view(name, code, submit=True, seed=seed, seconds=60)


def test_the_exercises_are_found_in_order():
    listed = json.loads(json.dumps(statements.view()))
    names = [one["name"] for one in listed]
    assert names[:4] == ["normal-equation", "gradient-step", "ridge", "soft-threshold"]
    assert [case["expected"] for case in listed[0]["cases"]] == [[1, 2], [5, 0]]


@each_exercise
@pytest.mark.parametrize("seed", range(3))
def test_the_solution_on_show_agrees_with_the_reference_far_inside_the_tolerance(name, seed):
    report = submit(name, EXERCISES[name].solution, seed)
    assert report["score"] == 100
    for case in report["cases"]:
        assert case["actual"] == pytest.approx(case["expected"], abs=1e-10)
        assert case["picture"]["actual"] == pytest.approx(case["picture"]["expected"])
        assert len(case["labels"]) == len(case["expected"])


@each_exercise
def test_the_stub_runs_and_says_what_to_do(name):
    report = submit(name, EXERCISES[name].stub)
    assert report["score"] == 0
    assert report["cases"][0]["error"].kind == "NotImplementedError"
    assert "Replace" in report["cases"][0]["hints"][0]


def test_generated_cases_are_well_conditioned_and_follow_the_seed():
    generate = EXERCISES["normal-equation"].generate
    for seed in range(20):
        for size in GENERATED_SIZES:
            X = generate(Random(seed), size).arguments["X"]
            assert len(X[0]) == size
            assert np.linalg.cond(np.column_stack([np.ones(len(X)), X])) <= 30
    assert generate(Random(1), 2) == generate(Random(1), 2) != generate(Random(2), 2)


TOP = """\
import numpy as np
def ones(X): return np.column_stack([np.ones(len(X)), X])
def last(X): return np.column_stack([X, np.ones(len(X))])
def fit(A, y, extra=0): return np.linalg.solve(np.transpose(A) @ A + extra, np.transpose(A) @ y)
def slope(A, y, w): return A.T @ (A @ w - y)
def D(X): return np.diag([0] + [1] * len(X[0]))
"""

SLIPS = {
    "normal-equation": {
        "fit(X, y)": "no column of ones",
        "[0, *fit(X, y)]": "no column of ones",
        "fit(last(X), y)": "intercept is last",
        "fit(ones(X), y)[::-1]": "in reverse",
        "fit(ones(X), y)[1:]": "intercept is missing",
        "[np.mean(y), *fit(ones(X), y)[1:]]": "mean of `y`",
        "fit(ones(X)[:, :2], y)": "Only the first feature",
        "fit(ones(X), y).round(4)": "rounded",
        "[*fit(ones(X), y), 1]": "8 numbers, and should have 7",
        "fit(ones(X), y) * np.nan": "not finite",
    },
    "gradient-step": {
        "w + rate * 2 / len(y) * slope(ones(X), y, w)": "uphill",
        "w - rate / len(y) * slope(ones(X), y, w)": "half as long",
        "w - rate * 2 * slope(ones(X), y, w)": "n times too long",
        "w - rate * slope(ones(X), y, w)": "2/n is missing",
        "w - 2 / len(y) * slope(ones(X), y, w)": "by `rate`",
        "2 / len(y) * slope(ones(X), y, w)": "gradient itself",
        "w - rate * 2 / len(y) * D(X) @ slope(ones(X), y, w)": "has not moved",
        "w - rate * 2 / len(y) * slope(last(X), y, w)": "taken to be last",
        "[w.__setitem__(j, w[j] - rate * 2 / len(y) * slope(ones(X), y, w)[j]) or w[j]"
        " for j in range(len(w))]": "one at a time",
    },
    "ridge": {
        "fit(ones(X), y, lam * np.eye(len(X[0]) + 1))": "penalized too",
        "fit(X, y, lam * np.eye(len(X[0])))": "no column of ones",
        "fit(ones(X), y)": "plain least squares",
        "fit(ones(X), y, lam)": "every entry",
        "fit(ones(X), y, len(y) * lam * D(X))": "n times too strong",
        "fit(ones(X), y, 2 * lam * D(X))": "twice too strong",
        "fit(ones(X), y, lam * np.diag(ones(X).var(axis=0)))": "standardized",
        "fit(last(X), y, lam * D(X)[::-1, ::-1])": "intercept is last",
    },
    "soft-threshold": {
        "[np.sign(v) * max(abs(v) - lam, 0) for v in z]": "λ/2, not λ",
        "[v if abs(v) > lam / 2 else 0 for v in z]": "hard threshold",
        "[0 if abs(v) < lam / 2 else v for v in z]": "hard threshold",
        "[max(abs(v) - lam / 2, 0) for v in z]": "sign is lost",
        "[max(v - lam / 2, 0) for v in z]": "negative value",
        "[np.sign(v) * (abs(v) - lam / 2) for v in z]": "cross zero",
        "[v / (1 + lam) for v in z]": "ridge",
    },
}


@pytest.mark.parametrize(
    ("name", "expression", "hint"),
    [(name, *slip) for name, slips in SLIPS.items() for slip in slips.items()],
)
def test_a_usual_slip_gets_its_own_hint(name, expression, hint):
    exercise = EXERCISES[name]
    parameters = ", ".join(exercise.visible[0].arguments)
    code = f"{TOP}def {exercise.function}({parameters}): return list({expression})"
    case = submit(name, code)["cases"][-1]
    assert case["verdict"] == "failed"
    assert len(case["hints"]) == 1
    assert hint in case["hints"][0]
