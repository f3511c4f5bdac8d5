"""The site's figures in Jupyter and marimo. Nothing here is part of the browser's runtime.

traits.py     the anywidget, whose traits are views of a figure
figure.py     a figure's state, which Python and any number of browsers change
headless.py   the element itself, run with no browser for its checks, result and snippet
server.py     the views, answering an element as the page's worker would
tables.py     frames and files as an element's table, and back
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from . import front_end_files

if TYPE_CHECKING:
    from .traits import Widget

_NEEDED = {"anywidget": "anywidget", "quickjs": "quickjs-ng"}


def widget(name: str, data: Any = None, **attributes: Any) -> "Widget":
    """The element `<fitscope-NAME>`, for a notebook.

    `data` is a data frame, named columns, a `Table` or the path of a file. The attributes are the
    element's, spelled as in Python: `log_x=True`, `lambda_=10`. They are traits of the widget, as
    are `data` and `result`.
    """
    missing = [] if front_end_files.are_built() else [front_end_files.why_not_built()]
    if lacking := [package for module, package in _NEEDED.items() if not find_spec(module)]:
        missing.append(
            f"fitscope.widget needs {' and '.join(lacking)}. "
            'Install Fitscope with its extra: pip install "path/to/fitscope[notebook]".'
        )
    if missing:
        raise ImportError(" ".join(missing))
    from .figure import Figure
    from .traits import widget_for

    return widget_for(Figure(name, data, attributes))
