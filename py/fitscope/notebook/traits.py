"""A figure as an anywidget. Its traits show the figure's state, and setting one changes that."""

from functools import cache
from typing import Any, Literal

import anywidget
import traitlets

from . import attributes, front_end_files
from .figure import Figure

_Base: Any = anywidget.AnyWidget  # The type checker runs where anywidget is not installed.


class Widget(_Base):  # type: ignore[misc]
    """Made by `fitscope.widget`, which adds a trait for each of the element's attributes."""

    data = traitlets.Any(help="Named columns, with any edits that the reader has made.")
    result = traitlets.Any(help="The numbers behind the picture.").tag(sync=True)

    _esm = front_end_files.script("widget.js")
    _arrays = traitlets.Any().tag(sync=True)
    _figure = traitlets.Any().tag(sync=True)
    # marimo runs the cells that use a widget only when its browser sets a trait.
    _reported = traitlets.Any().tag(sync=True)

    _is_made = False

    def __init__(self, figure: Figure) -> None:
        self._source, self._table = figure, figure.table
        for name, value in (self._values() | {"data": figure.data}).items():
            self.set_trait(name, value)
        super().__init__()
        self._is_made = True
        figure.on_change = self._follow
        self.on_msg(lambda _, question, buffers: figure.receive(question, buffers, self.send))

    def update(self, data: Any = None, **attributes: Any) -> None:
        """Change the data and any attributes in one step. If any is bad, none changes."""
        self._source.change(data, attributes)

    def snippet(
        self,
        folder: str = "/fitscope/",
        form: Literal["element", "iframe"] = "element",
        row_names: bool = True,
    ) -> str:
        """HTML for a post, as the Embed button writes it. It holds the data that is on show.

        `folder` is the address of Fitscope's files on your site.
        """
        return self._source.snippet(folder, form, row_names)

    def __setattr__(self, name: str, value: Any) -> None:
        is_jupyters = name.startswith("_") or (hasattr(_Base, name) and name != "open")
        if is_jupyters or not self._is_made:
            super().__setattr__(name, value)
        elif name == "result":
            raise AttributeError("result follows the data and the attributes, and cannot be set.")
        else:
            self.update(**{name: value})

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A browser sets an attribute this way, as for `jslink`."""
        names = sync_data.keys() & self._source.attributes.keys()
        if names:
            self.update(**{name: sync_data[name] for name in names})
        super().set_state(sync_data | {name: getattr(self, name) for name in names})

    def __repr__(self) -> str:
        return f"<fitscope.widget {self._source.name!r}>"

    def _values(self) -> dict[str, Any]:
        figure = self._source
        return figure.published | figure.attributes | {"result": figure.result}

    def _follow(self) -> None:
        """Observers hear of a change only once every trait has it."""
        values = self._values()
        if self._table != self._source.table:
            self._table, values["data"] = self._source.table, self._source.data
        with self.hold_sync(), self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, value)


@cache
def _class_for(name: str) -> type[Widget]:
    traits = {trait: traitlets.Any().tag(sync=True) for trait in attributes.traits_of(name)}
    return type(f"{name.title()}Widget", (Widget,), {"__module__": __name__, **traits})


def widget_for(figure: Figure) -> Widget:
    return _class_for(figure.name)(figure)
