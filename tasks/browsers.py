"""Find the browsers that the tests drive, installing them where they are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tasks.install import PYTHON
from tasks.shell import CACHE, announce, run

PLAYWRIGHT_PATH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def install_from_debian(*packages: str) -> None:
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        sys.exit(f"Please install {', '.join(packages)} and run this again.")
    announce(f"Installing {', '.join(packages)}")
    run("apt-get", "update")
    options = ["-y", "--no-install-recommends"]  # Those include a whole printing system.
    run("apt-get", "install", *options, *packages, DEBIAN_FRONTEND="noninteractive")


def chromium() -> str:
    """The path of Chromium: $CHROMIUM, one on PATH, Playwright's, or else Debian's."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    for name in names:
        if found := shutil.which(name):
            return found
    playwrights = subprocess.check_output([PYTHON, "-c", PLAYWRIGHT_PATH], text=True).strip()
    if not Path(playwrights).exists():
        announce("Installing Playwright's Chromium")
        subprocess.run([PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"])
    if Path(playwrights).exists():
        return playwrights
    install_from_debian("chromium", "fonts-liberation")
    return "/usr/bin/chromium"


def geckodriver() -> str:
    """The path of Firefox's driver: one on PATH, or else conda-forge's, since Debian has none."""
    prefix = CACHE / "geckodriver"
    program = shutil.which("geckodriver") or str(prefix / "bin" / "geckodriver")
    if not Path(program).exists():
        conda = shutil.which("micromamba") or shutil.which("conda")
        if conda is None:
            sys.exit("Please put geckodriver on PATH, or install micromamba, and run this again.")
        announce("Installing geckodriver")
        channel = ["--override-channels", "-c", "conda-forge"]
        run(conda, "create", "-q", "-y", "-p", prefix, *channel, "geckodriver=0.37")
    return program


def firefox_and_webkit() -> dict[str, str]:
    """Install what tests/browsers needs, and give the environment that it reads."""
    debian = {
        "firefox-esr": "firefox-esr",
        "WebKitWebDriver": "webkit2gtk-driver",
        "xvfb-run": "xvfb",
        "xauth": "xauth",
    }
    if missing := [package for program, package in debian.items() if not shutil.which(program)]:
        install_from_debian(*missing)
    return {"GECKODRIVER": geckodriver()}
