"""What is published from data/."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from lab_build.cli import main
from lab_build.course.loading import load
from lab_build.course.withholding import to_publish
from lab_build.locations import files_in
from lab_build.render.publish import publish

HAND_IN = (Path(__file__).parents[2] / "courses/hand-in-1.json").read_text(encoding="utf-8")
GRADEBOOK = "student,file,total,out of,spread,notes\r\nTest Student,a.json,1,1,1,\r\n"


def put(course, files):
    for name, content in files.items():
        (course / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (course / "data" / name).write_bytes(content)


def judged(course, *read):
    published, advice = to_publish(load(course), {"data/points.csv", *read})
    assert all(each.is_advice for each in advice)
    return set(published) - {"data/points.csv"}, [each.what for each in advice]


def test_litter_and_built_sites_are_never_data(small_course):
    litter = ["~$d.xlsx", "raw/Thumbs.db", "Desktop.ini", ".DS_Store", "__MACOSX/raw/a.csv"]
    litter += [".~lock.a.csv#", "a.csv~", "#a.csv#", "~WRL0001.tmp", "$RECYCLE.BIN/a.csv"]
    litter += ["copy/NOTICES.txt", "copy/service-worker.js", "copy/index.html"]
    put(small_course, dict.fromkeys([*litter, "~a.csv", "raw/NOTICES.txt"], b"1"))
    publish({"index.html": b"1", "assets/a.pack": b"1"}, small_course / "data/old/site")
    kept = {"data/points.csv", "data/~a.csv", "data/raw/NOTICES.txt"}
    assert load(small_course).data_files().keys() == kept


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("gradebook", GRADEBOOK.encode("utf-8-sig")),
        ("gradebook", GRADEBOOK.replace(",", ";").encode()),
        ("gradebook", GRADEBOOK.replace(",", "\t").encode("utf-16")),
        ("gradebook", b'"student","file","total","out of"\n'),
        ("hand-in", HAND_IN.encode()),
        ("hand-in", json.dumps(json.loads(HAND_IN), sort_keys=True, separators=",:").encode()),
    ],
    ids=range(6),
)
def test_students_records_are_withheld_by_content_unless_read(small_course, kind, content):
    put(small_course, {"a.txt": content})
    with zipfile.ZipFile(small_course / "data/all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme", "1")
        archive.writestr("inbox/b", content)
    withheld = f"withheld from the site, as a {kind} that no cell reads: "
    assert judged(small_course) == (set(), [withheld + "data/a.txt, data/all.zip"])
    warned = f"published although it is a {kind}, since a cell reads it: data/a.txt"
    assert judged(small_course, "data/a.txt") == (
        {"data/a.txt"},
        [warned, withheld + "data/all.zip"],
    )


def test_a_link_out_of_the_course_is_withheld_unless_read(small_course, tmp_path):
    (tmp_path / "private.csv").write_text("1")
    (small_course / "data/out.csv").symlink_to(tmp_path / "private.csv")
    (small_course / "data/in.csv").symlink_to("out.csv")
    (small_course / "data/same.csv").symlink_to("points.csv")
    (tmp_path / "link").symlink_to(small_course)
    published, advice = judged(tmp_path / "link")
    assert published == {"data/same.csv"}
    assert advice[0].endswith("outside the course that no cell reads: data/in.csv, data/out.csv")
    everything = {"data/out.csv", "data/in.csv", "data/same.csv"}
    assert judged(small_course, *everything) == (everything, [])


def test_next_week_s_secret_data_are_withheld_before_its_lesson_is_listed(small_course):
    put(small_course, {"held.csv": b"1", "spare.csv": b"1"})
    draft = 'setup: a = read_csv("data/points.csv")\nsecret_retest: a = read_csv("data/held.csv")'
    (small_course / "next.yaml").write_text(draft, encoding="utf-8")
    assert judged(small_course)[0] == {"data/spare.csv"}


def test_other_unread_files_are_published_and_named_in_one_short_line(small_course):
    files = {f"{number:02}.csv": b"student,total\nA,1\n" for number in range(40)}
    files |= {"notes.md": b'Hand-ins say "format": "regression-lab-work"', "x.zip": b"PK\3\4"}
    put(small_course, files)
    published, (advice,) = judged(small_course)
    assert len(published) == 42
    assert advice.endswith("data/03.csv, data/04.csv and 37 others")


def test_a_link_in_prose_explains_a_file_but_publishes_no_gradebook(small_course):
    put(small_course, {"a.csv": b"1", "marks.csv": GRADEBOOK.encode()})
    linked = {"data/a.csv", "data/marks.csv"}
    published, (advice,) = to_publish(load(small_course), {"data/points.csv"}, linked)
    assert published.keys() == {"data/points.csv", "data/a.csv"} and "withheld" in advice.what


def test_nothing_of_a_withheld_file_is_anywhere_in_the_site(build_site, tmp_path, capsys):
    course = tmp_path / "course"
    put(course, {"spare.csv": b"1", "by-retest.csv": b"3", "inbox/SECRET-a.json": HAND_IN.encode()})
    (course / "course.yaml").write_text("id: small\ntitle: T\nlessons: [one]")
    (course / "one.yaml").write_text("""
title: One
setup: import os; n = int(open("data/linked.csv").read())
cells:
  - {demo: listing, code: "sorted(os.listdir('data'))"}
  - exercise: twice
    code: m = ______
    solution: 2 * n
    check: [m]
    retest: n = int(open("data/by-retest.csv").read())
""")
    for name, content in {"linked.csv": "2", "SECRET-link.csv": "Test Student"}.items():
        (tmp_path / name).write_text(content)
        (course / "data" / name).symlink_to(tmp_path / name)
    inbox = shutil.copytree(course / "data/inbox", tmp_path / "inbox")
    marks = course / "data/SECRET-marks.csv"
    assert main(["grade", str(course), "--hand-ins", str(inbox), "--out", str(marks)]) == 0
    publish({"SECRET-old.html": b"1"}, course / "data/site")
    capsys.readouterr()

    site = files_in(build_site(course, course / "data/site"))
    said = capsys.readouterr().out
    for kind in ("gradebook", "class report", "hand-in", "link"):
        assert f"advice: withheld from the site, as a {kind}" in said
    assert "no cell reads it: data/spare.csv;" in said
    in_notebook = {name.rpartition("/")[2] for name in site if "notebook/files/data/" in name}
    assert in_notebook == {"by-retest.csv", "linked.csv", "spare.csv"}
    assert "spare.csv" in site["one.html"].read_text(encoding="utf-8")
    for name, path in site.items():
        content = path.read_bytes()
        content = gzip.decompress(content) if name.endswith(".pack") else content
        assert b"SECRET-" not in name.encode() + content and b"Test Student" not in content, name
