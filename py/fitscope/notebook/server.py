"""Python's end of web/notebook/kernel.ts: it answers one widget's elements, wherever they run."""

import base64
import gzip
import hashlib
import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..views.bridge import Bridge, encode
from . import front_end_files

Message = dict[str, Any]
Packed = list[Any]
"""JSON, followed by the arrays that it refers to."""
Send = Callable[[Message, list[memoryview]], None]
OnReport = Callable[[Message], Message]

# A page that is reloaded says no goodbye, so only the latest clients keep their arrays.
_MOST_CLIENTS = 16
_PROGRESS_SECONDS = 0.05


def bytes_of(array: NDArray[Any]) -> memoryview:
    return array.view(np.uint8).data


def parcel(packed: Packed) -> tuple[Message, list[memoryview]]:
    text, *arrays = packed
    dtypes = [array.dtype.name for array in arrays]
    return {"json": text, "dtypes": dtypes}, list(map(bytes_of, arrays))


def renamed(text: str, name_of: Callable[[Any], str]) -> Any:
    """The value of JSON, with each array's mark changed. They are met in the order of the text."""

    def rename(item: Message) -> Message:
        return {"$array": name_of(item["$array"])} if "$array" in item else item

    return json.loads(text, object_hook=rename)


def names_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [value["$array"]] if "$array" in value else names_in(list(value.values()))
    return [name for item in value for name in names_in(item)] if isinstance(value, list) else []


class Server:
    """Each client has keys of its own for arrays. Here an array is named by its contents, so
    clients share the arrays, and the work that the views remember of them."""

    def __init__(self) -> None:
        self.bridge = Bridge()
        self._clients: dict[str, dict[int, str]] = {}
        self._uploads: dict[str, bytearray] = {}

    def hold(self, array: NDArray[Any]) -> str:
        name = f"{array.dtype.name}:{hashlib.sha256(bytes_of(array)).hexdigest()[:32]}"
        if name not in self.bridge.arrays:
            self.bridge.hold(name, array)
        return name

    def marked(self, value: Any) -> Any:
        """Plain JSON for a value, whose arrays are copied and held."""
        text, *arrays = encode(value)
        return renamed(text, lambda place: self.hold(arrays[place].copy()))

    def release_all_but(self, names: list[str]) -> None:
        """Free the arrays that neither these nor any client refer to."""
        in_use = set(names).union(*(keys.values() for keys in self._clients.values()))
        for name in self.bridge.arrays.keys() - in_use:
            self.bridge.release(name)

    def leave(self, client: str) -> None:
        self._clients.pop(client, None)

    def answer(
        self, question: Message, buffers: list[Any], send: Send, on_report: OnReport
    ) -> Packed:
        """`send` takes news of progress. `on_report` takes an element's state, if that is sent."""
        upload = self._uploads.pop(question["id"], bytearray())
        for buffer in buffers:
            upload += buffer
        match question["kind"]:
            case "call":
                return self._call(question, upload, send, on_report)
            case "array":
                return encode(self.bridge.arrays[question["name"]])
            case "file":
                return [front_end_files.stored(question["name"])]
            case "pack":
                packed = gzip.compress(question["text"].encode(), mtime=0)
                return encode(base64.urlsafe_b64encode(packed).decode().rstrip("="))
            case "piece":
                self._uploads[question["id"]] = upload
            case "leave":
                self.leave(question["client"])
        return encode(None)

    def _call(self, call: Message, upload: bytearray, send: Send, on_report: OnReport) -> Packed:
        if any(name not in self.bridge.arrays for _, name in call["named"]):
            return encode("lacking")
        state = renamed(call["state"], self._keys_after(call, upload).__getitem__)
        if call["view"] == "report":
            return encode({"value": on_report(state) | {"names": names_in(state)}})
        progress = _progress_to(send, call["id"]) if call["progress"] else None
        return self.bridge.call(call["view"], json.dumps(state), progress)

    def _keys_after(self, call: Message, upload: bytearray) -> dict[int, str]:
        """The name of each of the client's arrays, once it has held and released those it says."""
        keys = self._clients[call["client"]] = self._clients.pop(call["client"], {})
        if len(self._clients) > _MOST_CLIENTS:
            self.leave(next(iter(self._clients)))
        for key, base, index, value in call["patch"]:
            self.bridge.patch("patched", keys[base], index, float(value))
            keys[key] = self.hold(self.bridge.arrays.pop("patched"))
        for key in call["release"]:
            keys.pop(key, None)
        keys.update(call["named"])
        start = 0
        for key, dtype, length in call["hold"]:
            array = np.frombuffer(upload, dtype, length, start).copy()
            keys[key] = self.hold(array)
            start += array.nbytes
        return keys


def _progress_to(send: Send, question: str) -> Callable[[float, Packed | None], None]:
    last = time.monotonic()

    def progress(done: float, partial: Packed | None) -> None:
        nonlocal last
        if partial or time.monotonic() - last > _PROGRESS_SECONDS:
            last = time.monotonic()
            content, buffers = parcel(partial) if partial else ({}, [])
            send({"id": question, "done": float(done), **content}, buffers)

    return progress
