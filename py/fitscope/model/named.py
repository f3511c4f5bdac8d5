"""Input that names its values (a data frame, a series, a dict, a named tuple), matched by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from .notes import listed


def column_labels(X: object) -> list[str] | None:
    """The names of a data frame's columns, or the name of a series. Numbers alone are no names."""
    labels = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return list(map(str, labels)) if any(isinstance(label, str) for label in labels) else None


def matched_columns(X: Any, names: Sequence[str], is_named: bool) -> list[Any] | None:
    """X's values for each of a fit's `names`, or None if its columns go by their position.

    They do so when X has no names, or when the fit was given none to compare them with.
    """
    entries = _entries(X, names)
    labels = [label for label, _ in entries]
    if not entries or not (is_named or isinstance(X, Mapping) or set(labels) & set(names)):
        return None
    if labels == list(names):
        return [values for _, values in entries]
    by_label = dict(entries)
    if missing := [name for name in names if name not in by_label]:
        raise ValueError(
            f"X lacks the fit's {listed(missing)}: it has {listed(labels)}. "
            "Rename them, or pass a plain array to match the columns by position."
        )
    if repeated := sorted({name for name in names if labels.count(name) + names.count(name) > 2}):
        raise ValueError(f"X cannot be matched by name, as {listed(repeated)} names two columns.")
    return [by_label[name] for name in names]


def _entries(X: Any, names: Sequence[str]) -> list[tuple[str, Any]]:
    """Each name in X, with its value or its column of values."""
    if hasattr(X, "_asdict"):
        X = X._asdict()
    if isinstance(X, Mapping) or _is_row(X, names):
        return [(str(label), values) for label, values in X.items()]
    labels = column_labels(X)
    if labels is None:
        return []
    columns = frame_columns(X) if hasattr(X, "columns") else [X]
    return list(zip(labels, columns, strict=True))


def frame_columns(frame: Any) -> list[Any]:
    """Each column in its own type. pandas has `items`, which copes with a repeated name."""
    if hasattr(frame, "items"):
        return [values for _, values in frame.items()]
    return [frame[label] for label in frame.columns]


def _is_row(X: Any, names: Sequence[str]) -> bool:
    """Whether X is a series indexed by the names of columns, and not a column of named rows."""
    if hasattr(X, "columns") or not hasattr(X, "items") or column_labels(X) == list(names):
        return False
    labels = [label for label in X.index if isinstance(label, str)]
    return bool(labels) and (len(X) == len(names) or not set(labels).isdisjoint(names))
