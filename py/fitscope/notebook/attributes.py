"""The names of the figures and of their attributes, as Python spells them."""

import difflib
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import headless

_CELLS = "runs a reader's code in a worker of its own, to keep it from harming anything"
_NOT_SHOWN = {
    "code": f"<fitscope-code> {_CELLS}, and a kernel is no such place. Use a cell of the notebook.",
    "exercise": f"<fitscope-exercise> {_CELLS}, and a kernel is no such place. Use the site.",
}
_NOT_TAKEN = {
    "src": "Give the file's path as data.",
    "link": 'Share data between widgets with traitlets.link((a, "data"), (b, "data")).',
    "load": "Nothing is downloaded in a notebook.",
    "remember": "The kernel keeps a figure through a reload.",
    "read": "It goes with a file's path: give both at once.",
}
# One is Python's, and the other a method of every Jupyter widget.
_TAKEN = {"lambda", "open"}
_NAME_A_COLUMN = {"y", "weights", "group"}


def figure_name(given: object) -> str:
    name = str(given).removeprefix("fitscope-")
    if name in _NOT_SHOWN:
        raise ValueError(_NOT_SHOWN[name])
    if name not in headless.elements():
        # Its text may be a whole frame, given first by mistake.
        shown = repr(given) if isinstance(given, str) else f"a {type(given).__name__}"
        known = _suggestion(name, headless.elements())
        raise ValueError(f"The first argument must name a figure, but it is {shown}. {known}")
    return name


def traits_of(figure: str) -> dict[str, str]:
    """The setting behind each trait, such as `logX` for `log_x`."""
    names = [name for name in headless.elements()[figure] if name not in _NOT_TAKEN]
    return {_trait_name(name): name for name in names}


def settings_from(figure: str, attributes: dict[str, Any]) -> dict[str, Any]:
    """The attributes as an element takes them. It is the element that checks their values."""
    traits, settings = traits_of(figure), {}
    for name, value in attributes.items():
        trait = f"{name}_" if name in _TAKEN else name
        if name in _NOT_TAKEN:
            raise ValueError(f"{name} is not an attribute in a notebook. {_NOT_TAKEN[name]}")
        if trait not in traits:
            raise ValueError(
                f"The {figure} figure has no attribute {name}. {_suggestion(name, traits)}"
            )
        plain = settings[traits[trait]] = _plain(value, name)
        if name in _NAME_A_COLUMN and isinstance(plain, list):
            raise ValueError(
                f"{name} takes the name of one column. Its values go in data, as in "
                'widget("fit", {"dose": doses, "effect": effects}, y="effect").'
            )
    return settings


def _trait_name(setting: str) -> str:
    name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", setting)
    return f"{name}_" if name in _TAKEN else name


def _suggestion(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, known, 1)
    guess = f"Did you mean {close[0]}? " if close else ""
    return f"{guess}The choices are {', '.join(sorted(known))}."


def _plain(value: Any, name: str) -> Any:
    if isinstance(value, np.generic) or hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item, name) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise ValueError(
        f"{name} must be text, a number or a list, but it is a {type(value).__name__}."
    )
