"""The ways in which reading fails. Each is a ValueError whose message names the cause."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .result import Question, Raw, Table

PLAIN_TEXT = "The file is plain text, not a table: it has no column of numbers."


class TableError(ValueError):
    """The file cannot be read. Its attributes are as in Table, as far as they are known."""

    sheets: Sequence[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    raw: Raw | None = None


class NotATable(TableError):
    """The file holds something else, or nothing."""


class TableTooLarge(TableError):
    """The file is past one of the limits."""


class AmbiguousTable(TableError):
    """The file reads in more than one way. `table` is only a preview."""

    def __init__(self, questions: list[Question], table: Table) -> None:
        super().__init__(asked(questions))
        self.questions = questions
        self.table = table

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.questions, self.table), vars(self)


def not_a_table(what: str) -> NotATable:
    return NotATable(f"The file is {what}, not a table. Save the data as CSV or xlsx.")


def asked(questions: list[Question]) -> str:
    """The first few questions in words, each with the options that answer it."""
    sentences = []
    for question in questions[:3]:
        answers = (
            f"{json.dumps(choice.options, ensure_ascii=False)} for {choice.label}"
            for choice in question.choices
        )
        sentences.append(f"{question.text} Read it with the options {', or '.join(answers)}.")
    if len(questions) > 3:
        sentences.append(f"There are {len(questions) - 3:,} more such questions.")
    return " ".join(sentences)


@contextmanager
def files_extra() -> Iterator[None]:
    """Turns the failed import of an optional library into advice on installing it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"Reading this file needs {error.name}, which comes with Fitscope’s `files` extra: "
            'pip install "path/to/fitscope[files]"',
            name=error.name,
        ) from error
