"""Stands in for asyncio, which Pyodide imports at every start and the core never uses."""
