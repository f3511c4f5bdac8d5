"""Reference data that lives beside the checkout and is read in place."""

import os
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def reference_file(name):
    """The path of a reference file. Without it a test is skipped, or fails under CI."""
    path = DATA / name
    if not path.exists():
        reason = f"the reference file {name} is not beside this checkout"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return path
