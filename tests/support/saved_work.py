"""The studio's saved work, read and written from its description and not by its own code."""

import base64
import gzip
import io
import json
import struct

import numpy as np

from support.site import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
SIGNATURE = b"FITSCOPE 1\n"


def body_of(header, arrays=b""):
    text = json.dumps(header).encode()
    return struct.pack("<I", len(text)) + text + arrays


def split(file):
    """A file's JSON, and the bytes of its arrays."""
    body = gzip.decompress(file.split(b"\n", 1)[1])
    end = 4 + struct.unpack_from("<I", body)[0]
    return json.loads(body[4:end]), body[end:]


def contents(file):
    """A file's JSON with each array's bytes in its place."""
    header, arrays = split(file)
    stream = io.BytesIO(arrays)

    def fill(item):
        return stream.read(item["length"] * np.dtype(item["$"]).itemsize) if "$" in item else item

    return json.loads(json.dumps(header), object_hook=fill)


def file_of(body, level=1, signature=SIGNATURE):
    return signature + gzip.compress(body, level)


def fragment_of(file):
    return "#work=" + base64.urlsafe_b64encode(file).decode().rstrip("=")


def saved(name, columns, method=None):
    """A file of version 1, in which the last of these columns is explained by the others."""
    arrays = []

    def array(values, kind):
        arrays.append(np.asarray(values, kind).tobytes())
        return {"$": kind, "length": len(values)}

    rows = len(next(iter(columns.values())))
    setting = {"use": True, "form": "plain", "degree": 1, "baseline": None, "typed": None}
    choices = {"response": len(columns) - 1, "logResponse": False, "label": None, "plotted": None}
    choices |= {"settings": [setting | {"reason": ""}] * len(columns), "penalty": "min"}
    choices |= {"excluded": array([], "int32"), "method": method}
    table = {"name": name, "notes": [], "skipped": [], "lines": array(np.arange(rows) + 2, "int32")}
    table["columns"] = [
        {"name": title, "kind": "number", "values": array(values, "float64")}
        for title, values in columns.items()
    ]
    return file_of(body_of({"choices": choices, "table": table}, b"".join(arrays)), level=0)
