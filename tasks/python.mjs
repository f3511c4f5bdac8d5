/** Runs Python for npm's scripts, under whichever name it has. Windows has no `python3`. */
import { spawnSync } from "node:child_process";

// Windows may have a `python3` that only advertises its Store, so each name is tried.
const works = (name) =>
  spawnSync(name, ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"]).status === 0;
const python = ["python3", "python", "py"].find(works);

if (python) {
  process.exitCode = spawnSync(python, process.argv.slice(2), { stdio: "inherit" }).status ?? 1;
} else {
  console.error("Fitscope needs Python 3.11 or newer, as python3, python or py.");
  process.exitCode = 1;
}
