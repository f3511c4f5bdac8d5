"""The reader's questions, as a person answers them: one at a time, or all that are alike."""

from functools import reduce
from typing import Any

from ...table import BY_COLUMN, Question, merge_options


def alike(questions: list[Question]) -> list[Question]:
    """The first question, and those on other columns that have the very same answers."""
    first = questions[0]
    if first.column is None:
        return [first]
    return [each for each in questions if _answers(each) == _answers(first)]


def _answers(question: Question) -> list[Any]:
    return [question.code] + [
        {
            name: list(value.values()) if name in BY_COLUMN else value
            for name, value in choice.options.items()
        }
        for choice in question.choices
    ]


def answered(options: dict[str, Any], questions: list[Question], choice: int) -> dict[str, Any]:
    """The options with this choice made in each of the questions."""
    answers = [question.choices[choice].options for question in questions]
    return reduce(merge_options, answers, options)
