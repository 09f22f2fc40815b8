"""Nothing is lost."""

import json
from pathlib import Path

from hosting import Host
from playwright.sync_api import expect
from student import Cell

RIGHT = "tss = len(y) * y.var()"
VERSION_1 = Path(__file__).parents[1] / "courses" / "hand-in-1.json"


def hand_in(page, name="Test Student"):
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    return download.value.path()


def take_in(page, file):
    status = page.locator("#hand-in [role=status]")
    status.evaluate("element => element.textContent = ''")
    page.get_by_label("Load a file").set_input_files(file)
    expect(status).not_to_be_empty()
    return status.inner_text()


def test_work_outlasts_a_reload_a_crash_and_a_second_tab(page, host):
    page.goto(host.url + "first.html")
    spread = Cell(page, "spread")
    spread.button("Hint").click()
    assert spread.check(RIGHT) == "correct"
    page.get_by_label("Up", exact=True).check()
    Cell(page, "play").type("while True: pass")

    page.goto(host.url + "first.html?from=lms#part-spread")
    assert (spread.code(), Cell(page, "play").code()) == (RIGHT, "while True: pass")
    expect(spread.root).to_have_attribute("data-verdict", "correct")
    expect(spread.root).to_contain_text("Start from the mean.")
    expect(page.get_by_label("Up", exact=True)).to_be_checked()
    expect(page.locator("[aria-busy]")).to_have_count(0)

    other = page.context.new_page()
    other.goto(host.url + "first.html")
    Cell(other, "centre").type("'from the second tab'")
    expect(Cell(page, "centre").editor).to_have_text("'from the second tab'")
    Cell(page, "play").type("'from the first'")
    expect(Cell(other, "play").editor).to_have_text("'from the first'")
    page.close(run_before_unload=False)
    other.reload()
    assert Cell(other, "centre").code() == "'from the second tab'"
    assert Cell(other, "play").code() == "'from the first'"


def test_reset_is_whole_and_can_be_undone_even_after_a_reload(page, host):
    page.goto(host.url + "first.html")
    spread = Cell(page, "spread")
    assert spread.check() == "blank"
    expect(spread.button("Solution")).to_be_disabled()
    assert spread.check("tss = 1\ntss") == "wrong"
    for button in ("Hint", "Hint", "Solution", "Reset"):
        spread.button(button).click()
    assert (spread.code(), spread.output.inner_text()) == ("tss = ______\ntss", "")
    assert spread.root.get_attribute("data-verdict") is None
    assert "centre" not in spread.root.inner_text()
    spread.button("Hint").click()
    expect(spread.root.locator(".hints")).to_have_text("Hint 1 of 2Start from the mean.")
    page.reload()
    spread.button("Undo").click()
    assert spread.code() == "tss = 1\ntss"
    expect(spread.root).to_contain_text("Square before summing.")


def test_a_correction_arrives_whole_and_costs_no_work_and_no_runtime(
    page, small_course, build_site, tmp_path
):
    with Host(build_site(small_course, tmp_path / "site", "--no-notebook")) as host:
        page.goto(host.url + "first.html")
        assert Cell(page, "spread").check(RIGHT) == "correct"
        page.get_by_label("Up", exact=True).check()
        expect(page.locator("body")).to_have_attribute("data-offline", "ready")

        file = small_course / "first.yaml"
        text = file.read_text().replace("cells:\n", "cells:\n  - {demo: new, code: '1'}\n")
        text = text.replace("tss = ______", "tss = 2 * ______").replace("len(y) *", "8 *")
        down = "      - {text: Down, feedback: Look again.}\n"
        text = text.replace(down, "").replace("  - question: count", down + "  - question: count")
        file.write_text(text.replace("code: x\n", "code: y\n"))
        build_site(small_course, tmp_path / "site", "--no-notebook")
        host.log.clear()

        new = page.context.new_page()
        new.goto(host.url + "first.html")
        spread = Cell(new, "spread")
        assert (spread.code(), Cell(new, "play").code()) == (RIGHT, "y")
        expect(new.get_by_label("Up", exact=True)).to_be_checked()
        expect(new.get_by_text("Your instructor has changed")).to_have_count(1)
        assert spread.check() == "wrong"
        assert Cell(page, "spread").check() == "correct"  # the old tab is still the old build
        page.close()
        expect(new.locator("body")).to_have_attribute("data-offline", "ready")
        assert [name[:11] for name, *_ in host.log if name.endswith(".pack")] == ["assets/plan"]


def test_the_new_version_can_be_taken_and_given_back(page, host):
    page.goto(host.url + "first.html")
    take_in(page, VERSION_1)
    spread = Cell(page, "spread")
    spread.button("Use the new version").click()
    assert spread.code() == "tss = ______\ntss"
    spread.button("Bring it back").click()
    spread.button("Keep mine").click()
    assert spread.code() == RIGHT
    expect(spread.root).not_to_contain_text("instructor")


def test_a_file_holds_every_visit_and_loads_without_loss(new_context, host, tmp_path):
    page = new_context().new_page()
    page.goto(host.url + "first.html")
    assert Cell(page, "spread").check(RIGHT) == "correct"
    Cell(page, "play").type("'at home'")
    page.goto(host.url + "second.html")
    assert Cell(page, "big-squares").check("total = 6.1e9") == "correct"
    file = hand_in(page, "<b>Zoë</b>")
    assert json.loads(file.read_bytes())["student"] == "<b>Zoë</b>"

    other = new_context().new_page()
    other.goto(host.url + "first.html")
    play = Cell(other, "play")
    play.type("'in the library'")
    for content, words in (
        (file.read_text()[:-9], "damaged"),
        ("[]", "not a file of saved work"),
        (file.read_text().replace('"small"', '"other"'), "another course"),
    ):
        (tmp_path / "bad.json").write_text(content)
        assert words in take_in(other, tmp_path / "bad.json")
    assert "both are kept" in take_in(other, file)
    expect(Cell(other, "spread").root).to_have_attribute("data-verdict", "correct")
    assert play.code() == "'in the library'"
    play.button("Swap").click()
    assert play.code() == "'at home'"
    play.button("Swap").click()
    assert play.code() == "'in the library'"
    other.goto(host.url + "index.html")
    expect(other.locator(".progress")).to_have_text(["1 of 4 done", "1 of 1 done"])


def test_with_storage_full_the_page_says_so_and_offers_a_download(page, host):
    page.goto(host.url + "first.html")
    page.evaluate("""() => {
        for (let size = 2 ** 22, key = 0; size >= 1;) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
        }
    }""")
    Cell(page, "spread").type(RIGHT)
    with page.expect_download() as download:
        page.get_by_role("alert").get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_bytes())["cells"]["spread"]["answer"] == RIGHT
