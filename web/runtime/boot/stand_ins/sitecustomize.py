"""Start-up makes many objects and no garbage. bridge.py turns collection back on."""

import gc

gc.disable()
