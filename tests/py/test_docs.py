"""The examples in the Python manual give what it says they give."""

import doctest
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "python.md"


def test_the_examples_in_the_python_manual():
    # Without its fences, each block ends in the blank line that doctest looks for.
    text = MANUAL.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0
