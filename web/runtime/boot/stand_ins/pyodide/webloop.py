"""Stands in for pyodide.webloop, the event loop."""


def _initialize_event_loop() -> None:
    """No view awaits."""
