"""Cut the listed functions out of the source, and in turn every helper that they name."""

import ast
import inspect
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from fitscope.listings import LISTINGS

Definition = ast.FunctionDef | ast.ClassDef


def listings(root: str) -> str:
    """JSON of the listings, and of the excerpts by key. The bytecode has no source to cut."""

    @cache
    def read(module: str) -> tuple[list[str], ast.Module]:
        text = Path(root, "py", _file_of(module)).read_text(encoding="utf-8")
        return text.splitlines(), ast.parse(text)

    excerpts: dict[str, dict[str, Any]] = {}

    def add(item: Any) -> str:
        key = f"{item.__module__}.{item.__name__}"
        if key not in excerpts:
            lines, tree = read(item.__module__)
            definitions = (node for node in tree.body if isinstance(node, Definition))
            node = next(node for node in definitions if node.name == item.__name__)
            excerpts[key] = {
                "name": node.name,
                "file": _file_of(item.__module__),
                "docstring": ast.get_docstring(node) or "",
                "code": _without_docstring(node, lines),
            }
            excerpts[key]["helpers"] = [add(helper) for helper in _helpers(node, item.__module__)]
        return key

    by_topic = {}
    for topic, listing in LISTINGS.items():
        module = listing.derivation
        functions = [add(function) for function in listing.functions]
        excerpts[functions[0]]["helpers"][:0] = map(add, listing.given)
        by_topic[topic] = {
            "title": listing.title,
            "derivation": ast.get_docstring(read(module.__name__)[1]) if module else "",
            "functions": functions,
            "folded": listing.folded,
        }
    return json.dumps({"listings": by_topic, "excerpts": excerpts})


def _file_of(module: str) -> str:
    return f"{module.replace('.', '/')}.py"


def _without_docstring(node: Definition, lines: list[str]) -> str:
    first = min(part.lineno for part in [node, *node.decorator_list])
    if ast.get_docstring(node) is None:
        return "\n".join(lines[first - 1 : node.end_lineno])
    docstring = node.body[0]
    heading = lines[first - 1 : docstring.lineno - 1]
    body = "\n".join(lines[docstring.end_lineno : node.end_lineno])
    return "\n".join([*heading, body.strip("\n")]).rstrip()


def _helpers(node: Definition, module: str) -> list[Any]:
    """The project's functions and classes that a definition names, in order of appearance."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name) and part.id != node.name]
    names.sort(key=lambda name: (name.lineno, name.col_offset))
    found = (vars(sys.modules[module]).get(name.id) for name in names)
    own = (item for item in found if inspect.isfunction(item) or inspect.isclass(item))
    return list(dict.fromkeys(item for item in own if item.__module__.startswith("fitscope.")))
