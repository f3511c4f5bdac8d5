"""The worker's one Bridge, as bridge.ts calls it."""

import gc
from typing import Any

import numpy as np

from fitscope.views.bridge import Bridge

# What has been imported lives for good, so no collection need look at it in mid-drag.
gc.freeze()
gc.enable()

_bridge = Bridge()
patch, release, call = _bridge.patch, _bridge.release, _bridge.call


def hold(key: int, dtype: str, source: Any) -> None:
    array = np.empty(source.length, dtype)
    source.assign_to(array)
    _bridge.hold(key, array)


def held() -> int:
    return len(_bridge.arrays)
