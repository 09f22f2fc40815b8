"""Seconds from navigation to fresh output: ours, stock Pyodide and stock JupyterLite.

    python tests/benchmarks/start_up.py [--runs 5] [--only WORDS] [--old-tablet] [--warm-only]

Cold is an empty profile. Warm is a profile that has been there before, in a new browser process, so
that nothing is left in memory. One 20 Mbit/s link, with gzip, carries all requests. For an old
tablet it is 4 Mbit/s with 100 ms of latency, and the browser is paused three quarters of the time.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright
from ruamel.yaml import YAML

sys.path.insert(0, str(Path(__file__).parents[1]))

import stock
from browsers import chromium_options
from hosting import Host

from lab_build import notebook
from lab_build.cli import main as command
from lab_build.course import borrowing

NUMPY = "import numpy as np\nprint('result', np.linalg.inv(np.eye(3) * 2).sum())"
SUMMARY = """from lab_core import load, ols
cars = load("mtcars")
print(ols("mpg ~ wt", cars).summary())
print("result", len(cars["wt"]))"""
PLOT = f"""{SUMMARY}
import matplotlib.pyplot as plt
plt.scatter(cars["wt"], cars["mpg"])"""
TABLE = """import pandas as pd
from scipy import stats
small = pd.DataFrame({"wt": [2.6, 2.9, 2.3, 3.2, 3.4], "mpg": [21.0, 21.0, 22.8, 21.4, 18.7]})
print(small.describe())
print("result", stats.linregress(small["wt"], small["mpg"]).pvalue)"""
# The code, and what stock Pyodide must load for it.
CASES = {
    "a numpy result": (NUMPY, ["numpy"]),
    "a summary": (SUMMARY, ["numpy", "scipy", "patsy", "lab-core"]),
    "a summary and a plot": (PLOT, ["numpy", "scipy", "patsy", "lab-core", "matplotlib"]),
    "pandas and scipy.stats": (TABLE, ["pandas", "scipy"]),
}

# Presses Run as soon as it can be pressed, and notes when the cell has new output.
PRESS_RUN = """
finished = new Promise((done) => new MutationObserver((_, observer) => {
  const cell = document.querySelector("[data-cell=timed]");
  const run = cell?.querySelector("[data-action=run]:enabled");
  if (!run) return;
  if (!window.pressed) return window.pressed = true, run.click();
  if (cell.hasAttribute("aria-busy")) return;
  observer.disconnect();
  const image = cell.querySelector("[data-output] img[src^=data]");
  Promise.resolve(image?.decode()).then(() => requestAnimationFrame(() => done(performance.now())));
}).observe(document, { subtree: true, attributes: true, childList: true }));
"""
# Runs the cell as soon as the notebook has a kernel, and notes when it has finished.
RUN_IN_JUPYTER = """
const look = setInterval(() => {
  const cell = document.querySelector(".jp-CodeCell");
  const kernel = document.querySelector(".jp-Toolbar-kernelName");
  if (!cell || !/Python/.test(kernel?.textContent)) return;
  const isBusy = () => cell.querySelector(".jp-InputPrompt").textContent.includes("*");
  if (!window.pressed) {
    const key = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
    cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", key));
    window.pressed = isBusy();
  } else if (!isBusy()) {
    window.seconds = performance.now() / 1000;
    clearInterval(look);
  }
}, 25);
"""


def build_ours(folder):
    """Each case is a course of the bundled matrix lab, with the case's code as its first cell."""
    for number, (code, _) in enumerate(CASES.values()):
        course = folder / f"course{number}"
        course.mkdir()
        text = borrowing.lessons()["matrix-lab"].read_text("utf-8")
        lesson = YAML(typ="safe").load(borrowing.adapted(text, [], lambda path, _: path))
        lesson["cells"].insert(0, {"demo": "timed", "code": code})
        (course / "lesson.yaml").write_text(json.dumps(lesson, ensure_ascii=False), "utf-8")
        (course / "course.yaml").write_text("title: Benchmark\nlessons: [lesson]", "utf-8")
        out = folder / f"site/ours{number}"
        assert command(["build", str(course), "--out", str(out), "--no-notebook"]) == 0


def build_notebooks(folder):
    """The same notebook of one cell, in our JupyterLab and in a stock JupyterLite's."""
    site = folder / "site/with-notebook"
    assert command(["build", str(folder / "course1"), "--out", str(site)]) == 0
    file = site / notebook.ipynb("lesson")
    content = json.loads(file.read_bytes())
    cell = next(each for each in content["cells"] if each["cell_type"] == "code")
    file.write_text(json.dumps(content | {"cells": [cell | {"source": SUMMARY}]}), "utf-8")
    stock.jupyterlite(folder / "site/lite", {"lesson.ipynb": file.read_bytes()})


def ours(page, url, case):
    page.add_init_script(PRESS_RUN)
    page.goto(f"{url}ours{list(CASES).index(case)}/lesson.html", wait_until="commit")
    seconds = page.evaluate("finished") / 1000
    output = page.locator("[data-cell=timed] [data-output]:not([data-built])")
    assert "result" in output.inner_text() and "Error" not in output.inner_text(), (
        output.inner_text()
    )
    assert output.locator("img").count() == ("plot" in case)
    return seconds


def pyodide(page, url, case):
    code, needed = CASES[case]
    query = urlencode({"case": json.dumps({"code": code, "packages": needed})})
    page.goto(f"{url}stock/index.html?{query}", wait_until="commit")
    page.wait_for_function("window.finished !== undefined")
    return page.evaluate("finished") / 1000


def our_notebook(page, url, _):
    return jupyterlite(page, url, _, "with-notebook/notebook")


def jupyterlite(page, url, _, folder="lite"):
    page.add_init_script(RUN_IN_JUPYTER)
    page.goto(f"{url}{folder}/lab/index.html?path=lesson.ipynb", wait_until="commit")
    page.wait_for_function("window.seconds", timeout=900_000)
    assert "result 32" in page.locator(".jp-OutputArea").first.inner_text()
    return page.evaluate("seconds")


@contextlib.contextmanager
def slowed(profile):
    """DevTools' own slowing leaves workers at full speed."""
    found = subprocess.check_output(["pgrep", "-of", f"user-data-dir={profile} "])
    group, done = os.getpgid(int(found)), threading.Event()
    assert group != os.getpgid(0)

    def pause_and_resume():
        while not done.wait(0.005):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(0.015)
            os.killpg(group, signal.SIGCONT)

    with ThreadPoolExecutor() as pool:
        pool.submit(pause_and_resume)
        try:
            yield
        finally:
            done.set()


def visit(playwright, profile, tool, url, case, settle=False, slowly=False):
    options = chromium_options(playwright)
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        page = context.pages[0]
        time.sleep(1)  # the browser's own start is no part of it
        with slowed(profile) if slowly else contextlib.nullcontext():
            seconds = tool(page, url, case)
        if settle and tool in (ours, our_notebook):
            page.wait_for_selector("[data-offline=ready]", state="attached", timeout=120_000)
        if settle:
            time.sleep(4)  # to write its caches
        return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="", help="the cases whose names match this pattern")
    parser.add_argument("--old-tablet", action="store_true")
    parser.add_argument("--warm-only", action="store_true")
    options = parser.parse_args()
    pairs = dict.fromkeys(CASES, (ours, pyodide))
    pairs["a summary in the notebook"] = our_notebook, jupyterlite
    trials = [(x, tool) for x in pairs if re.search(options.only, x) for tool in pairs[x]]
    times = defaultdict(list)

    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        build_ours(folder)
        build_notebooks(folder)
        stock.pyodide(folder / "site/stock")
        with Host(folder / "site", compress=True, max_age=86400) as host:
            for number, (case, tool) in enumerate(trials):
                # Twice, as Chromium caches compiled code on the second visit. The host zips too.
                for _ in range(2):
                    visit(playwright, folder / f"warm{number}", tool, host.url, case, settle=True)
            host.megabits, host.latency = (4, 0.1) if options.old_tablet else (20, 0)
            for _, (number, (case, tool)) in product(range(options.runs), enumerate(trials)):
                profiles = {"warm": folder / f"warm{number}", "cold": folder / "cold"}
                for state in list(profiles)[: 1 if options.warm_only else 2]:
                    shutil.rmtree(profiles["cold"], ignore_errors=True)
                    given = profiles[state], tool, host.url, case
                    seconds = visit(playwright, *given, slowly=options.old_tablet)
                    times[case, state, tool].append(seconds)
                    print(case, state, tool.__name__, f"{seconds:.2f}", file=sys.stderr)

    print("| Until | | Ours | Stock | Times sooner |\n|---|---|--:|--:|--:|")
    for case, state in dict.fromkeys(key[:2] for key in times):
        own, other = (statistics.median(times[case, state, tool]) for tool in pairs[case])
        print(f"| {case} | {state} | {own:.2f} | {other:.2f} | {other / own:.1f} |")


if __name__ == "__main__":
    main()
