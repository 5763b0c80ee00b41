"""The programs that the tests need. ``python -m tests.programs`` obtains whichever are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from daily.errors import SetupError
from daily.ops.private_redis.program import find_server, from_conda_forge

NGINX_VERSION = "1.31.1"
KVROCKS_VERSION = "2.14.0"


def nginx():
    if found := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"):
        return Path(found)
    prefix = from_conda_forge("nginx", NGINX_VERSION)
    return Path(shutil.which("nginx", path=f"{prefix / 'sbin'}:{prefix / 'bin'}"))


def kvrocks():
    return from_conda_forge("kvrocks", KVROCKS_VERSION) / "bin" / "kvrocks"


def chromium_on_path():
    """The headless shell opens a page in less than half the time that the whole browser takes."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def obtain_chromium():
    if chromium_on_path() or _playwright_starts_its_own():
        return
    if _succeeds(sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"):
        if _playwright_starts_its_own():
            return
        print("Playwright's Chromium lacks system libraries; trying the system's package.", file=sys.stderr)
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    if not (_succeeds(*apt, "update") and _succeeds(*apt, "install", "--yes", "--no-install-recommends", "chromium")):
        raise SetupError("Chromium could not be fetched; install it so that `chromium` is on PATH.")


def _playwright_starts_its_own():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch().close()
        except Exception:
            return False
    return True


def _succeeds(*command):
    return shutil.which(command[0]) and subprocess.run(command).returncode == 0


if __name__ == "__main__":
    try:
        find_server()
        nginx()
        kvrocks()
        obtain_chromium()
    except SetupError as error:
        sys.exit(f"Error: {error}")
