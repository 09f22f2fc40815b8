"""Finds a Chromium for the tests and benchmarks, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run"),
    # No name but the loopback's resolves, for pages, workers and the browser itself.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium_options(playwright):
    return {"executable_path": find_chromium(playwright), "args": QUIET}


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if Path(playwright.chromium.executable_path).exists():
        return playwright.chromium.executable_path
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"])
        if found := shutil.which("chromium"):
            return found
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        raise RuntimeError(
            "The browser tests need Chromium. None is on PATH, and none could be installed: "
            "install it with your package manager, and run the tests again."
        )
    return playwright.chromium.executable_path
