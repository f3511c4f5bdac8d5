import sys

import numpy as np
import pytest

from fitscope.practice.program import MOST_OUTPUT
from fitscope.views.practice.grade import view
from support.exercise import PLAIN_PYTHON, solution

RIGHT = "w = np.linalg.lstsq([[1, *row] for row in X], y)[0]\n"


def grade(code, submit=False, seconds=60):
    return view("normal-equation", code, submit=submit, seed=0, seconds=seconds)


def first_case(body):
    return grade(solution(body))["cases"][0]


def test_run_tries_the_visible_cases_and_only_submit_scores():
    code = solution("return [1, 2] if y[0] == 3 else [5, 0]")
    run, submitted = grade(code), grade(code, submit=True)
    assert (run["passed"], len(run["cases"]), run["score"]) == (2, 2, None)
    assert (submitted["passed"], submitted["score"], submitted["bonus"]) == (2, 25, 0)


@pytest.mark.parametrize(("error", "verdict"), [(1.9e-6, "passed"), (2.1e-6, "failed")])
def test_the_tolerance_is_a_millionth_of_the_largest_expected_number(error, verdict):
    assert first_case(f"return [1 + {error}, 2]")["verdict"] == verdict


@pytest.mark.parametrize(
    ("ending", "hint"),
    [
        ("return w", "`.tolist()`"),
        ("return w[:, None]", "`.ravel().tolist()`"),
        ("return w[:, None].tolist()", "flat"),
        ("return [w[0], w[1:]]", "flat"),
        ("return tuple(w)", "`tuple`"),
        ("print(w)", "`None`"),
        ("return [str(v) for v in w]", "`str`"),
        ("return [True, 2]", "`bool`"),
        ("return [0.0] * 10**5", "100,000 items"),
        ("return [10**400, 2]", "not finite"),
        ("return []", "0 numbers"),
        ("return X.T", "plain list"),
        ("return np.array(X) @ np.array(X)", "shapes"),
        ("return np.linalg.inv(np.array(X) @ np.array(X).T)", "no inverse"),
        ("import sklearn_extras", "no other package"),
        ("from fitscope import ols", "no other package"),
        ("input('X? ')", "`input()`"),
        ("import sys; sys.exit(3)", "exit"),
        ("f = lambda: f(); f()", "calling itself"),
        ("raise MemoryError", "memory"),
    ],
)
def test_a_wrong_kind_of_answer_fails_with_a_hint(ending, hint):
    case = first_case(RIGHT + ending)
    assert case["verdict"] != "passed"
    assert hint in case["hints"][0]


def test_a_list_of_numpy_floats_is_a_plain_list():
    assert first_case(RIGHT + "return list(w)")["verdict"] == "passed"


def test_two_slips_get_two_hints():
    form, order = first_case(RIGHT + "return w[::-1]")["hints"]
    assert "array" in form
    assert "intercept is last" in order


@pytest.mark.parametrize(
    ("top", "extra", "line"),
    [
        ("# No numpy here: np.array is only a word", "'import numpy'", None),
        ("import numpy as np", "", None),
        ("from numpy.linalg import inv", "", None),
        ("import numpy as np", "if not X: np.array(X)", None),
        ("import numpy as np", "rows: np.ndarray = X", None),
        ("import math as np", "np.sqrt(2)", None),
        ("import numpy as np", "np.sign(1)", 3),
        ("import numpy.linalg", "f = numpy.linalg.inv", 3),
        ("from numpy import sign as s", "list(map(s, y))", 3),
        ("from numpy.linalg import *", "det([[1]])", 3),
        ("from numpy.random import rand", "rand()", 3),
        ("m = __import__('num' + 'py')", "m.add(1, 2)", 3),
    ],
)
def test_the_bonus_goes_by_what_ran(top, extra, line):
    report = grade(solution(f"{extra}\n{PLAIN_PYTHON}", top), submit=True)
    assert (report["score"], report["numpyLine"]) == (100 if line else 110, line)


def test_a_traceback_has_the_readers_own_lines_and_no_others():
    code = solution("return helper()") + "\ndef helper():\n    np.linalg.inv([[0]])\n"
    error = grade(code)["cases"][0]["error"]
    assert error.line == 6
    assert [line for line in error.traceback.split("\n") if line.strip(" ^~")] == [
        "Traceback (most recent call last):",
        '  File "solution.py", line 3, in linear_regression_normal_equation',
        "    return helper()",
        '  File "solution.py", line 6, in helper',
        "    np.linalg.inv([[0]])",
        "numpy.linalg.LinAlgError: Singular matrix",
    ]


@pytest.mark.parametrize(
    ("code", "kind", "line"),
    [
        (solution("return [1, 2"), "SyntaxError", 3),
        (solution("a = 1\n  b = 2"), "IndentationError", 4),
        ("print('before')\n1 / 0", "ZeroDivisionError", 2),
    ],
)
def test_code_that_does_not_load_runs_no_case(code, kind, line):
    report = grade(code)
    assert (report["error"].kind, report["error"].line) == (kind, line)
    assert code.split("\n")[line - 1].strip() in report["error"].traceback
    assert not any("verdict" in case for case in report["cases"])


def test_a_missing_function_is_named():
    assert "`linear_regression_normal_equation`" in grade("def fit(X, y): ...")["hints"][0]


def test_output_belongs_to_its_case_and_is_capped():
    report = grade(solution("print(y[0], 'x' * 10**6)", top="print('top')"))
    assert report["output"] == "top\n"
    assert [case["output"][:3] for case in report["cases"]] == ["3.0", "5.0"]
    assert report["cases"][0]["output"][MOST_OUTPUT:] == "\n… and 996,005 more characters"


def test_a_huge_message_is_cut_short():
    assert len(first_case("raise ValueError('x' * 10**6)")["error"].traceback) < 1000


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "return sum(1 for _ in iter(int, 1))",
        "while True:\n    try: [0 for _ in iter(int, 1)]\n    except: pass",
    ],
)
def test_an_endless_loop_ends_with_its_output_and_its_line(loop):
    first, second = grade(solution(f"print('in')\n{loop}"), seconds=0.05)["cases"]
    assert first["error"].kind == "TimeLimit"
    assert (first["output"], first["error"].line >= 4) == ("in\n", True)
    assert "verdict" not in second


def test_code_that_changes_its_arguments_or_numpy_is_still_graded_fairly():
    array, depth = np.array, sys.getrecursionlimit()
    body = PLAIN_PYTHON.replace("return", "X.clear(); y[0] = 0; np.array = None\nreturn")
    top = "import sys, numpy as np; sys.setrecursionlimit(5000)"
    assert grade(solution(body, top), submit=True)["passed"] == 8
    assert (np.array, sys.getrecursionlimit()) == (array, depth)


def test_watching_does_not_change_what_code_means():
    top = '''\
import math
from dataclasses import dataclass
@dataclass
class Base:
    size: int = 1
    def value(self):
        """A docstring."""
        return self.size
class Line(Base):
    __hidden = 1
    def value(self):
        match math.pi:
            case math.pi:
                self.size += self.__hidden
        return super().value()
assert Base.value.__doc__ == "A docstring."'''
    assert grade(solution("return [1, Line().value()]", top))["cases"][0]["verdict"] == "passed"


def test_with_several_features_the_picture_follows_the_one_that_is_wrong():
    case = grade(solution(RIGHT + "w[-1] += 1\nreturn list(w)"), submit=True)["cases"][4]
    picture = case["picture"]
    assert picture["xLabel"] == "x3"
    line = np.polyfit(picture["points"]["x"], picture["points"]["y"], 1)
    assert np.polyval(line, picture["x"]) == pytest.approx(picture["expected"])
    assert np.subtract(picture["actual"], picture["expected"]) == pytest.approx(picture["x"])


@pytest.mark.parametrize(
    "ending",
    ["import unittest; unittest.main(argv=[''])", "import sys; sys.exit(print('done'))", "exit(1)"],
)
def test_a_right_answer_scores_in_full_though_its_script_ends_by_exiting(ending):
    report = grade(
        f'{solution(PLAIN_PYTHON)}\nif __name__ == "__main__":\n    {ending}\n', submit=True
    )
    assert report["error"] is None
    assert report["score"] >= 100


def test_exiting_before_the_function_is_defined_is_an_error():
    assert grade(f"raise SystemExit\n{solution(PLAIN_PYTHON)}")["error"].kind == "SystemExit"
