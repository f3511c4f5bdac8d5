"""Write the type of each view's reply in TypeScript, as bridge.py delivers it to the page."""

import array
import dataclasses
import importlib
import json
import pkgutil
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import numpy as np
from numpy.typing import NDArray

import fitscope.views
from fitscope.model.notes import Note
from fitscope.numerics.arrays import Measure
from fitscope.views.replies import Rows

PLAIN: dict[object, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    NoneType: "null",
    object: "unknown",
    Measure: "number | null",
    Note: "{ code: string; text: string }",
    Rows: "Float64Array[]",
    array.array: "Float64Array",
}
ARRAYS = {"float64": "Float64Array", "bool": "Uint8Array", "uint8": "Uint8Array"}


class Declarations:
    """The interfaces that one reply needs, by name."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.text: list[str] = []

    def typescript(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if hint in PLAIN:
            return PLAIN[hint]
        if origin in (Required, NotRequired):
            return self.typescript(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(map(self.typescript, parts))
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            return f"Array<{self.typescript(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.typescript, parts))}]"
        if origin is dict:
            return f"Record<{', '.join(map(self.typescript, parts))}>"
        if origin in (NDArray, np.ndarray):
            return _typed_array(parts[-1])
        if is_typeddict(hint) or dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
            return self._interface(hint)
        raise TypeError(f"A reply cannot hold {hint}. See py/fitscope/views/replies.py.")

    def _interface(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self.classes:
            self.classes[name] = record
            optional = getattr(record, "__optional_keys__", ())
            fields = [
                f"  {field}{'?' if field in optional else ''}: {self.typescript(hint)};\n"
                for field, hint in get_type_hints(record, include_extras=True).items()
            ]
            self.text.append(f"export interface {name} {{\n{''.join(fields)}}}\n")
        if self.classes[name] is not record:
            raise TypeError(f"One reply holds two types that are both called {name}.")
        return name


def _typed_array(element: Any) -> str:
    if get_origin(element) is np.dtype:
        (element,) = get_args(element)
    scalar = get_origin(element) or element
    if issubclass(scalar, np.signedinteger):
        return "Int32Array"
    return ARRAYS[np.dtype(scalar).name]


def by_view() -> str:
    """JSON of each view's declarations, under its path from views/, such as "studio/model"."""
    files = {}
    for _, name, _ in pkgutil.walk_packages(fitscope.views.__path__, "fitscope.views."):
        module = importlib.import_module(name)
        view = getattr(module, "view", None)
        if view is None:
            continue
        reply = get_type_hints(view, include_extras=True)["return"]
        declarations = Declarations()
        declarations.typescript(reply)
        if hasattr(module, "PARTIAL_REPLY"):
            declarations.typescript(module.PARTIAL_REPLY)
        path = name.removeprefix("fitscope.views.").replace(".", "/")
        if declarations.text:
            heading = f"// Written by the build from py/fitscope/views/{path}.py.\n"
            files[path] = "\n".join([heading, *declarations.text])
    return json.dumps(files)
