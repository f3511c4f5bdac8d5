"""Watch the reader's code as it runs: for NumPy at work, and for the time limit.

Small calls are woven into its syntax tree. They keep the positions of the code around them, so a
traceback still points at what the reader wrote.
"""

import ast
import sys
from time import perf_counter
from types import ModuleType
from typing import Any


class TimeLimit(BaseException):
    """Not an Exception, so that the reader's `except Exception` does not swallow it."""

    __module__ = "builtins"


class Watch:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline = perf_counter() + seconds
        self.numpy_line: int | None = None
        """The first line that made use of NumPy. An import alone is no use."""

    def hooks(self) -> dict[str, Any]:
        return {"__tick__": self._tick, "__seen__": self._seen}

    def _tick(self) -> bool:
        if perf_counter() > self.deadline:
            raise TimeLimit(f"still running after {self.seconds:g} s")
        return True

    def _seen(self, value: object) -> object:
        if self.numpy_line is None and _package_of(value) == "numpy":
            self.numpy_line = sys._getframe(1).f_lineno
        return value


def _package_of(value: object) -> str:
    name = value.__name__ if type(value) is ModuleType else getattr(value, "__module__", None)
    return str(name or type(value).__module__).partition(".")[0]


def with_time_limit(tree: ast.Module) -> ast.Module:
    """Look at the clock in every loop and function."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.comprehension():
                node.ifs.insert(0, _call("__tick__", node.iter))
            case ast.While() | ast.For() | ast.FunctionDef():
                documented = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
                at = node.body[0]
                tick = ast.copy_location(ast.Expr(_call("__tick__", at)), at)
                node.body.insert(1 if documented else 0, tick)
    return ast.fix_missing_locations(tree)


def with_numpy_watch(tree: ast.Module) -> ast.Module:
    """Look at every imported name, and at everything whose attribute is taken."""
    aliases = [node for node in ast.walk(tree) if isinstance(node, ast.alias)]
    imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    _Weaver(imported).visit(tree)
    return ast.fix_missing_locations(tree)


def _call(hook: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), list(arguments), []), at)


class _Weaver(ast.NodeTransformer):
    def __init__(self, imported: set[str]) -> None:
        self.imported = imported
        self.annotations: set[ast.AST | None] = set()

    def visit(self, node: ast.AST) -> ast.AST:
        # An annotation computes nothing, and a `match` pattern may hold no call.
        if node in self.annotations or isinstance(node, ast.pattern):
            return node
        self.annotations |= {getattr(node, "annotation", None), getattr(node, "returns", None)}
        self.generic_visit(node)
        match node:
            case ast.Name(name, ast.Load()) if self.imported & {name, "*"}:
                return _call("__seen__", node, node)
            case ast.Attribute(owner):
                node.value = _call("__seen__", owner, owner)
        return node
