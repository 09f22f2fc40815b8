"""It works anywhere, and says what went wrong where it cannot."""

import pytest
from hosting import Host
from playwright.sync_api import expect
from student import Cell, wait_until_ready

NO_STORAGE = """for (const name of ["localStorage", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
# Of libraries that the course uses, in ways that it does not.
ORDINARY = [
    r'plt.xlabel(r"$\beta_1$", style="italic"); plt.title("a", weight="bold", family="serif")',
    "plt.contourf(np.eye(3)); plt.colorbar(); plt.style.use('ggplot'); plt.savefig('a.pdf')",
    "import statistics, fractions, sqlite3, csv, pydoc; np.polynomial.Polynomial([1]); np.fft.fft(x)",
    "from scipy import stats, signal; stats.linregress(x, y)",
    "import traceback\ntry: np.linalg.inv(np.eye(2, 3))\nexcept Exception: traceback.format_exc()",
]


@pytest.mark.parametrize("clean_urls", [False, True])
def test_one_visit_is_enough_to_work_offline(page, host, clean_urls):
    host.clean_urls = clean_urls
    page.goto(host.url + "first.html")
    expect(page.locator("body")).to_have_attribute("data-offline", "ready", timeout=90_000)
    expect(page.get_by_text("saved on this device, and work offline")).to_be_visible()
    host.down = True
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")
    page.goto(host.url)
    page.get_by_role("link", name="The second lesson").click()
    assert Cell(page, "tail").run() == "0.975"
    page.goto(host.url + "first.html?again")
    play = Cell(page, "play")
    for code in ORDINARY[: 1 if clean_urls else None]:
        assert play.run(f"{code}\n2") == "2"
    assert "Could not download pandas (assets/" in play.run("import pandas")
    assert Cell(page, "centre").run() == "16.4625"


@pytest.mark.parametrize("cors", [True, False])
def test_a_host_that_redirects_to_another_origin_works_or_is_named(page, host, small_site, cors):
    with Host(small_site) as other:
        host.assets_at, other.cors = other, cors
        page.goto(host.url + "first.html")
        expect(page.get_by_role("button", name="Run").first).to_be_enabled()
        shown = Cell(page, "centre").run()
        if cors:
            assert shown == "16.4625"
            assert Cell(page, "play").run("import statistics; statistics.mean([1, 3])") == "2"
        else:
            assert "this host sends the site's files from another address" in shown


def test_python_s_guard_for_the_ipad_fires_in_every_worker(new_context, host):
    context = new_context(has_touch=True)
    context.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    page = context.new_page()
    page.goto(host.url + "first.html")
    play = Cell(page, "play")
    assert play.run("import js; js.navigator.maxTouchPoints") == "5"
    play.run("import os; os._exit(1)")
    assert play.run("import js; js.navigator.maxTouchPoints").endswith("5")


UNTIL_KEPT = """async (packs) => {
  const end = Date.now() + 60_000;
  for (const pack of packs) {
    while (!await caches.match(pack)) {
      if (Date.now() > end) throw new Error(`${pack} was not kept`);
      await new Promise((go) => setTimeout(go, 50));
    }
  }
}"""


def test_a_second_lesson_downloads_only_what_is_new(new_context, host):
    page = new_context().new_page()
    page.add_init_script("navigator.serviceWorker.register = () => Promise.reject()")
    for lesson in ("first", "second"):
        page.goto(f"{host.url}{lesson}.html")
        # Leaving must cut short neither a download, as for the snapshot, nor a write to the disk.
        page.wait_for_selector("[data-offline=unavailable]", timeout=90_000)
        packs = [name for name, *_ in host.log if name.endswith(".pack")]
        page.evaluate(UNTIL_KEPT, packs)
    assert len(packs) == len(set(packs))


def test_in_a_frame_with_no_storage_and_no_service_worker(new_context, host, tmp_path):
    context = new_context(service_workers="block")
    context.add_init_script(NO_STORAGE)
    page = context.new_page()
    page.goto(host.url.replace("127.0.0.1", "localhost") + "NOTICES.txt")
    page.set_content(f'<iframe src="{host.url}first.html" width="900" height="800"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("alert")).to_contain_text("not being saved")
    play = Cell(frame, "play")
    play.start("print('go')\nwhile True: pass")
    expect(play.output).to_have_text("go")
    play.button("Stop").click()
    assert Cell(frame, "spread").check("tss = len(y) * y.var()") == "correct"


@pytest.mark.parametrize(
    ("part", "fault", "code"),
    [
        ("pyodide-asm-wasm", "html", "y[0]"),
        ("worker-", "refuse", "y[0]"),
        ("numpy-", "truncate", "y[0]"),
        ("data-points", "stall", "y[0]"),
        ("stdlib-s-", "refuse", "import sqlite3; y[0]"),
        ("stdlib-s-", "html", "import sqlite3; y[0]"),
    ],
)
def test_a_failed_download_is_named_and_can_be_retried(page, host, part, fault, code):
    host.faults[part] = fault
    page.goto(host.url + "first.html")
    play = Cell(page, "play")
    if fault == "html" and part.startswith("stdlib"):
        wait_until_ready(page)
    assert f"assets/{part}" in play.run(code)
    expect(page.get_by_role("alert")).to_contain_text(f"assets/{part}")
    expect(Cell(page, "centre").output).to_have_text("16.4625")
    host.faults.clear()
    page.get_by_role("button", name="Retry").click()
    expect(play.output).to_have_text("12.1")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("part", ["editor-", "main-"])
def test_the_page_s_own_scripts_can_be_retried(page, host, part):
    host.faults[part] = "refuse"
    page.goto(host.url + "first.html")
    expect(page.get_by_text(f"assets/{part}")).to_be_visible()
    host.faults.clear()
    page.get_by_role("button", name="Retry").click()
    assert Cell(page, "play").run("3") == "3"


def test_from_a_file_the_page_says_how_to_serve_it(page, small_site):
    page.goto((small_site / "first.html").as_uri())
    expect(page.get_by_text("python -m http.server")).to_be_visible()


def test_the_page_reads_whole_without_scripts(new_context, host):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(host.url + "first.html")
    expect(Cell(page, "centre").output).to_have_text("16.4625")
    expect(page.get_by_role("img", name="The points rise.")).to_be_visible()
    expect(page.get_by_role("img", name="A line among the points.")).to_be_visible()
    expect(page.locator(".katex")).to_have_count(2)
