"""Put the notebook's front end in a wheel or an sdist, building it first in a checkout.

The library needs nothing but NumPy, so where the front end cannot be built, the reason goes in its
place and `fitscope.widget` gives that. FITSCOPE_BUILT=1 says that `build.py` has just been run.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FRONT_END = "fitscope/notebook/front_end"
# Left to itself, npm waits many minutes for a registry that a firewall hides.
IMPATIENT_NPM = {
    "npm_config_fetch_timeout": "20000",
    "npm_config_maxsockets": "200",  # Or the packages would wait in turn.
    "npm_config_fetch_retries": "1",
    "npm_config_fetch_retry_mintimeout": "1000",
}


def failure_to_build(root: Path) -> str | None:
    if shutil.which("node") is None:
        return "Node was not found when it was installed."
    # This is how pip isolates a build, and it would hide the pip that build.py uses.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = IMPATIENT_NPM | environment
    command = [sys.executable, "build.py"]
    finished = subprocess.run(command, cwd=root, env=environment, stderr=subprocess.PIPE)
    errors = finished.stderr.decode(errors="replace").strip()
    print(errors, file=sys.stderr)
    if finished.returncode == 0:
        return None
    # The last line is build.py's own, which names the step.
    step = errors.rpartition("\n")[2].replace(str(root), ".")
    return f"Its build failed when it was installed ({step})."


class FrontEndHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        folder = root / "py" / FRONT_END
        self.scratch = TemporaryDirectory()
        must_build = (root / "web").is_dir() and not os.environ.get("FITSCOPE_BUILT")
        if must_build and (failure := failure_to_build(root)):
            self.app.display_warning(f"Fitscope will have no front end for notebooks. {failure}")
            folder = Path(self.scratch.name)
            (folder / "not-built.txt").write_text(failure, "utf-8")
        if version != "editable":
            place = FRONT_END if self.target_name == "wheel" else f"py/{FRONT_END}"
            build_data["force_include"][str(folder)] = place

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
