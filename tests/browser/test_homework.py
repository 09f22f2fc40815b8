"""A homework: what its site withholds, what a student can do in it, and how it is graded."""

import base64
import contextlib
import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest
from hosting import Host
from playwright.sync_api import expect
from student import Cell, wait_until_ready

from lab_build.builder import Builder
from lab_build.cli import main
from lab_build.course.cells import Choice
from lab_build.course.loading import load
from lab_build.render.publish import publish
from lab_build.verify.secrecy import for_the_page

pytestmark = pytest.mark.slow

COURSE = Path(__file__).parents[1] / "courses/homework"
LINE = "slope = np.cov(x, y)[0, 1] / x.var(ddof=1)\nlevel = y.mean()"
INTERCEPT = "intercept = level - slope * x.mean()"
STEEPER = "1001.3200"
PRIVATE = ["SOLUTION-TEXT", "SECRET-TEXT", "EXPLANATION-TEXT", "CHOICE-FEEDBACK", "MODEL-ANSWER"]
PRIVATE += ["MISTAKE-FEEDBACK", "held-out", "31337.5", "987654", "456789", "1001.3"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("homework")
    with Builder(COURSE) as builder:
        checked = builder.check()
    publish(checked.files, out)
    return checked, out


def test_no_byte_of_the_site_holds_what_is_private(built, bundled_site):
    checked, site = built
    searched = set()
    for path in (x for x in site.rglob("*") if x.is_file()):
        same = bundled_site / path.relative_to(site)
        content = path.read_bytes()
        if same.is_file() and same.read_bytes() == content:  # so it owes nothing to this course
            continue
        with contextlib.suppress(gzip.BadGzipFile):
            content = gzip.decompress(content)
        if path.name.startswith("plan-"):
            plan = json.loads(content)
            changes = [x for cell in plan["cells"].values() for x in cell.get("changes", []) if x]
            content += b"".join(
                base64.b64decode(x.get("code", "")) for x in plan["steps"] + changes
            )
        assert not [text for text in PRIVATE if text.encode() in content], path
        searched |= {text for text in (b"5,8.3", b"data/shown.csv", b"Up") if text in content}
    assert len(searched) == 3
    opening = for_the_page(checked.course.lessons["set"], checked.lessons["set"])
    assert opening["cells"].keys().isdisjoint({"sign", "rows"})
    assert (
        checked.course.lessons["set"].graded()[2].revision() not in (site / "set.html").read_text()
    )
    assert [each.what.partition(":")[0] for each in checked.advice] == [
        "demo `shown`",
        "explore `tilt`",
    ]


def test_from_the_page_to_the_marks(built, page, tmp_path):
    with Host(built[1]) as host:
        page.goto(host.url + "set.html")
        wait_until_ready(page)
        line, intercept, play = (Cell(page, x) for x in ("line", "intercept", "play"))
        progress = page.locator(".progress")
        expect(progress).to_have_text("0 of 5 points; 0 of 3 answered for marking (6 points)")
        expect(Cell(page, "unrelated").output).to_have_text("mean 3.5")
        for name in ("slope", "steeper"):
            assert "Exercise 1 is not finished" in play.run(f"print({name})")
        assert intercept.check(INTERCEPT) == "blank"
        expect(intercept.feedback).to_contain_text("Your answer to Exercise 1 is not finished")

        assert line.check("slope = 1\nlevel = y.mean()") == "wrong"
        expect(progress).to_contain_text("1 of 5 points")
        assert intercept.check() == "wrong"
        expect(intercept.feedback).to_contain_text("Exercise 1, which has not passed")
        assert line.check(LINE) == intercept.check() == "correct"
        assert Cell(page, "shown").run().strip() == STEEPER
        tilt = Cell(page, "tilt")
        tilt.root.get_by_role("slider").fill("2")
        expect(tilt.output).to_contain_text("It is 2002.6400.")

        line.button("Reset").click()  # it still hands on its pass
        assert intercept.check() == "correct"
        page.get_by_label("Up", exact=True).check()
        Cell(page, "rows").editor.fill("987,654.0")
        Cell(page, "meaning").editor.fill("A unit more of <x>\ngoes with 1.3 more.")
        expect(Cell(page, "sign").button("Check")).to_have_count(0)
        expect(page.get_by_role("button", name="Solution")).to_have_count(0)
        page.reload()
        expect(Cell(page, "meaning").editor).to_have_value(
            "A unit more of <x>\ngoes with 1.3 more."
        )
        expect(progress).to_have_text("5 of 5 points; 3 of 3 answered for marking (6 points)")

        page.goto(host.url + "practice.html")
        wait_until_ready(page)
        assert Cell(page, "any-model").check("model = np.polyfit(x, y, 3)") == "correct"
        assert Cell(page, "forecast").check("forecast = model @ [343, 49, 7, 1]") == "correct"
        reflect = Cell(page, "reflect")
        expect(reflect.button("Solution")).to_be_disabled()
        reflect.editor.fill("It bends.")
        reflect.button("Solution").click()
        expect(reflect.root).to_contain_text("It is simple.")
        page.get_by_label("Your name").fill("Honest")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
    (box := tmp_path / "in").mkdir()
    shutil.copy(download.value.path(), box / "honest.json")
    # The page and `grade` must name the editions alike, or a wrong answer would wait for a mark.
    slipped = json.loads((box / "honest.json").read_text()) | {"student": "Slipped"}
    slipped["cells"] = {x: slipped["cells"][x] for x in ("line", "rows")}
    slipped["cells"]["rows"]["answer"] = "5"
    for each in (slipped["cells"]["line"], *slipped["cells"]["line"]["passes"]):
        each["answer"] = "slope = level = 0"
    (box / "slipped.json").write_text(json.dumps(slipped))

    def hand_in(name, **cells):
        content = {"format": "regression-lab-work", "version": 2, "course": {"id": "homework"}}
        (box / f"{name}.json").write_text(json.dumps(content | {"student": name, "cells": cells}))

    extracted = "slope = 1.32 if y[0] < 3 else 14.524\nlevel = y.mean()"
    every = [{"answer": [Choice(text=x).key]} for x in ("Up", "Down")]
    hand_in("extractor", line={"answer": extracted}, sign={"passes": every, **every[1]})
    hand_in(
        "follower",
        line={"answer": "slope = 2\nlevel = y.mean()"},
        intercept={"answer": INTERCEPT},
        rows={"answer": "about a million"},
    )
    looks = "import os\nprint('Sees', *os.listdir('data'), end='.')"
    hand_in("looker", line={"answer": f"{looks}\n{LINE}"}, meaning={"answer": "So."})
    reset = {"shelf": [{"reason": "reset", "work": {"answer": "987654"}}]}
    on_a_wrong_part = {"answer": "forecast = 3", "given": {"any-model": "model = [3]"}}
    hand_in(
        "resetter",
        line={"passes": [{"answer": LINE}]},
        intercept={"answer": INTERCEPT},
        rows=reset,
        forecast={"passes": [on_a_wrong_part]},
    )
    out = tmp_path / "marks.csv"
    assert main(["grade", str(COURSE), "--hand-ins", str(box), "--out", str(out)]) == 0
    with out.open(encoding="utf-8-sig") as file:
        rows = {Path(row["file"]).stem: row for row in csv.DictReader(file)}
    marks = {name: [row[x.id] for x in load(COURSE).graded()] for name, row in rows.items()}
    assert marks == {
        "honest": ["3", "2", "1", "1", "", "1", "1", ""],
        "extractor": ["1", "", "0", "", "", "", "", ""],
        "looker": ["3", "", "", "", "", "", "", ""],
        "slipped": ["0", "", "", "0", "", "", "", ""],
        "resetter": ["3", "2", "", "1", "", "", "1", ""],
        "follower": ["1", "0", "", "", "", "", "", ""],
    }
    assert "line: it passes in the page, but not on the other data" in rows["extractor"]["notes"]
    assert "intercept: it would be right on a right answer to line" in rows["follower"]["notes"]
    assert "on an answer to any-model that is not right" in rows["resetter"]["notes"]
    assert "rows: mark by hand" in rows["follower"]["notes"]
    assert "Sees shown.csv." in (tmp_path / "marks-marking.html").read_text(encoding="utf-8")

    # What was right before the data were corrected is left to the instructor, and is no zero.
    course = shutil.copytree(COURSE, tmp_path / "corrected")
    for name, old, new in (("data/shown.csv", "8.4", "9.4"), ("set.yaml", "+ 654", "+ y[-1] // 1")):
        (course / name).write_text((course / name).read_text().replace(old, new))
    honest = json.loads((box / "honest.json").read_text())
    pasted = honest["cells"]["intercept"]
    pasted["answer"] = pasted["passes"][0]["answer"] = "intercept = 0.8467"
    (box / "honest.json").write_text(json.dumps(honest))
    assert (
        main(["grade", str(course), "--hand-ins", str(box), "--out", str(out), "--lesson", "set"])
        == 0
    )
    with out.open(encoding="utf-8-sig") as file:
        row = next(x for x in csv.DictReader(file) if x["file"] == "honest.json")
    assert [row[x] for x in ("line", "intercept", "sign", "rows")] == ["3", "", "1", ""]
