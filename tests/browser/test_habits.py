"""Jupyter's keys, and output that can be read on any screen and in either theme."""

import io
import re
from itertools import product

import pytest
from hosting import Host
from PIL import Image
from playwright.sync_api import expect
from student import Cell, wait_until_ready

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
COLOURS = """
title: Colours
setup: import matplotlib.pyplot as plt
cells:
  - demo: map
    code: plt.imshow([[1]], vmin=0, vmax=1, aspect="auto")
  - explore: moving
    alt: One colour.
    controls:
      mapped: {label: Mapped, value: true}
    code: |
      fig, ax = plt.subplots()
      def draw(mapped):
          if mapped:
              ax.imshow([[1]], vmin=0, vmax=1, aspect="auto")
          return f"Mapped: {mapped}."
"""
YELLOW, DARK_PAPER = (253, 231, 36), (23, 23, 23)


def test_tab_completes_and_shift_enter_runs(page, host):
    page.goto(host.url + "first.html")
    wait_until_ready(page)
    spread, keys = Cell(page, "spread"), page.keyboard

    def complete(typed, offered):
        keys.type(typed)
        expect(page.get_by_role("option", name=offered, exact=True)).to_be_visible()
        offer, run = page.get_by_role("listbox").bounding_box(), spread.button("Run").bounding_box()
        assert offer["y"] + offer["height"] < run["y"]
        keys.press("Tab")

    spread.type("tss = ______ + ______")
    keys.press("Home")
    keys.press("Tab")
    complete("y", "y")  # a whole name stays, and Tab goes on to the next blank
    complete("cen", "centre")
    complete(" + np.linsp", "linspace")
    assert spread.code() == "tss = y + centre + np.linspace"

    spread.type("%matplotlib inline\nnp.mean?")
    keys.press("Shift+Enter")
    expect(spread.output).to_contain_text("Compute the arithmetic mean")
    assert spread.code() == "%matplotlib inline\nnp.mean?"

    host.faults["advice"] = "refuse"  # it has come with the page, for use offline
    play = Cell(page, "play")
    assert "import lab_core, numpy, scipy" in play.run("import seaborn")
    play.run("import pandas as pd\nfrom lab_core import read_csv")
    for reader, scheme in product(("pd.read_csv", "read_csv", "np.loadtxt"), ("http", "https")):
        code = f"{reader}('{host.origin.replace('http', scheme)}/a.csv')"
        assert "cannot read from the web. It can read data/points.csv" in play.run(code)


def test_on_a_phone_lines_wrap_and_the_verdict_is_in_sight(new_context, host):
    page = new_context(**PHONE).new_page()
    page.goto(host.url + "first.html")
    spread = Cell(page, "spread")

    def is_cut(locator):
        return locator.evaluate("each => each.scrollWidth > each.clientWidth")

    spread.run("print('wide ' * 99, 'x' * 200)")
    assert not is_cut(spread.output.locator("pre"))
    spread.run("print(np.eye(2, 12) * 1000)")  # but columns stay in line
    assert is_cut(spread.output.locator("pre"))
    # A p-value that lost its last digit would be misread.
    birds = "dict(species=['Adelie', 'Chinstrap'] * 150, mass=3700 + 460 * np.sin(np.arange(300)))"
    spread.run(f"from lab_core import ols\nols('mass ~ species', {birds}).summary()")
    assert re.search(r"\de-\d{3}", spread.output.inner_text())
    assert not is_cut(spread.output.locator(".rich"))

    long = "for i in range(3):\n  print('line\\n' * 99); plt.plot(x); plt.show()\ntss = 1"
    assert spread.check(long) == "wrong"
    expect(spread.feedback).to_be_in_viewport(ratio=0.9)
    spread.button("Solution").click()
    solution = spread.root.locator(".solution pre")
    solution.evaluate("each => each.append(' + 0'.repeat(40))")
    assert not is_cut(solution)


def test_the_dark_theme_leaves_a_colour_map_as_it_is(
    new_context, small_course, build_site, tmp_path
):
    def middle(locator):
        locator.scroll_into_view_if_needed()
        page.wait_for_function("[...document.images].every(each => each.complete)")
        shot = Image.open(io.BytesIO(locator.screenshot())).convert("RGB")
        return pytest.approx(shot.getpixel((shot.width // 2, shot.height // 2)), abs=2)

    (small_course / "course.yaml").write_text("title: T\nlessons: [colours]")
    (small_course / "colours.yaml").write_text(COLOURS)
    page = new_context(color_scheme="dark").new_page()
    with Host(build_site(small_course, tmp_path / "site", "--no-notebook")) as host:
        page.goto(host.url + "colours.html")
        demo, moving = Cell(page, "map"), Cell(page, "moving")
        picture = moving.root.locator(".picture")
        assert middle(demo.output.locator("img")) == YELLOW
        assert middle(picture) == YELLOW
        demo.run()
        assert middle(demo.output.locator("img")) == YELLOW
        demo.run("plt.plot([0, 0, 1])")
        assert middle(demo.output.locator("img")) == DARK_PAPER
        for mapped, colour in ((False, DARK_PAPER), (True, YELLOW)):
            moving.root.get_by_label("Mapped").set_checked(mapped)
            expect(moving.output).to_contain_text(f"Mapped: {mapped}.")
            assert middle(picture) == colour
