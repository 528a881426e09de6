"""Sees that the tests have a Chromium: one on PATH, else Playwright's, else Debian's when root."""

import os
import shutil
import subprocess
import sys

from harness import chromium, chromium_on_path
from playwright.sync_api import Error


def launches() -> bool:
    try:
        with chromium():
            return True
    except Error:
        return False


def ran(*command: str) -> bool:
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=unattended).returncode == 0


def from_playwright() -> bool:
    return ran(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")


def from_debian() -> bool:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    ran("apt-get", "update", "-qq")  # the install may work even if one source is out of reach
    return ran("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")


def main() -> None:
    if chromium_on_path() or launches():
        return
    if not any(install() and launches() for install in (from_playwright, from_debian)):
        sys.exit("The browser tests need Chromium. Install it, so that `chromium` is on PATH.")


if __name__ == "__main__":
    main()
