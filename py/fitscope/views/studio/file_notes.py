"""The reader's notes, parted into those that belong beside a result and the rest."""

from ...table import CHANGES, Table


def changes_and_remarks(table: Table) -> tuple[list[str], list[str]]:
    """The notes that tell of a change to the rows or the values, and those that only describe."""
    changes = [str(note) for note in table.notes if getattr(note, "code", "strays") in CHANGES]
    return changes, [str(note) for note in table.notes if note not in changes]
