"""Give a cell's arrays the 64-bit integers that they would have on a desktop.

In WebAssembly, NumPy's default has 32 bits and overflows in silence: `np.array([50_000]) ** 2` is
negative. Only the reader's own calls are changed, so NumPy and Fitscope work as they were tested.
"""

import ast

import numpy as np

_MAKERS = {"array", "asarray", "arange", "astype", "full", "zeros", "ones", "randint", "choice"}


def widened(value: object) -> object:
    if isinstance(value, np.ndarray) and value.dtype == np.int_:
        return value.astype(np.int64, copy=False)
    return value


HOOKS = {"__widened__": widened}


def with_wide_integers(tree: ast.Module) -> ast.Module:
    """Pass each new array through `widened`, unless the code asks for `int32` by name."""
    _Widener().visit(tree)
    return ast.fix_missing_locations(tree)


class _Widener(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.func:
            case ast.Name(name) | ast.Attribute(_, name) if name in _MAKERS:
                if "int32" not in ast.unparse(node):
                    hook = ast.Name("__widened__", ast.Load())
                    return ast.copy_location(ast.Call(hook, [node], []), node)
        return node
