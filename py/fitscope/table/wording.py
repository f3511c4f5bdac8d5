"""How messages and notes quote a file's text, which may be of any length."""

from collections.abc import Sequence


def shortened(text: str) -> str:
    return text if len(text) <= 80 else text[:79] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def few(items: Sequence[object], noun: str = "", count: int = 0) -> str:
    """The first three of `count` items, or else of all, as in "lines 2, 3, 5 and 8 more"."""
    count = count or len(items)
    text = ", ".join(map(str, items[:3]))
    if count > 3:
        text += f" and {count - 3:,} more"
    if noun:
        return f"{noun} {text}" if count == 1 else f"{noun}s {text}"
    return text
