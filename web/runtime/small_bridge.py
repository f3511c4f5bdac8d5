"""What bridge.py is to Pyodide, for MicroPython. It keeps nothing from one call to the next.

An array crosses as a file of its bytes, named by its number, which is both exact and quick.
"""

import json
import math
import sys
from array import array

from fitscope.model.notes import Note
from fitscope.numerics.portable import HAS_TYPING
from fitscope.views import fit, noise
from fitscope.views.plain_sample import PlainSample

if HAS_TYPING:
    from typing import Any

VIEWS: dict[str, Any] = {"fit": fit.view, "noise": noise.view, "nothing": lambda: None}
TYPE_CODES = {"float64": "d", "float32": "f", "int32": "i", "uint8": "B"}


def call(view: str, state_json: str) -> str:
    """A ValueError is a view's way to refuse a state."""
    try:
        state = _with_lists(json.loads(state_json))
        if "sample" in state:
            state["sample"] = PlainSample(**state["sample"])
        reply = {"value": VIEWS[view](**state)}
    except ValueError as error:
        reply = {"refusal": str(error)}
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        reply = {"refusal": f"Fitscope failed on this input ({error!r})."}
    return json.dumps(_plain(reply, []))


def _with_lists(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_lists(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$array" in value:
        with open(f"/tmp/{value['$array']}", "rb") as file:
            return list(array(TYPE_CODES[value["dtype"]], file.read()))
    return {name: _with_lists(item) for name, item in value.items()}


def _plain(value: Any, written: list[Any]) -> Any:
    """JSON for a result, in which an undefined number is null."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Note):
        return {"code": value.code, "text": str(value)}
    if isinstance(value, dict):
        return {name: _plain(item, written) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item, written) for item in value]
    if isinstance(value, array):
        with open(f"/tmp/{len(written)}", "wb") as file:
            file.write(value)
        written.append(value)
        return {"$array": len(written) - 1}
    return value
