"""Stands in for pyodide.webloop, the event loop, until the rest of the library arrives."""


def _initialize_event_loop() -> None:
    """The core never awaits. extras.py starts the real loop."""
