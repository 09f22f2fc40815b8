"""What a student feels once the page is open: reading, answers, frames, Stop, and a long sitting.

    python tests/benchmarks/in_the_page.py SITE      (a build of the bundled course)

Times are taken in the page, from the click to the cell being no longer busy.
"""

import random
import re
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from browsers import chromium_options
from hosting import Host
from student import Cell, wait_until_ready

from lab_build.course.loading import load
from lab_build.locations import BUNDLED_COURSE
from lab_runtime.source.blanks import fill

LESSONS = load(BUNDLED_COURSE).lessons
UNTIL_DONE = """async (cell, [selector, value]) => {
  const [control, start] = [cell.querySelector(selector), performance.now()];
  if (value === null) control.click();
  else control.value = value, control.dispatchEvent(new Event("input"));
  await new Promise((done) => {
    const look = () => cell.hasAttribute("aria-busy") || done();
    new MutationObserver(look).observe(cell, { attributes: true });
    look();
  });
  return performance.now() - start;
}"""
WATCH_LOAD = """shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => shift += each.value))
  .observe({ type: "layout-shift", buffered: true });"""
PLOT = "import matplotlib.pyplot as plt\nplt.scatter(range(50), range(50))"


def press(cell, action, code=None):
    if code:
        cell.type(code)
    return cell.root.evaluate(UNTIL_DONE, [f"[data-action={action}]", None])


def summary(label, times):
    print(f"| {label} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")


def open_lesson(browser, host, name):
    page = browser.new_page(viewport={"width": 1280, "height": 900}, device_scale_factor=2)
    page.goto(f"{host.url}{name}.html")
    wait_until_ready(page)
    page.wait_for_selector("[data-offline=ready]", timeout=120_000)
    return page


def reading(browser, site):
    painted, shifts = [], []
    with Host(site, megabits=20) as host:  # which compresses nothing
        for name in LESSONS:
            page = browser.new_page()
            page.add_init_script(WATCH_LOAD)
            page.goto(f"{host.url}{name}.html")
            painted.append(page.evaluate("document.fonts.ready.then(() => performance.now())"))
            wait_until_ready(page)
            shifts.append(page.evaluate("shift"))
            page.close()
    summary(f"Text, maths and first figures, cold (layout shift {max(shifts):.4f})", painted)


def answers(browser, host):
    times = {"Run an exercise": [], "Check an exercise": [], "Run a demo": [], "Run a plot": []}
    frames = {}
    for name, lesson in LESSONS.items():
        page = open_lesson(browser, host, name)
        for written in lesson.cells:
            cell = Cell(page, written.id)
            if written.kind == "exercise":
                code = fill(written.code, written.solution)
                times["Run an exercise"].append(press(cell, "run", code))
                times["Check an exercise"].append(press(cell, "check"))
            elif written.kind == "demo":
                kind = "Run a plot" if cell.output.locator("img").count() else "Run a demo"
                times[kind].append(press(cell, "run"))
            elif written.kind == "explore":
                cell.root.locator(".picture").scroll_into_view_if_needed()
                page.wait_for_timeout(1500)
                key, slider = next(x for x in written.controls.items() if x[1].kind == "slider")
                values = [slider.min + (slider.max - slider.min) * i / 29 for i in range(30)]
                moves = [[f"[data-control={key}]", value] for value in values]
                frames[written.id] = [cell.root.evaluate(UNTIL_DONE, move) for move in moves]
        page.close()
    for label, found in (times | {f"A frame of {x}": frames[x] for x in frames}).items():
        summary(label, found)


def stop(cell, after_ms):
    cell.start("print('go')\nwhile True: pass")
    cell.output.get_by_text("go", exact=True).wait_for()
    cell.root.page.wait_for_timeout(after_ms)
    press(cell, "stop")


def after_stop(browser, host):
    page = open_lesson(browser, host, "matrix-lab")
    cells = LESSONS["matrix-lab"].cells
    scratch = Cell(page, next(each.id for each in cells if each.kind == "scratch"))
    exercise = next(each for each in cells if each.kind == "exercise")
    Cell(page, exercise.id).type(fill(exercise.code, exercise.solution))
    plot = page.locator(".demo:has(img)").first.get_attribute("data-cell")
    for label, name in (("an exercise", exercise.id), ("a plot", plot)):
        for seconds in (0, 3):
            times = []
            for _ in range(3):
                stop(scratch, seconds * 1000)
                times.append(press(Cell(page, name), "run"))
                wait_until_ready(page)
            summary(f"Run {label}, straight after stopping a loop {seconds} s old", times)
    page.close()


def renderers(browser):
    """Their folders under /proc. Linux only."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    folders = (Path(f"/proc/{each['id']}") for each in listed if each["type"] == "renderer")
    return [each for each in folders if each.exists()]


def megabytes(browser, field="VmRSS"):
    """Resident in the tab's process; with VmHWM, the most that ever was."""
    texts = ((each / "status").read_text() for each in renderers(browser))
    found = (re.search(rf"{field}:\s*(\d+)", each)[1] for each in texts)
    return max(map(int, found)) * 1024 / 1e6


def footprint(browser, host):
    """Until the lesson is ready, kept for use offline, and has drawn a plot."""
    print("\n| Visit | Peak of the tab, MB | Stored, MB |\n|---|---|---|")
    context = browser.new_context()
    for visit in ("first", "later"):
        time.sleep(10)  # a closed tab's process lives on with the service worker, and frees memory
        for each in renderers(browser):
            (each / "clear_refs").write_text("5")  # starts its peak afresh
        page = context.new_page()
        page.goto(f"{host.url}matrix-lab.html")
        page.wait_for_selector("[data-offline=ready]", timeout=300_000)
        Cell(page, page.locator(".demo:has(img)").first.get_attribute("data-cell")).run()
        stored = page.evaluate("navigator.storage.estimate()")["usage"] / 1e6
        print(f"| {visit} | {megabytes(browser, 'VmHWM'):.0f} | {stored:.0f} |")
        page.close()
    context.close()


def soak(browser, host):
    page, rng = open_lesson(browser, host, "matrix-lab"), random.Random(0)
    cells = LESSONS["matrix-lab"].cells
    scratch = Cell(page, next(each.id for each in cells if each.kind == "scratch"))
    exercises = [each for each in cells if each.kind == "exercise"]
    print(
        "\n| Actions | Check, median ms | Plot, median ms | Tab, MB | Workers |\n"
        + "|---" * 5
        + "|"
    )
    for hundred in range(1, 6):
        checks, plots = [], []
        kinds = ["stop"] * 3 + ["plot"] * 17 + ["run"] * 30 + ["check"] * 50
        for kind in rng.sample(kinds, 100):
            written = rng.choice(exercises)
            cell, right = Cell(page, written.id), rng.random() < 0.5
            code = fill(
                written.code, written.solution if right else rng.choice(written.mistakes).answer
            )
            if kind == "stop":
                stop(scratch, 0)
            elif kind == "plot":
                plots.append(press(scratch, "run", PLOT))
            elif kind == "run":
                press(cell, "run", code)
            else:
                checks.append(press(cell, "check", code))
                assert (cell.root.get_attribute("data-verdict") == "correct") == right
        time.sleep(4)
        wait_until_ready(page)
        figures = statistics.median(checks), statistics.median(plots), megabytes(browser)
        print(
            f"| {hundred * 100} | {' | '.join(f'{x:.0f}' for x in figures)} | {len(page.workers)} |"
        )


def main(site, *only):
    with sync_playwright() as playwright, Host(site) as host:
        browser = playwright.chromium.launch(**chromium_options(playwright))
        print("| What | Times | Median ms | Slowest ms |\n|---|---|---|---|")
        for part in (reading, answers, after_stop, footprint, soak):
            if not only or part.__name__ in only:
                part(browser, site if part is reading else host)


if __name__ == "__main__":
    main(*sys.argv[1:])
