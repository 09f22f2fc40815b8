"""The marking page, opened from disk, and the homework of the manual from start to end."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest
from classes import CANVAS, MOODLE, rows_of, work, zipped
from hosting import Host
from playwright.sync_api import expect
from student import Cell, wait_until_ready

from lab_build.cli import main
from lab_build.locations import CHECKOUT
from lab_build.sandbox.toolchain import npm_packages

FILES = {
    f"{name}_{id}_{id}_a.json": work(name, code1=f"a = {id}", why1=f"<img src=x> says {name}")
    for id, name in enumerate(("Ann", "Bo", "Cy"), 1)
}


def opened(context, name="marks-marking.html"):
    page = context.new_page()
    page.goto(Path(name).resolve().as_uri())
    expect(page.get_by_label("Points")).to_be_focused()
    return page


def saved(page, name="mine.csv"):
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    download.value.save_as(name or download.value.suggested_filename)
    return "--marks", name


def press(page, keys):
    for part in re.split("(\t)", keys):
        page.keyboard.press("Tab") if part == "\t" else page.keyboard.type(part)


def shown(page):
    fields = (page.get_by_label(x, exact=True).input_value() for x in ("Points", "Comment"))
    return page.locator("#who").inner_text().split()[0], *fields


def test_marks_outlast_the_tab_regrading_and_a_spreadsheet(term, new_context):
    context = new_context()
    term.grade(FILES)
    page = opened(context)
    expect(page.locator("#answer")).to_have_text("<img src=x> says Ann")
    expect(page.locator("#asked")).to_contain_text("MODEL-ANSWER")
    expect(page.locator("#beside")).to_contain_text("a = 1")
    answer, beside = (page.locator(each).bounding_box() for each in ("#answer", "#beside"))
    assert answer["x"] + answer["width"] < beside["x"]
    page.keyboard.type("45\n")
    assert shown(page) == ("Ann", "45", "")
    press(page, '2,5\t=Too "short", Zoë\na')
    assert shown(page) == ("Bo", "2.5", '=Too "short", Zoë')
    page.close()

    late = FILES | {"Al_LATE_9_9_a.json": work("Al", why1="Late")}
    term.grade(late)  # before any file was saved, and with a new first student
    page = opened(context)
    page.keyboard.type("1\n")
    assert shown(page) == ("Cy", "", "")
    page.keyboard.type("4\n")
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.type("1")
    expect(page.get_by_role("status")).to_have_text("All marked. 5 not yet saved to a file.")
    marks = saved(page)
    page.keyboard.type(".5")  # newer than the file
    assert [row["total"] for row in term.grade(late, *marks)] == ["1", "2.5", "2.5", "5"]
    assert ">=Too &#34;short&#34;, Zoë<" in Path("marks-feedback/bo_2_2_feedback.html").read_text()
    page.reload()
    assert [row["total"] for row in term.grade(late, *saved(page))] == ["1", "2.5", "2.5", "5.5"]

    edited = Path("mine.csv").read_text("utf-8").replace('"why1","1"', '"why1","0"')
    late["Bo_2_8_a.json"] = work("Bo", "2", why1="Thought again")
    term.grade(late, "--marks", term.put("mine.csv", edited))
    page.reload()
    assert shown(page) == ("Bo", "2.5", '=Too "short", Zoë')
    expect(page.locator("#other")).to_contain_text("has changed since you gave it 2.5")
    for key in ("Enter", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    assert shown(page) == ("Al", "0", "")
    expect(page.locator("#other")).to_contain_text("overruled this browser's 1")
    expect(page.get_by_role("status")).to_contain_text("overruled 1 in this browser")
    expected = ["0", "2.5", "2.5", "4"]
    assert [row["why1"] for row in term.grade(late, *saved(page))] == expected
    elsewhere = opened(new_context())
    assert [row["why1"] for row in term.grade(late, *saved(elsewhere))] == expected
    elsewhere.locator("#question").select_option(index=2)
    elsewhere.locator("#points").fill("")  # a mark that is cleared is taken back
    assert [row["why1"] for row in term.grade(late, *saved(elsewhere))] == ["", *expected[1:]]


def test_a_new_key_brings_back_the_marks_that_are_now_too_low(term, new_context, monkeypatch):
    files = {f"{x}_{id}_{id}_a.json": work(x, code1="a = 0") for id, x in enumerate(("Ann", "Bo"))}
    term.grade(files)
    page = opened(new_context())
    page.keyboard.type("1\n2")
    monkeypatch.setattr("classes.RIGHT", "a = 0")
    assert [row["code1"] for row in term.grade(files, *saved(page))] == ["", "2"]
    page.reload()
    expect(page.get_by_role("status")).to_have_text("1 to mark.")
    expect(page.locator("#other")).to_contain_text("The automatic mark has changed since you gave")
    page.keyboard.press("Enter")
    assert [row["code1"] for row in term.grade(files, *saved(page))] == ["2", "2"]


def test_two_markers_revise_their_own_marks_and_no_old_file_undoes_them(term, new_context):
    def marks(*files):
        return [row["why1"] for row in term.grade(FILES, *(x for each in files for x in each))]

    def mark(page, student, keys):
        page.reload()
        page.locator("#question").select_option(index=2)
        page.locator("#student").select_option(index=student)
        page.get_by_label("Points").fill("")
        page.keyboard.type(keys)

    term.grade(FILES)
    ours, theirs = opened(new_context()), opened(new_context())
    mark(ours, 0, "1")
    mark(theirs, 1, "1")
    first = saved(ours, "a1.csv"), saved(theirs, "b1.csv")
    assert marks(*first) == ["1", "1", ""]
    mark(ours, 0, "2")
    mark(theirs, 1, "3")
    second = saved(ours, "a2.csv"), saved(theirs, "b2.csv")
    for files in (second, second, second[:1], second[1:], first):
        assert marks(*files) == ["2", "3", ""]
    mark(ours, 0, "1")  # as it was at first
    mark(ours, 1, "15")  # a slip
    assert marks(saved(ours), *second) == ["1", "3", ""]


def test_two_tabs_and_a_browser_that_stores_nothing_lose_no_mark(term, new_context):
    term.grade(FILES)
    context = new_context()
    first, second = opened(context), opened(context)
    first.keyboard.type("1")
    expect(second.get_by_label("Points")).to_have_value("1")
    second.keyboard.type("\n2")
    expect(first.get_by_role("status")).to_contain_text("1 to mark.")
    assert [row["why1"] for row in term.grade(FILES, *saved(first))] == ["1", "2", ""]

    context = new_context()
    context.add_init_script("Storage.prototype.setItem = () => { throw Error('full') }")
    page = opened(context)
    page.keyboard.type("3")
    expect(page.get_by_role("alert")).to_contain_text("Save marks before you close")
    assert [row["why1"] for row in term.grade(FILES, *saved(page))] == ["1", "2", "3"]


def test_the_pages_pass_axe_and_fit_a_phone(term, new_context):
    term.grade(FILES, "--marks", term.put("a.csv", "file,cell,points,comment\n2,why1,1,Short"))
    page = new_context(viewport={"width": 320, "height": 700}).new_page()
    for name in ("marks-marking.html", "marks-feedback/bo_2_2_feedback.html"):
        page.goto(Path(name).resolve().as_uri())
        page.evaluate((npm_packages() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        assert page.evaluate("axe.run().then(x => x.violations.map(y => y.id))") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.goto(Path("marks.html").resolve().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.get_by_role("rowheader").first.bounding_box()["width"] > 250


MANUAL = (CHECKOUT / "docs/homework.md").read_text(encoding="utf-8")
MODEL = 'fit = ols("{} ~ educ", wages)\nprint(fit.coef)'
GAIN = 'gain = fit.coef["educ"] * 4'
CLASS = [
    ("Sam Lee", MODEL.format("log(wage)"), GAIN, "too high", "Each year adds some per cent."),
    ("Sam Lee", MODEL.format("wage"), GAIN, "too low", "School raises wages."),
    ("Ada Okafor", MODEL.format("np.log(wage)") + "\nplots.qq(fit)", "", "", "It pays."),
]


def handed_in(page, url, name, model, gain, choice, prose):
    page.goto(url + "ps5.html")
    wait_until_ready(page)
    Cell(page, "wage-model").check(model)
    if gain:
        Cell(page, "degree").check(gain)
        page.get_by_label(choice).check()
    Cell(page, "interpret").editor.fill(prose)
    page.locator("[name=student]").fill(name)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


@pytest.mark.slow
def test_the_manual_s_homework_from_yaml_to_the_lms(new_context, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("econ").mkdir()
    for name, text in re.findall(r"`(econ/\S+)`:\n\n```yaml\n(.*?)```", MANUAL, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    build, grade, regrade = map(shlex.split, re.findall("(?m)^regression-lab (.*)", MANUAL))
    assert main([*build, "--no-notebook"]) == 0
    files = []
    with Host(tmp_path / "dist") as host:
        for answers in CLASS:
            context = new_context()
            files.append(handed_in(context.new_page(), host.url, *answers))
            context.close()

    def download(prefixes, roster):
        named = {x + name: content for x, (name, content) in zip(prefixes, files, strict=True)}
        zipped("submissions.zip", named | {prefixes[1] + "scan.pdf": "%PDF"})
        names = {"Núñez": "Okafor", "Zoë": "Ada", "Week 1": "Problem set 5", "7.00,10": "10.00,10"}
        roster = re.sub("|".join(names), lambda found: names[found[0]], roster)
        Path("roster.csv").write_text(roster, encoding="utf-8")

    def mark_and_regrade(keys):
        page = opened(marker, "ps5-marking.html")
        expect(page.locator("#answer")).to_have_text(CLASS[0][-1])
        expect(page.locator("#beside .output").last).to_contain_text("educ")
        press(page, keys)
        expect(page.locator("#beside img")).to_be_visible()
        saved(page, None)
        assert main(regrade) == 0
        with zipfile.ZipFile("ps5-feedback.zip") as archive:
            return [archive.read(name).decode() for name in archive.namelist()]

    marker = new_context()
    download(["leesam_101_1_", "leesam_102_2_", "okaforada_LATE_103_3_"], CANVAS)
    assert main(grade) == 0
    column = "Problem set 5 (71)"
    assert [row[column] for row in rows_of(Path("ps5-lms.csv"))] == ["10", "", "", "", "EX"]
    pages = mark_and_regrade("4\n2.5\tThat claims a cause.\na")
    header, _, *table = (
        [each.strip() for each in line.split("|")[1:-1]]
        for line in re.search(r"(?s)\| LMS id .*?\n\n", MANUAL)[0].strip().splitlines()
    )
    for row, told in zip(rows_of(Path("ps5.csv")), table, strict=True):
        assert [row[name] for name in header[:-1]] == told[:-1]
        assert told[-1] in row["notes"]
    assert [row[column] for row in rows_of(Path("ps5-lms.csv"))] == ["10", "10", "2.5", "5.5", "EX"]
    assert ["That claims a cause." in page for page in pages] == [False, True, True]
    assert "Take its logarithm." in pages[1]
    for private in ("log(wage)", "wages[10:]", "too high", "need not cause", CLASS[0][-1]):
        assert private not in pages[1]

    # The same class on Moodle, with the marks given by id.
    folders = ["Sam Lee_101", "Sam Lee_102", "Ada Okafor_103"]
    download([f"{each}_assignsubmission_file/" for each in folders], MOODLE)
    marks = Path("ps5-by-hand.csv").read_text(encoding="utf-8")
    marks = re.sub(r'"[a-z]+_(?:LATE_)?(\d+)_[^"]*"', r"\1", marks)
    Path("ps5-by-hand.csv").write_text(marks, encoding="utf-8")
    assert main(regrade) == 0
    assert [row["Grade"] for row in rows_of(Path("ps5-lms.csv"))] == ["100", "25", "55", "50.00"]
