"""A Chromium for the tests: the system's, else one that is installed for them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from household.basics.errors import CannotStart

VARIABLE = "HEARTHCAT_CHROMIUM"
# Without a browser's windows and menus, it needs a third less of the processor.
SHELL = "chromium-headless-shell"
USUAL_PLACES = (
    SHELL,
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Asked in another process, since Playwright cannot be started twice in one.
ASK_PLAYWRIGHT = (
    "from playwright.sync_api import sync_playwright\n"
    "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
)


def installed() -> str:
    """The path of one that starts."""
    if chosen := os.environ.get(VARIABLE):
        return chosen
    if found := _the_systems() or _playwrights() or _download_playwrights() or _install_debians():
        return found
    raise CannotStart(
        f"The tests need Chromium, which could not be installed; install it, or set {VARIABLE} to its path."
    )


def _the_systems() -> str | None:
    return next((path for place in USUAL_PLACES if (path := shutil.which(place)) and _starts(path)), None)


def _playwrights() -> str | None:
    path = subprocess.run(
        [sys.executable, "-c", ASK_PLAYWRIGHT], capture_output=True, text=True
    ).stdout.strip()
    return path if _starts(path) else None


def _download_playwrights() -> str | None:
    print("Downloading Playwright's Chromium.", file=sys.stderr)
    _run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium", quietly=True)
    return _playwrights()


def _install_debians() -> str | None:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return None
    print(f"That did not work, so installing the system's {SHELL} package.", file=sys.stderr)
    _run("apt-get", "update", "-qq")
    _run("apt-get", "-o", "DPkg::Lock::Timeout=300", "install", "-qq", "--no-install-recommends", SHELL)
    return _the_systems()


def _starts(path: str) -> bool:
    """A browser may be there without its libraries, or be Ubuntu's stand-in for a snap."""
    return Path(path).is_file() and subprocess.run([path, "--version"], capture_output=True).returncode == 0


def _run(*command: str, quietly: bool = False) -> None:
    output = subprocess.DEVNULL if quietly else sys.stderr
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
