"""The ways in which reading fails. Each is a ValueError whose message names the cause."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .result import Question, Table

PLAIN_TEXT = "The file is plain text, not a table: it has no column of numbers."


class TableError(ValueError):
    """The file cannot be read. For a workbook, `sheets` names the sheets to choose from."""

    sheets: Sequence[str] = ()


class NotATable(TableError):
    """The file holds something else, or nothing."""


class TableTooLarge(TableError):
    """The file is past one of the limits."""


class AmbiguousTable(TableError):
    """The file reads in more than one way. In `table`, the columns in question are text."""

    def __init__(self, questions: list[Question], table: Table) -> None:
        super().__init__(asked(questions, offer_types=True))
        self.questions = questions
        self.table = table

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.questions, self.table), vars(self)


def asked(questions: list[Question], offer_types: bool) -> str:
    """The questions in words. Not every reader of them has a way to set a column's type."""
    sentences = [_sentence(question, offer_types) for question in questions[:3]]
    if len(questions) > 3:
        sentences.append(f"The same goes for {len(questions) - 3:,} more.")
    return " ".join(sentences)


def _sentence(question: Question, offer_types: bool) -> str:
    labels = " or ".join(choice.label for choice in question.choices)
    values = " or ".join(f'"{choice.value}"' for choice in question.choices)
    is_date = question.choices[0].value.startswith("date")
    plainly = "its dates as YYYY-MM-DD" if is_date else "its numbers like 1234 or 1.2340"
    cure = f"Set the column’s type to {values}, or write" if offer_types else "Write"
    return (
        f"In column {quoted(question.column)}, {quoted(question.example)} on line {question.line} "
        f"could be {labels}. {cure} {plainly} in the file."
    )


def shortened(text: str) -> str:
    return text if len(text) <= 80 else text[:79] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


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
