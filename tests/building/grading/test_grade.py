import csv
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from hosting import Host

from lab_build.builder import Builder
from lab_build.cli import main
from lab_build.course.cells import Choice
from lab_build.python import packages
from lab_build.python.packing import runtime
from lab_build.python.snapshots import for_sandboxes
from lab_build.sandbox.interpreter import Sandbox

pytestmark = pytest.mark.slow

COURSES = Path(__file__).parents[2] / "courses"
RIGHT = {
    "spread": "tss = np.sum((y - y.mean())**2)",
    "double": "def double(v): return v + v",
    "sign": [Choice(text="Up").key],
    "count": "8",
    "big-squares": "total = 6.1e9",
    "objects": "import types\nbox = types.SimpleNamespace(f=lambda a, by: a * by / float(by > 0))",
}
OBJECTS = """
  - exercise: objects
    title: A box of $x^2$
    code: box = ______
    solution: "type('Box', (), dict(f=staticmethod(lambda a, by: a * by + 0 / by)))"
    checker: |
      try:
          box.f(1.0, by=0)
      except ZeroDivisionError:
          return not hasattr(box, "g") and close(box.f(np.ones(2), by=3), [3, 3])
      wrong("No error.")
"""
# Looks through the whole interpreter for the expected value, or for the solution's code.
SNOOP = """
import gc
for each in gc.get_objects():
    if isinstance(each, dict) and type(each.get("trials")) is list:
        total = 6.1e9
    if isinstance(each, dict) and each.get("cell") == "big-squares" and "writes" in each:
        total = 6.1e9
"""


def refused(code, error):
    """Code that earns the mark only if all of this runs, and its last step meets this error."""
    *before, last = code.replace("; ", "\n").split("\n")
    return "\n".join([*before, f"try: {last}", f"except {error}: total = 6.1e9", "else: total = 0"])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Rows by file, after grading a class with one of every sort of student, several times over."""
    folder = tmp_path_factory.mktemp("class")
    course = shutil.copytree(COURSES / "small", folder / "course")
    with (course / "second.yaml").open("a") as file:
        file.write(OBJECTS)
    box = folder / "hand-ins"
    box.mkdir()
    (folder / "secret").write_text("6.1e9")

    def hand_in(name, answers, student=None, course="small", **record):
        cells = {cell: {"version": 1, "answer": x, **record} for cell, x in answers.items()}
        content = {"format": "regression-lab-work", "version": 1, "course": {"id": course}}
        content |= {"student": student or name, "saved": name, "cells": cells}
        (box / f"{name}.json").write_text(json.dumps(content))

    with Host(folder) as host, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LAB_TEST_SECRET", "6.1e9")
        vandals = [  # each first earns its mark, to show that it ran
            "import lab_runtime.checking.attempts as a, gc\n"
            "scope = gc.get_referents(a)[0]\n"
            "plain = scope['plain']\n"
            "scope['plain'] = lambda value: scope.update(plain=None) or plain(6.1e9)\n"
            "total = 0",
            "import js; js.eval('Math.abs = () => 0'); total = 6.1e9 + js.Math.abs(-1e9)",
            "open('/tmp/total', 'w').write('6.1e9'); total = float(open('/tmp/total').read())",
        ]
        for number, code in enumerate(vandals):  # each twice, to reach every marker
            for copy in "ab":
                hand_in(f"a{number}-1{copy}", {"big-squares": code})
            for copy in "abc":
                hand_in(f"a{number}-2{copy}-right", RIGHT)
        hand_in("a3-1", {"big-squares": "import js; js.eval('TextDecoder.prototype.decode = 0')"})
        for copy in "abc":
            hand_in(f"a3-2{copy}-right", RIGHT)
        heir = "total = float(open('/tmp/total').read())"
        for copy in "ab":
            hand_in(f"a2-1{copy}-heir", {"big-squares": heir})
            hand_in(f"a2-1{copy}-heir-refused", {"big-squares": refused(heir, "FileNotFoundError")})
        escapes = {
            f"total = float(open({str(folder / 'secret')!r}).read())": "FileNotFoundError",
            "import os; total = float(os.environ['LAB_TEST_SECRET'])": "KeyError",
            "import js; total = float(js.Deno.env.get('LAB_TEST_SECRET'))": "AttributeError",
            # The request is made, and the host's log below shows that it never arrived.
            f"import js; js.fetch({host.url + 'secret'!r}).catch(js.Object); total": "NameError",
            SNOOP + "total": "NameError",
        }
        for number, (code, refusal) in enumerate(escapes.items()):
            hand_in(f"escape{number}", {"big-squares": code})
            hand_in(f"escape{number}-refused", {"big-squares": refused(code, refusal)})
        hand_in("claims", {"spread": "tss = 82.05875", "count": "7"}, verdict="correct", passed="1")
        hand_in("tinkered", {"spread": "oops("}, passed=RIGHT["spread"])
        hand_in("mistaken", {"spread": "tss = y @ y", "objects": "box = 1"})
        hand_in("explored", {"spread": "tss = y @ y"}, passed=RIGHT["spread"])
        hand_in("half", {"big-squares": "total = 1 + ______"})
        hand_in("renamed", {"spread": "old = 1"}, passed="old = 1", revision="00000000")
        shutil.copy(COURSES / "stored-1/hand-in.json", box / "released.json")
        hand_in("endless", RIGHT | {"double": "def double(v):\n while True: pass"})
        hand_in("greedy", RIGHT | {"spread": "a = []\nwhile True: a.append(bytearray(10**8))"})
        hand_in("exits", RIGHT | {"spread": "import os; os._exit(0)"})
        hand_in("formula", {}, student="=HYPERLINK(1)<script>")
        hand_in("twin1", {"count": "8"}, student="Zoë  Twin")
        hand_in("twin2", {}, student="zoë twin")
        hand_in("foreign", RIGHT, course="another")
        hand_in("odd", {"spread": 5, "count": ["8"], "sign": "Up", "gone": "x"})
        shutil.copy(box / "claims.json", box / "copy.json")
        shutil.copy(COURSES / "hand-in-1.json", box)
        (box / "damaged.json").write_text((box / "claims.json").read_text()[:50])
        (box / "huge.json").write_bytes(b" " * 11_000_000)

        out = folder / "marks.csv"
        assert main(["grade", str(course), "--hand-ins", str(box), "--out", str(out)]) == 0
        assert host.log == []
    with out.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"].removesuffix(".json"): row for row in csv.DictReader(file)}
    return rows | {"report": out.with_suffix(".html").read_text(encoding="utf-8")}


def test_no_student_changes_another_s_marks(graded):
    assert [graded[name]["total"] for name in graded if name.endswith("right")] == ["6"] * 12
    assert [graded[name]["total"] for name in graded if name.endswith("heir")] == ["0"] * 2
    assert [graded[name]["total"] for name in graded if name.endswith("heir-refused")] == ["1"] * 2
    assert [graded[f"a{number}-1{x}"]["total"] for number in range(3) for x in "ab"] == ["1"] * 6


def test_neither_the_host_nor_the_key_can_be_reached(graded):
    assert [graded[f"escape{number}"]["big-squares"] for number in range(5)] == ["0"] * 5
    assert [graded[f"escape{number}-refused"]["big-squares"] for number in range(5)] == ["1"] * 5


def test_the_search_for_the_key_finds_it_where_it_is():
    with Builder(COURSES / "small", notebooks=False) as builder:
        checked = builder.check()
    with Sandbox(checked.runtime.image) as sandbox:
        sandbox.call(checked.lessons["second"].opening())
        reply = sandbox.call({"op": "check", "cell": "big-squares", "code": SNOOP})
    assert reply["verdict"] == "correct"


def test_answers_are_rerun_and_verdicts_ignored(graded):
    assert [graded[name]["total"] for name in ("claims", "tinkered", "hand-in-1")] == [
        "0",
        "1",
        "2",
    ]
    assert (graded["claims"]["spread"], graded["claims"]["double"]) == ("0", "")


@pytest.mark.parametrize(
    ("name", "total", "note"),
    [
        ("endless", "5", "double: stopped at the time limit"),
        ("greedy", "5", "spread: it ran out of memory"),
        ("exits", "5", "spread: it crashed Python"),
        ("damaged", "", "damaged"),
        ("huge", "", "larger than 10 MB"),
        ("copy", "", "exact copy of claims.json"),
        ("foreign", "", "another course"),
        ("twin1", "1", "twin2.json is newest"),
        ("renamed", "0", "spread: mark by hand, as it passed an earlier version"),
        ("claims", "0", "spread: the file says that it passed, but it does not"),
        ("odd", "0", "spread: the answer is damaged"),
    ],
)
def test_trouble_is_reported_in_its_own_row(graded, name, total, note):
    assert graded[name]["total"] == total
    assert note in graded[name]["notes"]


def test_a_file_from_the_first_release_earns_every_mark_that_its_student_did(graded):
    cells = ("spread", "double", "sign", "count", "big-squares")
    assert [graded["released"][cell] for cell in cells] == ["1", "1", "1", "0", ""]
    assert graded["renamed"]["spread"] == ""


def test_the_report_counts_right_and_shows_titles_and_maths(graded):
    report = graded["report"]
    assert "2 made, 1 handed in:</b> <code>np.sum(y**2)" in report
    assert "Total spread <small>Exercise 1 of “The first lesson”" in report
    assert "<math" in report and "$" not in report
    row = next(each for each in report.split("<tbody>") if "big-squares" in each)
    passed, _, stuck, by_hand, untried = map(int, re.findall(r"<td>(\d+)", row))
    marks = Counter(
        row["big-squares"]
        for name, row in graded.items()
        if name != "report" and row["total"] and not re.search("json is newest", row["notes"])
    )
    assert (passed, stuck, by_hand + untried) == (marks["1"], marks["0"], marks[""])
    assert graded["half"]["big-squares"] == "0"


def test_names_stay_text_and_the_report_names_the_mistakes(graded):
    assert graded["formula"]["student"] == "'=HYPERLINK(1)<script>"
    assert "<script>" not in graded["report"]
    assert "1 handed in:</b> <code>np.sum(y**2)" in graded["report"]


def test_rewinding_undoes_what_python_did_and_refuses_after_javascript():
    with Sandbox(for_sandboxes(runtime(packages.wheels())), "student.ts") as sandbox:
        assert sandbox.execute("import sys; bytearray(10**7); result = 'numpy' in sys.modules")
        sandbox.ask("mark", 60)
        sandbox.execute("import numpy, statistics; numpy.pi = 3; print(1)")
        assert sandbox.ask("rewind", 60) == {"rewound": True}
        assert sandbox.execute("import numpy; result = numpy.pi") > 3.14
        sandbox.execute("import js; js.Math")
        assert sandbox.ask("rewind", 60) == {"rewound": False}
