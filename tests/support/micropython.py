"""The views of the straight line on MicroPython, in Node, through the bridge that ships."""

import json
import math
import subprocess
from pathlib import Path

import numpy as np

from fitscope.model.notes import Note

ROOT = Path(__file__).resolve().parents[2]
BUNDLE = ["--bundle", "--platform=node", "--format=esm", "--packages=external"]
KINDS = {"float64": "Float64Array", "int32": "Int32Array", "uint8": "Uint8Array"}


def as_text(array):
    values = [None if value != value else value for value in array.tolist()]
    return {"$kind": KINDS[array.dtype.name], "values": values}


def as_python(value):
    """A reply as the view gave it, with NaN for null."""
    if isinstance(value, list):
        return [as_python(item) for item in value]
    if not isinstance(value, dict):
        return math.nan if value is None else value
    if "$kind" in value:
        return np.array(value["values"], dtype=float)
    if "code" in value:
        return Note(**value)
    return {name: as_python(item) for name, item in value.items()}


class MicroPython:
    def __init__(self):
        bundle = ["npx", "--no", "esbuild", "tests/support/micropython.ts", *BUNDLE]
        script = subprocess.check_output(bundle, cwd=ROOT, encoding="utf-8")
        self.process = subprocess.Popen(
            ["node", "--input-type=module", "-e", script],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def call(self, view, state):
        # JSON has no infinity, but JavaScript reads a number this large as one.
        line = json.dumps({"view": view, "state": state}, default=as_text)
        print(line.replace("Infinity", "1e999"), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "refusal" in reply:
            raise ValueError(reply["refusal"])
        return as_python(reply["value"])
