"""Stands in for _pyodide.docstring, which inspects every proxy method to write its docstring."""


def get_cmeth_docstring(_: object) -> str:
    return ""
