"""Python's end of the wire: a view's state arrives, and its result leaves, as JSON and arrays."""

import importlib
import json
import math
import sys
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.notes import Note
from .sample import Sample


class Bridge:
    """The client says when to hold and release an array, so a large column crosses only once."""

    def __init__(self) -> None:
        self.arrays: dict[Hashable, NDArray[Any]] = {}
        self._samples: dict[str, tuple[set[Hashable], Sample]] = {}

    def hold(self, key: Hashable, array: NDArray[Any]) -> None:
        array.flags.writeable = False
        self.arrays[key] = array

    def patch(self, key: Hashable, base: Hashable, index: int, value: float) -> None:
        array = self.arrays[base].copy()
        array[index] = value
        self.hold(key, array)

    def release(self, key: Hashable) -> None:
        del self.arrays[key]
        for description in [text for text, (keys, _) in self._samples.items() if key in keys]:
            del self._samples[description]

    def call(
        self, view: str, state_json: str, progress: Callable[..., None] | None = None
    ) -> list[Any]:
        """Run `fitscope.views.<view>.view`. A ValueError is its way to refuse a state."""
        try:
            state = {
                name: self._sample(value) if name == "sample" else self.with_arrays(value, set())
                for name, value in json.loads(state_json).items()
            }
            if progress:
                state["progress"] = _encoding_partials(progress)
            reply = {"value": importlib.import_module(f"fitscope.views.{view}").view(**state)}
        except ValueError as error:
            reply = {"refusal": str(error)}
        except MemoryError:
            reply = {"refusal": "This needs more memory than the browser gives a page."}
        except Exception as error:  # A fault in one view must not stop the page's other widgets.
            sys.excepthook(type(error), error, error.__traceback__)
            reply = {"refusal": f"Fitscope failed on this input ({error!r})."}
        return encode(reply)

    def with_arrays(self, value: Any, keys: set[Hashable]) -> Any:
        """The value with an array in place of each mark. Their keys are added to `keys`."""
        if isinstance(value, list):
            return [self.with_arrays(item, keys) for item in value]
        if not isinstance(value, dict):
            return value
        if "$array" in value:
            keys.add(value["$array"])
            return self.arrays[value["$array"]]
        return {name: self.with_arrays(item, keys) for name, item in value.items()}

    def _sample(self, description: dict[str, Any]) -> Sample:
        """The same Sample for as long as its columns are held, so views can remember work on it."""
        text = json.dumps(description)
        if text not in self._samples:
            keys: set[Hashable] = set()
            self._samples[text] = keys, Sample.of_columns(**self.with_arrays(description, keys))
        return self._samples[text][1]


def encode(value: Any) -> list[Any]:
    """A value's JSON, followed by the arrays that it refers to."""
    arrays: list[NDArray[Any]] = []
    return [json.dumps(_plain(value, arrays)), *arrays]


def _encoding_partials(send: Callable[..., None]) -> Callable[..., None]:
    def progress(done: float, partial: object = None) -> None:
        send(done, None if partial is None else encode(partial))

    return progress


def _plain(value: Any, arrays: list[NDArray[Any]]) -> Any:
    """JSON for a result. An undefined number becomes null, and a matrix a list of its rows."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Note):
        return {"code": value.code, "text": str(value)}
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(item, arrays) for name, item in value.items()}
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "fiub":
        whole = np.uint8 if value.dtype in (np.bool_, np.uint8) else np.int32
        dtype = value.dtype if value.dtype.kind == "f" else whole
        arrays.append(np.ascontiguousarray(value, dtype))
        return {"$array": len(arrays) - 1}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item, arrays) for item in value]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), arrays) for field in fields(value)}
    return value
