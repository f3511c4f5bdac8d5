"""Exact, readable linear regression on NumPy alone."""

TYPE_CHECKING = False  # MicroPython has no `typing` to import this from.
if TYPE_CHECKING:
    from .api import *  # noqa: F403
    from .notebook import widget as widget
    from .table import read_table as read_table
else:
    # Names are imported on first use. A browser then draws its first line without loading the
    # lasso, and needs none of the reader's libraries until it meets a file.
    def __getattr__(name):
        from importlib import import_module

        if name == "read_table":
            return import_module(".table", __name__).read_table
        if name == "widget":
            return import_module(".notebook", __name__).widget
        api = import_module(".api", __name__)
        if name == "__all__":
            return api.__all__ + ["read_table"]
        if name not in api.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(api, name)  # so that it is looked up only once
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")
